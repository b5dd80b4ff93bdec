"""A bill over time: each day, week or month, divided by kind of subject, by model or by repository."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from enum import StrEnum, auto

from turnlens.analysis.graph import QUARTER_MS
from turnlens.analysis.measures import Amount
from turnlens.store.db.sql import Db
from turnlens.store.read.calendar import Interval
from turnlens.store.read.ledger import KIND, Selection, add_up, days
from turnlens.store.read.usage import DIMENSIONS, Grouping
from turnlens.subjects import SubjectKind

_LONGEST_IN_DAYS = timedelta(days=92)
_LONGEST_IN_WEEKS = timedelta(weeks=78)


class Stacking(StrEnum):
    KIND = auto()
    MODEL = auto()
    REPOSITORY = auto()


async def fitting_interval(db: Db, selection: Selection) -> Interval:
    """The shortest interval that gives a chart of the selection few enough steps to read."""
    where = selection.of_cells()
    quarters = await db.value(f"SELECT MAX(quarter) - MIN(quarter) FROM cells WHERE {where.sql}", where.params)
    length = timedelta(milliseconds=(quarters or 0) * QUARTER_MS)
    if length <= _LONGEST_IN_DAYS:
        return Interval.DAY
    return Interval.WEEK if length <= _LONGEST_IN_WEEKS else Interval.MONTH


async def layers(
    db: Db, selection: Selection, by: Stacking, first_day: Callable[[int], date]
) -> Mapping[str | None, Mapping[date, Amount]]:
    """Cost and tokens for each kind, model or repository, by the first day of each step. Undated calls are left out."""
    layer = f"UPPER({KIND})" if by is Stacking.KIND else DIMENSIONS[Grouping(by)]
    found: defaultdict[str | None, dict[date, Amount]] = defaultdict(dict)
    for (key, day), amount in (
        await add_up(db, selection, Amount, [layer, await days(db, selection, first_day)])
    ).items():
        if day is not None and (amount.tokens or amount.cost or (by is Stacking.KIND and key != SubjectKind.HOOK.name)):
            found[key][date.fromordinal(day)] = amount
    return found
