"""Rows by key. Each function is one statement, whatever the number of keys, and answers in their order."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from tortoise.expressions import Q

from turnlens.analysis.context import MessageSize, Sizes
from turnlens.analysis.text import storable
from turnlens.store.models import ROWS_PER_SESSION, ExecutionRow, NumberedRow, id_range
from turnlens.store.sql import Db, Row, Where

Numbered = TypeVar("Numbered", bound=NumberedRow)

MAX_KEYS = 20_000  # Either database takes about 32,000 parameters.
MAX_RANGES = 400  # SQLite nests conditions 1,000 deep.


async def by_column(db: Db, model: type[Row], column: str, keys: Sequence[Any]) -> list[Row | None]:
    found = {getattr(row, column): row for row in await db.select(model).filter(**{f"{column}__in": keys})}
    return [found.get(key) for key in keys]


async def of_sessions(db: Db, model: type[Numbered], session_ids: Sequence[int]) -> list[list[Numbered]]:
    found: dict[int, list[Numbered]] = {session_id: [] for session_id in session_ids}
    ranges = Q(*(Q(id__range=id_range(session_id)) for session_id in session_ids), join_type=Q.OR)
    for row in sorted(await db.select(model).filter(ranges), key=lambda row: row.id):
        found[row.session_id].append(row)
    return list(found.values())


async def message_sizes(db: Db, executions: Sequence[ExecutionRow]) -> list[Sizes]:
    ranges = [(each.id_of(each.first_message_no), each.id_of(each.end_message_no)) for each in executions]
    where = within_ranges(ranges)
    sql = f"SELECT id, {', '.join(MessageSize._fields)} FROM messages WHERE {where.sql}"
    found = {row[0]: MessageSize(*row[1:]) for row in await db.fetch(sql, where.params)}
    return [
        Sizes(first_id % ROWS_PER_SESSION, [found[message_id] for message_id in range(first_id, end_id)])
        for first_id, end_id in ranges
    ]


def within_ranges(ranges: Sequence[tuple[int, int]]) -> Where:
    """Half-open ranges of ids."""
    return Where(" OR ".join(["(id >= ? AND id < ?)"] * len(ranges)), tuple(id_ for pair in ranges for id_ in pair))


async def task_ids_starting(db: Db, prefix: str, limit: int) -> list[str]:
    """The one that equals `prefix`, or else those that begin with it."""
    prefix = storable(prefix)
    sql = f"SELECT task_id FROM sessions WHERE substr(task_id, 1, ?) = ? ORDER BY length(task_id), 1 LIMIT {limit:d}"
    found = [task_id for (task_id,) in await db.fetch(sql, (len(prefix), prefix))]
    return [prefix] if prefix in found else found


class Stored(NamedTuple):
    fingerprint: str
    evicted: bool
    user_name: str | None


async def stored_sessions(db: Db) -> dict[str, Stored]:
    rows = await db.fetch("SELECT task_id, fingerprint, evicted, user_name FROM sessions")
    return {task_id: Stored(fingerprint, bool(evicted), user) for task_id, fingerprint, evicted, user in rows}


async def distinct_values(db: Db, table: str, column: str) -> list[str]:
    rows = await db.fetch(f"SELECT DISTINCT {column} FROM {table} WHERE {column} IS NOT NULL")
    return sorted(value for (value,) in rows)
