"""Replace a stored session with a new analysis of itself."""

from __future__ import annotations

from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.session import EncodedSession
from turnlens.store.tables.events import EventKind, announce, forget_old_events
from turnlens.store.tables.state import request_scrub
from turnlens.store.write.session_data import replace_session


async def compressed_sizes(db: Db, below_version: int | None = None) -> dict[str, int]:
    """The size of each session's text by its id, newest first. With a version, only those analysed before it."""
    where = "" if below_version is None else f"WHERE analysis_version < {below_version:d}"
    sql = f"SELECT task_id, content_bytes FROM sessions {where} ORDER BY COALESCE(end_time, 0) DESC, id"
    return dict(map(tuple, await db.fetch(sql)))


async def save_reanalysed(db: Db, new: EncodedSession, made_from: str) -> bool:
    """Save it in this transaction. False, with nothing written, if the session no longer has the digest `made_from`."""
    old = await db.select(SessionRow).get_or_none(task_id=new.task_id)
    if old is None or old.digest != made_from:
        return False
    if new.columns["masked_secret_count"] != old.masked_secret_count:
        await request_scrub(db)
    columns = {"content_bytes": old.content_bytes}  # Before any eviction.
    await replace_session(db, old, new, columns)
    await announce(db, EventKind.SESSION_UPDATED, task_id=new.task_id)
    await forget_old_events(db)
    return True
