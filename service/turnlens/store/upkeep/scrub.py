"""Remove the traces of deleted text from the database's files, and give the space back.

Only rewriting the database removes every trace: even with `secure_delete`, SQLite leaves copies of rows behind when it
moves them between pages. So a request stands until a rewrite has succeeded, whatever space was freed before.
"""

from __future__ import annotations

import math
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from turnlens.store.db.database import Store
from turnlens.store.db.failures import StoreError, without_reassurance
from turnlens.store.db.models import StateRow
from turnlens.store.db.sql import Db
from turnlens.store.upkeep import postgres_scrub, space
from turnlens.store.upkeep.inventory import total_bytes

# A watcher imports every few seconds. After a rewrite it rests for a second for each so many bytes of the store.
_BYTES_PER_SECOND_OF_REST = 50_000
_SMALL_STORE_BYTES = 4 * 2**20  # Quick enough to rewrite every time.
_resting_until: WeakKeyDictionary[Store, float] = WeakKeyDictionary()

_IN_USE = "Another connection to the database has a transaction open."
_RESTING = "The store was rewritten a short time ago."


async def scrub(store: Store, *, at_once: bool = False) -> str | None:
    """Do a scrub if one was requested. Returns None if no trace is left, or else a message that says why some may be.

    It raises nothing, since the removal that it follows has been committed. Unless `at_once`, a large store is not
    rewritten again soon after the last time, and only its free space is given back.
    """
    try:
        async with store.read() as db:
            if not await db.value("SELECT needs_scrub FROM store_state"):
                return None
        obstacle = await store.maintain(partial(_scrub, store=store, at_once=at_once))
    except Exception as error:
        obstacle = without_reassurance(error) if isinstance(error, StoreError) else f"The database said: {error}."
        await free_what_is_possible(store)
    if obstacle is None:
        return None
    return (
        f"Traces of the removed text may remain in the database's files. {obstacle} "
        "The next import, delete or prune tries again."
    )


async def _scrub(db: Db, store: Store, at_once: bool) -> str | None:
    file = store.location.sqlite_file
    if not at_once and time.monotonic() < _resting_until.get(store, 0):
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
