"""Share each call's bill among the messages that it carried.

A prompt is billed in order: cache reads, cache writes, fresh input. The unlogged part stands first, since it is mostly
the system prompt and the tools. A call adds its rate to whole runs through difference arrays, so the work grows with
calls plus messages, never with their product.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from itertools import accumulate

from turnlens.analysis import runs
from turnlens.analysis.graph import MILLION, Rates, SessionGraph, TurnRecord
from turnlens.analysis.profile.sizes import token_sums
from turnlens.analysis.totals import add_known
from turnlens.transcript import Category, Runs


class Tariff:
    """What each position of one call's prompt costs."""

    def __init__(self, turn: TurnRecord, rates: Rates) -> None:
        sizes = (turn.cache_read_tokens, turn.cache_write_tokens, turn.input_tokens)
        prompt_rates = (rates.cache_read, rates.cache_write, rates.input)
        bands = [(size, rate / MILLION) for size, rate in zip(sizes, prompt_rates, strict=True) if size] or [(0, 0.0)]
        self.rates = [rate for _, rate in bands]
        self.edges = list(accumulate(size for size, _ in bands[:-1]))

    def cost(self, start: int, end: int) -> float:
        """Positions before zero, which a negative unlogged part creates, take the first rate."""
        return self._cost_to(end) - self._cost_to(start)

    def _cost_to(self, position: int) -> float:
        cost = position * self.rates[0]
        for band, edge in enumerate(self.edges):
            if position > edge:
                cost += (position - edge) * (self.rates[band + 1] - self.rates[band])
        return cost


class _Ledger:
    def __init__(self, graph: SessionGraph) -> None:
        self.sums = token_sums(graph.messages)
        self.call_steps = [0] * len(self.sums)
        self.priced_steps = [0] * len(self.sums)
        self.rate_steps = [0.0] * len(self.sums)
        self.straddling = [0.0] * len(self.sums)

    def count(self, held: Runs) -> None:
        for start, end in held:
            self.call_steps[start] += 1
            self.call_steps[end] -= 1

    def charge(self, held: Runs, position: int, tariff: Tariff) -> None:
        sums = self.sums
        for start, end in held:
            self.priced_steps[start] += 1
            self.priced_steps[end] -= 1
            shift = position - sums[start]
            position = shift + sums[end]
            while start < end:
                band = bisect_right(tariff.edges, shift + sums[start])
                last_band = band == len(tariff.edges)
                stop = end if last_band else bisect_right(sums, tariff.edges[band] - shift, start, end + 1) - 1
                if stop == start:  # This message lies across an edge.
                    stop += 1
                    self.straddling[start] += tariff.cost(shift + sums[start], shift + sums[stop])
                else:
                    self.rate_steps[start] += tariff.rates[band]
                    self.rate_steps[stop] -= tariff.rates[band]
                start = stop


def charge_messages(graph: SessionGraph) -> None:
    """Set every carrying cost, and each execution's cost by category. Inherited calls were paid for elsewhere."""
    ledger = _Ledger(graph)
    costs: list[defaultdict[tuple[str, str | None], float]] = [defaultdict(float) for _ in graph.executions]
    for turn in graph.turns:
        if turn.inherited or turn.prompt_tokens is None:
            continue
        held = runs.billed_runs(turn)
        ledger.count(held)
        if turn.rates is None or turn.cost is None:
            continue
        tariff, unlogged = Tariff(turn, turn.rates), turn.unlogged_tokens or 0
        ledger.charge(held, unlogged, tariff)
        output = (turn.output_tokens + (turn.reasoning_tokens or 0)) * turn.rates.output / MILLION
        own = costs[turn.execution_no]
        own[Category.UNLOGGED, None] += tariff.cost(0, unlogged)
        own[Category.OUTPUT, None] += output
        if turn.web_search_count or not turn.total_tokens:
            own[Category.FEES, None] += turn.cost - output - tariff.cost(0, turn.prompt_tokens)

    calls = priced = 0
    rate = 0.0
    for no, message in enumerate(graph.messages):
        calls += ledger.call_steps[no]
        priced += ledger.priced_steps[no]
        rate = rate + ledger.rate_steps[no] if priced else 0.0  # Also sheds rounding error.
        message.call_count = calls
        message.carrying_cost = None
        if priced:
            cost = message.carrying_cost = max(rate * message.token_count + ledger.straddling[no], 0.0)
            own = costs[message.execution_no]
            if message.reasoning_tokens:
                reasoning = cost * message.reasoning_tokens / message.token_count
                own[Category.REASONING, None] += reasoning
                cost -= reasoning
            own[message.category, message.label] += cost
    for execution, own in zip(graph.executions, costs, strict=True):
        execution.costs = [[category, label, cost] for (category, label), cost in own.items() if cost]
    _charge_origins(graph)


def _charge_origins(graph: SessionGraph) -> None:
    """A tool result or a skill's body costs what it and its stand-ins did."""
    carried: dict[int | None, float | None] = {}
    for no, message in enumerate(graph.messages):
        if message.carrying_cost is not None:
            origin = no if message.stands_for_no is None else message.stands_for_no
            carried[origin] = add_known(carried.get(origin), message.carrying_cost)
    for call in graph.tool_calls:
        call.carrying_cost = carried.get(call.result_no)
    for event in graph.skill_events:
        if event.body_share is None:  # If several events name one body, the first has its cost.
            event.carrying_cost = carried.pop(event.body_no, None)
        else:
            cost = carried.get(event.body_no)
            event.carrying_cost = cost and cost * event.body_share
