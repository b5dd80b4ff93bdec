"""What a replay assumes where the rules are uncertain: a likely value, and one on each side for the range."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, quantiles

from turnlens.analysis.graph import CompactionSizes
from turnlens.wording import Note

# From published Claude Code sessions, for a store that has no compactions of its own.
_USUAL_SUMMARY, _MOST_BROUGHT_BACK = 4_000, 25_000
_ENOUGH_FOR_A_SPREAD = 5


@dataclass(frozen=True, slots=True)
class Guesses:
    summary: int
    brought_back: int  # What the agent puts back beside the summary, such as recent files.
    cached_percent: int | None  # Of start-up, after a compaction.
    read_again: int = 0
    grace_ms: int = 0  # How long an entry outlives its lifetime.
    keeps_startup_warm: bool = False
    missed_share: float = 0  # Of the pauses that a lifetime should bridge.
    tokenizer_factor: float = 1.3  # Claude's newer tokenizer over its older one, for text that is not Chinese.


@dataclass(frozen=True, slots=True)
class Range:
    likely: Guesses
    others: tuple[Guesses, Guesses]
    note: Note  # Where the sizes of a compaction come from.


def range_of(real: Sequence[CompactionSizes], summary: int | None) -> Range:
    """`real` are one agent's compactions in the whole store, so that every selection assumes the same."""
    usual_summary = round(median([each.summary for each in real if each.summary] or [_USUAL_SUMMARY]))
    low, likely, high = (max(size - usual_summary, 0) for size in _spread([each.added for each in real]))
    summary = usual_summary if summary is None else summary
    cached_percent = round(median(each.cached_percent for each in real)) if real else None
    cheaper = Guesses(summary, low, cached_percent, grace_ms=60_000, keeps_startup_warm=True, tokenizer_factor=1)
    dearer = Guesses(
        summary,
        high if len(real) >= _ENOUGH_FOR_A_SPREAD else max(high, _MOST_BROUGHT_BACK),
        cached_percent,
        read_again=_spread([each.read_again for each in real])[2],
        missed_share=0.08,
        tokenizer_factor=1.47,
    )
    note = Note("replay.compaction", {"summary": f"{summary:,}", "returned": f"{_MOST_BROUGHT_BACK:,}"})
    if real:
        note = Note(
            "replay.compaction.store", {"summary": f"{summary:,}", "returned": f"{likely:,}", "count": len(real)}
        )
    return Range(Guesses(summary, likely, cached_percent), (cheaper, dearer), note)


def _spread(sizes: Sequence[int]) -> tuple[int, int, int]:
    """The median, with the 10th and 90th percentiles."""
    tenths = quantiles(sizes, n=10, method="inclusive") if len(sizes) > 1 else [sum(sizes)] * 9
    return round(tenths[0]), round(tenths[4]), round(tenths[8])
