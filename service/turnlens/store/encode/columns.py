"""A graph's records as plain tuples. It imports no database code, which workers would only be slower to start for."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import fields
from enum import Enum
from operator import attrgetter
from typing import Any

import orjson

from turnlens.analysis import graph as records
from turnlens.analysis.graph import SessionGraph, SessionRecord
from turnlens.analysis.totals import TOTALS_FIELDS
from turnlens.limits import MAX_SESSION_ROWS, LimitExceeded

Rows = dict[str, list[tuple[Any, ...]]]
"""For each list of a graph, which is also a table, its rows without their ids."""

RECORDS: dict[str, type[Any]] = {
    "executions": records.ExecutionRecord,
    "turns": records.TurnRecord,
    "messages": records.MessageRecord,
    "tool_calls": records.ToolCallRecord,
    "skill_events": records.SkillEventRecord,
    "bridges": records.BridgeRecord,
}
COLUMNS = {name: tuple(field.name for field in fields(record)) for name, record in RECORDS.items()}
# The name that each field's annotation starts with, which says how it is stored.
TYPES = {name: [re.split(r"\W", str(field.type))[0] for field in fields(record)] for name, record in RECORDS.items()}
JSON_TYPES = ("Json", "Rates", "Runs", "list")
COLUMNS["slices"] = ("quarter", "model", "subagent_type", *TOTALS_FIELDS)


def to_rows(graph: SessionGraph) -> Rows:
    """Only strings, numbers and None, which are quick to pickle and to bind. It works a column at a time."""
    rows: Rows = {"slices": [(s.quarter, s.model, s.subagent_type, *s.totals.values()) for s in graph.slices]}
    for name in RECORDS:
        listed = getattr(graph, name)
        if len(listed) >= MAX_SESSION_ROWS:
            raise LimitExceeded(f"The session has more than the limit of {MAX_SESSION_ROWS:,} {name}.")
        columns = zip(*map(attrgetter(*COLUMNS[name]), listed), strict=True)
        rows[name] = list(zip(*map(_plain_column, TYPES[name], columns), strict=True))
    return rows


def _plain_column(kind: str, column: tuple[Any, ...]) -> Iterable[Any]:
    if kind in JSON_TYPES:
        return [None if value is None else orjson.dumps(value, default=list).decode() for value in column]
    if kind == "Choice":
        return map({value: _plain(value) for value in set(column)}.__getitem__, column)
    return column


def _plain(value: object) -> object:
    return value.value if isinstance(value, Enum) else value


def pick(rows: Rows, name: str, *columns: str) -> list[tuple[Any, ...]]:
    positions = [COLUMNS[name].index(column) for column in columns]
    return [tuple([row[position] for position in positions]) for row in rows[name]]


def session_columns(session: SessionRecord) -> dict[str, Any]:
    columns = {field.name: _plain(getattr(session, field.name)) for field in fields(session)}
    found_by = (session.task_id, session.title, session.query, session.project, session.git_branch)
    return columns | {"folded_text": "\n".join(filter(None, found_by)).casefold()}
