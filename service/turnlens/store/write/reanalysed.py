"""Replace a stored session with a new analysis of itself."""

from __future__ import annotations

from typing import NamedTuple

from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.prepared import PreparedSession
from turnlens.store.tables.events import EventKind, announce, forget_old_events
from turnlens.store.tables.state import request_scrub
from turnlens.store.write.losses import evicted_in_store
from turnlens.store.write.session_data import replace_session, stored_rows

# These describe the import, which is not repeated.
_KEPT_COLUMNS = ("fingerprint", "content_bytes")


class Revision(NamedTuple):
    """Changes when another writer changes a session's text. Prices and owners are settled on saving, so may differ."""

    session_id: int
    digest: str
    imported_at: int
    evicted_message_count: int


async def revision_of(db: Db, session: SessionRow) -> Revision:
    return Revision(session.id, session.digest, session.imported_at, await evicted_in_store(db, session.id))


async def compressed_sizes(db: Db, below_version: int | None = None) -> dict[str, int]:
    """The size of each session's text by its id, newest first. With a version, only those analysed before it."""
    where = "" if below_version is None else f"WHERE analysis_version < {below_version:d}"
    sql = f"SELECT task_id, content_bytes FROM sessions {where} ORDER BY COALESCE(end_time, 0) DESC, id"
    return dict(map(tuple, await db.fetch(sql)))


async def save_reanalysed(db: Db, new: PreparedSession, made_from: Revision) -> bool:
    """Save it in this transaction. False, with nothing written, if the session has changed or gone since."""
    old = await db.select(SessionRow).get_or_none(task_id=new.task_id)
    if old is None or await revision_of(db, old) != made_from:
        return False
    if new.columns["masked_secret_count"] != old.masked_secret_count:
        await request_scrub(db)
    columns = new.columns | {name: getattr(old, name) for name in _KEPT_COLUMNS}
    await replace_session(db, old, await stored_rows(db, old), new, columns)
    await announce(db, EventKind.SESSION_UPDATED, task_id=new.task_id)
    await forget_old_events(db)
    return True
