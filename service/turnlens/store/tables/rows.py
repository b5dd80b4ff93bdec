"""Read and write the rows of one session's graph."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import compress, count
from operator import ne
from typing import Any

import orjson

from turnlens.analysis.graph import SessionGraph
from turnlens.store.db.ids import id_range
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.encode.columns import (
    CODECS,
    COLUMNS,
    RECORDS,
    Row,
    Rows,
    differing_nos,
    session_columns,
    to_graph,
    to_rows,
)

NO_ROWS: Rows = {name: [] for name in COLUMNS}

_INSERTED_AT_ONCE = 2000
_JSON_POSITIONS = {name: [at for at, codec in enumerate(codecs) if codec.is_json] for name, codecs in CODECS.items()}


async def read_rows(db: Db, session_id: int, tables: Iterable[str] = COLUMNS) -> Rows:
    where, rows = in_session(session_id), {}
    for name in tables:
        selected = ", ".join(f'"{column}"' for column in COLUMNS[name])
        found = await db.fetch(f"SELECT {selected} FROM {name} WHERE {where.sql} ORDER BY id", where.params)
        rows[name] = list(map(tuple, found))
    return rows


async def write_rows(db: Db, session_id: int, rows: Rows, stored: Rows) -> None:
    """Make the session's rows equal to `rows`. Only those that differ from `stored` are written."""
    first_id, last_id = id_range(session_id)
    for name, listed in rows.items():
        old, columns = stored[name], COLUMNS[name]
        changed = [no for no in differing_nos(listed[: len(old)], old) if _differ(db, name, listed[no], old[no])]
        await _update(db, name, [(first_id + no, listed[no], old[no]) for no in changed])
        if len(old) > len(listed):
            await db.fetch(f"DELETE FROM {name} WHERE id BETWEEN ? AND ?", (first_id + len(listed), last_id))
        for start in range(len(old), len(listed), _INSERTED_AT_ONCE):
            added = enumerate(listed[start : start + _INSERTED_AT_ONCE], first_id + start)
            await db.insert(name, ("id", *columns), [(row_id, *row) for row_id, row in added])


async def _update(db: Db, table: str, changes: list[tuple[int, Row, Row]]) -> None:
    """Each change is a row's id, its new values and its old ones. Only the columns in which any differs are sent."""
    differing: set[int] = set()
    for _, row, before in changes:
        differing.update(compress(count(), map(ne, row, before)))
    positions = sorted(differing)
    assignments = ", ".join(f'"{COLUMNS[table][at]}" = ?' for at in positions)
    values = [[*map(row.__getitem__, positions), row_id] for row_id, row, _ in changes]
    await db.execute_many(f"UPDATE {table} SET {assignments} WHERE id = ?", values)


def _differ(db: Db, table: str, one: Row, other: Row) -> bool:
    """Of two rows that are not equal. PostgreSQL gives JSON back in its own spelling, which is no difference."""
    positions = _JSON_POSITIONS.get(table, ())
    return not db.is_postgres or not all(
        at in positions and one[at] and other[at] and orjson.loads(one[at]) == orjson.loads(other[at])
        for at in compress(count(), map(ne, one, other))
    )


async def delete_rows(db: Db, session_id: int) -> None:
    where = in_session(session_id)
    for name in COLUMNS:
        await db.fetch(f"DELETE FROM {name} WHERE {where.sql}", where.params)


async def load_graph(db: Db, session: SessionRow) -> SessionGraph:
    return to_graph(vars(session), await read_rows(db, session.id, RECORDS))


async def replace_graph(db: Db, session: SessionRow, graph: SessionGraph) -> None:
    await write_rows(db, session.id, to_rows(graph), await read_rows(db, session.id))
    await update_session(db, session.id, session_columns(graph.session) | {"rewrite_count": session.rewrite_count + 1})


async def update_session(db: Db, session_id: int, columns: Mapping[str, Any]) -> None:
    assignments = ", ".join(f'"{column}" = ?' for column in columns)
    await db.fetch(f"UPDATE sessions SET {assignments} WHERE id = ?", [*session_values(columns), session_id])


def session_values(columns: Mapping[str, Any]) -> list[Any]:
    return [orjson.dumps(each).decode() if isinstance(each, list | dict) else each for each in columns.values()]
