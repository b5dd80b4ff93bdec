"""The order in which to build the contexts of a conversation that was rewound many times."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

Call = TypeVar("Call")

_FEW_BRANCHES = 16


def main_branches_first(previous: Mapping[Call, Call | None]) -> list[Call]:
    """The calls, each of which maps to the one that it follows. They are given in the order of the log.

    In that order, every abandoned branch leaves a gap in all later contexts, and so one more range in each. With many
    branches, each is therefore put after the longer one that it left. No context then has more than a few ranges.
    """
    if not has_many_branches(previous):
        return list(previous)
    sizes = dict.fromkeys(previous, 1)
    longest: dict[Call, Call] = {}
    for call, above in reversed(list(previous.items())):
        if above is not None and above in sizes:
            sizes[above] += sizes[call]
            if above not in longest or sizes[call] > sizes[longest[above]]:
                longest[above] = call

    branch_of: dict[Call, tuple[int, int]] = {}  # How many times it branched off, and where its branch begins.
    for position, (call, above) in enumerate(previous.items()):
        if above is None or above not in branch_of:
            branch_of[call] = 0, position
        elif longest[above] == call:
            branch_of[call] = branch_of[above]
        else:
            branch_of[call] = branch_of[above][0] + 1, position
    return sorted(previous, key=branch_of.__getitem__)


def has_many_branches(previous: Mapping[Call, Call | None]) -> bool:
    followed = [above for above in previous.values() if above is not None and above in previous]
    return len(followed) - len(set(followed)) > _FEW_BRANCHES
