"""Arithmetic on runs of message numbers. Each step takes time in the number of runs, never of messages."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Protocol

from turnlens.transcript import Runs


class Sent(Protocol):
    @property
    def runs(self) -> Runs | None: ...
    @property
    def tools_no(self) -> int | None: ...
    @property
    def system_no(self) -> int | None: ...


def billed_runs(call: Sent) -> Runs:
    """Everything in a prompt, in the order that providers cache it: tools, system prompt, messages."""
    if call.tools_no is None and call.system_no is None:
        return call.runs or ()
    return [*([] if call.tools_no is None else [(call.tools_no, call.tools_no + 1)]), *input_runs(call)]


def input_runs(call: Sent) -> Runs:
    """The input as it is listed: the system prompt, then the messages."""
    return [*([] if call.system_no is None else [(call.system_no, call.system_no + 1)]), *(call.runs or ())]


def length(runs: Runs) -> int:
    return sum([end - start for start, end in runs])


def tokens_in(runs: Runs, sums: Sequence[int]) -> int:
    """`sums` gives, for each message number, the tokens of all the messages before it."""
    tokens = 0
    for start, end in runs:
        tokens += sums[end] - sums[start]
    return tokens


def numbers(runs: Runs) -> list[int]:
    found: list[int] = []
    for start, end in runs:
        found += range(start, end)
    return found


def window(runs: Runs, first: int, stop: int) -> list[int]:
    """The numbers at positions `first` to `stop`."""
    found: list[int] = []
    for start, end in runs:
        found += range(start, end)[max(first, 0) : max(stop, 0)]
        first -= end - start
        stop -= end - start
    return found


def holds(runs: Runs, no: int) -> bool:
    return any(start <= no < end for start, end in runs)


def begins_with(runs: Runs, start: Runs) -> bool:
    if not start:
        return True
    last = len(start) - 1
    if len(runs) <= last or runs[last][0] != start[last][0] or runs[last][1] < start[last][1]:
        return False
    return last == 0 or runs[:last] == start[:last]


def appended(before: Runs, after: Runs) -> Runs | None:
    """What `after` adds to the end of `before`, or None if it does not begin with it."""
    if not before:
        return after
    if not begins_with(after, before):
        return None
    end, later_end, rest = before[-1][1], after[len(before) - 1][1], after[len(before) :]
    return [(end, later_end), *rest] if later_end > end else rest


def without(runs: Runs, removed: Runs) -> Runs:
    """`runs` less every number in `removed`."""
    cuts = union(removed)
    ends = [end for _, end in cuts]
    kept = []
    for start, end in runs:
        index = bisect_left(ends, start + 1)
        while index < len(cuts) and cuts[index][0] < end:
            if cuts[index][0] > start:
                kept.append((start, cuts[index][0]))
            start = cuts[index][1]
            index += 1
        if start < end:
            kept.append((start, end))
    return kept


def difference(before: Runs, after: Runs) -> list[tuple[int, int, int]]:
    """The stretches of messages that `after` holds more or fewer times than `before`, each with that change."""
    if before and len(before) == len(after) and begins_with(after, before):  # As for nearly every call.
        return [(before[-1][1], after[-1][1], 1)] if after[-1][1] > before[-1][1] else []
    edges: defaultdict[int, int] = defaultdict(int)
    for runs, sign in ((before, -1), (after, 1)):
        for start, end in runs:
            edges[start] += sign
            edges[end] -= sign
    change, found = 0, []
    for start, end in pairwise(sorted(edges)):
        if change := change + edges[start]:
            found.append((start, end, change))
    return found


def union(runs: Runs) -> Runs:
    """The same numbers, as sorted runs that do not touch."""
    merged: list[list[int]] = []
    for start, end in sorted(runs, key=itemgetter(0)):
        if merged and start <= merged[-1][1]:
            if end > merged[-1][1]:
                merged[-1][1] = end
        elif start < end:
            merged.append([start, end])
    return merged
