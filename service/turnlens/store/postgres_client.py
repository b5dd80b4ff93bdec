"""Tortoise's asyncpg client, made to take a whole URL and to outlive a restart of the database."""

from __future__ import annotations

from typing import Any

import asyncpg
from tortoise.backends.asyncpg.client import AsyncpgDBClient, TransactionWrapper
from tortoise.backends.base.client import TransactionalDBClient, TransactionContext, TransactionContextPooled


class _Transaction(TransactionContextPooled):
    async def __aenter__(self) -> TransactionalDBClient:
        try:
            return await super().__aenter__()
        except Exception:
            # Tortoise never hands back a connection whose BEGIN failed, so the pool would run dry.
            if self.client._connection is not None:
                await self.client._parent._pool.release(self.client._connection)
            raise


class PostgresClient(AsyncpgDBClient):
    def __init__(self, **credentials: Any) -> None:
        super().__init__(port=0, **credentials)

    async def create_pool(self, **options: Any) -> asyncpg.Pool[asyncpg.Record]:
        options["port"] = None
        pool: asyncpg.Pool[asyncpg.Record] = await asyncpg.create_pool(**options)
        return pool

    def _in_transaction(self) -> TransactionContext:
        return _Transaction(TransactionWrapper(self), self._pool_init_lock)


client_class = PostgresClient
