"""Copy a SQLite store, as is done before its tables change."""

from __future__ import annotations

import glob
import sqlite3
from contextlib import closing
from pathlib import Path

from turnlens.store.db.location import LOCK_TIMEOUT_S
from turnlens.store.db.sql import Db

_SUFFIX = ".format-"


def copy_store(file: Path, target: Path) -> None:
    with closing(sqlite3.connect(file, timeout=LOCK_TIMEOUT_S)) as store:
        store.execute("VACUUM INTO ?", (str(target),))


def keep_old_format(file: Path, store_format: int) -> Path:
    """It appears only once it is whole."""
    target, partial = Path(f"{file}{_SUFFIX}{store_format}"), Path(f"{file}{_SUFFIX}partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        copy_store(file, partial)
        return partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


async def remove_old_formats(db: Db) -> None:
    """Call it in the transaction that removes text because a person chose that, since a copy still has the text."""
    if not db.is_postgres:
        file = Path(await db.value("SELECT file FROM pragma_database_list WHERE name = 'main'"))
        for copy in file.parent.glob(f"{glob.escape(file.name)}{_SUFFIX}*"):
            copy.unlink(missing_ok=True)
