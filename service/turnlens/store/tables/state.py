"""The one row that says how the store stands."""

from __future__ import annotations

from turnlens.store.db.models import StateRow
from turnlens.store.db.sql import Db


async def request_scrub(db: Db) -> None:
    """Ask for the traces of removed text to be erased. Call it in the same transaction, so that no crash loses it."""
    await db.select(StateRow).update(needs_scrub=True)


async def priced_with(db: Db) -> str | None:
    """The digest of the prices that stored calls were last offered."""
    digest: str | None = await db.value("SELECT priced_with FROM store_state")
    return digest


async def analysed_with(db: Db) -> int:
    return int(await db.value("SELECT analysed_with FROM store_state"))
