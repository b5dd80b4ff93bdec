"""The ledger's calls, in total and in the groups of a breakdown."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from enum import StrEnum, auto

from turnlens.analysis.graph import PROMPT_BANDS, QUARTER_MS
from turnlens.analysis.measures import Measures, TimeSpent, Totals
from turnlens.analysis.text import storable
from turnlens.store.db.sql import Db, Where
from turnlens.store.read.calendar import Interval, first_days, hour_key, hour_sql
from turnlens.store.read.ledger import Selection, add_up, days, quarters_of
from turnlens.store.read.pull_requests import PULL_REQUEST
from turnlens.store.tables.ledger import SESSION


class Grouping(StrEnum):
    MODEL = auto()
    PROJECT = auto()
    DAY = auto()
    USER = auto()
    SOURCE = auto()
    SUBAGENT_TYPE = auto()
    WEEK = auto()
    MONTH = auto()
    HOUR = auto()
    REPOSITORY = auto()
    BRANCH = auto()
    PULL_REQUEST = auto()
    PROMPT_SIZE = auto()


_BAND_NAMES = " ".join(f"WHEN {place} THEN '{name}'" for place, name in enumerate(PROMPT_BANDS))
DIMENSIONS = {
    Grouping.MODEL: "cells.model",
    Grouping.PROJECT: "sessions.project",
    Grouping.USER: "sessions.user_name",
    Grouping.SOURCE: "sessions.source",
    Grouping.SUBAGENT_TYPE: "cells.subagent_type",
    Grouping.REPOSITORY: "sessions.repository",
    Grouping.BRANCH: "cells.branch",
    Grouping.PULL_REQUEST: PULL_REQUEST,
    Grouping.PROMPT_SIZE: f"CASE cells.prompt_band {_BAND_NAMES} END",
}
_INTERVALS = {Grouping.DAY: Interval.DAY, Grouping.WEEK: Interval.WEEK, Grouping.MONTH: Interval.MONTH}


class GroupTotals(Totals):
    session_count: int = 0


class _Sessions(Measures):
    session_count: int = 0


@dataclass(slots=True)
class Group:
    key: str | None
    session_count: int
    totals: Totals


async def total(db: Db, selection: Selection) -> Totals:
    return (await add_up(db, selection, Totals))[()]


async def time_spent(db: Db, selection: Selection) -> TimeSpent:
    """That of the main agents, which holds that of their subagents."""
    return (await add_up(db, selection, TimeSpent, narrowed=Where("cells.execution_no = 0")))[()]


async def count_sessions_with_calls(db: Db, selection: Selection) -> int:
    return (await add_up(db, selection, _Sessions, narrowed=Where("llm_call_count > 0")))[()].session_count


async def grouped(db: Db, selection: Selection, by: Grouping, zone: tzinfo) -> list[Group]:
    """Times and sizes come in order. Others come most expensive first, or largest while any call is unpriced."""
    sums = await add_up(db, selection, GroupTotals, [await _dimension(db, selection, by, zone)])
    if by is Grouping.HOUR:
        hours = sorted(sums.items(), key=lambda each: (each[0] is None, each[0]))
        return [Group(quarter and hour_key(quarter, zone), own.session_count, own) for quarter, own in hours]
    if by in _INTERVALS:
        in_order = sorted(sums.items(), key=lambda each: each[0] or date.max.toordinal())
        return [Group(day and date.fromordinal(day).isoformat(), own.session_count, own) for day, own in in_order]
    groups = [Group(key, own.session_count, own) for key, own in sums.items()]
    if by is Grouping.PROMPT_SIZE:
        return sorted(groups, key=lambda group: [*PROMPT_BANDS, None].index(group.key))
    groups.sort(key=lambda group: (-group.totals.total_tokens, group.key or ""))
    if not any(group.totals.coverage.ranks_by_tokens for group in groups):
        groups.sort(key=lambda group: -(group.totals.cost or 0))
    return groups


async def group_by_session(
    db: Db, selection: Selection, by: Grouping, key: str | None, zone: tzinfo
) -> dict[int, Totals]:
    """The totals of one of the groups of `grouped`, for each session in it."""
    dimension = await _dimension(db, selection, by, zone)
    if key is None:
        return await add_up(db, selection, Totals, [SESSION], Where(f"({dimension}) IS NULL"))
    try:
        value = _value_of(key, by, zone)
    except ValueError:
        return {}
    return await add_up(db, selection, Totals, [SESSION], Where(f"({dimension}) = ?", (value,)))


def _value_of(key: str, by: Grouping, zone: tzinfo) -> int | str:
    if by is Grouping.HOUR:
        start = datetime.fromisoformat(key)
        return int(start.replace(tzinfo=start.tzinfo or zone).timestamp()) * 1000 // QUARTER_MS
    return date.fromisoformat(key).toordinal() if by in _INTERVALS else storable(key)


async def _dimension(db: Db, selection: Selection, by: Grouping, zone: tzinfo) -> str:
    if by is Grouping.HOUR:
        return hour_sql("cells.quarter", await quarters_of(db, selection), zone)
    return DIMENSIONS.get(by) or await days(db, selection, first_days(_INTERVALS[by], zone))
