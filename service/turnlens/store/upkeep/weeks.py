"""Roll up the past weeks. Answers are right without this, only slower."""

from __future__ import annotations

from functools import partial

from turnlens.store.db.database import Store, now_ms
from turnlens.store.db.sql import Db, Where, parse_integers
from turnlens.store.read.lookups import in_many_sessions
from turnlens.store.tables.ledger import WEEK_MS, roll_up_week, weeks_of

_FEWEST_SESSIONS = 8  # The sums of fewer are hardly shorter than their own rows.
_WEEKS_IN_A_WRITE = 4  # Other writers wait for each.


async def roll_up_weeks(store: Store) -> None:
    async with store.read() as db:
        waiting = list(await _waiting(db))
    for start in range(0, len(waiting), _WEEKS_IN_A_WRITE):
        await store.write(partial(_roll_up, weeks=waiting[start : start + _WEEKS_IN_A_WRITE]))


async def _waiting(db: Db) -> dict[int, list[int]]:
    """The sessions of each. The present week is left out, since it keeps changing."""
    return {
        week: parse_integers(ids)
        for week, count, ids, is_summed in await weeks_of(db, Where())
        if week is not None and week < now_ms() // WEEK_MS and count >= _FEWEST_SESSIONS and not is_summed
    }


async def _roll_up(db: Db, weeks: list[int]) -> None:
    waiting = await _waiting(db)  # Read again, since another writer may have come first.
    for week in filter(waiting.__contains__, weeks):
        await roll_up_week(db, week, in_many_sessions(db, waiting[week]))
