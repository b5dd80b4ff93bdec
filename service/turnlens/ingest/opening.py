"""Open a store, and finish whatever an earlier release or an earlier command left."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from turnlens.analysis.version import ANALYSIS_VERSION
from turnlens.ingest.finding.staging import sweep_staging
from turnlens.ingest.pricing.prices import load_prices, unchecked_prices
from turnlens.settings import Settings
from turnlens.store.db.database import Store, open_store
from turnlens.store.tables.state import analysed_with, priced_with
from turnlens.store.upkeep.refiling import refile_if_renamed
from turnlens.store.upkeep.scrub import scrub_if_quick
from turnlens.transcript import TurnlensError


@asynccontextmanager
async def open_current_store(settings: Settings) -> AsyncIterator[Store]:
    async with open_store(settings) as store:
        async with store.read() as db:
            is_current = await analysed_with(db) >= ANALYSIS_VERSION
        if not is_current:
            from turnlens.ingest.upgrading import finish_upgrade  # It is slow to load, and seldom needed.

            await finish_upgrade(store)
        await refile_if_renamed(store)
        sweep_staging(settings)
        await scrub_if_quick(store)
        yield store


@asynccontextmanager
async def open_priced_store(settings: Settings) -> AsyncIterator[Store]:
    """Also give a price to the calls that were waiting for one that is now known."""
    async with open_current_store(settings) as store:
        # What is stored can be read whatever is wrong with the prices. An import, or `turnlens prices`, says what.
        with suppress(TurnlensError):
            await _offer_new_prices(store)
        yield store


async def _offer_new_prices(store: Store) -> None:
    async with store.read() as db:
        if await priced_with(db) == unchecked_prices(store.settings).digest:
            return
    from turnlens.store.write.unpriced import offer_prices  # It is slow to load, and prices seldom change.

    prices = load_prices(store.settings)
    await offer_prices(store, prices.book, prices.digest)
