"""A subject's figures over time, in a form that grows with what happens to it and not with how long it is carried.

An agent's calls to one model form a lane, which is cut into buckets: runs of calls in one quarter of an hour. A bucket
knows what its calls paid for one token. A subject lists only the buckets in which something happened to it. In all
the others it costs the tokens that it holds, times the bucket's price.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from turnlens.analysis.graph import BucketRecord

Change = list[Any]
"""What happened to a subject in one bucket. Its items are at the positions below; zeros at its end are left out."""

BUCKET_NO, HELD = 0, 1  # HELD is the change in the tokens held, which lasts to the end of the lane.
COST, TOKENS, ADDED_TOKENS, USES, READS, REREADS, EDITS = range(2, 9)  # Beyond what the tokens held account for.
CHANGE_LENGTH = 9
_ZEROS = [0] * CHANGE_LENGTH


@dataclass(slots=True)
class Figures:
    """A subject's sums over some calls."""

    cost: float = 0
    tokens: int = 0  # Counted once for each call that was sent them.
    added_tokens: int = 0  # Counted once, when they entered a context.
    use_count: int = 0
    read_count: int = 0
    reread_count: int = 0
    edit_count: int = 0

    def add(self, other: Figures) -> None:
        self.cost += other.cost
        self.tokens += other.tokens
        self.added_tokens += other.added_tokens
        self.use_count += other.use_count
        self.read_count += other.read_count
        self.reread_count += other.reread_count
        self.edit_count += other.edit_count

    def add_change(self, change: Change) -> None:
        cost, tokens, added, uses, reads, rereads, edits = change[COST:] + _ZEROS[len(change) :]
        self.cost += cost
        self.tokens += tokens
        self.added_tokens += added
        self.use_count += uses
        self.read_count += reads
        self.reread_count += rereads
        self.edit_count += edits

    def values(self) -> tuple[float, int, int, int, int, int, int]:
        counts = (self.use_count, self.read_count, self.reread_count, self.edit_count)
        return self.cost, self.tokens, self.added_tokens, *counts

    def __bool__(self) -> bool:
        return bool(self.tokens or self.use_count or abs(self.cost) > 1e-10)


class ChosenBuckets:
    """Some of a session's buckets. Adding up a subject over them takes time in its changes alone."""

    def __init__(self, buckets: Sequence[BucketRecord], chosen: Iterable[bool]) -> None:
        self._chosen = list(chosen)
        self._buckets = buckets
        self._before: list[tuple[float, int]] = []  # For each bucket, the price and calls of its lane up to it.
        self._of_lane: dict[int, tuple[float, int]] = {}
        for bucket, is_chosen in zip(buckets, self._chosen, strict=True):
            price, calls = self._of_lane.setdefault(bucket.lane, (0.0, 0))
            self._before.append((price, calls))
            if is_chosen:
                self._of_lane[bucket.lane] = price + bucket.token_price, calls + bucket.call_count

    def add_up(self, changes: Iterable[Change]) -> Figures:
        """Only tokens that are still held pay for the whole lane, so later calls change no other subject's figures."""
        figures = Figures()
        still_held: dict[int, int] = {}  # By lane.
        for change in changes:
            no, held = change[BUCKET_NO], change[HELD]
            if held:
                lane, (price, calls) = self._buckets[no].lane, self._before[no]
                still_held[lane] = still_held.get(lane, 0) + held
                figures.cost -= held * price
                figures.tokens -= held * calls
            if self._chosen[no]:
                figures.add_change(change)
        for lane, held in still_held.items():
            price, calls = self._of_lane[lane]
            figures.cost += held * price
            figures.tokens += held * calls
        return figures


def by_quarter(buckets: Sequence[BucketRecord], changes: Sequence[Change]) -> Iterator[tuple[int | None, Figures]]:
    """A subject's figures in each bucket that held or used it. `changes` are in the order of their buckets."""
    held = 0
    for at, change in enumerate(changes):
        first = buckets[change[BUCKET_NO]]
        is_new_lane = at == 0 or buckets[changes[at - 1][BUCKET_NO]].lane != first.lane
        held = change[HELD] + (0 if is_new_lane else held)
        end_no = changes[at + 1][BUCKET_NO] if at + 1 < len(changes) else len(buckets)
        for no in range(change[BUCKET_NO], end_no if held else change[BUCKET_NO] + 1):
            if (bucket := buckets[no]).lane != first.lane:
                break
            figures = Figures(held * bucket.token_price, held * bucket.call_count)
            if bucket is first:
                figures.add_change(change)
            yield bucket.quarter, figures
