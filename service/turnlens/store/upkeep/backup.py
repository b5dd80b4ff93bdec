"""A consistent copy of a store, taken while it is in use."""

from __future__ import annotations

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from turnlens import status_inbox
from turnlens.settings import Settings
from turnlens.store.db.copies import copy_store
from turnlens.store.db.database import open_store
from turnlens.store.db.failures import explained
from turnlens.store.db.location import Location
from turnlens.store.db.migrate import is_of_earlier_release
from turnlens.store.tables.search_index import MERGE_ALL
from turnlens.store.tables.status_readings import add_status_readings
from turnlens.store.upkeep import pg_dump
from turnlens.transcript import TurnlensError


async def back_up(settings: Settings, target: Path) -> None:
    """Copy the store to a new file, with the status line's readings. A store of an earlier release is not upgraded.

    `target` appears only once it is whole. It holds no removed text, even where the store still has traces.
    """
    if target.exists():
        raise TurnlensError("FILE_EXISTS", f"{target} already exists. Choose another name, or remove it first.")
    location = Location.of(settings)
    if location.sqlite_file and not location.sqlite_file.exists():
        async with open_store(settings):
            pass  # A backup of an empty store is a store too.
    if (readings := status_inbox.waiting(settings.data_dir)) and not await is_of_earlier_release(location):
        async with open_store(settings) as store:
            await store.write(lambda db: add_status_readings(db, readings, None))
    try:
        with tempfile.TemporaryDirectory(prefix=".turnlens-backup-", dir=target.parent) as folder:
            partial = Path(folder) / "store"
            if location.postgres_url:
                await pg_dump.dump(location.postgres_url, partial)
            else:
                with explained(location):
                    await asyncio.to_thread(copy_store, Path(str(location.sqlite_file)), partial)
                with explained(Location(sqlite_file=target)):
                    await asyncio.to_thread(_scrub_copy, partial)
            partial.chmod(0o600)
            partial.rename(target)
    except OSError as error:
        raise TurnlensError("UNWRITABLE", f"Cannot write {target}: {error.strerror}.") from None
    except TurnlensError as error:
        if error.code != "DISK_FULL":
            raise
        raise TurnlensError(
            error.code, f"There is no room for {target}. Free some space, or use another disk."
        ) from None


def _scrub_copy(file: Path) -> None:
    """Remove the words of deleted text, which the copy's search index can still hold."""
    with closing(sqlite3.connect(file, isolation_level=None)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")  # A copy that fails is thrown away.
        copy.execute(MERGE_ALL)
        copy.execute("UPDATE store_state SET needs_scrub = FALSE")
        copy.execute("PRAGMA auto_vacuum = INCREMENTAL")
        copy.execute("VACUUM")
