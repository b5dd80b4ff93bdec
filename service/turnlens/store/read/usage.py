"""Sums across sessions: the store's totals, grouped in any way, and figures for each skill."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date, tzinfo
from enum import StrEnum, auto
from typing import Any

from turnlens.analysis.account import QUARTER_MS
from turnlens.analysis.certainty import Coverage
from turnlens.analysis.text import storable
from turnlens.analysis.totals import TOTALS_FIELDS, Totals, add_known
from turnlens.store.db.ids import first_row_id_sql, number_sql, session_id_of, session_id_sql
from turnlens.store.db.models import SkillEventRow
from turnlens.store.db.sql import Db, Where
from turnlens.store.read.calendar import Interval, first_day_sql, first_days
from turnlens.store.read.filters import PROJECT_NAME, REPOSITORY, SessionFilter

# Slices from 0.1.0 have no count of missing traces. The first slice of a session that warns of them takes them all.
_MISSING_TRACES = f"""COALESCE(slices.missing_trace_count, CASE WHEN {number_sql("slices.id")} = 0 THEN (
    SELECT COUNT(*) FROM bridges JOIN sessions AS owner ON owner.id = {session_id_sql("slices.id")}
    WHERE bridges.id >= slices.id AND bridges.id < {first_row_id_sql(session_id_sql("slices.id") + " + 1")}
        AND bridges.response_execution_no IS NULL AND CAST(owner.warnings AS TEXT) LIKE '%MISSING_TRACE%'
) ELSE 0 END)"""
_COLUMNS = {name: f"slices.{name}" for name in TOTALS_FIELDS} | {"missing_trace_count": _MISSING_TRACES}
_BILL_FIELDS = (
    *("cost", "input_tokens", "output_tokens", "reasoning_tokens", "cache_read_tokens", "cache_write_tokens"),
    *("llm_call_count", "unpriced_call_count", "estimated_call_count", "lower_bound_call_count"),
    *("no_usage_call_count", "missing_trace_count"),
)


def _sums_sql(names: Sequence[str]) -> str:
    sums = {name: f"SUM({_COLUMNS[name]})" for name in names}
    return ", ".join(sql if name.endswith("cost") else f"CAST({sql} AS BIGINT)" for name, sql in sums.items())


_SUMS = _sums_sql(TOTALS_FIELDS)


class Grouping(StrEnum):
    MODEL = auto()
    PROJECT = auto()
    DAY = auto()
    USER = auto()
    SOURCE = auto()
    SUBAGENT_TYPE = auto()
    WEEK = auto()
    MONTH = auto()
    REPOSITORY = auto()
    BRANCH = auto()


_GROUP_COLUMNS = {
    Grouping.MODEL: "slices.model",
    Grouping.PROJECT: PROJECT_NAME,
    Grouping.USER: "sessions.user_name",
    Grouping.SOURCE: "sessions.source",
    Grouping.SUBAGENT_TYPE: "slices.subagent_type",
    Grouping.REPOSITORY: REPOSITORY,
    Grouping.BRANCH: "sessions.git_branch",
}
_INTERVALS = {Grouping.DAY: Interval.DAY, Grouping.WEEK: Interval.WEEK, Grouping.MONTH: Interval.MONTH}


@dataclass(frozen=True, slots=True)
class Selection:
    """Some sessions, and of them only what happened in a period, which is widened to whole quarters of an hour."""

    sessions: SessionFilter
    since: int | None = None
    until: int | None = None
    model: str | None = None  # Only totals can be narrowed to it.

    @property
    def has_period(self) -> bool:
        return self.since is not None or self.until is not None

    def holds(self, quarter: int | None) -> bool:
        """Whether a quarter of an hour is in the period. What has no time is in no period."""
        if quarter is None:
            return not self.has_period
        is_after_start = self.since is None or quarter >= self.since // QUARTER_MS
        return is_after_start and (self.until is None or quarter * QUARTER_MS < self.until)

    def where(self, table: str, quarter: str) -> Where:
        where = Where()
        if (chosen := self.sessions.where()).sql != where.sql:
            where = Where(
                f"{session_id_sql(f'{table}.id')} IN (SELECT id FROM sessions WHERE {chosen.sql})", chosen.params
            )
        if self.model is not None:
            where &= Where(f"{table}.model = ?", (storable(self.model),))
        if self.since is not None:
            where &= Where(f"{quarter} >= ?", (self.since // QUARTER_MS,))
        if self.until is not None:
            where &= Where(f"{quarter} < ?", (math.ceil(self.until / QUARTER_MS),))
        return where


@dataclass(frozen=True, slots=True)
class Bill:
    """The part of `Totals` that shares and certainties are worked out from."""

    cost: float | None
    total_tokens: int
    coverage: Coverage


@dataclass(slots=True)
class Group:
    key: str | None
    session_count: int
    totals: Totals


@dataclass(slots=True)
class SkillUse:
    name: str
    use_count: int = 0
    failure_count: int = 0
    carrying_cost: float | None = None
    token_count: int | None = None
    versions: set[str] = field(default_factory=set)
    session_ids: set[int] = field(default_factory=set)


async def total(db: Db, selection: Selection) -> Totals:
    where = selection.where("slices", "quarter")
    return _totals((await db.fetch(f"SELECT {_SUMS} FROM slices WHERE {where.sql}", where.params))[0])


async def bill(db: Db, selection: Selection) -> Bill:
    """It takes half as long as `total`."""
    where = selection.where("slices", "quarter")
    [sums] = await db.fetch(f"SELECT {_sums_sql(_BILL_FIELDS)} FROM slices WHERE {where.sql}", where.params)
    partial = _totals(sums, _BILL_FIELDS)
    return Bill(partial.cost, partial.total_tokens, partial.coverage)


async def grouped(db: Db, selection: Selection, by: Grouping, zone: tzinfo) -> list[Group]:
    """The totals of each group.

    Days, weeks and months come in order. Other groups come most expensive first, or largest first while any call is
    unpriced.
    """
    if by in _INTERVALS:
        return await _over_time(db, selection, first_days(_INTERVALS[by], zone))
    where = selection.where("slices", "quarter")
    rows = await db.fetch(
        f"SELECT {_GROUP_COLUMNS[by]}, COUNT(DISTINCT sessions.id), {_SUMS} FROM slices "
        f"JOIN sessions ON sessions.id = {session_id_sql('slices.id')} WHERE {where.sql} GROUP BY 1",
        where.params,
    )
    groups = [Group(row[0], row[1], _totals(row[2:])) for row in rows]
    groups.sort(key=lambda group: (-group.totals.total_tokens, group.key or ""))
    if not any(group.totals.coverage.ranks_by_tokens for group in groups):
        groups.sort(key=lambda group: -(group.totals.cost or 0))
    return groups


async def _over_time(db: Db, selection: Selection, first_day: Callable[[int], date]) -> list[Group]:
    where = selection.where("slices", "quarter")
    dated = f"SELECT DISTINCT quarter FROM slices WHERE {where.sql} AND quarter IS NOT NULL"
    quarters = [quarter for (quarter,) in await db.fetch(dated, where.params)]
    rows = await db.fetch(
        f"SELECT {first_day_sql('quarter', quarters, first_day)}, COUNT(DISTINCT {session_id_sql('id')}), {_SUMS} "
        f"FROM slices WHERE {where.sql} GROUP BY 1 ORDER BY 1 NULLS LAST",
        where.params,
    )
    return [Group(row[0] and date.fromordinal(row[0]).isoformat(), row[1], _totals(row[2:])) for row in rows]


async def group_by_session(
    db: Db, selection: Selection, by: Grouping, key: str | None, zone: tzinfo
) -> dict[int, Totals]:
    """The totals of one of the groups of `grouped`, for each session in it."""
    where = selection.where("slices", "quarter")
    if key is None:
        where &= Where(f"({_GROUP_COLUMNS.get(by, 'quarter')}) IS NULL")
    elif by in _INTERVALS:
        first_day = first_days(_INTERVALS[by], zone)
        dated = await db.fetch(
            f"SELECT DISTINCT quarter FROM slices WHERE {where.sql} AND quarter IS NOT NULL", where.params
        )
        quarters = [quarter for (quarter,) in dated if first_day(quarter).isoformat() == key]
        if not quarters:
            return {}
        where &= Where("quarter BETWEEN ? AND ?", (min(quarters), max(quarters)))
    else:
        where &= Where(f"{_GROUP_COLUMNS[by]} = ?", (storable(key),))
    rows = await db.fetch(
        f"SELECT sessions.id, {_SUMS} FROM slices "
        f"JOIN sessions ON sessions.id = {session_id_sql('slices.id')} WHERE {where.sql} GROUP BY 1",
        where.params,
    )
    return {row[0]: _totals(row[1:]) for row in rows}


def _totals(sums: Sequence[Any], names: Sequence[str] = TOTALS_FIELDS) -> Totals:
    return Totals(**{name: value for name, value in zip(names, sums, strict=True) if value is not None})


async def selected_skill_events(db: Db, selection: Selection) -> list[Any]:
    where = selection.where("skill_events", f"occurred_at / {QUARTER_MS}")
    columns = "id, skill_name, is_use, success, version, token_count, carrying_cost, inherited"
    return list(await db.fetch(f"SELECT {columns} FROM skill_events WHERE {where.sql}", where.params))


def skill_event_columns(event: SkillEventRow) -> tuple[Any, ...]:
    """A row, as `selected_skill_events` gives it."""
    sizes = (event.token_count, event.carrying_cost)
    return event.id, event.skill_name, event.is_use, event.success, event.version, *sizes, event.inherited


def skill_uses(events: Sequence[Any]) -> list[SkillUse]:
    uses: dict[str, SkillUse] = {}
    for event_id, name, is_use, success, version, tokens, cost, inherited in events:
        if inherited and cost is None:
            continue
        use = uses.setdefault(name, SkillUse(name))
        use.carrying_cost = add_known(use.carrying_cost, cost)
        use.versions |= {version} - {None}
        if tokens is not None:
            use.token_count = max(use.token_count or 0, tokens)
        if is_use and not inherited:
            use.session_ids.add(session_id_of(event_id))
            use.use_count += 1
            use.failure_count += success is not None and not success
    return sorted(uses.values(), key=lambda use: (-use.use_count, use.name))
