"""Share each call's bill among the messages that it carried.

A prompt is billed in order: cache reads, cache writes, fresh input. What the log lacks of start-up and earlier history
stands first. A call adds its rates to whole runs of messages, so the work grows with calls plus messages.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from turnlens import runs, subjects
from turnlens.analysis.graph import MILLION, SessionGraph, TurnRecord
from turnlens.analysis.profile.nesting import nested_shares
from turnlens.subjects import Subject
from turnlens.transcript import Category, Runs

# Whole numbers cancel exactly, so a new call changes no figure of a message that it did not carry.
_UNITS_PER_DOLLAR = 2.0**90
LATER_ARRIVALS = "later arrivals"


class Tariff:
    """What each position of one call's prompt costs. Every position of an unpriced call costs 0."""

    __slots__ = ("edges", "main_rate", "rates")

    def __init__(self, turn: TurnRecord) -> None:
        self.rates: list[float] = []  # Of each band of the prompt that has any tokens.
        self.edges: list[int] = []  # Where each band but the first begins.
        sizes, position, largest = (turn.usage.cache_read, turn.usage.cache_write, turn.usage.input), 0, (0, 0.0)
        for size, rate in zip(sizes, turn.rates or (0, 0, 0), strict=False):
            if size:
                if self.rates:
                    self.edges.append(position)
                self.rates.append(rate / MILLION)
                position += size
                if (size, rate) > largest:
                    largest = size, rate
        self.rates = self.rates or [0.0]
        self.main_rate = largest[1] / MILLION  # That of most of its tokens.

    def cost(self, start: int, end: int) -> float:
        """Positions before zero, which a negative unlogged part creates, take the first rate."""
        rates, edges = self.rates, self.edges
        cost = (end - start) * rates[0]
        for band, edge in enumerate(edges):
            if beyond := (end - edge if end > edge else 0) - (start - edge if start > edge else 0):
                cost += beyond * (rates[band + 1] - rates[band])
        return cost


@dataclass(slots=True)
class Charge:
    """A part of a call's bill that belongs to no message."""

    subject: Subject
    category: Category
    label: str | None
    tokens: int
    cost: float


@dataclass(slots=True)
class CallBill:
    turn_no: int
    held: Runs
    main_rate: float
    other_rates: list[tuple[int, int, float]]  # Runs of messages that paid another rate for each token.
    charges: list[Charge]


def token_sums(graph: SessionGraph) -> list[int]:
    """For each message number, the tokens of all the messages before it, with their arrivals."""
    return [0, *accumulate([message.token_count + message.arrived_tokens for message in graph.messages])]


def bills_of(graph: SessionGraph, first_turn_no: int = 0) -> Iterator[CallBill]:
    """One for each call that this session paid for, from that turn on."""
    sums = token_sums(graph)
    for turn_no, turn in enumerate(graph.turns[first_turn_no:], first_turn_no):
        if not turn.inherited and turn.prompt_tokens is not None:
            held, tariff = runs.billed_runs(turn), Tariff(turn)
            front = turn.prompt_tokens - runs.tokens_in(held, sums)
            other_rates = _other_rates(held, front, sums, tariff) if tariff.edges else []
            yield CallBill(turn_no, held, tariff.main_rate, other_rates, _charges(turn, front, tariff))


def _other_rates(held: Runs, position: int, sums: list[int], tariff: Tariff) -> list[tuple[int, int, float]]:
    """Cut runs of messages where the rate changes. A message that lies across a change pays its average."""
    found, edges = [], tariff.edges
    for start, end in held:
        shift = position - sums[start]
        position = shift + sums[end]
        while start < end:
            band = bisect_right(edges, shift + sums[start])
            stop = end if band == len(edges) else bisect_right(sums, edges[band] - shift, start, end + 1) - 1
            if stop > start:
                rate = tariff.rates[band]
            else:
                stop += 1
                rate = tariff.cost(shift + sums[start], shift + sums[stop]) / (sums[stop] - sums[start])
            if rate != tariff.main_rate:
                found.append((start, stop, rate))
            start = stop
    return found


