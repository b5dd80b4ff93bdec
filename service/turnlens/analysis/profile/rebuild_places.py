"""Say where in a prompt the part that was read from the cache ended."""

from __future__ import annotations

from bisect import bisect_right
from typing import NamedTuple

from turnlens import runs
from turnlens.analysis.graph import RebuildPlace, TurnRecord

CACHE_BLOCK = 128  # Providers cache in blocks, so a difference of less than one is only rounding.


class Break(NamedTuple):
    place: RebuildPlace
    message_no: int | None = None


def find_break(turn: TurnRecord, sums: list[int]) -> Break:
    """`sums` gives, for each message number, the tokens of all the messages before it, with their arrivals."""
    read, held = turn.usage.cache_read, runs.billed_runs(turn)
    if read == 0:
        return Break(RebuildPlace.TOOLS)
    front = (turn.prompt_tokens or 0) - runs.tokens_in(held, sums)
    if read + CACHE_BLOCK <= turn.startup_tokens:
        return Break(RebuildPlace.STARTUP)
    if read + CACHE_BLOCK <= front or not held:
        return Break(RebuildPlace.EARLIER_HISTORY if turn.history_tokens or not held else RebuildPlace.STARTUP)

    remaining, no = read - front, held[-1][1] - 1
    for start, end in held:
        first_unread = _nearest_edge(sums, start, end, sums[start] + remaining)
        if first_unread < end:
            no = first_unread
            break
        remaining -= sums[end] - sums[start]
    if no == turn.tools_no:
        return Break(RebuildPlace.TOOLS)
    return Break(RebuildPlace.STARTUP) if no == turn.system_no else Break(RebuildPlace.MESSAGE, no)


def _nearest_edge(sums: list[int], start: int, end: int, position: int) -> int:
    """Sizes are partly estimated, so a message counts as read if more than half of it was."""
    no = max(bisect_right(sums, position, start, end + 1) - 1, start)
    return no + 1 if no < end and position - sums[no] > sums[no + 1] - position else no
