"""Rows by key. Each function is one statement, whatever the number of keys, and answers in their order."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from turnlens.analysis.short_names import short_names
from turnlens.analysis.text import storable
from turnlens.analysis.views.prompts import MessageSize, Sizes
from turnlens.store.db.ids import first_row_id, number_of, session_id_sql
from turnlens.store.db.models import (
    ExecutionRow,
    MessageRow,
    NumberedRow,
    SessionRow,
    TurnRow,
)
from turnlens.store.db.sql import Db, Row, Where, in_session, one_of
from turnlens.store.encode.prepared import StoredCopy
from turnlens.store.read.filters import PROJECT_NAME, REPOSITORY
from turnlens.store.tables.content import inline_images, read_bodies
from turnlens.store.tables.log_contents import log_contents
from turnlens.store.tables.rows import load_graph
from turnlens.transcript import TurnlensError

Numbered = TypeVar("Numbered", bound=NumberedRow)

MAX_KEYS = 20_000  # Either database takes about 32,000 parameters.
MAX_RANGES = 400  # SQLite nests conditions 1,000 deep.


async def by_column(db: Db, model: type[Row], column: str, keys: Sequence[Any]) -> list[Row | None]:
    where = one_of(column, keys) if isinstance(keys[0], str) else db.among(column, keys)
    found: dict[Any, Row | None] = {getattr(row, column): row for row in await db.rows(model, where)}
    # A session that is stored under its file's name also answers to the id in its log.
    if model is SessionRow and column == "task_id" and (missing := [key for key in keys if key not in found]):
        found |= dict(zip(missing, await by_column(db, model, "log_id", missing), strict=True))
    return [found.get(key) for key in keys]


async def session_named(db: Db, task_id: str) -> SessionRow | None:
    [session] = await by_column(db, SessionRow, "task_id", [task_id])
    return session


async def by_ids(db: Db, model: type[Row], row_ids: Collection[int]) -> dict[int, Row]:
    return {row.pk: row for row in await db.rows(model, db.among("id", row_ids))}


async def of_sessions(db: Db, model: type[Numbered], session_ids: Sequence[int]) -> list[list[Numbered]]:
    found: dict[int, list[Numbered]] = {session_id: [] for session_id in session_ids}
    for row in sorted(await db.rows(model, in_sessions(session_ids)), key=lambda row: row.id):
        found[row.session_id].append(row)
    return list(found.values())


async def message_sizes(db: Db, executions: Sequence[ExecutionRow]) -> list[Sizes]:
    ranges = [(each.id_of(each.first_message_no), each.id_of(each.end_message_no)) for each in executions]
    where = within_ranges(ranges)
    sql = f"SELECT id, {', '.join(MessageSize._fields)} FROM messages WHERE {where.sql}"
    found = {row[0]: MessageSize(*row[1:]) for row in await db.fetch(sql, where.params)}
    return [
        Sizes(number_of(first_id), [found[message_id] for message_id in range(first_id, end_id)])
        for first_id, end_id in ranges
    ]


def within_ranges(ranges: Sequence[tuple[int, int]], column: str = "id") -> Where:
    """The condition that a row's id is in one of these ranges. Each includes its start, but not its end."""
    alternatives = " OR ".join([f"({column} >= ? AND {column} < ?)"] * len(ranges))
    return Where(f"({alternatives})", tuple(row_id for pair in ranges for row_id in pair))


def in_sessions(session_ids: Sequence[int], column: str = "id") -> Where:
    return within_ranges([(first_row_id(each), first_row_id(each + 1)) for each in session_ids], column)


def in_many_sessions(db: Db, session_ids: Sequence[int]) -> Where:
    """Like `in_sessions`, for any number of them. For a great many, the whole table is read."""
    if 0 < len(session_ids) <= MAX_RANGES:
        return in_sessions(session_ids)
    return db.among(session_id_sql("id"), session_ids) if session_ids else Where("FALSE")


async def not_analysed_ids(db: Db) -> list[int]:
    """The sessions that are still as 0.1.0 stored them."""
    return [each for (each,) in await db.fetch("SELECT id FROM sessions WHERE analysis_version = 0")]


