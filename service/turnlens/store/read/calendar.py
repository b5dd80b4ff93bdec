"""Hours, days, weeks and months in a time zone, made of the quarters of an hour that the store counts in."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta, tzinfo
from enum import StrEnum, auto
from functools import cache

from turnlens.analysis.graph import QUARTER_MS


class Interval(StrEnum):
    DAY = auto()
    WEEK = auto()
    MONTH = auto()


def first_days(interval: Interval, zone: tzinfo) -> Callable[[int], date]:
    """A function from a quarter of an hour to the first day of its interval. A week begins on Monday."""

    @cache
    def first_day(quarter: int) -> date:
        day = _start(quarter, zone).date()
        if interval is Interval.WEEK:
            return day - timedelta(days=day.weekday())
        return day.replace(day=1) if interval is Interval.MONTH else day

    return first_day


def first_day_sql(column: str, quarters: Iterable[int], first_day: Callable[[int], date]) -> str:
    """`first_day` in SQL, for a column that holds only these quarters. It gives the day's ordinal, or null for null."""
    return _tabulated(column, quarters, lambda quarter: first_day(quarter).toordinal())


def hour_sql(column: str, quarters: Iterable[int], zone: tzinfo) -> str:
    """The first quarter of each quarter's hour. In some zones, hours begin at a half or a quarter of UTC's."""
    shift = _tabulated(column, quarters, lambda quarter: (_start(quarter, zone).minute // 15 - quarter) % 4)
    return f"{column} - ({column} + {shift}) % 4"


def hour_key(quarter: int, zone: tzinfo) -> str:
    """With its offset, which tells apart the hour that comes twice when the clocks go back."""
    return _start(quarter, zone).isoformat(timespec="minutes")


def _start(quarter: int, zone: tzinfo) -> datetime:
    return datetime.fromtimestamp(quarter * QUARTER_MS / 1000, zone)


def _tabulated(column: str, quarters: Iterable[int], value_of: Callable[[int], int]) -> str:
    """SQLite knows no time zones, so the expression is a binary search among the quarters where the value changes."""
    starts: list[tuple[int, int]] = []
    for quarter in sorted(quarters):
        value = value_of(quarter)
        if not starts or starts[-1][1] != value:
            starts.append((quarter, value))
    return f"CASE WHEN {column} IS NOT NULL THEN {_searching(column, starts) if starts else 0} END"


def _searching(column: str, starts: Sequence[tuple[int, int]]) -> str:
    if len(starts) == 1:
        return f"{starts[0][1]:d}"
    middle = len(starts) // 2
    earlier, later = _searching(column, starts[:middle]), _searching(column, starts[middle:])
    return f"CASE WHEN {column} < {starts[middle][0]:d} THEN {earlier} ELSE {later} END"
