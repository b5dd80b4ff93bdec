"""Read and write which records of its log a session was made from."""

from __future__ import annotations

from turnlens.analysis.merging.contents import LogContents
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.sql import Db, in_session


async def log_contents(db: Db, session_id: int) -> LogContents:
    return LogContents.decode(await _chunks(db, session_id))


async def write_log_contents(db: Db, session_id: int, chunks: list[bytes], stored: list[bytes] | None = None) -> None:
    """Write the chunks that differ from the stored ones, which are read unless they are given."""
    old = dict(enumerate(await _chunks(db, session_id) if stored is None else stored, first_row_id(session_id)))
    new = dict(enumerate(chunks, first_row_id(session_id)))
    stale = [(row_id,) for row_id, data in old.items() if new.get(row_id) != data]
    await db.execute_many("DELETE FROM log_contents WHERE id = ?", stale)
    await db.insert("log_contents", ("id", "data"), [row for row in new.items() if old.get(row[0]) != row[1]])


async def _chunks(db: Db, session_id: int) -> list[bytes]:
    where = in_session(session_id)
    return [
        data for (data,) in await db.fetch(f"SELECT data FROM log_contents WHERE {where.sql} ORDER BY id", where.params)
    ]
