"""The client that Tortoise uses for a SQLite store."""

from __future__ import annotations

from pathlib import Path

from turnlens.store.db.tortoise_internals import RecoveringSqliteClient


class StoreClient(RecoveringSqliteClient):
    async def create_connection(self, with_db: bool) -> None:
        """Connect, and let a new store shrink in place. SQLite allows that choice only before the first write."""
        file, usual = Path(self.filename), self.pragmas
        if not file.exists() or file.stat().st_size == 0:
            self.pragmas = {"auto_vacuum": "INCREMENTAL", **usual}
        try:
            await super().create_connection(with_db)
        finally:
            self.pragmas = usual  # On a store that exists, the pragma would wait for the write lock.


client_class = StoreClient
