"""One transaction on either database, for the statements that the ORM cannot express or is too slow for."""

from __future__ import annotations

import math
import re
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

import msgspec
from tortoise.backends.base.client import BaseDBAsyncClient
from tortoise.fields import BooleanField, JSONField
from tortoise.models import Model
from tortoise.queryset import QuerySet

from turnlens.store.db.ids import id_range
from turnlens.store.db.tortoise_internals import declared_fields, execute_together, table_name

Row = TypeVar("Row", bound=Model)

_MOST_QUEUED_ROWS = 1000
_DECODERS: dict[type[Any], Callable[[Any], object]] = {BooleanField: bool, JSONField: msgspec.json.decode}


@dataclass(frozen=True, slots=True)
class Where:
    """A condition. Values go in `params`, each marked by a `?`: log text and user input never enter `sql`."""

    sql: str = "TRUE"
    params: tuple[object, ...] = ()

    def __and__(self, other: Where) -> Where:
        if other == Where():
            return self
        return Where(f"{self.sql} AND ({other.sql})", self.params + other.params)


def in_session(session_id: int, column: str = "id") -> Where:
    return Where(f"{column} BETWEEN ? AND ?", id_range(session_id))


def within_ranges(ranges: Sequence[tuple[int, int]], column: str = "id") -> Where:
    """The condition that a row's id is in one of these ranges. Each includes its start, but not its end."""
    alternatives = " OR ".join([f"({column} >= ? AND {column} < ?)"] * len(ranges))
    return Where(f"({alternatives})", tuple(row_id for pair in ranges for row_id in pair))


def one_of(column: str, values: Collection[object]) -> Where:
    return Where(f"{column} IN ({', '.join('?' * len(values))})" if values else "FALSE", tuple(values))


def like_literal(text: str) -> str:
    """Escape text so that `LIKE … ESCAPE '!'` matches it literally."""
    return re.sub("[!%_]", r"!\g<0>", text)


def parse_integers(joined: str | None) -> list[int]:
    """The integers that `Db.joined` put together, in no order."""
    integers: list[int] = msgspec.json.decode(f"[{joined or ''}]")
    return integers


class Db:
    def __init__(self, client: BaseDBAsyncClient) -> None:
        self.client = client
        self.is_postgres = client.capabilities.dialect == "postgres"
        self._queued: list[tuple[str, Iterable[Any]]] | None = None  # See `in_one_go`.
        self._queued_row_count = 0

    @asynccontextmanager
    async def in_one_go(self) -> AsyncIterator[None]:
        """Put off small inserts until the next read or the end, and then run them together. Use no `select` in it.

        On SQLite, each statement is otherwise handed to another thread, which costs more than a small insert.
        """
        self._queued = None if self.is_postgres else []
        try:
            yield
            await self._run_queued()
        finally:
            self._queued, self._queued_row_count = None, 0

    def select(self, model: type[Row]) -> QuerySet[Row]:
        assert not self._queued
        return model.all().using_db(self.client)

    async def rows(self, model: type[Row], where: Where) -> list[Row]:
        """Read rows four times faster than the ORM does. They cannot be saved."""
        found = await self.fetch(f"SELECT * FROM {table_name(model)} WHERE {where.sql}", where.params)
        columns = list(found[0].keys()) if found else []
        declared = declared_fields(model)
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
        """Run a statement, and return its rows, if any. They unpack as tuples."""
        if self._queued:
            await self._run_queued()
        return (await self.client.execute_query(self._numbered(sql), list(params)))[1]

    async def value(self, sql: str, params: Sequence[object] = ()) -> Any:
        return (await self.fetch(sql, params))[0][0]

    async def has_table(self, name: str) -> bool:
        sql = (
            "SELECT to_regclass(?::text)" if self.is_postgres else "SELECT MAX(name) FROM sqlite_master WHERE name = ?"
        )
        return await self.value(sql, (name,)) is not None

    async def execute_many(self, sql: str, rows: Sequence[Any]) -> None:
        if rows:
            await self._execute_many(self._numbered(sql), list(rows), len(rows))

    async def insert(self, into: str, columns: Sequence[str], rows: Sequence[Any]) -> None:
        """Insert many rows of plain values. They go in ten times faster than model instances."""
        if not rows:
            return
        if self.is_postgres:
            async with self.client.acquire_connection() as connection:
                await connection.copy_records_to_table(into, records=rows, columns=columns)
        else:
            names = ", ".join(f'"{column}"' for column in columns)
            sql = f"INSERT INTO {into} ({names}) VALUES ({', '.join('?' * len(columns))})"
            await self._execute_many(sql, _quick_to_bind(rows), len(rows))

    def among(self, column: str, values: Collection[int] | Collection[str]) -> Where:
        """The condition that `column` is one of these values. However many they are, they take one parameter."""
        if self.is_postgres:
            return Where(f"{column} = ANY(?)", (list(values),))
        return Where(f"{column} IN (SELECT value FROM json_each(?))", (msgspec.json.encode(list(values)).decode(),))

    def joined(self, column: str) -> str:
        """An aggregate of integers as one text, for `parse_integers`. That is read many times faster than rows are."""
        return f"string_agg({column}::text, ',')" if self.is_postgres else f"group_concat({column})"

    async def _execute_many(self, sql: str, rows: Any, row_count: int) -> None:
        """`rows` may be an iterator: Tortoise asks for a list, but only hands it to sqlite3."""
        if self._queued is None:
            await self.client.execute_many(sql, rows)
            return
        self._queued.append((sql, rows))
        self._queued_row_count += row_count
        if self._queued_row_count >= _MOST_QUEUED_ROWS:
            await self._run_queued()

    async def _run_queued(self) -> None:
        if statements := self._queued:
            self._queued, self._queued_row_count = [], 0
            await execute_together(self.client, statements)

    def _numbered(self, sql: str) -> str:
        if not self.is_postgres:
            return sql
        numbers = count(1)
        return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


def _quick_to_bind(rows: Iterable[Sequence[object]]) -> Iterator[list[object]]:
    """The rows with None and booleans as numbers, which halves the time of an insert into SQLite.

    Python's sqlite3 binds numbers and strings directly, but searches for an adapter for every other value.
    SQLite stores NaN as NULL.
    """
    null = math.nan
    for row in rows:
        yield [null if value is None else 1 if value is True else 0 if value is False else value for value in row]
