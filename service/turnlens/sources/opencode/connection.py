"""Opens a database that belongs to someone else: nothing in its folder is written, created or removed."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path, PurePath
from typing import TypeVar

from turnlens.sources.common.encoding import utf8_text
from turnlens.sqlite_uri import sqlite_uri
from turnlens.transcript import TurnlensError

SQLITE_MAGIC = b"SQLite format 3\x00"
BUSY_SECONDS = 5.0

_TRIES = 3
_SHARED = "mode=ro"
_MAIN_FILE_ONLY = "mode=ro&immutable=1"
_PRIVATE_WAL_INDEX = f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none"

T = TypeVar("T")


def sidecar(database: Path, suffix: str) -> Path:
    real = database.resolve() if database.is_symlink() else database
    return real.with_name(real.name + suffix)


def lacks_wal(database: Path) -> bool:
    """It is in WAL mode with no log beside it: it was either closed cleanly or copied alone."""
    return _in_wal_mode(database) and not sidecar(database, "-wal").exists()


def with_snapshot(database: Path, work: Callable[[sqlite3.Connection], T]) -> T:
    """Run `work` in one read transaction."""
    for _ in range(_TRIES):
        try:
            access, before = _access(database), _stamp(database)
            try:
                result = _run(database, access, work)
            except sqlite3.Error as error:
                if access == _SHARED or _stamp(database) == before:
                    raise _explain(database, error) from error
            else:
                # Without locks, a read is only sound if opencode did not start in the middle of it.
                if access == _SHARED or _stamp(database) == before:
                    return result
        except OSError as error:
            raise TurnlensError("UNREADABLE", f"Cannot read {database.name}: {error.strerror}.") from error
    raise _locked(database)


def _run(database: Path, access: str, work: Callable[[sqlite3.Connection], T]) -> T:
    uri = sqlite_uri(database.resolve(), access)
    with closing(sqlite3.connect(uri, uri=True, timeout=BUSY_SECONDS, isolation_level=None)) as connection:
        connection.text_factory = utf8_text
        try:
            if access == _PRIVATE_WAL_INDEX:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # Keeps the index in memory, not in a -shm.
            connection.execute("BEGIN")
            return work(connection)
        except UnicodeDecodeError as error:  # SQLite's own message quoted damaged bytes.
            raise sqlite3.DatabaseError("malformed database schema") from error


def _access(database: Path) -> str:
    """A plain read-only open creates any -wal and -shm that are missing, and fails where it cannot."""
    wal = sidecar(database, "-wal")
    if not _in_wal_mode(database) or (wal.exists() and sidecar(database, "-shm").exists()):
        return _SHARED
    # SQLite would delete a log with nothing in it on closing, so such a log is not opened.
    return _PRIVATE_WAL_INDEX if wal.exists() and _has_commit(wal) else _MAIN_FILE_ONLY


def _in_wal_mode(database: Path) -> bool:
    with database.open("rb") as file:
        return file.read(20)[18:] == b"\x02\x02"


def _has_commit(wal: Path) -> bool:
    with wal.open("rb") as file:
        head = file.read(32)
        page_size, salts = int.from_bytes(head[8:12]), head[16:24]
        while len(frame := file.read(24 + min(page_size, 2**16))) == 24 + page_size and frame[8:16] == salts:
            if any(frame[4:8]):
                return True
    return False


def _stamp(database: Path) -> list[tuple[int, int]]:
    statuses = [file.stat() for file in (database, sidecar(database, "-wal")) if file.exists()]
    return [(status.st_size, status.st_mtime_ns) for status in statuses]


def _explain(database: Path, error: sqlite3.Error) -> TurnlensError:
    if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return _locked(database)
    return TurnlensError.of("DAMAGED_FILE.database", file=database.name, cause=str(error))


def _locked(database: PurePath) -> TurnlensError:
    message = f"{database.name} is locked by another program. Close that program, or try again shortly."
    if database.drive.startswith("\\\\"):
        message += (
            f" Locks may not work on a network or WSL path. If so, copy it to this computer with {database.name}-wal,"
            " or run turnlens where opencode runs."
        )
    return TurnlensError("DATABASE_LOCKED", message)
