"""Load all of a session."""

from __future__ import annotations

from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.rows import CONTENT_COLUMNS
from turnlens.store.encode.session import EncodedSession
from turnlens.store.tables.content import read_blobs
from turnlens.store.tables.rows import read_rows


async def stored_copy(db: Db, session: SessionRow, *, with_images: bool = True) -> EncodedSession:
    """Its records and its text, without the rows that are made from them."""
    columns = {name: value for name, value in vars(session).items() if not name.startswith("_")}
    rows = await read_rows(db, session.id, ["records", *CONTENT_COLUMNS])
    blobs = await read_blobs(db, [digest for (digest,) in rows["blob_uses"].values()], with_images=with_images)
    return EncodedSession(columns, rows, blobs)
