"""Tortoise's asyncpg client, made to take a whole URL and to outlive a restart of the database."""

from __future__ import annotations

from typing import Any

import asyncpg
from tortoise.backends.asyncpg.client import AsyncpgDBClient


async def _prove_alive(connection: Any) -> None:
    await connection.execute("SELECT 1")


class PostgresClient(AsyncpgDBClient):
    def __init__(self, **credentials: Any) -> None:
        super().__init__(port=0, **credentials)

    async def create_pool(self, **options: Any) -> asyncpg.Pool[asyncpg.Record]:
        # Tortoise never hands back a connection whose BEGIN failed, so a dead one must fail inside the pool instead.
        options |= {"port": None, "setup": _prove_alive}
        pool: asyncpg.Pool[asyncpg.Record] = await asyncpg.create_pool(**options)
        return pool


client_class = PostgresClient
