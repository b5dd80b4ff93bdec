"""Turn a graph's records into plain tuples, ready to insert.

Workers load this module, so it imports no database code, which would slow their start.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from itertools import compress, count, islice
from operator import attrgetter, itemgetter, ne
from typing import Any

from turnlens.analysis import graph as records
from turnlens.analysis.graph import SessionGraph, SessionRecord
from turnlens.analysis.totals import TOTALS_FIELDS
from turnlens.limits import MAX_SESSION_ROWS, LimitExceeded
from turnlens.store.encode.codecs import codecs_of, plain_value

Row = tuple[Any, ...]
Rows = dict[str, list[Row]]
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

_GETTERS = {name: attrgetter(*COLUMNS[name]) for name in RECORDS}
_ENCODERS = {
    name: [(at, codec.encode_column) for at, codec in enumerate(codecs) if codec.encode_column]
    for name, codecs in CODECS.items()
}
_ROWS_AT_ONCE = 256


class RowMaker:
    """Makes a graph's rows, and again after it has grown. A row that has not changed is then the very same tuple."""

    def __init__(self) -> None:
        self._values: Rows = {name: [] for name in RECORDS}  # Before they were encoded.
        self._rows: Rows = {name: [] for name in RECORDS}

    def rows_of(self, graph: SessionGraph) -> Rows:
        for name in RECORDS:
            values = list(_values_of(graph, name))
            rows = self._rows[name][: len(values)]
            changed_nos = differing_nos(values, self._values[name])
            rows += [()] * (len(values) - len(rows))
            for no, row in zip(changed_nos, _encoded(name, [values[no] for no in changed_nos]), strict=True):
                rows[no] = row
            self._values[name], self._rows[name] = values, rows
        return {"slices": _slice_rows(graph), **self._rows}


def to_rows(graph: SessionGraph) -> Rows:
    """The rows of every table. They hold only strings, numbers and None, which are quick to pickle and to bind."""
    return {"slices": _slice_rows(graph), **{name: _encoded(name, _values_of(graph, name)) for name in RECORDS}}


def differing_nos(rows: Sequence[Row], earlier: Sequence[Row]) -> list[int]:
    """The numbers of the rows that `earlier` lacks, or has otherwise."""
    return [*compress(count(), map(ne, rows, earlier)), *range(len(earlier), len(rows))]


def _slice_rows(graph: SessionGraph) -> list[Row]:
    return [(each.quarter, each.model, each.subagent_type, *each.totals.values()) for each in graph.slices]


def _values_of(graph: SessionGraph, name: str) -> Iterable[Row]:
    listed = getattr(graph, name)
    if len(listed) >= MAX_SESSION_ROWS:
        raise LimitExceeded(f"The session has more than the limit of {MAX_SESSION_ROWS:,} {name}.")
    return map(_GETTERS[name], listed)


def _encoded(name: str, values: Iterable[Row]) -> list[Row]:
    """Rows are turned into columns and back, a few at a time, so that they stay in the processor's cache."""
    rows: list[Row] = []
    remaining = iter(values)
    while columns := list(zip(*islice(remaining, _ROWS_AT_ONCE), strict=True)):
        for at, encode in _ENCODERS[name]:
            columns[at] = encode(columns[at])
        rows += zip(*columns, strict=True)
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


def pick(rows: Rows, name: str, *columns: str) -> list[Row]:
    chosen = map(picker(name, *columns), rows[name])
    return list(chosen if len(columns) > 1 else zip(chosen))


def picker(name: str, *columns: str) -> Callable[[Row], Any]:
    """A function that takes a row's value in one column, or its values in several."""
    return itemgetter(*map(COLUMNS[name].index, columns))


def session_columns(session: SessionRecord) -> dict[str, Any]:
    columns = {field.name: plain_value(getattr(session, field.name)) for field in fields(session)}
    found_by = (session.task_id, session.title, session.query, session.project, session.git_branch)
    return columns | {"folded_text": "\n".join(filter(None, found_by)).casefold()}
