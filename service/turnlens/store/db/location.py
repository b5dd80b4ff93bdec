"""Which database a store is, and how Tortoise connects to it."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from turnlens.settings import Settings
from turnlens.store.db.postgres_options import PostgresOptions
from turnlens.transcript import TurnlensError

APP = "models"
WRITER = "default"
READER_COUNT = 8
LOCK_TIMEOUT_S = 120


@dataclass(frozen=True, slots=True)
class Location:
    """Where a store is: a SQLite file or a PostgreSQL URL, never both."""

    sqlite_file: Path | None = None
    postgres_url: str | None = None

    @classmethod
    def of(cls, settings: Settings) -> Location:
        url = settings.database_url
        if url is None:
            return cls(sqlite_file=settings.data_dir / "turnlens.db")
        scheme, _, rest = url.partition("://")
        if scheme == "sqlite" and rest:
            return cls(sqlite_file=Path(path_in_url(rest, windows=os.name == "nt")).absolute())
        if scheme in ("postgres", "postgresql") and _is_well_formed(url):
            PostgresOptions.of(url)  # Refuses a bad option before anything connects.
            return cls(postgres_url=url)
        expected = "postgres://USER:PASSWORD@HOST/DATABASE or sqlite:///PATH"
        encoding = "Percent-encode any of @ : / ? # in a password."
        raise TurnlensError("BAD_SETTING", f"TURNLENS_DATABASE_URL must look like {expected}. {encoding}")

    @property
    def dialect(self) -> str:
        return "postgres" if self.postgres_url else "sqlite"

    def __str__(self) -> str:
        """The location for messages. It holds no password."""
        if self.postgres_url is None:
            return str(self.sqlite_file)
        parts = urlsplit(self.postgres_url)
        return f"postgres://{parts.netloc.rpartition('@')[2]}{parts.path}"

    def reader_names(self) -> list[str]:
        """One entry for each read that can run at once. SQLite has no pool, so each is a connection of its own."""
        return ["read" if self.postgres_url else f"read{index}" for index in range(READER_COUNT)]

    def tortoise_config(self, *, migrating: bool = False) -> dict[str, Any]:
        connections = {WRITER: self._connection(writing=True)}
        if not migrating:
            connections |= {name: self._connection(writing=False) for name in self.reader_names()}
        modules = ["turnlens.store.db.models", *(["aerich.models"] if migrating else [])]
        return {"connections": connections, "apps": {APP: {"models": modules, "default_connection": WRITER}}}

    def _connection(self, *, writing: bool) -> dict[str, Any]:
        if self.postgres_url:
            pool = {"minsize": 0, "maxsize": 2 if writing else READER_COUNT}
            credentials = {"url": self.postgres_url, "writing": writing, **pool}
            return {"engine": "turnlens.store.db.postgres_client", "credentials": credentials}
        pragmas: dict[str, Any] = {"busy_timeout": LOCK_TIMEOUT_S * 1000, "journal_mode": "WAL"}
        if writing:
            pragmas |= {"synchronous": "NORMAL", "wal_autocheckpoint": 4000, "cache_size": -16_000}
            pragmas |= {"secure_delete": "FAST", "journal_size_limit": 32 * 2**20}
        else:
            pragmas |= {"query_only": "ON"}
        return {
            "engine": "turnlens.store.db.sqlite_client",
            "credentials": {"file_path": str(self.sqlite_file), **pragmas},
        }


def path_in_url(after_scheme: str, *, windows: bool) -> str:
    """The path that follows `sqlite://`. A slash before a Windows drive or share is the URL's, and not the path's."""
    path = unquote(after_scheme)
    if windows and path.startswith("/") and PureWindowsPath(path[1:]).drive:
        return path[1:]
    return path


def _is_well_formed(url: str) -> bool:
    """Whether the URL can be parsed as it was meant.

    A stray character in a password would make part of it a host or a path, which messages show.
    """
    try:
        parts = urlsplit(url)
        for host in parts.netloc.rpartition("@")[2].split(","):
            _ = urlsplit(f"//{host}").port
        parse_qs(parts.query, strict_parsing=True)
    except ValueError:
        return False
    return not url.endswith("://") and parts.netloc.count("@") < 2 and "@" not in parts.path + parts.fragment


# For `aerich migrate --offline`, which connects to nothing.
SQLITE_MODELS = Location(sqlite_file=Path(":memory:")).tortoise_config(migrating=True)
POSTGRES_MODELS = Location(postgres_url="postgres://").tortoise_config(migrating=True)