def unlogged_parts(turn: TurnRecord, front: int) -> list[tuple[Subject, str, int]]:
    """What stands before a call's messages: each part's subject, its label under UNLOGGED, and its tokens."""
    parts = []
    if turn.startup_tokens:
        parts.append((subjects.STARTUP_NOT_LOGGED, "start-up", turn.startup_tokens))
    if turn.history_tokens and turn.startup_tokens:
        parts.append((subjects.EARLIER_HISTORY, "earlier history", turn.history_tokens))
    elif turn.history_tokens:
        parts.append((subjects.HISTORY_WITH_STARTUP, "earlier history and start-up", turn.history_tokens))
    if turn.dropped_reasoning_tokens:
        parts.append((subjects.REASONING, "dropped reasoning", -turn.dropped_reasoning_tokens))
    if rest := front - turn.startup_tokens - turn.history_tokens + turn.dropped_reasoning_tokens:
        parts.append((subjects.UNEXPLAINED, "unexplained", rest))
    return parts


def _charges(turn: TurnRecord, front: int, tariff: Tariff) -> list[Charge]:
    charges, position = [], 0
    for subject, label, tokens in unlogged_parts(turn, front):
        charges.append(Charge(subject, Category.UNLOGGED, label, tokens, tariff.cost(position, position + tokens)))
        position += tokens
    output = turn.usage.output + (turn.usage.reasoning or 0)
    output_cost = output * turn.rates.output / MILLION if turn.rates else 0
    charges.append(Charge(subjects.OUTPUT, Category.OUTPUT, None, output, output_cost))
    if turn.cost is not None and (turn.call.web_searches or not turn.total_tokens):
        fees = turn.cost - output_cost - tariff.cost(0, turn.prompt_tokens or 0)
        charges.append(Charge(subjects.FEES, Category.FEES, None, 0, fees))
    return charges


def carried_by(graph: SessionGraph, bills: Iterable[CallBill]) -> Iterator[tuple[int, float | None]]:
    """For each message, how many of the calls carried it, and what they paid together for each of its tokens.

    That price is None if none of them has one. A call notes only where a run starts and ends, and one pass then adds
    those steps up.
    """
    size = len(graph.messages) + 1
    call_steps, priced_steps, price_steps = [0] * size, [0] * size, [0] * size
    for bill in bills:
        is_priced = graph.turns[bill.turn_no].cost is not None
        main_rate = int(bill.main_rate * _UNITS_PER_DOLLAR)
        for start, end in bill.held:
            call_steps[start] += 1
            call_steps[end] -= 1
            priced_steps[start] += is_priced
            priced_steps[end] -= is_priced
            price_steps[start] += main_rate
            price_steps[end] -= main_rate
        for start, end, rate in bill.other_rates:
            extra = int(rate * _UNITS_PER_DOLLAR) - main_rate
            price_steps[start] += extra
            price_steps[end] -= extra
    prices = [
        (units / _UNITS_PER_DOLLAR if units > 0 else 0.0) if priced else None
        for priced, units in zip(accumulate(priced_steps), accumulate(price_steps), strict=True)
    ]
    return zip(accumulate(call_steps[:-1]), prices, strict=False)


def charge_messages(graph: SessionGraph, bills: list[CallBill]) -> None:
    """Set every carrying cost, and each execution's cost by category."""
    costs: list[defaultdict[tuple[Category, str | None], float]] = [defaultdict(float) for _ in graph.executions]
    for bill in bills:
        own = costs[graph.turns[bill.turn_no].execution_no]
        for charge in bill.charges:
            own[charge.category, charge.label] += charge.cost
    for message, (call_count, price) in zip(graph.messages, carried_by(graph, bills), strict=True):
        message.call_count = call_count
        message.carrying_cost = None if price is None else price * message.token_count
        if price:
            own = costs[message.execution_no]
            own[message.category, message.label] += price * (message.token_count - message.reasoning_tokens)
            if message.reasoning_tokens:
                own[Category.REASONING, None] += price * message.reasoning_tokens
            if message.arrived_tokens:
                own[Category.UNLOGGED, LATER_ARRIVALS] += price * message.arrived_tokens
    for execution, own in zip(graph.executions, costs, strict=True):
        execution.costs = [(category, label, cost) for (category, label), cost in own.items() if cost]
    _charge_origins(graph)


def _charge_origins(graph: SessionGraph) -> None:
    """A tool result or a skill's body costs what it and its stand-ins did."""
    carried: dict[int | None, float] = {}
    for no, message in enumerate(graph.messages):
        if message.carrying_cost is not None:
            origin = no if message.stands_for_no is None else message.stands_for_no
            carried[origin] = carried.get(origin, 0) + message.carrying_cost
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
