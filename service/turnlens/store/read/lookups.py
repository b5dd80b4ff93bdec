"""Rows by key. Each function is one statement, whatever the number of keys, and answers in their order."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from turnlens.analysis.graph import RECORDS
from turnlens.analysis.text import storable
from turnlens.store.db.ids import first_row_id, first_row_id_sql, number_sql, session_id_sql
from turnlens.store.db.models import (
    LogRow,
    SessionRow,
)
from turnlens.store.db.sql import Db, Row, Where, in_session, one_of, within_ranges
from turnlens.transcript import TurnlensError

MAX_KEYS = 20_000  # Either database takes about 32,000 parameters.
MAX_RANGES = 400  # SQLite nests conditions 1,000 deep.


async def sessions_by(db: Db, column: str, keys: Sequence[Any]) -> list[SessionRow | None]:
    where = one_of(column, keys) if column == "task_id" else db.among(column, keys)
    found: dict[Any, SessionRow | None] = {getattr(row, column): row for row in await db.rows(SessionRow, where)}
    # A session also answers to the ids of its logs, such as a subagent's that was once a session of its own.
    if column == "task_id" and (missing := [key for key in keys if key not in found]):
        logs = {log.log_id: log.session_id for log in await db.rows(LogRow, db.among("log_id", missing))}
        sessions = await by_ids(db, SessionRow, list(filter(None, logs.values()))) if logs else {}
        found |= {log_id: sessions.get(session_id or 0) for log_id, session_id in logs.items()}
    return [found.get(key) for key in keys]


async def session_named(db: Db, task_id: str) -> SessionRow | None:
    [session] = await sessions_by(db, "task_id", [task_id])
    return session


async def ids_of(db: Db, table: str, public_ids: Sequence[int]) -> list[int | None]:
    where = db.among("public_id", public_ids)
    found = dict(map(tuple, await db.fetch(f"SELECT public_id, id FROM {table} WHERE {where.sql}", where.params)))
    return list(map(found.get, public_ids))


async def by_ids(db: Db, model: type[Row], row_ids: Collection[int]) -> dict[int, Row]:
    return {row.pk: row for row in await db.rows(model, db.among("id", row_ids))}


def in_sessions(session_ids: Sequence[int], column: str = "id") -> Where:
    return within_ranges([(first_row_id(each), first_row_id(each + 1)) for each in session_ids], column)


def in_many_sessions(db: Db, session_ids: Sequence[int], column: str = "id") -> Where:
    """Like `in_sessions`, for any number of them. For a great many, the whole table is read."""
    if 0 < len(session_ids) <= MAX_RANGES:
        return in_sessions(session_ids, column)
    return db.among(session_id_sql(column), session_ids) if session_ids else Where("FALSE")


async def find_task_id(db: Db, name: str, *, by_parts: bool = True) -> str:
    """The id that equals `name`, or else the only one that begins with it. `last` is the session that began last.

    With `by_parts`, a subagent's id finds its session.
    """
    if name == "last":
        newest = await db.fetch("SELECT task_id FROM sessions ORDER BY start_time DESC NULLS LAST, id DESC LIMIT 1")
        if not newest:
            raise TurnlensError("SESSION_NOT_FOUND", "The store is empty. Run `turnlens import` to fill it.")
        return str(newest[0][0])
    name = storable(name)
    sql = "SELECT task_id FROM sessions WHERE substr(task_id, 1, ?) = ? ORDER BY length(task_id), 1 LIMIT 6"
    found: list[str] = [task_id for (task_id,) in await db.fetch(sql, (len(name), name))] if name else []
    if name and not found:
        logs = "SELECT session_id FROM logs WHERE substr(log_id, 1, ?) = ?" + ("" if by_parts else " AND NOT is_part")
        sql = f"SELECT task_id FROM sessions WHERE id IN ({logs}) ORDER BY 1 LIMIT 6"
        found = [task_id for (task_id,) in await db.fetch(sql, (len(name), name))]
    if not found:
        raise TurnlensError.of("SESSION_NOT_FOUND.stored", name=repr(name))
    if len(found) > 1 and found[0] != name:
        some = ", ".join(found[:5]) + (", …" if found[5:] else "")
        raise TurnlensError.of("AMBIGUOUS_SESSION.stored", name=repr(name), some=some)
    return found[0]


async def stored_task_ids(db: Db) -> list[str]:
    return [task_id for (task_id,) in await db.fetch("SELECT task_id FROM sessions")]


async def row_counts(db: Db, session_ids: Sequence[int]) -> list[dict[str, int]]:
    """How many rows each session has in each table. Rows are numbered with no gap, so the last id tells."""
    tables = list(RECORDS.values())
    own = f"id >= {first_row_id_sql('sessions.id')} AND id < {first_row_id_sql('sessions.id + 1')}"
    counts = ", ".join(f"(SELECT COALESCE({number_sql('MAX(id)')} + 1, 0) FROM {each} WHERE {own})" for each in tables)
    where = db.among("id", session_ids)
    rows = await db.fetch(f"SELECT id, {counts} FROM sessions WHERE {where.sql}", where.params)
    found = {session_id: dict(zip(tables, counted, strict=True)) for session_id, *counted in rows}
    return [found[session_id] for session_id in session_ids]


async def text_bytes(db: Db, session_id: int) -> int:
    """How much text reading the whole session would load."""
    where = in_session(session_id)
    return int(await db.value(f"SELECT SUM(byte_count) FROM messages WHERE {where.sql}", where.params) or 0)


async def owning_turn_ids(db: Db, keys: Sequence[int]) -> list[int | None]:
    where = db.among("shared_key", keys) & Where("inherited = FALSE")
    found = dict(map(tuple, await db.fetch(f"SELECT shared_key, id FROM turns WHERE {where.sql}", where.params)))
    return [found.get(key) for key in keys]


class Repository(NamedTuple):
    path: str
    name: str
    folders: list[str]
    remotes: list[str]


class Facets(NamedTuple):
    users: list[str]
    projects: list[str]
    sources: list[str]
    models: list[str]
    repositories: list[Repository]
    branches: list[str]
    pull_requests: list[str]
    skills: list[str]


async def facets(db: Db) -> Facets:
    async def values(table: str, column: str) -> list[str]:
        rows = await db.fetch(f"SELECT DISTINCT {column} FROM {table} WHERE {column} IS NOT NULL")
        return sorted(value for (value,) in rows)

    users, projects, sources = [await values("sessions", column) for column in ("user_name", "project", "source")]
    models, branches, pull_requests = [await values("cells", column) for column in ("model", "branch", "pull_request")]
    skills = await values("skill_events", "name")
    return Facets(users, projects, sources, models, await repositories(db), branches, pull_requests, skills)


async def repositories(db: Db) -> list[Repository]:
    # A remote that a session only saw may be another repository's, so it counts only where none is stated.
    stated = "SELECT repository FROM sessions WHERE remote IS NOT NULL AND repository IS NOT NULL"
    known = f"CASE WHEN repository IN ({stated}) THEN remote ELSE seen_remote END"
    sql = f"SELECT DISTINCT repository, repository_name, folder, {known} FROM sessions WHERE folder IS NOT NULL"
    found: dict[str, Repository] = {}
    for path, name, folder, remote in await db.fetch(f"{sql} AND repository IS NOT NULL ORDER BY 2 NULLS LAST, 3, 4"):
        own = found.setdefault(path, Repository(path, name or path, [], []))
        own.folders.extend({folder} - {*own.folders})
        own.remotes.extend({remote} - {None, *own.remotes})
    return sorted(found.values(), key=lambda each: each.name.casefold())
