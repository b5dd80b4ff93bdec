"""Find the calls that paid again for a prefix that the call before them had cached."""

from __future__ import annotations

from turnlens import runs
from turnlens.analysis.graph import MILLION, RebuildCause, SessionGraph, TurnRecord
from turnlens.analysis.profile.caches import cache_rules
from turnlens.analysis.profile.carrying import Tariff, token_sums
from turnlens.analysis.profile.rebuild_causes import CacheMiss
from turnlens.analysis.profile.rebuild_places import CACHE_BLOCK, Break, find_break
from turnlens.analysis.profile.steps import growth_of
from turnlens.transcript import CallPurpose, Category, TurnKind

_OUTSIDE_THE_CACHE = {CallPurpose.HOUSEKEEPING, CallPurpose.REMAINDER}
_PART_OF_A_COMPACTION = (RebuildCause.HISTORY_EDITED, RebuildCause.INSTRUCTIONS_CHANGED)


def find_rebuilds(graph: SessionGraph) -> None:
    sums = token_sums(graph)
    for turn_nos in graph.turn_numbers():
        previous = last_write = None
        compacted = False  # Since the previous call. A compaction writes the unlogged context afresh too.
        was_ever_fast = thinks = thought = False  # `thought` is what `thinks` was at the previous call.
        for turn in map(graph.turns.__getitem__, turn_nos):
            turn.rebuild_tokens = turn.rebuild_extra_cost = turn.rebuild_cause = None
            turn.rebuild_place = turn.rebuild_message_no = None
            compacted |= turn.kind == TurnKind.COMPACTION
            if _sets_thinking(graph, turn):
                thinks = turn.asks_for_thinking
            if not turn.prompt_tokens or turn.call.purpose in _OUTSIDE_THE_CACHE:
                continue
            if previous and not turn.inherited and (tokens := _paid_again(previous, turn, sums)) >= CACHE_BLOCK:
                miss = CacheMiss(
                    graph,
                    previous,
                    turn,
                    find_break(turn, sums),
                    cache_rules(previous, last_write),
                    is_first_fast_call=turn.call.speed == "fast" and not was_ever_fast,
                    thinking_changed=thinks != thought,
                )
                cause = miss.cause()
                if cause not in _PART_OF_A_COMPACTION or not (compacted or miss.follows_summary()):
                    _note_rebuild(turn, tokens, cause, miss.broke_at)
            if turn.call.purpose == CallPurpose.CONVERSATION:
                previous, compacted, thought = turn, False, thinks
                was_ever_fast |= turn.call.speed == "fast"
                if turn.usage.cache_write:
                    last_write = turn


def _sets_thinking(graph: SessionGraph, turn: TurnRecord) -> bool:
    """Some releases of Claude Code think only if the latest prompt or skill asks for it, which a skill never does."""
    is_skill = turn.kind == TurnKind.CONTEXT and graph.messages[turn.message_no].category == Category.SKILL
    return is_skill or turn.kind == TurnKind.PROMPT


def _note_rebuild(turn: TurnRecord, tokens: int, cause: RebuildCause, broke_at: Break) -> None:
    turn.rebuild_tokens, turn.rebuild_cause = tokens, cause
    turn.rebuild_place, turn.rebuild_message_no = broke_at
    if turn.rates:
        paid = Tariff(turn).cost(turn.usage.cache_read, turn.usage.cache_read + tokens)
        turn.rebuild_extra_cost = paid - tokens * turn.rates.cache_read / MILLION


def _paid_again(previous: TurnRecord, turn: TurnRecord, sums: list[int]) -> int:
    """Only what is still in the context counts: a summary is new text, and dropped history is not paid for."""
    cached = min(previous.usage.cache_read + previous.usage.cache_write, turn.prompt_tokens or 0)
    if cached > turn.usage.cache_read and growth_of(previous, turn) is None:
        before, after = previous.runs or (), turn.runs or ()
        kept_of_before = (previous.prompt_tokens or 0) - runs.tokens_in(runs.without(before, after), sums)
        kept_of_after = (turn.prompt_tokens or 0) - runs.tokens_in(runs.without(after, before), sums)
        cached = min(cached, max(kept_of_before, 0), kept_of_after)
    return cached - turn.usage.cache_read
