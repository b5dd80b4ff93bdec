"""Days, weeks and months in a time zone, made of the quarters of an hour that the store counts in."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, datetime, timedelta, tzinfo
from enum import StrEnum, auto
from functools import cache

from turnlens.analysis.account import QUARTER_MS


class Interval(StrEnum):
    DAY = auto()
    WEEK = auto()
    MONTH = auto()


def first_days(interval: Interval, zone: tzinfo) -> Callable[[int], date]:
    """A function from a quarter of an hour to the first day of its interval. A week begins on Monday."""

    @cache
    def first_day(quarter: int) -> date:
        day = datetime.fromtimestamp(quarter * QUARTER_MS / 1000, zone).date()
        if interval is Interval.WEEK:
            return day - timedelta(days=day.weekday())
        return day.replace(day=1) if interval is Interval.MONTH else day

    return first_day
