"""Turn the wide rows of store formats 1 and 2 into records. The migration to format 3 set their tables aside."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from turnlens import subjects
from turnlens.analysis.account import account
from turnlens.analysis.graph import RECORDS, Json, SessionGraph
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.privacy.eviction import shorten_excerpts
from turnlens.analysis.profile.subject_table import subject_record
from turnlens.store.db.database import Store
from turnlens.store.db.ids import first_row_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.encode.rows import session_record
from turnlens.store.tables.rows import replace_graph
from turnlens.store.tables.state import request_scrub
from turnlens.transcript import Usage
from turnlens.upgrade.gateway_keys import note_unmarked_calls
from turnlens.upgrade.prices import correct_prices

_PREFIX = "format_2_"
_ROWS_IN_A_WRITE = 20_000
_JSON_COLUMNS = ("rates", "runs", "attempts", "pieces", "arrivals", "subject_nos")
_WORKED_OUT_AGAIN = ("id", "totals", "subtree_totals", "costs", "time")
_NEW_NAMES = {
    "turns": {
        "key": "shared_key",
        "record_id": "key",
        "typed_text": "typed",
        "web_search_count": "web_searches",
        "corrected_output_tokens": "corrected_output",
    },
    "messages": {"indexed": "searchable"},
    "tool_calls": {"tool_call_id": "call_id", "tool_name": "name"},
    "skill_events": {"skill_name": "name", "event_type": "type", "occurred_at": "at"},
}


async def convert_sessions(store: Store, book: PriceBook, on_progress: Callable[[int, int], None]) -> None:
    """Each session moves in one transaction, so it can stop at any moment."""
    async with store.read() as db:
        if not await db.has_table(f"{_PREFIX}executions"):
            return
        sql = "SELECT id, turn_count + inherited_turn_count FROM sessions WHERE NOT EXISTS ({}) ORDER BY id"
        waiting = await db.fetch(sql.format(f"SELECT 1 FROM executions WHERE id = {first_row_id_sql('sessions.id')}"))
    batch, size = [], 0
    for done, (session_id, turn_count) in enumerate(waiting, 1):
        batch.append(session_id)
        size += 4 * turn_count + 10
        if size >= _ROWS_IN_A_WRITE or done == len(waiting):
            await store.write(partial(_convert, session_ids=batch, book=book))
            on_progress(done, len(waiting))
            batch, size = [], 0
    await store.write(_drop_tables)


async def _convert(db: Db, session_ids: list[int], book: PriceBook) -> None:
    for session in await db.rows(SessionRow, db.among("id", session_ids)):
        graph = SessionGraph(session_record(vars(session)))
        tables = {table: await _take_rows(db, table, session.id) for table in RECORDS.values()}
        for call in tables["tool_calls"]:
            if "result_preview" in call and "result_no" in call:
                tables["messages"][call["result_no"]]["preview"] = call["result_preview"]
        tables["turns"] = list(map(_with_call, tables["turns"]))
        for kind, table in RECORDS.items():
            setattr(graph, table, [msgspec.convert(row, kind, strict=False) for row in tables[table]])
        if session.evicted:
            shorten_excerpts(graph)
        correct_prices(graph, book)
        _account(graph)
        await replace_graph(db, session, graph)
        await note_unmarked_calls(db, session.id, graph)
        await _note_parent(db, session)
    await request_scrub(db)  # Only that gives the space of the old rows back.


async def _take_rows(db: Db, table: str, session_id: int) -> list[Json]:
    """Remove a session's rows from a table, and give them under today's names, without their nulls."""
    where, names = in_session(session_id), _NEW_NAMES.get(table, {})
    rows = await db.fetch(f"SELECT * FROM {_PREFIX}{table} WHERE {where.sql} ORDER BY id", where.params)
    await db.fetch(f"DELETE FROM {_PREFIX}{table} WHERE {where.sql}", where.params)
    return [
        {
            names.get(column, column): msgspec.json.decode(value) if column in _JSON_COLUMNS else value
            for column, value in dict(row).items()
            if value is not None and column not in _WORKED_OUT_AGAIN
        }
        for row in rows
    ]


def _with_call(turn: Json) -> Json:
    call = turn | {"context_window": turn.get("logged_context_window"), "attempts": turn.get("attempts") or []}
    if "prompt_tokens" in turn:
        columns = ((name, turn.get(f"{name}_tokens", turn.get(name))) for name in Usage.__struct_fields__)
        call["usage"] = {name: value for name, value in columns if value is not None}
    return turn | {"call": call, "context_notes": _notes(turn.get("context_note"))}


def _notes(stored: str | None) -> list[dict[str, Any]]:
    if stored and not stored.startswith("["):  # Format 1 has a sentence.
        return [{"template": "context.as_written", "parameters": {"text": stored}}]
    return [{"template": key, "parameters": parameters} for key, parameters in msgspec.json.decode(stored or "[]")]


def _account(graph: SessionGraph) -> None:
    """Format 1 has no subjects. Until the session is analysed again, which can fail, its text is one subject."""
    unexplained = [] if graph.subjects else graph.messages
    if unexplained:
        graph.subjects.append(subject_record(subjects.UNEXPLAINED, None))
    for message in unexplained:
        message.pieces = [[0, message.token_count]]
    account(graph)
    for message in unexplained:
        message.pieces = None


async def _note_parent(db: Db, session: SessionRow) -> None:
    """Only its warning tells whose subagent a session is."""
    for warning in session.warnings:
        if warning.get("template") == "MISSING_PARENT.session":
            values = (warning["parameters"]["parent"], session.task_id)
            await db.fetch("UPDATE logs SET parent_id = ? WHERE log_id = ?", values)


async def _drop_tables(db: Db) -> None:
    for table in RECORDS.values():
        await db.fetch(f"DROP TABLE {_PREFIX}{table}")
