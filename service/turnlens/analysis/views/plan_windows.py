"""Gather readings into a subscription's windows. Readings repeat, drift and come stale, yet each window is one."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from turnlens.analysis.identity import derive_id, format_id
from turnlens.status_inbox import RESET_DRIFT_MS
from turnlens.transcript import PlanReading, Source

_FEWEST_RISES = 3  # With fewer, nothing tells how far a call usually moves the window.
_MOST_USUAL_RISES = 2  # A rise of more than this many times the usual one is put down to other use.


class Plan(NamedTuple):
    """Whose subscription it is, as far as readings tell. They name no account."""

    source: Source
    user: str | None


class Level(NamedTuple):
    at: int
    used_percent: float


class Refusal(NamedTuple):
    source: Source
    user: str | None
    at: int
    resets_at: int | None


@dataclass(slots=True)
class Window:
    id: str
    plan: Plan
    allowance: str | None
    length_minutes: int
    starts_at: int
    resets_at: int
    ends_at: int
    readings: list[PlanReading]

    @property
    def levels(self) -> list[Level]:
        """Each time that it rose. Use only grows within a window, so a lower reading is a stale one."""
        levels: list[Level] = []
        for at, percent in sorted((each.at, _percent(each)) for each in self.readings):
            if not levels or percent > levels[-1].used_percent:
                levels.append(Level(min(max(at, self.starts_at), self.ends_at), percent))
        return levels

    @property
    def used_percent(self) -> float:
        return max(map(_percent, self.readings))

    @property
    def refused_at(self) -> int | None:
        return min((each.at for each in self.readings if each.is_refusal), default=None)


def gather(readings: Iterable[tuple[Plan, PlanReading]]) -> tuple[list[Window], list[Refusal]]:
    """The windows, and the refusals that belong to none that is known. Both come newest first."""
    by_kind: defaultdict[tuple[Plan, str | None, int], list[PlanReading]] = defaultdict(list)
    vague = []
    for plan, reading in readings:
        if reading.length_minutes and reading.resets_at:
            by_kind[plan, reading.allowance, reading.length_minutes].append(reading)
        else:
            vague.append((plan, reading))
    windows = [window for kind, own in by_kind.items() for window in _windows_of(*kind, own)]
    windows.sort(key=lambda window: (-window.resets_at, window.length_minutes, window.id))

    refusals: dict[object, Refusal] = {}
    for plan, refusal in sorted(vague, key=lambda each: each[1].at):
        if window := next((each for each in windows if each.plan == plan and _refused_in(each, refusal)), None):
            window.readings.append(refusal)
        else:  # People try again, and are told the same.
            refusals.setdefault((plan, refusal.resets_at or refusal.at), Refusal(*plan, refusal.at, refusal.resets_at))
    return windows, list(refusals.values())[::-1]


def _percent(reading: PlanReading) -> float:
    return 100.0 if reading.is_refusal else reading.used_percent or 0.0


def _windows_of(plan: Plan, allowance: str | None, length: int, readings: list[PlanReading]) -> list[Window]:
    groups: list[list[PlanReading]] = []
    for reading in sorted(readings, key=lambda each: each.resets_at or 0):
        if not groups or (reading.resets_at or 0) - (groups[-1][-1].resets_at or 0) > RESET_DRIFT_MS:
            groups.append([])
        groups[-1].append(reading)
    windows = []
    for group in groups:
        first = min(group, key=lambda each: each.at)
        starts_at, resets_at = (group[0].resets_at or 0) - length * 60_000, group[-1].resets_at or 0
        if starts_at - RESET_DRIFT_MS < first.at < starts_at:  # The request that opened it was sent a moment earlier.
            starts_at = first.at
        window_id = format_id(derive_id(*plan, allowance, length, first.resets_at))[-8:]
        windows.append(Window(window_id, plan, allowance, length, starts_at, resets_at, resets_at, group))
    for window, following in pairwise(windows):
        # One that is still read after the next has begun is another account's. Otherwise it was reset early.
        if max(each.at for each in window.readings) < following.starts_at:
            window.ends_at = min(window.ends_at, following.starts_at)
    return windows


def _refused_in(window: Window, refusal: PlanReading) -> bool:
    if refusal.length_minutes not in (None, window.length_minutes) or refusal.allowance not in (None, window.allowance):
        return False
    if refusal.resets_at:
        return abs(refusal.resets_at - window.resets_at) <= RESET_DRIFT_MS
    is_named = refusal.length_minutes is not None and window.allowance is None
    return window.starts_at <= refusal.at < window.ends_at and (is_named or window.used_percent == 100)


def logged_percent(window: Window, calls: Sequence[tuple[int, float]]) -> float | None:
    """Estimate how many of a window's points went to `calls`, each a time and a weight, in order of time.

    No allowance is known, so the window is its own yardstick. A rise is put down to the calls made since the one
    before, unless it is far more than such calls usually bring. They then get the usual, and the rest is other use.
    """
    if not calls:
        return 0.0
    times, sums = [at for at, _ in calls], [0.0, *accumulate(weight for _, weight in calls)]
    rises: list[tuple[float, float]] = []
    for before, after in pairwise([Level(window.starts_at, 0), *window.levels]):
        weight = sums[bisect_left(times, after.at)] - sums[bisect_left(times, before.at)]
        points = after.used_percent - before.used_percent
        if not weight and rises and not rises[-1][1]:  # A stretch with no call is one rise, however often it was read.
            points += rises.pop()[0]
        rises.append((points, weight))
    rates = sorted((points / weight, weight) for points, weight in rises if weight > 0)
    if len(rates) < _FEWEST_RISES or window.allowance:  # Nothing says which calls count against an allowance.
        return None
    weights = list(accumulate(weight for _, weight in rates))
    usual_rate = rates[bisect_left(weights, weights[-1] / 2)][0]
    # Percentages are whole, so any rise may be a point more than its calls brought.
    return sum(
        points if points <= 1 + _MOST_USUAL_RISES * usual_rate * weight else usual_rate * weight
        for points, weight in rises
    )
