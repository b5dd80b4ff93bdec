"""Open a store to show what is in it."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from turnlens.ingest.prices import load_prices
from turnlens.ingest.staging import sweep_staging
from turnlens.settings import Settings
from turnlens.store.db.database import Store, open_store
from turnlens.store.tables.state import priced_with
from turnlens.transcript import TurnlensError


@asynccontextmanager
async def open_priced_store(settings: Settings) -> AsyncIterator[Store]:
    """Open the store, and give a price to the calls that were waiting for one that is now known."""
    async with open_store(settings) as store:
        sweep_staging(settings)
        # What is stored can be read whatever is wrong with the prices. An import, or `turnlens prices`, says what.
        with suppress(TurnlensError):
            await _offer_new_prices(store)
        yield store


async def _offer_new_prices(store: Store) -> None:
    prices = load_prices(store.settings)
    async with store.read() as db:
        if await priced_with(db) == prices.digest:
            return
    from turnlens.store.write.unpriced import offer_prices  # It is slow to load, and prices seldom change.

    await offer_prices(store, prices.book, prices.digest)
