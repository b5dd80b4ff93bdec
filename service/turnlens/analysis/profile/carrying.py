"""Share each call's bill among the messages that it carried.

A prompt is billed in order: cache reads, cache writes, fresh input. What the log lacks of start-up and earlier history
stands first. A call adds its rates to whole runs of messages, so the work grows with calls plus messages.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple, Protocol

from turnlens import subjects
from turnlens.analysis import runs
from turnlens.analysis.graph import MILLION, SessionGraph, TurnRecord
from turnlens.analysis.profile.nesting import nested_shares
from turnlens.analysis.totals import add_known
from turnlens.subjects import Subject
from turnlens.transcript import Category, Runs

# Whole numbers cancel exactly, so a new call changes no figure of a message that it did not carry.
_UNITS_PER_DOLLAR = 2**90
LATER_ARRIVALS = "later arrivals"


class Tariff:
    """What each position of one call's prompt costs. Every position of an unpriced call costs 0."""

    def __init__(self, turn: TurnRecord) -> None:
        sizes = (turn.cache_read_tokens, turn.cache_write_tokens, turn.input_tokens)
        rates = (turn.rates.cache_read, turn.rates.cache_write, turn.rates.input) if turn.rates else (0, 0, 0)
        bands = [(size, rate / MILLION) for size, rate in zip(sizes, rates, strict=True) if size] or [(0, 0.0)]
        self.rates = [rate for _, rate in bands]
        self.edges = list(accumulate(size for size, _ in bands[:-1]))
        self.main_rate = max(bands)[1]  # That of most of its tokens.

    def cost(self, start: int, end: int) -> float:
        """Positions before zero, which a negative unlogged part creates, take the first rate."""
        return self._cost_to(end) - self._cost_to(start)

    def _cost_to(self, position: int) -> float:
        cost = position * self.rates[0]
        for band, edge in enumerate(self.edges):
            if position > edge:
                cost += (position - edge) * (self.rates[band + 1] - self.rates[band])
        return cost


class Charge(NamedTuple):
    """A part of a call's bill that belongs to no message."""

    subject: Subject
    category: Category
    label: str | None
    tokens: int
    cost: float


class CallBill(NamedTuple):
    turn_no: int
    held: Runs
    main_rate: float
    other_rates: list[tuple[int, int, float]]  # Runs of messages that paid another rate for each token.
    charges: list[Charge]


def bills_of(graph: SessionGraph) -> Iterator[CallBill]:
    """One for each call that this session paid for."""
    sums = [0, *accumulate(message.token_count + message.arrived_tokens for message in graph.messages)]
    for turn_no, turn in enumerate(graph.turns):
        if not turn.inherited and turn.prompt_tokens is not None:
            held, tariff = runs.billed_runs(turn), Tariff(turn)
            front = turn.prompt_tokens - runs.tokens_in(held, sums)
            other_rates = [each for each in _rates(held, front, sums, tariff) if each[2] != tariff.main_rate]
            charges = [*unlogged_charges(turn, front, tariff), *_output_charges(turn, tariff)]
            yield CallBill(turn_no, held, tariff.main_rate, other_rates, charges)


def _rates(held: Runs, position: int, sums: list[int], tariff: Tariff) -> Iterator[tuple[int, int, float]]:
    """Cut runs of messages where the rate changes. A message that lies across a change pays its average."""
    for start, end in held:
        shift = position - sums[start]
        position = shift + sums[end]
        while start < end:
            band = bisect_right(tariff.edges, shift + sums[start])
            is_last_band = band == len(tariff.edges)
            stop = end if is_last_band else bisect_right(sums, tariff.edges[band] - shift, start, end + 1) - 1
            if stop > start:
                yield start, stop, tariff.rates[band]
            else:
                stop += 1
                yield start, stop, tariff.cost(shift + sums[start], shift + sums[stop]) / (sums[stop] - sums[start])
            start = stop


class UnloggedSizes(Protocol):
    """A turn's record, or its row."""

    startup_tokens: int
    history_tokens: int
    dropped_reasoning_tokens: int