async def find_task_id(db: Db, name: str) -> str:
    """The id that equals `name`, or else the only one that begins with it. `last` is the session that began last."""
    if name == "last":
        newest = await db.fetch("SELECT task_id FROM sessions ORDER BY start_time DESC NULLS LAST, id DESC LIMIT 1")
        if not newest:
            raise TurnlensError("SESSION_NOT_FOUND", "The store is empty. Run `turnlens import` to fill it.")
        return str(newest[0][0])
    name = storable(name)
    sql = "SELECT task_id FROM sessions WHERE substr(task_id, 1, ?) = ? ORDER BY length(task_id), 1 LIMIT 6"
    found: list[str] = [task_id for (task_id,) in await db.fetch(sql, (len(name), name))] if name else []
    if name and not found:
        sql = "SELECT task_id FROM sessions WHERE substr(log_id, 1, ?) = ? ORDER BY 1 LIMIT 6"
        found = [task_id for (task_id,) in await db.fetch(sql, (len(name), name))]
    if not found:
        raise TurnlensError("SESSION_NOT_FOUND", f"No session's id begins with {name!r}. See `turnlens sessions`.")
    if len(found) > 1 and found[0] != name:
        some = ", ".join(found[:5]) + (", …" if found[5:] else "")
        raise TurnlensError("AMBIGUOUS_SESSION", f"Several ids begin with {name!r}: {some}. Give more of one.")
    return found[0]


class Stored(NamedTuple):
    task_id: str
    log_id: str  # The id that its log gives it.
    fingerprint: str
    user_name: str | None


async def stored_task_ids(db: Db) -> list[str]:
    return [task_id for (task_id,) in await db.fetch("SELECT task_id FROM sessions")]


async def stored_by_log_id(db: Db, log_ids: Iterable[str]) -> dict[str, Stored]:
    wanted = [storable(log_id) for log_id in log_ids]
    columns = "task_id, COALESCE(log_id, task_id), fingerprint, user_name"
    named, unnamed = db.among("log_id", wanted), Where("log_id IS NULL") & db.among("task_id", wanted)
    sql = f"SELECT {columns} FROM sessions WHERE ({named.sql}) OR ({unnamed.sql}) ORDER BY id"
    return {row[1]: Stored(*row) for row in await db.fetch(sql, (*named.params, *unnamed.params))}


async def text_bytes(db: Db, session_id: int) -> int:
    """How much text reading the whole session would load."""
    where = in_session(session_id) & Where("digest <> 0")
    return int(await db.value(f"SELECT SUM(byte_count) FROM messages WHERE {where.sql}", where.params) or 0)


async def stored_copy(db: Db, task_id: str) -> StoredCopy | None:
    session = await db.select(SessionRow).get_or_none(task_id=task_id)
    if session is None:
        return None
    [messages] = await of_sessions(db, MessageRow, [session.id])
    bodies = await read_bodies(db, messages)
    await inline_images(db, bodies)
    return StoredCopy(
        graph=await load_graph(db, session),
        bodies=bodies,
        contents=await log_contents(db, session.id),
        digest=session.digest,
        is_masked=session.masked_secret_count is not None,
    )


async def owning_turns(db: Db, keys: Sequence[int]) -> list[TurnRow | None]:
    found = {turn.key: turn for turn in await db.select(TurnRow).filter(key__in=keys, inherited=False)}
    return [found.get(key) for key in keys]


class Repository(NamedTuple):
    path: str
    name: str


class Facets(NamedTuple):
    users: list[str]
    projects: list[str]
    sources: list[str]
    models: list[str]
    repositories: list[Repository]
    branches: list[str]


async def facets(db: Db) -> Facets:
    async def values(table: str, column: str) -> list[str]:
        rows = await db.fetch(f"SELECT DISTINCT {column} FROM {table} WHERE {column} IS NOT NULL")
        return sorted(value for (value,) in rows)

    users, projects, sources = [await values("sessions", column) for column in ("user_name", PROJECT_NAME, "source")]
    names = short_names(await values("sessions", REPOSITORY))
    repositories = sorted(map(Repository._make, names.items()), key=lambda each: each.name.casefold())
    models, branches = await values("slices", "model"), await values("sessions", "git_branch")
    return Facets(users, projects, sources, models, repositories, branches)
