"""Write, delete and load the rows of one session's graph."""

from __future__ import annotations

from dataclasses import fields

from turnlens.analysis.graph import SessionGraph, SessionRecord
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.encode.columns import CODECS, COLUMNS, RECORDS, Rows, session_columns, to_rows


async def insert_rows(db: Db, session_id: int, rows: Rows) -> None:
    first_id = first_row_id(session_id)
    for name, listed in rows.items():
        if listed:
            numbered = [(row_id, *row) for row_id, row in enumerate(listed, first_id)]
            await db.insert(name, ("id", *COLUMNS[name]), numbered)


async def delete_rows(db: Db, session_id: int) -> None:
    where = in_session(session_id)
    for name in COLUMNS:
        await db.fetch(f"DELETE FROM {name} WHERE {where.sql}", where.params)


async def load_graph(db: Db, session: SessionRow) -> SessionGraph:
    """Read a stored session back as a graph. Its slices are left out, since `account` computes them again."""
    graph = SessionGraph(SessionRecord(*(getattr(session, field.name) for field in fields(SessionRecord))))
    where = in_session(session.id)
    for name, record in RECORDS.items():
        selected = ", ".join(f'"{column}"' for column in COLUMNS[name])
        decoders = [(index, codec.decode) for index, codec in enumerate(CODECS[name]) if codec.decode]
        for row in await db.fetch(f"SELECT {selected} FROM {name} WHERE {where.sql} ORDER BY id", where.params):
            values = list(row)
            for index, decode in decoders:
                if values[index] is not None:
                    values[index] = decode(values[index])
            getattr(graph, name).append(record(*values))
    return graph


async def replace_graph(db: Db, session_id: int, graph: SessionGraph) -> None:
    await delete_rows(db, session_id)
    await insert_rows(db, session_id, to_rows(graph))
    await db.select(SessionRow).filter(id=session_id).update(**session_columns(graph.session))