def unlogged_parts(turn: UnloggedSizes, front: int) -> list[tuple[Subject, str, int]]:
    """What stands before a call's messages: each part's subject, its label under UNLOGGED, and its tokens."""
    history = subjects.EARLIER_HISTORY if turn.startup_tokens else subjects.HISTORY_WITH_STARTUP
    rest = front - turn.startup_tokens - turn.history_tokens + turn.dropped_reasoning_tokens
    parts = [
        (subjects.STARTUP_NOT_LOGGED, "start-up", turn.startup_tokens),
        (history, "earlier history" if turn.startup_tokens else "earlier history and start-up", turn.history_tokens),
        (subjects.REASONING, "dropped reasoning", -turn.dropped_reasoning_tokens),
        (subjects.UNEXPLAINED, "unexplained", rest),
    ]
    return [part for part in parts if part[2]]


def unlogged_charges(turn: TurnRecord, front: int, tariff: Tariff) -> Iterator[Charge]:
    position = 0
    for subject, label, tokens in unlogged_parts(turn, front):
        yield Charge(subject, Category.UNLOGGED, label, tokens, tariff.cost(position, position + tokens))
        position += tokens


def _output_charges(turn: TurnRecord, tariff: Tariff) -> Iterator[Charge]:
    tokens = turn.output_tokens + (turn.reasoning_tokens or 0)
    cost = tokens * turn.rates.output / MILLION if turn.rates else 0
    yield Charge(subjects.OUTPUT, Category.OUTPUT, None, tokens, cost)
    if turn.cost is not None and (turn.web_search_count or not turn.total_tokens):
        yield Charge(subjects.FEES, Category.FEES, None, 0, turn.cost - cost - tariff.cost(0, turn.prompt_tokens or 0))


class Carried(NamedTuple):
    """How some calls carried one message."""

    call_count: int
    token_price: float | None  # What they paid together for each of its tokens. None if none of them has a price.


def carried_by(graph: SessionGraph, bills: Iterable[CallBill]) -> list[Carried]:
    """For each message. A call notes only where a run starts and ends, and one pass then adds those steps up."""
    size = len(graph.messages) + 1
    call_steps, priced_steps, price_steps = [0] * size, [0] * size, [0] * size
    for bill in bills:
        is_priced = graph.turns[bill.turn_no].cost is not None
        main_rate = int(bill.main_rate * _UNITS_PER_DOLLAR)
        for start, end in bill.held:
            for at, sign in ((start, 1), (end, -1)):
                call_steps[at] += sign
                priced_steps[at] += sign * is_priced
                price_steps[at] += sign * main_rate
        for start, end, rate in bill.other_rates:
            extra = int(rate * _UNITS_PER_DOLLAR) - main_rate
            price_steps[start] += extra
            price_steps[end] -= extra
    sums = zip(accumulate(call_steps[:-1]), accumulate(priced_steps), accumulate(price_steps), strict=False)
    return [Carried(calls, max(price, 0) / _UNITS_PER_DOLLAR if priced else None) for calls, priced, price in sums]


def charge_messages(graph: SessionGraph, bills: list[CallBill]) -> None:
    """Set every carrying cost, and each execution's cost by category."""
    costs: list[defaultdict[tuple[str, str | None], float]] = [defaultdict(float) for _ in graph.executions]
    for bill in bills:
        for charge in bill.charges:
            costs[graph.turns[bill.turn_no].execution_no][charge.category, charge.label] += charge.cost
    for message, (call_count, price) in zip(graph.messages, carried_by(graph, bills), strict=True):
        message.call_count = call_count
        message.carrying_cost = None if price is None else price * message.token_count
        if price:
            own = costs[message.execution_no]
            own[message.category, message.label] += price * (message.token_count - message.reasoning_tokens)
            own[Category.REASONING, None] += price * message.reasoning_tokens
            own[Category.UNLOGGED, LATER_ARRIVALS] += price * message.arrived_tokens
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
    for parent_no, shares in nested_shares(graph).items():
        whole = graph.tool_calls[parent_no].carrying_cost
        for no, share in shares.items():
            graph.tool_calls[no].carrying_cost = whole and whole * share
    for event in graph.skill_events:
        if event.body_share is None:  # If several events name one body, the first has its cost.
            event.carrying_cost = carried.pop(event.body_no, None)
        else:
            cost = carried.get(event.body_no)
            event.carrying_cost = cost and cost * event.body_share
