"""Bring a database up to this release's tables, safely when several processes start at once."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tortoise.context import TortoiseContext

from turnlens.settings import bundled
from turnlens.sqlite_uri import sqlite_uri
from turnlens.store.db.copies import keep_old_format
from turnlens.store.db.location import APP, LOCK_TIMEOUT_S, Location
from turnlens.transcript import TurnlensError

_ADVISORY_LOCK = int.from_bytes(b"turnlens")

_log = logging.getLogger(__name__)


def known_versions(location: Location) -> list[str]:
    folder = _folder(location) / APP
    versions = sorted((file.name for file in folder.glob("[0-9]*.py")), key=lambda name: int(name.partition("_")[0]))
    if not versions:  # aerich would report success.
        raise TurnlensError("BROKEN_INSTALL", f"No migrations were found in {folder}. Reinstall turnlens.")
    return versions


async def is_of_earlier_release(location: Location) -> bool:
    known = known_versions(location)
    return 0 < await _store_format(location, known) < len(known)


async def migrate(location: Location) -> None:
    known = known_versions(location)
    if await _store_format(location, known) == len(known):
        return
    from aerich import Command

    async with exclusive(location):
        store_format = await _store_format(location, known)
        if store_format == len(known):
            return
        if store_format and location.sqlite_file:
            copy = await asyncio.to_thread(keep_old_format, location.sqlite_file, store_format)
            _log.warning("The store as it was is in %s, until you next delete or prune text.", copy)
        config = location.tortoise_config(migrating=True)
        # Without a context to use, aerich would make one and leave it behind.
        async with TortoiseContext(), Command(config, app=APP, location=str(_folder(location))) as command:
            await command.upgrade()


def _folder(location: Location) -> Path:
    return bundled("migrations") / location.dialect


async def _store_format(location: Location, known: list[str]) -> int:
    """How many migrations it has had."""
    tables, applied = await _inspect(location)
    if set(applied) - set(known):
        raise TurnlensError(
            "STORE_TOO_NEW",
            f"The store at {location} was made by a newer release of turnlens, and was left untouched. "
            "Upgrade turnlens to open it.",
        )
    if not applied and tables & {"sessions", "session", "messages", "events"}:
        raise TurnlensError(
            "NOT_A_STORE", f"{location} holds another program's tables. Give turnlens a database of its own."
        )
    return len(applied)


async def _inspect(location: Location) -> tuple[set[str], list[str]]:
    """The tables and the applied migrations. Tortoise is left out, since it writes to a SQLite file on connecting."""
    versions = "SELECT version FROM aerich"
    if location.postgres_url:
        from turnlens.store.db.postgres_client import connect

        server = await connect(location.postgres_url)
        try:
            listed = await server.fetch("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
            tables = {row[0] for row in listed}
            return tables, [row[0] for row in await server.fetch(versions)] if "aerich" in tables else []
        finally:
            await server.close()
    # On closing, a writer would fold in a log that a crash had left, and a reader would leave a new one behind.
    mode = "ro" if Path(f"{location.sqlite_file}-wal").exists() else "rw"
    address = sqlite_uri(Path(str(location.sqlite_file)), f"mode={mode}")
    with closing(sqlite3.connect(address, uri=True, timeout=LOCK_TIMEOUT_S)) as file:
        tables = {row[0] for row in file.execute("SELECT name FROM sqlite_master")}
        return tables, [row[0] for row in file.execute(versions)] if "aerich" in tables else []


@asynccontextmanager
async def exclusive(location: Location) -> AsyncIterator[None]:
    """Only one process at a time upgrades a store."""
    if location.postgres_url:
        from turnlens.store.db.postgres_client import connect

        server = await connect(location.postgres_url)
        try:
            # The lock is a transaction's, because a pooler may keep the session open after this process has gone.
            await server.execute("BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0")
            await server.execute(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
            yield
        finally:
            await server.close()
    else:
        from filelock import FileLock

        lock = FileLock(f"{location.sqlite_file}.lock", thread_local=False)
        await asyncio.to_thread(lock.acquire)
        try:
            yield
        finally:
            lock.release()
