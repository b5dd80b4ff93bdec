"""Read and write the rows of one session."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.merging.contents import LogContents
from turnlens.store.db.ids import first_row_id, number_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.encode.records import decode_graph
from turnlens.store.encode.rows import COLUMNS, Rows, changed_rows, rows_of, session_columns, session_record
from turnlens.store.encode.session import EncodedSession
from turnlens.store.tables.filing import filed_rows, filing_of
from turnlens.store.tables.ledger import ROLL_UPS, forget_weeks, roll_up_session

_INSERTED_AT_ONCE = 2000


async def read_rows(db: Db, session_id: int, tables: Iterable[str] = COLUMNS) -> Rows:
    where, rows = in_session(session_id), {}
    for table in tables:
        selected = ", ".join(f'"{column}"' for column in COLUMNS[table])
        found = await db.fetch(f"SELECT {number_sql('id')}, {selected} FROM {table} WHERE {where.sql}", where.params)
        rows[table] = {row[0]: tuple(row[1:]) for row in found}
    return rows


async def read_log_contents(db: Db, session_id: int) -> LogContents:
    return EncodedSession({}, await read_rows(db, session_id, ["log_contents"]), {}).log_contents


async def write_rows(db: Db, session_id: int, rows: Rows, stored: Rows | None) -> None:
    """Make these tables' rows of a session equal to `rows`. Only those that differ from `stored` are written."""
    first_id = first_row_id(session_id)
    for table, own in rows.items():
        old = stored[table] if stored else {}
        changed = changed_rows(own, old)
        gone = [(first_id + no,) for no in old if no in changed or no not in own]
        await db.execute_many(f"DELETE FROM {table} WHERE id = ?", gone)
        added = [(first_id + no, *row) for no, row in changed.items()]
        for start in range(0, len(added), _INSERTED_AT_ONCE):
            await db.insert(table, ("id", *COLUMNS[table]), added[start : start + _INSERTED_AT_ONCE])
        if added or gone:
            await roll_up_session(db, session_id, table, is_new=not old)


async def delete_rows(db: Db, session: SessionRow) -> None:
    where = in_session(session.id)
    for table in (*COLUMNS, *ROLL_UPS):
        await db.fetch(f"DELETE FROM {table} WHERE {where.sql}", where.params)
    await forget_weeks(db, [session.start_time])
    await db.select(SessionRow).filter(id=session.id).delete()


async def load_graph(db: Db, session: SessionRow) -> SessionGraph:
    chunks = (await read_rows(db, session.id, ["records"]))["records"]
    return decode_graph(session_record(vars(session)), {no: data for no, (data,) in chunks.items()})


async def replace_graph(db: Db, session: SessionRow, graph: SessionGraph) -> None:
    """Store a graph that was loaded and then changed. Its ledger is written only if `account` has run."""
    rows = filed_rows(rows_of(graph), filing_of(session))
    await write_rows(db, session.id, rows, await read_rows(db, session.id, rows))
    await update_session(db, session, session_columns(graph.session))


async def add_session_row(db: Db, columns: Mapping[str, Any]) -> int:
    await db.insert("sessions", list(columns), [_values(columns)])
    await forget_weeks(db, [columns["start_time"]])
    return int(await db.value("SELECT id FROM sessions WHERE task_id = ?", (columns["task_id"],)))


async def update_session(db: Db, session: SessionRow, columns: Mapping[str, Any]) -> None:
    """Call it with every change to a session's rows."""
    changed = {name: value for name, value in columns.items() if value != getattr(session, name)}
    assignments = "".join(f'"{column}" = ?, ' for column in changed)
    sql = f"UPDATE sessions SET {assignments}rewrite_count = rewrite_count + 1 WHERE id = ?"
    await db.fetch(sql, [*_values(changed), session.id])
    await forget_weeks(db, [session.start_time, changed.get("start_time")])


def _values(columns: Mapping[str, Any]) -> list[Any]:
    return [msgspec.json.encode(each).decode() if isinstance(each, list | dict) else each for each in columns.values()]
