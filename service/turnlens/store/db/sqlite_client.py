"""Tortoise's SQLite client, made to outlive a file that cannot be opened for a while."""

from __future__ import annotations

from pathlib import Path

from tortoise.backends.base.client import TransactionalDBClient, TransactionContext
from tortoise.backends.sqlite.client import SqliteClient, SqliteTransactionContext, SqliteTransactionWrapper


class _Transaction(SqliteTransactionContext):
    async def __aenter__(self) -> TransactionalDBClient:
        try:
            return await super().__aenter__()
        except Exception:
            # Tortoise would keep its lock for ever, and a connection that may lack its pragmas.
            self._trxlock.release()
            await self.connection._parent.close()
            raise


class RecoveringClient(SqliteClient):
    async def create_connection(self, with_db: bool) -> None:
        """A new store is made able to shrink in place, which must be chosen before anything else is written to it."""
        file, usual = Path(self.filename), self.pragmas
        if not file.exists() or file.stat().st_size == 0:
            self.pragmas = {"auto_vacuum": "INCREMENTAL", **usual}
        try:
            await super().create_connection(with_db)
        finally:
            self.pragmas = usual  # On a store that exists, the pragma would wait for the write lock.

    def _in_transaction(self) -> TransactionContext:
        return _Transaction(SqliteTransactionWrapper(self), self._lock)


client_class = RecoveringClient
