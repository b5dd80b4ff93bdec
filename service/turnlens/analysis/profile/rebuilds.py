"""Find the calls that paid again for a prefix that the call before them had cached."""

from __future__ import annotations

from itertools import accumulate

from turnlens.analysis import runs
from turnlens.analysis.graph import MILLION, RebuildCause, SessionGraph, TurnRecord
from turnlens.analysis.profile.carrying import Tariff
from turnlens.analysis.profile.steps import growth_of
from turnlens.transcript import CallPurpose, Category, TurnKind

_SMALLEST_REBUILD = 128  # Providers cache in blocks, so less than one is only rounding.
_SHORT_LIFETIME_MS = 5 * 60_000
_LONG_LIFETIME_MS = 60 * 60_000


def find_rebuilds(graph: SessionGraph) -> None:
    sums = [0, *accumulate(message.token_count + message.arrived_tokens for message in graph.messages)]
    for turn_nos in graph.turn_numbers():
        previous = None
        compacted = False  # Since the previous call. A compaction writes the unlogged context afresh too.
        lifetime_ms = _SHORT_LIFETIME_MS
        for turn in (graph.turns[no] for no in turn_nos):
            turn.rebuild_tokens = turn.rebuild_extra_cost = turn.rebuild_cause = None
            compacted |= turn.kind == TurnKind.COMPACTION
            if not turn.prompt_tokens or turn.purpose == CallPurpose.HOUSEKEEPING:
                continue
            if previous and not turn.inherited and (tokens := _paid_again(previous, turn, sums)) >= _SMALLEST_REBUILD:
                cause = _cause(previous, turn, lifetime_ms)
                if cause is not RebuildCause.HISTORY_EDITED or not (compacted or _adds_summary(graph, previous, turn)):
                    _note_rebuild(turn, tokens, cause)
            if turn.purpose == CallPurpose.CONVERSATION:
                previous, compacted = turn, False
                if turn.cache_write_tokens:
                    lifetime_ms = _LONG_LIFETIME_MS if turn.cache_write_1h_tokens else _SHORT_LIFETIME_MS


def _note_rebuild(turn: TurnRecord, tokens: int, cause: RebuildCause) -> None:
    turn.rebuild_tokens, turn.rebuild_cause = tokens, cause
    if turn.rates:
        paid = Tariff(turn).cost(turn.cache_read_tokens, turn.cache_read_tokens + tokens)
        turn.rebuild_extra_cost = paid - tokens * turn.rates.cache_read / MILLION


def _adds_summary(graph: SessionGraph, previous: TurnRecord, turn: TurnRecord) -> bool:
    added = runs.numbers(runs.without(turn.runs or (), previous.runs or ()))
    return any(graph.messages[no].category == Category.SUMMARY for no in added)


def _paid_again(previous: TurnRecord, turn: TurnRecord, sums: list[int]) -> int:
    """Only what is still in the context counts: a summary is new text, and dropped history is not paid for."""
    cached = min(previous.cache_read_tokens + previous.cache_write_tokens, turn.prompt_tokens or 0)
    if cached > turn.cache_read_tokens and growth_of(previous, turn) is None:
        before, after = previous.runs or (), turn.runs or ()
        kept_of_before = (previous.prompt_tokens or 0) - runs.tokens_in(runs.without(before, after), sums)
        kept_of_after = (turn.prompt_tokens or 0) - runs.tokens_in(runs.without(after, before), sums)
        cached = min(cached, max(kept_of_before, 0), kept_of_after)
    return cached - turn.cache_read_tokens


def _cause(previous: TurnRecord, turn: TurnRecord, lifetime_ms: int) -> RebuildCause:
    if turn.model != previous.model:
        return RebuildCause.MODEL_SWITCH
    if turn.created_at and previous.created_at and turn.created_at - previous.created_at > lifetime_ms:
        return RebuildCause.IDLE
    if None not in (turn.tools_no, previous.tools_no) and turn.tools_no != previous.tools_no:
        return RebuildCause.TOOLS_CHANGED
    if None not in (turn.system_no, previous.system_no) and turn.system_no != previous.system_no:
        return RebuildCause.SYSTEM_CHANGED
    if previous.runs is not None and turn.runs is not None and runs.appended(previous.runs, turn.runs) is None:
        return RebuildCause.HISTORY_EDITED
    return RebuildCause.UNKNOWN
