"""Open the store for a command that needs no GraphQL, which is slow to load."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from turnlens.ingest.staging import sweep_staging
from turnlens.settings import Settings
from turnlens.store.db.database import Store, open_store


@asynccontextmanager
async def open_default_store() -> AsyncIterator[Store]:
    async with open_store(Settings.from_environment()) as store:
        sweep_staging(store.settings)
        yield store
