"""For agents that keep each subagent as a session of its own, which names its parent."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from itertools import accumulate

from turnlens.transcript import BridgeStatus, Dispatch, Execution


def families(parents: Mapping[str, str | None]) -> list[list[str]]:
    """Session ids grouped under their roots, which come first. A missing parent or a cycle makes a root too."""
    children = defaultdict(list)
    for session, parent in parents.items():
        children[parent].append(session)
    grouped: list[list[str]] = []
    seen: set[str] = set()
    for root in sorted(parents, key=lambda session: (parents[session] in parents, session)):
        if root in seen:
            continue
        while (above := parents[root]) is not None and above in parents and root not in seen:
            seen.add(root)
            root = above
        family = [root]
        for member in family:
            family += [child for child in children[member] if child != root]
        seen.update(family)
        grouped.append(family)
    return grouped


def divide_among_dispatches(child: Execution, dispatches: list[Dispatch]) -> None:
    """A resumed subagent is one session: each run has the turns from its dispatch up to the next one."""
    child.subagent_type = dispatches[0].subagent_type or child.subagent_type
    child.name = dispatches[0].description or child.name
    times = list(accumulate((turn.created_at or 0 for turn in child.turns), max))
    starts = [0, *(bisect_left(times, dispatch.dispatched_at or 0) for dispatch in dispatches[1:])]
    for dispatch, start, end in zip(dispatches, starts, [*starts[1:], len(times)], strict=True):
        turns = child.turns[start:end]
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
