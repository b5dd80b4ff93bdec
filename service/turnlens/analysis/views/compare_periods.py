"""The period that comes just before another."""

from __future__ import annotations

from datetime import datetime, time, tzinfo
from typing import NamedTuple


class Span(NamedTuple):
    """In milliseconds since the epoch. The end is not included."""

    since: int
    until: int


def previous_period(since: int, until: int, zone: tzinfo) -> Span:
    """As many calendar months, or else as long by the clock."""
    start, end = (datetime.fromtimestamp(each / 1000, zone) for each in (since, until))
    if _begins_month(start) and _begins_month(end):
        year, month = divmod(2 * _month_number(start) - _month_number(end), 12)
        earlier = start.replace(year=year, month=month + 1)
    else:
        earlier = start - (end - start)
    return Span(round(earlier.timestamp() * 1000), since)


def _begins_month(moment: datetime) -> bool:
    return moment.day == 1 and moment.time() == time()


def _month_number(moment: datetime) -> int:
    return 12 * moment.year + moment.month - 1
