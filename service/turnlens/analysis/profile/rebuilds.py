"""Find the calls that paid again for a prefix that the call before them had cached."""

from __future__ import annotations

from turnlens import runs
from turnlens.analysis.graph import MILLION, RebuildCause, SessionGraph, TurnRecord
from turnlens.analysis.profile.caches import cache_rules
from turnlens.analysis.profile.carrying import Tariff, token_sums
from turnlens.analysis.profile.rebuild_causes import CacheMiss
from turnlens.analysis.profile.rebuild_places import CACHE_BLOCK, Break, find_break
from turnlens.analysis.profile.steps import growth_of
from turnlens.transcript import CallPurpose, TurnKind

_OUTSIDE_THE_CACHE = {CallPurpose.HOUSEKEEPING, CallPurpose.REMAINDER}
_PART_OF_A_COMPACTION = (RebuildCause.HISTORY_EDITED, RebuildCause.INSTRUCTIONS_CHANGED)


def find_rebuilds(graph: SessionGraph) -> None:
    sums = token_sums(graph)
    for turn_nos in graph.turn_numbers():
        previous = last_write = None
        compacted = False  # Since the previous call. A compaction writes the unlogged context afresh too.
        for turn in map(graph.turns.__getitem__, turn_nos):
            turn.rebuild_tokens = turn.rebuild_extra_cost = turn.rebuild_cause = None
            turn.rebuild_place = turn.rebuild_message_no = None
            compacted |= turn.kind == TurnKind.COMPACTION
            if not turn.prompt_tokens or turn.purpose in _OUTSIDE_THE_CACHE:
                continue
            if previous and not turn.inherited and (tokens := _paid_again(previous, turn, sums)) >= CACHE_BLOCK:
                miss = CacheMiss(graph, previous, turn, find_break(turn, sums), cache_rules(previous, last_write))
                cause = miss.cause()
                if cause not in _PART_OF_A_COMPACTION or not (compacted or miss.follows_summary()):
                    _note_rebuild(turn, tokens, cause, miss.broke_at)
            if turn.purpose == CallPurpose.CONVERSATION:
                previous, compacted = turn, False
                if turn.cache_write_tokens:
                    last_write = turn


def _note_rebuild(turn: TurnRecord, tokens: int, cause: RebuildCause, broke_at: Break) -> None:
    turn.rebuild_tokens, turn.rebuild_cause = tokens, cause
    turn.rebuild_place, turn.rebuild_message_no = broke_at
    if turn.rates:
        paid = Tariff(turn).cost(turn.cache_read_tokens, turn.cache_read_tokens + tokens)
        turn.rebuild_extra_cost = paid - tokens * turn.rates.cache_read / MILLION


def _paid_again(previous: TurnRecord, turn: TurnRecord, sums: list[int]) -> int:
    """Only what is still in the context counts: a summary is new text, and dropped history is not paid for."""
    cached = min(previous.cache_read_tokens + previous.cache_write_tokens, turn.prompt_tokens or 0)
    if cached > turn.cache_read_tokens and growth_of(previous, turn) is None:
        before, after = previous.runs or (), turn.runs or ()
        kept_of_before = (previous.prompt_tokens or 0) - runs.tokens_in(runs.without(before, after), sums)
        kept_of_after = (turn.prompt_tokens or 0) - runs.tokens_in(runs.without(after, before), sums)
        cached = min(cached, max(kept_of_before, 0), kept_of_after)
    return cached - turn.cache_read_tokens
