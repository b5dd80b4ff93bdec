"""Delete a session because a person asked for that."""

from __future__ import annotations

from turnlens.store.db.copies import remove_old_formats
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.tables.events import EventKind, announce
from turnlens.store.tables.state import request_scrub
from turnlens.store.write.author import Author
from turnlens.store.write.matching import mark_logs_deleted, parts_stored_apart
from turnlens.store.write.session_data import remove_session


async def delete_session(db: Db, task_id: str, author: Author) -> bool:
    """Delete the session and its subagents in this transaction. False if there is none. Run `scrub` afterwards."""
    session = await db.select(SessionRow).get_or_none(task_id=task_id)
    if session is None:
        return False
    author.check_may_change(session)
    parts = list(filter(author.may_change, await parts_stored_apart(db, session.id)))
    await mark_logs_deleted(db, session)
    await remove_session(db, session)
    await request_scrub(db)
    await remove_old_formats(db)
    await announce(db, EventKind.SESSION_DELETED, task_id=task_id)
    for part in parts:
        await delete_session(db, part.task_id, author)
    return True
