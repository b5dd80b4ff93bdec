"""A subscription's windows, from every reading there is, and the calls inside one."""

from __future__ import annotations

from collections.abc import Collection

from turnlens.analysis.views.plan_windows import Plan, Refusal, Window, gather, logged_percent
from turnlens.store.db.ids import session_id_sql
from turnlens.store.db.sql import Db, Where
from turnlens.store.read.filters import SessionFilter
from turnlens.store.read.ledger import Selection
from turnlens.store.read.lookups import in_many_sessions
from turnlens.store.tables.status_readings import READING_COLUMNS
from turnlens.transcript import PlanReading, Source


async def windows_and_refusals(db: Db, waiting: Collection[PlanReading]) -> tuple[list[Window], list[Refusal]]:
    """`waiting` are the readings of this computer's status line, which the store may not have yet."""
    of_logs = await db.fetch(
        f"SELECT source, user_name, {READING_COLUMNS} FROM plan_readings "
        f"JOIN sessions ON sessions.id = {session_id_sql('plan_readings.id')}"
    )
    stored = await db.fetch(f"SELECT user_name, {READING_COLUMNS} FROM status_readings")
    users = {PlanReading(*fields): user for user, *fields in stored}
    # The next import will most likely file them as the last one did.
    last_filed = max(filter(users.get, waiting), key=lambda each: each.at, default=None)
    users |= {each: last_filed and users[last_filed] for each in waiting if not users.get(each)}
    readings = [(Plan(Source(source), user), PlanReading(*fields)) for source, user, *fields in of_logs]
    return gather([*readings, *((Plan(Source.CLAUDE_JSONL, user), reading) for reading, user in users.items())])


def selection_in(window: Window) -> Selection:
    source, user = window.plan
    return Selection(
        SessionFilter(source=source, user=user, has_user=user is not None), window.starts_at, window.ends_at
    )


async def estimate_logged_percent(db: Db, window: Window) -> float | None:
    selection = selection_in(window)
    cells = selection.of_cells()
    found = await db.fetch(f"SELECT DISTINCT {session_id_sql('id')} FROM cells WHERE {cells.sql}", cells.params)
    where = in_many_sessions(db, [session_id for (session_id,) in found]) & selection.during("created_at")
    where &= Where("total_tokens > 0 AND NOT inherited")
    sql = f"SELECT created_at, cost, total_tokens FROM turns WHERE {where.sql} ORDER BY created_at"
    calls = await db.fetch(sql, where.params)
    by_tokens = any(cost is None for _, cost, _ in calls)
    return logged_percent(window, [(at, tokens if by_tokens else cost) for at, cost, tokens in calls])
