"""Everything that relies on private parts of Tortoise or aiosqlite. `tests/test_library_internals.py` checks them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tortoise.backends.base.client import (
    BaseDBAsyncClient,
    TransactionalDBClient,
    TransactionContext,
    TransactionContextPooled,
)
from tortoise.backends.base.executor import EXECUTOR_CACHE
from tortoise.backends.sqlite.client import (
    SqliteClient,
    SqliteTransactionContext,
    SqliteTransactionWrapper,
    translate_exceptions,
)
from tortoise.context import TortoiseContext
from tortoise.models import Model, ModelMeta


class WithoutComments(ModelMeta):
    """Makes models quick to define. Tortoise would parse their file for comments, once for each."""

    def __new__(cls, name: str, bases: tuple[type, ...], attrs: dict[str, Any]) -> ModelMeta:
        return super().__new__(cls, name, bases, attrs | {"_no_comments": True})


def table_name(model: type[Model]) -> str:
    return model._meta.db_table


def declared_fields(model: type[Model]) -> Mapping[str, object]:
    return model._meta.fields_map


def forget_cached_sql() -> None:
    """Clear Tortoise's SQL cache, which goes by connection name even if the dialect has changed."""
    EXECUTOR_CACHE.clear()


async def init_for_all_tasks(context: TortoiseContext, config: dict[str, Any]) -> None:
    """Set Tortoise up, also for tasks that were not started inside `context`, such as a server's requests."""
    await context.init(config=config, _enable_global_fallback=True)


@translate_exceptions
async def execute_together(client: BaseDBAsyncClient, statements: Sequence[tuple[str, Iterable[Any]]]) -> None:
    """Run each SQLite statement for each of its rows, in one visit to the thread that aiosqlite keeps."""
    async with client.acquire_connection() as connection:

        def run() -> None:
            for sql, rows in statements:
                connection._conn.executemany(sql, rows)

        await connection._execute(run)


class RecoveringSqliteClient(SqliteClient):
    """A SQLite client that can still be used after a transaction failed to begin."""

    def _in_transaction(self) -> TransactionContext:
        return _SqliteTransaction(SqliteTransactionWrapper(self), self._lock)


class _SqliteTransaction(SqliteTransactionContext):
    async def __aenter__(self) -> TransactionalDBClient:
        try:
            return await super().__aenter__()
        except Exception:
            # Tortoise would keep its lock for ever, and a connection that may lack its pragmas.
            self._trxlock.release()
            await self.connection._parent.close()
            raise


class RecoveringPool:
    """Makes a pooled client usable after a transaction failed to begin.

    It is a mixin so that this module does not import asyncpg, which a SQLite store never needs.
    """

    _pool_init_lock: Any

    def new_transaction_client(self) -> TransactionalDBClient:
        raise NotImplementedError

    def _in_transaction(self) -> TransactionContext:
        return _PooledTransaction(self.new_transaction_client(), self._pool_init_lock)


class _PooledTransaction(TransactionContextPooled):
    async def __aenter__(self) -> TransactionalDBClient:
        try:
            return await super().__aenter__()
        except Exception:
            # Tortoise never hands back a connection whose BEGIN failed, so the pool would run dry.
            if self.client._connection is not None:
                await self.client._parent._pool.release(self.client._connection)
            raise


def driver_connection(client: TransactionalDBClient) -> Any:
    """The driver's connection that a transaction runs on."""
    return client._connection
