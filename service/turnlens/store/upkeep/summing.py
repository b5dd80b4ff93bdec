"""Bring the weekly sums up to date. Answers are right without this, only slower."""

from __future__ import annotations

from functools import partial

from turnlens.store.db.database import Store, now_ms
from turnlens.store.db.sql import Db, Where
from turnlens.store.read.lookups import in_many_sessions
from turnlens.store.read.subjects import kinds_by_quarter
from turnlens.store.tables import weekly_sums
from turnlens.store.tables.weekly_sums import WEEK_MS, Week

_FEWEST_SESSIONS = 8  # The sums of fewer are hardly shorter than their own rows.
_WEEKS_IN_A_WRITE = 4  # Other writers wait for each.


async def sum_weeks(store: Store) -> None:
    async with store.read() as db:
        wanted, stored = await _worth_summing(db), await weekly_sums.stored_stamps(db)
    stamps = {number: week.stamp for number, week in wanted.items()}
    stale = sorted(number for number in stamps | stored if stamps.get(number) != stored.get(number))
    for start in range(0, len(stale), _WEEKS_IN_A_WRITE):
        await store.write(partial(_sum_again, numbers=stale[start : start + _WEEKS_IN_A_WRITE]))


async def _worth_summing(db: Db) -> dict[int, Week]:
    """The present week is left out, since it keeps changing."""
    weeks = await weekly_sums.weeks_of(db, Where("start_time < ?", (now_ms() // WEEK_MS * WEEK_MS,)))
    return {
        number: week
        for number, week in weeks.items()
        if number is not None and len(week.session_ids) >= _FEWEST_SESSIONS
    }


async def _sum_again(db: Db, numbers: list[int]) -> None:
    await weekly_sums.remove(db, numbers)
    wanted = await _worth_summing(db)  # Read again, since another writer may have come first.
    for number in numbers:
        if week := wanted.get(number):
            kinds = await kinds_by_quarter(db, week.session_ids)
            await weekly_sums.add(db, number, week.stamp, kinds, in_many_sessions(db, week.session_ids))
