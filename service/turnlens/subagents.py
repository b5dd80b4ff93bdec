"""Link subagents to their parents, and to the dispatches that started them."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate, pairwise

from turnlens.transcript import BridgeStatus, Dispatch, Execution, Turn


def link_child(child: Execution, dispatches: list[Dispatch]) -> None:
    """Link a subagent to its dispatches, which are in order of time. The caller adds it to the parent's `children`.

    A subagent that was resumed has several. Each gets the turns from its own time up to the next dispatch.
    """
    child.subagent_type = dispatches[0].subagent_type or child.subagent_type
    child.name = dispatches[0].description or child.name
    times = list(accumulate((turn.created_at or 0 for turn in child.turns), max))
    starts = [0, *(bisect_left(times, dispatch.dispatched_at or 0) for dispatch in dispatches[1:])]
    for dispatch, turns in zip(dispatches, split_turns(child, starts), strict=True):
        if len(dispatches) > 1:
            if not turns:
                continue
            dispatch.first_turn, dispatch.last_turn = turns[0], turns[-1]
        dispatch.child = child
        if dispatch.status is BridgeStatus.DISPATCHED:
            dispatch.status = BridgeStatus.RUNNING
        if dispatch.turn and dispatch.turn.undone:
            for turn in turns:
                turn.undone = True


def split_turns(child: Execution, starts: list[int]) -> list[list[Turn]]:
    """Cut a resumed subagent's turns into one list for each dispatch, given the position where each begins."""
    return [child.turns[start:end] for start, end in pairwise([*starts, len(child.turns)])]


def are_copies(dispatches: Iterable[Dispatch]) -> bool:
    """Whether a fork copied all of these. Their subagent then stays with the original session, and is not missing."""
    return all(dispatch.turn and dispatch.turn.copied for dispatch in dispatches)
