"""Which session is `current`: the calling agent's own, or else the one that was last active in this folder."""

from __future__ import annotations

import os
from pathlib import Path

from turnlens.analysis.graph import ToolCallRecord
from turnlens.analysis.projects import project_name
from turnlens.analysis.text import NOTE_LENGTH, storable
from turnlens.store.db.sql import Db
from turnlens.store.read.lookups import find_task_id, sessions_by
from turnlens.store.tables.records import records_of_sessions
from turnlens.transcript import TurnlensError

_SESSION_VARIABLES = ("CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID")  # Agents set them for the commands that they run.
_MOST_SESSIONS_AT_WORK = 5


async def find_own_task_id(db: Db, name: str, *, by_parts: bool = True) -> str:
    """As `find_task_id`, and it knows `current`. A server must not use it: its folder is not its caller's."""
    if name != "current":
        return await find_task_id(db, name, by_parts=by_parts)
    named = [storable(task_id) for variable in _SESSION_VARIABLES if (task_id := os.environ.get(variable))]
    return await (callers_task_id(db, named) if named else _last_active_here(db))


async def callers_task_id(db: Db, named: list[str]) -> str:
    """If one agent was started by another, both are named, and the later one is calling."""
    if found := [session for session in await sessions_by(db, "task_id", named) if session]:
        return max(found, key=lambda session: session.start_time or 0).task_id
    advice = "Run `turnlens import`, or keep the store current with --watch."
    raise TurnlensError("SESSION_NOT_FOUND", f"The current session, {named[0]}, is not in the store yet. {advice}")


async def task_id_of_tool_call(db: Db, call_id: str) -> str | None:
    """Of a call that is being made now."""
    sql = f"SELECT id, task_id FROM sessions ORDER BY end_time DESC NULLS LAST LIMIT {_MOST_SESSIONS_AT_WORK}"
    for session_id, task_id in await db.fetch(sql):
        [calls] = await records_of_sessions(db, ToolCallRecord, [session_id])
        if any(call.call_id == call_id for call in calls):
            return str(task_id)
    return None


async def _last_active_here(db: Db) -> str:
    """From a folder in which no agent worked, it looks upwards as far as the top of the checkout."""
    here = Path.cwd()
    upwards = [here, *here.parents]
    height = next((no for no, folder in enumerate(upwards) if (folder / ".git").exists()), 0)
    sql = "SELECT task_id FROM sessions WHERE project = ? ORDER BY end_time DESC NULLS LAST, id DESC LIMIT 1"
    for folder in upwards[: height + 1]:
        if found := await db.fetch(sql, (project_name(storable(str(folder), NOTE_LENGTH)),)):
            return str(found[0][0])
    advice = "Run `turnlens import`, or give `last` for the session that began last anywhere."
    raise TurnlensError("SESSION_NOT_FOUND", f"No stored session worked in {storable(str(here))}. {advice}")
