"""Turn the failures of a database's surroundings into messages that name the cause."""

from __future__ import annotations

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from turnlens.store.db.location import LOCK_TIMEOUT_S, Location
from turnlens.transcript import TurnlensError

# Cannot connect, bad login, no such database, shut down, and not allowed.
_UNAVAILABLE_STATES = ("08", "28", "3D", "57P", "53300", "42501")
# A prepared statement is missing or is there twice, so the session was swapped between two transactions.
_SWAPPED_SESSION_STATES = ("26000", "42P05")
# asyncpg's, by name, since a SQLite store never loads it. The last is a connection cut between two statements.
_LOST_CONNECTION = ("InterfaceError", "ClientConfigurationError", "InternalClientError")
_NOTHING_LOST = "Nothing stored was lost. "


class StoreError(TurnlensError):
    """The store cannot be used just now, so there is no point in going on to the next session."""


def without_reassurance(error: StoreError) -> str:
    """The message, for work that has already removed something and so cannot say that nothing was lost."""
    return error.message.replace(_NOTHING_LOST, "")


@contextmanager
def explained(location: Location) -> Iterator[None]:
    try:
        yield
    except TurnlensError:
        raise
    except Exception as error:
        cause: BaseException | None = error
        while cause:
            if known := _explain(cause, location):
                raise known from error
            cause = cause.__cause__ or cause.__context__
        raise


def _explain(error: BaseException, location: Location) -> StoreError | None:
    sqlite_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    postgres_state = getattr(error, "sqlstate", None) or ""
    no_room = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    if no_room or sqlite_code == sqlite3.SQLITE_FULL or postgres_state == "53100":
        message = f"The disk that holds {location} is full. {_NOTHING_LOST}Free some space and run again."
        return StoreError("DISK_FULL", message)
    if sqlite_code == sqlite3.SQLITE_BUSY:
        return StoreError("STORE_BUSY", f"Another program has had {location} locked for {LOCK_TIMEOUT_S} s. Try again.")
    if sqlite_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        message = f"{location} is damaged or is no turnlens store ({error}). Restore a backup, or move it aside."
        return StoreError("STORE_DAMAGED", message)
    unwritable = sqlite_code in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR)
    if unwritable or (location.sqlite_file and isinstance(error, OSError)):
        message = f"Cannot use the store at {location}: {error}. Check its permissions and the free space on its disk."
        return StoreError("STORE_UNAVAILABLE", message)
    if postgres_state in _SWAPPED_SESSION_STATES:
        message = f"{location} seems to be a pooler in transaction mode. Connect directly, or use session mode."
        return StoreError("STORE_UNAVAILABLE", message)
    lost = isinstance(error, OSError) or type(error).__name__ in _LOST_CONNECTION
    if location.postgres_url and (lost or postgres_state.startswith(_UNAVAILABLE_STATES)):
        message = f"Cannot use the database at {location}: {error}. Check that it runs, and TURNLENS_DATABASE_URL."
        return StoreError("STORE_UNAVAILABLE", message)
    return None
