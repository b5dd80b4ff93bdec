"""Measure messages by the growth of the reported prompt."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from turnlens.analysis import runs
from turnlens.analysis.graph import MessageRecord, SessionGraph
from turnlens.transcript import Provenance, Runs

# A growth outside these multiples of the estimate was not caused by the logged messages alone.
_LEAST_GROWTH, _MOST_GROWTH = 0.2, 2.0
_FRAMING_TOKENS = 40  # Role markers and ids: they dwarf a short message, and are part of what it costs.


def measure(graph: SessionGraph) -> None:
    """Give each message its final size and its first call, and each call its unlogged remainder."""
    for turn_nos in graph.turn_numbers():
        _measure_execution(graph, turn_nos)
    sums = token_sums(graph.messages)
    for turn in graph.turns:
        if turn.prompt_tokens is not None:
            turn.unlogged_tokens = turn.prompt_tokens - tokens_in(runs.billed_runs(turn), sums)
    for call in graph.tool_calls:
        call.result_tokens = None if call.result_no is None else graph.messages[call.result_no].token_count
    _link_answers(graph)


def token_sums(messages: Sequence[MessageRecord]) -> list[int]:
    return [0, *accumulate(message.token_count for message in messages)]


def tokens_in(held: Runs, sums: Sequence[int]) -> int:
    return sum(sums[end] - sums[start] for start, end in held)


def growth_of(before: runs.Sent, after: runs.Sent) -> Runs | None:
    """The messages that `after` adds to `before`, or None if anything else differs."""
    if before.runs is None or (before.system_no, before.tools_no) != (after.system_no, after.tools_no):
        return None
    return runs.appended(before.runs, after.runs or ())


def share(total: int, weights: Sequence[int]) -> list[int]:
    """Whole shares in proportion to `weights`, which add up to `total` exactly."""
    if not any(weights):
        weights = [1] * len(weights)
    whole = sum(weights)
    edges = [0, *(total * reached // whole for reached in accumulate(weights))]
    return [edges[index + 1] - edges[index] for index in range(len(weights))]


def _measure_execution(graph: SessionGraph, turn_nos: list[int]) -> None:
    messages = graph.messages
    sized: set[int] = set()
    for turn_no in turn_nos:
        turn = graph.turns[turn_no]
        if turn.runs is None:
            continue
        previous = None if turn.previous_call_no is None else graph.turns[turn.previous_call_no]
        held = runs.billed_runs(turn)
        growth = growth_of(previous, turn) if previous else None
        earlier = runs.billed_runs(previous) if previous else ()
        added = list(runs.numbers(runs.without(held, earlier) if growth is None else growth))
        for no in added:
            if messages[no].first_call_no is None:
                messages[no].first_call_no = turn_no
        if not turn.prompt_tokens:
            continue
        new = [messages[no] for no in dict.fromkeys(added) if no not in sized]
        sized.update(added)
        if previous and previous.prompt_tokens and growth is not None:
            known_before, rest = previous.prompt_tokens, added
        elif turn.context_provenance != Provenance.CAPTURED:
            continue
        elif previous and previous.prompt_tokens and previous.context_provenance == Provenance.CAPTURED:
            dropped = runs.numbers(runs.without(earlier, held))
            known_before, rest = previous.prompt_tokens - sum(messages[no].token_count for no in dropped), added
        else:
            known_before, rest = 0, list(runs.numbers(held))
        estimate = sum(message.token_count for message in new)
        known = known_before + sum(messages[no].token_count for no in rest) - estimate
        _resize(new, turn.prompt_tokens - known, estimate)


def _resize(messages: list[MessageRecord], measured: int, estimate: int) -> None:
    most = _MOST_GROWTH * estimate + _FRAMING_TOKENS * len(messages)
    if not messages or measured <= 0 or not _LEAST_GROWTH * estimate <= measured <= most:
        return
    for message, tokens in zip(messages, share(measured, [each.token_count for each in messages]), strict=True):
        if message.reasoning_tokens:
            message.reasoning_tokens = message.reasoning_tokens * tokens // message.token_count
        message.token_count, message.measured = tokens, True


def _link_answers(graph: SessionGraph) -> None:
    first_calls = {
        message.stands_for_no: message.first_call_no
        for message in reversed(graph.messages)
        if message.stands_for_no is not None
    }
    for bridge in graph.bridges:
        if bridge.answer_no is not None:
            first_call_no = graph.messages[bridge.answer_no].first_call_no
            bridge.receiving_turn_no = first_calls.get(bridge.answer_no) if first_call_no is None else first_call_no
