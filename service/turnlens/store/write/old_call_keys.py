"""Give a gateway's calls that release 0.1.0 stored the marked keys that they have now.

Only the log has what a mark is made from, so this waits for an import that holds the call. It changes every stored
copy, since a fork and its original must keep the same key even if one of their logs is gone.
"""

from __future__ import annotations

from turnlens.analysis.identity import derive_id
from turnlens.marked_keys import without_mark
from turnlens.store.db.sql import Db
from turnlens.store.encode.columns import pick
from turnlens.store.encode.prepared import PreparedSession


async def mark_stored_copies(db: Db, new: PreparedSession) -> None:
    marked = {
        logged_id: (key, record_id)
        for key, record_id in pick(new.rows, "turns", "key", "record_id")
        if (logged_id := without_mark(record_id)) != record_id
    }
    if not marked:
        return
    where = db.among('"key"', [derive_id(new.columns["source"], logged_id) for logged_id in marked])
    copies = await db.fetch(f"SELECT id, record_id FROM turns WHERE {where.sql}", where.params)
    # A copy from an export has the key too, but an id of another form.
    updates = [(*marked[record_id], turn_id) for turn_id, record_id in copies if record_id in marked]
    await db.execute_many('UPDATE turns SET "key" = ?, record_id = ? WHERE id = ?', updates)
