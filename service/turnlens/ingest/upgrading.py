"""Bring every stored session up to this release, without its log. Each step can stop at any moment, and goes on."""

from __future__ import annotations

import logging

from turnlens.analysis.version import ANALYSIS_VERSION
from turnlens.ingest.importing.reanalysis import reanalyse
from turnlens.ingest.pricing.prices import PriceInputs, unchecked_prices
from turnlens.progress import logged_progress
from turnlens.store.db.database import Store
from turnlens.store.db.migrate import exclusive
from turnlens.store.db.models import SessionRow, StateRow
from turnlens.store.tables.state import analysed_with
from turnlens.store.upkeep.indexing import finish_index
from turnlens.store.upkeep.refiling import refile
from turnlens.store.upkeep.scrub import scrub
from turnlens.upgrade.doubles import remove_doubles
from turnlens.upgrade.format_2 import convert_sessions

_log = logging.getLogger(__name__)


async def finish_upgrade(store: Store) -> None:
    async with exclusive(store.location):
        async with store.read() as db:
            if await analysed_with(db) >= ANALYSIS_VERSION:
                return  # Another process did it meanwhile.
            has_sessions = await db.select(SessionRow).exists()
        prices = unchecked_prices(store.settings) if has_sessions else PriceInputs()
        await convert_sessions(store, prices.book, logged_progress("Upgrading the store, step 1 of 2"))
        if has_sessions:
            await remove_doubles(store)
            result = await reanalyse(store, on_progress=logged_progress("Upgrading the store, step 2 of 2"))
            for task_id, problem in result.failed.items():
                _log.warning("Session %s keeps its old analysis. %s", task_id, problem.message)
            await refile(store)
            await finish_index(store)
            _log.warning("The store is upgraded.")
        await store.write(lambda db: db.select(StateRow).update(analysed_with=ANALYSIS_VERSION))
    await scrub(store)  # On SQLite it needs the lock that the upgrade held.
