"""Give a SQLite store's unused space back to the disk, in steps small enough for a disk that is nearly full.

SQLite writes every changed page to its write-ahead log first. So freeing space needs space, and only emptying the log
between steps keeps that need small. Run all of this through `Store.maintain`, outside any transaction.
"""

from __future__ import annotations

import shutil
from pathlib import Path

from turnlens.store.db.location import LOCK_TIMEOUT_S
from turnlens.store.db.sql import Db
from turnlens.store.tables import search_index

_READER_WAIT_MS = 3000
_SMALLEST_STEP = 32 * 1024
_STEPS_IN_FREE_SPACE = 16  # A step writes several times its size: to the index, to the log, and then to the file.
_SPARE_BYTES = 256 * 1024
_LARGEST_COPY_IN_MEMORY = 128 * 2**20


def free_bytes(file: Path) -> int:
    return shutil.disk_usage(file.resolve().parent).free


def step_bytes(file: Path) -> int:
    """How much one transaction may remove or move."""
    return max(free_bytes(file) // _STEPS_IN_FREE_SPACE, _SMALLEST_STEP)


async def empty_log(db: Db, *, wait: bool = True) -> bool:
    """Move the write-ahead log into the file. False if another connection still needs the old pages."""
    await db.fetch(f"PRAGMA busy_timeout = {_READER_WAIT_MS if wait else 0}")
    try:
        return not await db.value("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        await db.fetch(f"PRAGMA busy_timeout = {LOCK_TIMEOUT_S * 1000}")


async def shrink(db: Db, file: Path) -> bool:
    """Cut the unused pages off the file. False if another connection stopped it.

    It leaves a store made by 0.1.0 as it is, until `rewrite` has run on it once.
    """
    can_shrink = await db.value("PRAGMA auto_vacuum")
    while await empty_log(db):
        if not (can_shrink and await db.value("PRAGMA freelist_count")):
            return True
        await db.client.execute_script(f"PRAGMA incremental_vacuum({await _step_pages(db, file)})")
    return False


async def merge_index(db: Db, file: Path) -> bool:
    """Drop the words of removed text from the search index. False if another connection stopped it."""
    starting = True
    while await empty_log(db):
        if not await search_index.merge_some(db, await _step_pages(db, file), starting=starting):
            return True
        starting = False
    return False


async def room_to_rewrite(db: Db) -> int:
    """The free bytes that `rewrite` needs: for the log, and for a temporary copy unless that fits in memory."""
    used = await _used_bytes(db)
    copies = 1 if used <= _LARGEST_COPY_IN_MEMORY else 2
    return copies * (used + used // 50) + _SPARE_BYTES


async def rewrite(db: Db) -> None:
    """Build the file afresh from its rows."""
    in_memory = await _used_bytes(db) <= _LARGEST_COPY_IN_MEMORY
    await db.fetch("PRAGMA auto_vacuum = INCREMENTAL")
    await db.fetch(f"PRAGMA temp_store = {'MEMORY' if in_memory else 'DEFAULT'}")
    try:
        await db.fetch("VACUUM")
    finally:
        await db.fetch("PRAGMA temp_store = DEFAULT")


async def _used_bytes(db: Db) -> int:
    pages = await db.value("PRAGMA page_count") - await db.value("PRAGMA freelist_count")
    return int(pages * await db.value("PRAGMA page_size"))


async def _step_pages(db: Db, file: Path) -> int:
    pages = step_bytes(file) // int(await db.value("PRAGMA page_size"))
    return min(max(pages, 1), 2**30)  # SQLite reads it as a 32-bit number.
