"""Remove the traces of deleted text from the database's files, and give the space back.

Only rewriting the database removes every trace: even with `secure_delete`, SQLite leaves copies of rows behind when it
moves them between pages. So a request stands until a rewrite has succeeded, whatever space was freed before.
"""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from turnlens.status_inbox import FINDINGS_FOLDER, remove_older
from turnlens.store.db.database import Store
from turnlens.store.db.failures import StoreError, without_reassurance
from turnlens.store.db.location import Location
from turnlens.store.db.models import StateRow
from turnlens.store.db.sql import Db
from turnlens.store.upkeep import postgres_scrub, space
from turnlens.store.upkeep.indexing import finish_index
from turnlens.store.upkeep.inventory import total_bytes
from turnlens.store.upkeep.refiling import follow_names

# A watcher imports every few seconds. After a rewrite it rests for a second for each so many bytes of the store.
_BYTES_PER_SECOND_OF_REST = 50_000
_SMALL_STORE_BYTES = 4 * 2**20  # Quick enough to rewrite every time.
_resting_until: WeakKeyDictionary[Store, float] = WeakKeyDictionary()
_QUICK_STORE_BYTES = 64 * 2**20  # Rewritten in about a second, which any command can spare.
_FIRST_RETRY_S, _LAST_RETRY_S = 5, 300
_MOST_PAUSES = 60  # A store that is never quiet is still scrubbed.
_ADVISORY_LOCK = int.from_bytes(b"scrubber")

_TAKEN = "Another program is rewriting the store."
_IN_USE = "Another connection to the database has a transaction open."
_RESTING = "The store was rewritten a short time ago."


async def scrub(store: Store, *, at_once: bool = False) -> str | None:
    """Do a scrub if one was requested. Returns None if no trace is left, or else a message that says why some may be.

    It raises nothing, since the removal that it follows has been committed. Unless `at_once`, a large store is not
    rewritten again soon after the last time, and only its free space is given back.
    """
    if at_once:
        remove_older(store.settings.data_dir / FINDINGS_FOLDER, 0)
    while (obstacle := await _attempt(store, at_once)) == _TAKEN and at_once:
        await asyncio.sleep(0.5)
    if obstacle is None:
        return None
    return (
        f"Traces of the removed text may remain in the database's files. {obstacle} "
        "A running server or watcher tries again by itself, as does the next import, delete or prune."
    )


async def scrub_if_quick(store: Store) -> None:
    """Finish a scrub that was left, unless the store is large or in use. It is for a command that has other work."""

    async def is_idle(db: Db) -> bool:
        if db.is_postgres:
            return await postgres_scrub.older_transactions_end(db, wait=False)
        return await space.empty_log(db, wait=False)

    with suppress(Exception):  # The command's own work will meet any failure that matters.
        async with store.read() as db:
            if not await _is_requested(db) or await total_bytes(db) > _QUICK_STORE_BYTES:
                return
        async with _sole_scrubber(store.location) as is_sole:  # Even looking could make another's rewrite give up.
            is_quick = is_sole and await store.maintain(is_idle)
        if is_quick:
            await _attempt(store, at_once=True)


@asynccontextmanager
async def finishing_upkeep(store: Store) -> AsyncIterator[None]:
    """Meanwhile, finish the search index, and any scrub that this process or another had to leave."""

    async def keep_trying() -> None:
        with suppress(StoreError):  # A search will meet the same failure, and say so.
            await finish_index(store)
        wait_s = _FIRST_RETRY_S
        while True:
            await asyncio.sleep(wait_s)
            with suppress(StoreError):
                await _writes_pause(store)
            # A failed attempt can hold up writers for seconds, so the next comes later.
            wait_s = min(2 * wait_s, _LAST_RETRY_S) if await _attempt(store, at_once=False) else _FIRST_RETRY_S

    tasks = [asyncio.create_task(keep_trying()), asyncio.create_task(follow_names(store))]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


async def _writes_pause(store: Store) -> None:
    """While a scrub is pending, wait for a pause in writing, since an import or prune under way ends with its own."""
    before: list[int] = []
    for _ in range(_MOST_PAUSES):
        async with store.read() as db:
            now = [row[0] for row in await db.fetch("SELECT revision FROM store_state WHERE needs_scrub")]
        if now == before:
            return
        before = now
        await asyncio.sleep(_FIRST_RETRY_S)


