"""Keep each session under the right repository, as sessions come and as the person names repositories."""

from __future__ import annotations

import asyncio
import logging
from functools import partial

from turnlens.analysis.filing import Clues, Filing, NamedRepositories, file_sessions
from turnlens.progress import logged_progress
from turnlens.settings import named_repositories
from turnlens.store.db.database import Store
from turnlens.store.db.models import SessionRow, StateRow
from turnlens.store.db.sql import Db
from turnlens.store.tables.filing import filed_rows
from turnlens.store.tables.rows import read_rows, update_session, write_rows
from turnlens.transcript import TurnlensError

_LOOK_EVERY_S = 2
_SESSIONS_IN_A_WRITE = 200
_SESSIONS = f"""SELECT id, {", ".join(Clues._fields + Filing._fields)} FROM sessions
WHERE folder IS NOT NULL ORDER BY COALESCE(start_time, 0), task_id"""


async def refile(store: Store) -> None:
    named, on_progress = named_repositories(store.settings), logged_progress("Filing under repositories")
    async with store.read() as db:
        moves = list((await _moves(db, named)).items())
        is_known = await _filed_with(db) == repr(named)
    for start in range(0, len(moves), _SESSIONS_IN_A_WRITE):
        await store.write(partial(_move, filings=dict(moves[start : start + _SESSIONS_IN_A_WRITE])))
        on_progress(min(start + _SESSIONS_IN_A_WRITE, len(moves)), len(moves))
    if not is_known:
        await store.write(lambda db: db.select(StateRow).update(filed_with=repr(named)))


async def refile_if_renamed(store: Store) -> None:
    async with store.read() as db:
        is_known = await _filed_with(db) == repr(named_repositories(store.settings))
    if not is_known:
        await refile(store)


async def follow_names(store: Store) -> None:
    """Apply the person's names whenever they change, until it is cancelled. A failure is told once."""
    last: object = named_repositories(store.settings)
    while True:
        await asyncio.sleep(_LOOK_EVERY_S)
        try:
            if (named := named_repositories(store.settings)) != last:
                await refile(store)
            last = named
        except TurnlensError as error:
            if error.message != last:
                logging.getLogger(__name__).warning(error.message)
            last = error.message


async def _filed_with(db: Db) -> str:
    return await db.value("SELECT filed_with FROM store_state") or repr({})


async def _moves(db: Db, named: NamedRepositories) -> dict[int, Filing]:
    rows = [(row[0], Clues(*row[1:-3]), Filing(*row[-3:])) for row in map(tuple, await db.fetch(_SESSIONS))]
    filings = file_sessions([clues for _, clues, _ in rows], named)
    return {session_id: filings[clues] for session_id, clues, filed in rows if filings[clues] != filed}


async def _move(db: Db, filings: dict[int, Filing]) -> None:
    renamed = []
    for session in await db.rows(SessionRow, db.among("id", filings)):
        filing = filings[session.id]
        renamed.append((filing.repository_name, session.id))
        if (filing.repository, filing.subfolder) != (session.repository, session.subfolder):
            rows = await read_rows(db, session.id, ["subjects", "subject_entries"])
            await write_rows(db, session.id, filed_rows(rows, filing), rows)
            await update_session(db, session, filing._asdict())
    await db.execute_many("UPDATE sessions SET repository_name = ? WHERE id = ?", renamed)
