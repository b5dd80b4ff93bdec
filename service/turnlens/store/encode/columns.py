"""Turn a graph's records into plain tuples, ready to insert.

Workers load this module, so it imports no database code, which would slow their start.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from operator import attrgetter, itemgetter
from typing import Any

from turnlens.analysis import graph as records
from turnlens.analysis.graph import SessionGraph, SessionRecord
from turnlens.analysis.totals import TOTALS_FIELDS
from turnlens.limits import MAX_SESSION_ROWS, LimitExceeded
from turnlens.store.encode.codecs import codecs_of, plain_value

Rows = dict[str, list[tuple[Any, ...]]]
"""For each list of a graph, which is also a table, its rows without their ids."""

# To store a new kind of record, add a line: its table, which is also its list in `SessionGraph`, and its type.
RECORDS: dict[str, type[Any]] = {
    "executions": records.ExecutionRecord,
    "turns": records.TurnRecord,
    "messages": records.MessageRecord,
    "tool_calls": records.ToolCallRecord,
    "skill_events": records.SkillEventRecord,
    "bridges": records.BridgeRecord,
    "subjects": records.SubjectRecord,
    "buckets": records.BucketRecord,
    "subject_costs": records.SubjectCostRecord,
    "tool_sums": records.ToolSumRecord,
}
COLUMNS = {name: tuple(field.name for field in fields(record)) for name, record in RECORDS.items()}
COLUMNS["slices"] = ("quarter", "model", "subagent_type", *TOTALS_FIELDS)
CODECS = {name: codecs_of(record) for name, record in RECORDS.items()}


def to_rows(graph: SessionGraph) -> Rows:
    """The rows of every table. They hold only strings, numbers and None, which are quick to pickle and to bind."""
    rows: Rows = {"slices": [(s.quarter, s.model, s.subagent_type, *s.totals.values()) for s in graph.slices]}
    for name in RECORDS:
        listed = getattr(graph, name)
        if len(listed) >= MAX_SESSION_ROWS:
            raise LimitExceeded(f"The session has more than the limit of {MAX_SESSION_ROWS:,} {name}.")
        columns = zip(*map(attrgetter(*COLUMNS[name]), listed), strict=True)  # An empty list has no columns.
        encoded = [codec.encode_column(column) for codec, column in zip(CODECS[name], columns, strict=False)]
        rows[name] = list(zip(*encoded, strict=True))
    return rows


def to_graph(session: Mapping[str, Any], rows: Rows) -> SessionGraph:
    """The reverse of `session_columns` and `to_rows`. Slices are left out, since `account` computes them again."""
    graph = SessionGraph(SessionRecord(*(session[field.name] for field in fields(SessionRecord))))
    for name, record in RECORDS.items():
        columns = list(zip(*rows[name], strict=True))
        for index, codec in enumerate(CODECS[name] if columns else ()):
            if decode := codec.decode:
                columns[index] = tuple([None if value is None else decode(value) for value in columns[index]])
        setattr(graph, name, list(map(record, *columns)) if columns else [])
    return graph


def pick(rows: Rows, name: str, *columns: str) -> list[tuple[Any, ...]]:
    chosen = (map(itemgetter(COLUMNS[name].index(column)), rows[name]) for column in columns)
    return list(zip(*chosen, strict=True))


def session_columns(session: SessionRecord) -> dict[str, Any]:
    columns = {field.name: plain_value(getattr(session, field.name)) for field in fields(session)}
    found_by = (session.task_id, session.title, session.query, session.project, session.git_branch)
    return columns | {"folded_text": "\n".join(filter(None, found_by)).casefold()}