async def _attempt(store: Store, at_once: bool) -> str | None:
    """Returns what kept it from finishing, if anything did."""

    async def alone(db: Db) -> str | None:
        async with _sole_scrubber(store.location) as is_sole:
            if not is_sole:
                return _TAKEN
            return await _scrub(db, store, at_once) if await _is_requested(db) else None

    try:
        async with store.read() as db:
            if not await _is_requested(db):
                return None
        return await store.maintain(alone)
    except Exception as error:
        await free_what_is_possible(store)
        return without_reassurance(error) if isinstance(error, StoreError) else f"The database said: {error}."


async def _is_requested(db: Db) -> bool:
    return bool(await db.value("SELECT needs_scrub FROM store_state"))


@asynccontextmanager
async def _sole_scrubber(location: Location) -> AsyncIterator[bool]:
    """Take the lock that keeps two processes from rewriting at once. False if another has it."""
    if location.postgres_url:
        from turnlens.store.db.postgres_client import connect

        server = await connect(location.postgres_url)
        try:
            await server.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
            is_sole = await server.fetchval(f"SELECT pg_try_advisory_xact_lock({_ADVISORY_LOCK})")
            # A further statement also ends that query's snapshot, which would keep the removed rows.
            await server.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield is_sole
        finally:
            await server.close()
    else:
        from filelock import FileLock, Timeout

        lock = FileLock(f"{location.sqlite_file}.lock")
        with suppress(Timeout):
            lock.acquire(blocking=False)
        try:
            yield lock.is_locked
        finally:
            lock.release()


async def _scrub(db: Db, store: Store, at_once: bool) -> str | None:
    file = store.location.sqlite_file
    if at_once:
        _resting_until.pop(store, None)  # A person asked, so a retry must not wait for the rest to end either.
    elif time.monotonic() < _resting_until.get(store, 0):
        if file:
            await space.shrink(db, file)
        return _RESTING

    revision = await db.value("SELECT revision FROM store_state")
    if not await (space.empty_log(db) if file else postgres_scrub.older_transactions_end(db)):
        return _IN_USE
    if not at_once and (size := await total_bytes(db)) > _SMALL_STORE_BYTES:
        _resting_until[store] = time.monotonic() + size / _BYTES_PER_SECOND_OF_REST
    if obstacle := await (_rewrite_sqlite(db, file) if file else _rewrite_postgres(db)):
        return obstacle
    # Another process may have removed more text in the meantime.
    finished = await db.select(StateRow).filter(revision=revision).update(needs_scrub=False)
    return None if finished else "Another program wrote to the store in the meantime."


async def _rewrite_sqlite(db: Db, file: Path) -> str | None:
    async def has_room() -> bool:
        return space.free_bytes(file) >= await space.room_to_rewrite(db)

    if not await space.merge_index(db, file):
        return _IN_USE
    if not await has_room() and not await space.shrink(db, file):
        return _IN_USE
    if not await has_room():
        needed = f"Removing them needs {math.ceil(await space.room_to_rewrite(db) / 2**20)} MiB free on its disk."
        if await db.value("PRAGMA auto_vacuum"):
            return needed
        return f"{needed} Until then the file cannot shrink, but new sessions reuse the space."
    await space.rewrite(db)
    return None if await space.empty_log(db) else _IN_USE


async def _rewrite_postgres(db: Db) -> str | None:
    await postgres_scrub.forget_statistics(db)
    if not await postgres_scrub.older_transactions_end(db):
        return _IN_USE
    return None if await postgres_scrub.rewrite(db) else "Only the role that owns the tables can rewrite them."


async def free_what_is_possible(store: Store) -> None:
    """After a removal or a rewrite that failed, free what can be freed without a rewrite."""
    file = store.location.sqlite_file
    with suppress(Exception):  # The first failure is the one to report.
        if file:
            await store.maintain(partial(space.shrink, file=file))
        else:
            await store.maintain(postgres_scrub.reuse_space)
