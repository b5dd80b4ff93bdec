"""Tortoise's SQLite client, made to outlive a file that cannot be opened for a while."""

from __future__ import annotations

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
    def _in_transaction(self) -> TransactionContext:
        return _Transaction(SqliteTransactionWrapper(self), self._lock)


client_class = RecoveringClient
