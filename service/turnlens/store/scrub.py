"""Remove the traces of deleted text from the database's files, and give the space back."""

from __future__ import annotations

from turnlens.store import search_index
from turnlens.store.database import Store
from turnlens.store.models import StateRow
from turnlens.store.sql import Db

_TABLES_WITH_TEXT = (
    "sessions, executions, turns, messages, tool_calls, skill_events, bridges, packs, blobs, search_index"
)


async def request_scrub(db: Db) -> None:
    """Noted in the transaction that removes the text, so that a crash cannot make the store forget."""
    await db.select(StateRow).update(needs_scrub=True)


async def scrub(store: Store) -> None:
    """Does nothing unless it was requested. It rewrites the store, so it takes time in the store's size."""
    async with store.read() as db:
        if not await db.value("SELECT needs_scrub FROM store_state"):
            return

    async def merge_index(db: Db) -> int:
        await search_index.merge(db)
        return int(await db.value("SELECT revision FROM store_state"))

    async def vacuum(db: Db) -> None:
        await db.fetch(f"VACUUM FULL {_TABLES_WITH_TEXT}" if db.is_postgres else "VACUUM")
        if not db.is_postgres and (await db.value("PRAGMA wal_checkpoint(TRUNCATE)")):
            return  # A reader still holds the old pages, so the next scrub tries again.
        # A write in the meantime may have removed more text.
        await db.select(StateRow).filter(revision=revision).update(needs_scrub=False)

    revision = await store.write(merge_index)
    await store.maintain(vacuum)
