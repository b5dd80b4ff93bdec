"""A bill over time: each day, week or month, divided by kind of subject, by model or by repository."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from enum import StrEnum, auto

from turnlens.analysis.account import QUARTER_MS
from turnlens.analysis.profile.series import Figures
from turnlens.store.db.ids import session_id_sql
from turnlens.store.db.sql import Db
from turnlens.store.read import subjects
from turnlens.store.read.calendar import Interval
from turnlens.store.read.filters import REPOSITORY
from turnlens.store.read.usage import Selection

_LONGEST_IN_DAYS = timedelta(days=92)
_LONGEST_IN_WEEKS = timedelta(weeks=78)
_TOKENS = "input_tokens + cache_read_tokens + cache_write_tokens + output_tokens + COALESCE(reasoning_tokens, 0)"


class Stacking(StrEnum):
    KIND = auto()
    MODEL = auto()
    REPOSITORY = auto()


_COLUMNS = {Stacking.MODEL: "slices.model", Stacking.REPOSITORY: REPOSITORY}


async def fitting_interval(db: Db, selection: Selection) -> Interval:
    """The shortest interval that gives a chart of the selection few enough steps to read."""
    where = selection.where("slices", "quarter")
    quarters = await db.value(f"SELECT MAX(quarter) - MIN(quarter) FROM slices WHERE {where.sql}", where.params)
    length = timedelta(milliseconds=(quarters or 0) * QUARTER_MS)
    if length <= _LONGEST_IN_DAYS:
        return Interval.DAY
    return Interval.WEEK if length <= _LONGEST_IN_WEEKS else Interval.MONTH


async def layers(
    db: Db, selection: Selection, by: Stacking, first_day: Callable[[int], date]
) -> Mapping[str | None, Mapping[date, Figures]]:
    """Cost and tokens for each kind, model or repository, by the first day of each step. Undated calls are left out."""
    if by is Stacking.KIND:
        kinds = await subjects.kind_trends(db, selection, first_day)
        return {kind.upper(): steps for kind, steps in kinds.items()}
    where = selection.where("slices", "quarter")
    rows = await db.fetch(
        f"SELECT {_COLUMNS[by]}, quarter, SUM(slices.cost), CAST(SUM({_TOKENS}) AS BIGINT) FROM slices "
        f"JOIN sessions ON sessions.id = {session_id_sql('slices.id')} "
        f"WHERE {where.sql} AND quarter IS NOT NULL GROUP BY 1, 2 HAVING SUM(llm_call_count) > 0",
        where.params,
    )
    found: defaultdict[str | None, defaultdict[date, Figures]] = defaultdict(lambda: defaultdict(Figures))
    for key, quarter, cost, tokens in rows:
        found[key][first_day(quarter)].add(Figures(cost or 0, tokens or 0))
    return found
