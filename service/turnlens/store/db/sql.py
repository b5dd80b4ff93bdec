"""One transaction on either database, for the statements that the ORM cannot express or is too slow for."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

import orjson
from tortoise.backends.base.client import BaseDBAsyncClient
from tortoise.fields import BooleanField, JSONField
from tortoise.models import Model
from tortoise.queryset import QuerySet

from turnlens.store.db.ids import id_range

Row = TypeVar("Row", bound=Model)

_DECODERS: dict[type[Any], Callable[[Any], object]] = {BooleanField: bool, JSONField: orjson.loads}

# For a type with no adapter, sqlite3 raises and catches an exception inside every bind: half the time of an insert.
sqlite3.register_adapter(bool, int)
sqlite3.register_adapter(type(None), dict[None, None]().get)


@dataclass(frozen=True, slots=True)
class Where:
    """A condition. Values go in `params`, each marked by a `?`: log text and user input never enter `sql`."""

    sql: str = "TRUE"
    params: tuple[object, ...] = ()

    def __and__(self, other: Where) -> Where:
        return Where(f"{self.sql} AND ({other.sql})", self.params + other.params)


def in_session(session_id: int, column: str = "id") -> Where:
    return Where(f"{column} BETWEEN ? AND ?", id_range(session_id))


def one_of(column: str, values: Collection[object]) -> Where:
    return Where(f"{column} IN ({', '.join('?' * len(values))})" if values else "FALSE", tuple(values))


def table(model: type[Model]) -> str:
    return model._meta.db_table


class Db:
    def __init__(self, client: BaseDBAsyncClient) -> None:
        self.client = client
        self.is_postgres = client.capabilities.dialect == "postgres"

    def select(self, model: type[Row]) -> QuerySet[Row]:
        return model.all().using_db(self.client)

    async def rows(self, model: type[Row], where: Where) -> list[Row]:
        """Rows to read and never to save, for the hot paths: the ORM would take four times as long."""
        found = await self.fetch(f"SELECT * FROM {table(model)} WHERE {where.sql}", where.params)
        columns = list(found[0].keys()) if found else []
        declared = model._meta.fields_map
        decoders = [(name, decode) for name in columns if (decode := _DECODERS.get(type(declared[name])))]
        rows = [model.__new__(model) for _ in found]
        for row, values in zip(rows, found, strict=True):
            held = vars(row)
            held.update(zip(columns, values, strict=True))
            for name, decode in decoders:
                if held[name] is not None:
                    held[name] = decode(held[name])
        return rows

    async def fetch(self, sql: str, params: Sequence[object] = ()) -> Sequence[Any]:
        """Rows that unpack as tuples. It also runs a statement that returns none."""
        return (await self.client.execute_query(self._numbered(sql), list(params)))[1]

    async def value(self, sql: str, params: Sequence[object] = ()) -> Any:
        return (await self.fetch(sql, params))[0][0]

    async def execute_many(self, sql: str, rows: Sequence[Any]) -> None:
        if rows:
            await self.client.execute_many(self._numbered(sql), list(rows))

    async def insert(self, into: str, columns: Sequence[str], rows: Sequence[Any]) -> None:
        """Tuples go in ten times faster than model instances."""
        if self.is_postgres and rows:
            async with self.client.acquire_connection() as connection:
                await connection.copy_records_to_table(into, records=rows, columns=columns)
        else:
            names = ", ".join(f'"{column}"' for column in columns)
            await self.execute_many(f"INSERT INTO {into} ({names}) VALUES ({', '.join('?' * len(columns))})", rows)

    def among(self, column: str, numbers: Collection[int]) -> Where:
        """Any number of integers, as one parameter."""
        if self.is_postgres:
            return Where(f"{column} = ANY(?)", (list(numbers),))
        return Where(f"{column} IN (SELECT value FROM json_each(?))", (orjson.dumps(list(numbers)).decode(),))

    def _numbered(self, sql: str) -> str:
        if not self.is_postgres:
            return sql
        numbers = count(1)
        return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)
