"""Add to the search index the sessions that an import left out of it. Call it before any search."""

from __future__ import annotations

from functools import partial

from turnlens.progress import logged_progress
from turnlens.store.db.database import Store
from turnlens.store.db.sql import Db, in_session
from turnlens.store.tables import search_index

_BYTES_IN_A_WRITE = 2 * 2**20  # Compressed. Other writers wait for each.
_WAITING = "SELECT id, content_bytes FROM sessions WHERE is_indexed = FALSE ORDER BY id"


async def finish_index(store: Store) -> None:
    """It can stop at any moment, and goes on from there."""
    async with store.read() as db:
        waiting = await db.fetch(_WAITING)
    on_progress = logged_progress("Indexing for search")
    batch, size = [], 0
    for done, (session_id, content_bytes) in enumerate(waiting, 1):
        batch.append(session_id)
        size += content_bytes
        if size >= _BYTES_IN_A_WRITE or done == len(waiting):
            await store.write(partial(_index, session_ids=batch))
            on_progress(done, len(waiting))
            batch, size = [], 0


async def _index(db: Db, session_ids: list[int]) -> None:
    chosen = db.among("id", session_ids)
    sql = f"SELECT id FROM sessions WHERE {chosen.sql} AND NOT is_indexed ORDER BY id"  # Another may have come first.
    for (session_id,) in await db.fetch(sql, chosen.params):
        await search_index.add(db, in_session(session_id))
    await db.fetch(f"UPDATE sessions SET is_indexed = TRUE WHERE {chosen.sql}", chosen.params)
