"""Read and write the rows of one session's graph."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import orjson

from turnlens.analysis.graph import SessionGraph
from turnlens.store.db.ids import id_range
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.encode.columns import CODECS, COLUMNS, RECORDS, Rows, session_columns, to_graph, to_rows

NO_ROWS: Rows = {name: [] for name in COLUMNS}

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
        changed = [
            (*row, row_id)
            for row_id, (row, before) in enumerate(zip(listed, old, strict=False), first_id)
            if row != before and not (db.is_postgres and _differ_only_in_json_form(name, row, before))
        ]
        if changed:
            assignments = ", ".join(f'"{column}" = ?' for column in columns)
            await db.execute_many(f"UPDATE {name} SET {assignments} WHERE id = ?", changed)
        if len(old) > len(listed):
            await db.fetch(f"DELETE FROM {name} WHERE id BETWEEN ? AND ?", (first_id + len(listed), last_id))
        added = [(row_id, *row) for row_id, row in enumerate(listed[len(old) :], first_id + len(old))]
        await db.insert(name, ("id", *columns), added)


def _differ_only_in_json_form(table: str, one: tuple[Any, ...], other: tuple[Any, ...]) -> bool:
    """PostgreSQL gives JSON back in its own spelling."""
    positions = _JSON_POSITIONS.get(table, ())
    return all(
        left == right or (at in positions and left and right and orjson.loads(left) == orjson.loads(right))
        for at, (left, right) in enumerate(zip(one, other, strict=True))
    )


async def delete_rows(db: Db, session_id: int) -> None:
    where = in_session(session_id)
    for name in COLUMNS:
        await db.fetch(f"DELETE FROM {name} WHERE {where.sql}", where.params)


async def load_graph(db: Db, session: SessionRow) -> SessionGraph:
    return to_graph(vars(session), await read_rows(db, session.id, RECORDS))


async def replace_graph(db: Db, session_id: int, graph: SessionGraph) -> None:
    await write_rows(db, session_id, to_rows(graph), await read_rows(db, session_id))
    await db.select(SessionRow).filter(id=session_id).update(**session_columns(graph.session))
