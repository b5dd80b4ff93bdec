"""A graph's records as table rows, and back."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields
from enum import Enum
from operator import attrgetter
from typing import Any

import orjson
from tortoise.fields import BooleanField, CharField, JSONField

from turnlens.analysis import graph as records
from turnlens.analysis.graph import SessionGraph, SessionRecord
from turnlens.analysis.totals import TOTALS_FIELDS
from turnlens.store import models
from turnlens.store.models import ROWS_PER_SESSION, NumberedRow, SessionRow, id_range
from turnlens.store.sql import Db, in_session, table
from turnlens.transcript import TurnlensError

Rows = dict[str, list[tuple[Any, ...]]]
"""For each list of a graph, its rows without their ids. Only built-in types, which are quick to pickle and to bind."""

_LISTS: dict[str, tuple[type[Any], type[NumberedRow]]] = {
    "executions": (records.ExecutionRecord, models.ExecutionRow),
    "turns": (records.TurnRecord, models.TurnRow),
    "messages": (records.MessageRecord, models.MessageRow),
    "tool_calls": (records.ToolCallRecord, models.ToolCallRow),
    "skill_events": (records.SkillEventRecord, models.SkillEventRow),
    "bridges": (records.BridgeRecord, models.BridgeRow),
}
COLUMNS = {name: tuple(field.name for field in fields(record)) for name, (record, _) in _LISTS.items()} | {
    "slices": ("quarter", "model", "subagent_type", *TOTALS_FIELDS)
}


def _positions(name: str, kind: type[Any]) -> list[int]:
    declared = _LISTS[name][1]._meta.fields_map
    return [index for index, column in enumerate(COLUMNS[name]) if isinstance(declared[column], kind)]


def _plain_text(value: object) -> object:
    return value._value_ if isinstance(value, Enum) else value


def to_rows(graph: SessionGraph) -> Rows:
    rows: Rows = {"slices": [(s.quarter, s.model, s.subagent_type, *s.totals.values()) for s in graph.slices]}
    for name in _LISTS:
        listed = getattr(graph, name)
        if len(listed) >= ROWS_PER_SESSION:
            raise TurnlensError("LIMIT_EXCEEDED", f"It has over {ROWS_PER_SESSION:,} {name}, a session's limit.")
        columns: list[Iterable[Any]] = list(zip(*map(attrgetter(*COLUMNS[name]), listed), strict=True))
        if columns:
            for index in _positions(name, JSONField):
                columns[index] = [None if value is None else orjson.dumps(value).decode() for value in columns[index]]
            for index in _positions(name, CharField):
                plain = {value: _plain_text(value) for value in set(columns[index])}
                columns[index] = map(plain.__getitem__, columns[index])
        rows[name] = list(zip(*columns, strict=True))
    return rows


def pick(rows: Rows, name: str, *columns: str) -> list[tuple[Any, ...]]:
    positions = [COLUMNS[name].index(column) for column in columns]
    return [tuple([row[position] for position in positions]) for row in rows[name]]


def session_columns(session: SessionRecord) -> dict[str, Any]:
    columns = {field.name: _plain_text(getattr(session, field.name)) for field in fields(session)}
    found_by = (session.task_id, session.title, session.query, session.project, session.git_branch)
    return columns | {"folded_text": "\n".join(filter(None, found_by)).casefold()}


async def insert_rows(db: Db, session_id: int, rows: Rows) -> None:
    first_id, _ = id_range(session_id)
    for name, listed in rows.items():
        await db.insert(name, ("id", *COLUMNS[name]), [(row_id, *row) for row_id, row in enumerate(listed, first_id)])


async def delete_rows(db: Db, session_id: int) -> None:
    where = in_session(session_id)
    for name in COLUMNS:
        await db.fetch(f"DELETE FROM {name} WHERE {where.sql}", where.params)


async def load_graph(db: Db, session: SessionRow) -> SessionGraph:
    """Without its slices, which `account` makes afresh."""
    graph = SessionGraph(SessionRecord(*(getattr(session, field.name) for field in fields(SessionRecord))))
    where = in_session(session.id)
    for name, (record, model) in _LISTS.items():
        selected = ", ".join(f'"{column}"' for column in COLUMNS[name])
        json_positions, flag_positions = _positions(name, JSONField), _positions(name, BooleanField)
        for row in await db.fetch(f"SELECT {selected} FROM {table(model)} WHERE {where.sql} ORDER BY id", where.params):
            values = list(row)
            for index in json_positions:
                values[index] = None if values[index] is None else orjson.loads(values[index])
            for index in flag_positions:
                values[index] = None if values[index] is None else bool(values[index])
            getattr(graph, name).append(record(*values))
    return graph


async def replace_graph(db: Db, session_id: int, graph: SessionGraph) -> None:
    await delete_rows(db, session_id)
    await insert_rows(db, session_id, to_rows(graph))
    await db.select(SessionRow).filter(id=session_id).update(**session_columns(graph.session))
