"""The rows that a graph gives. Apart from its chunks, they repeat only what SQL filters, sorts or sums.

Workers load this module, so it imports no database code, which would slow their start.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import attrgetter, itemgetter
from typing import Any

import msgspec
from msgspec.structs import astuple

from turnlens.analysis.graph import RECORDS, Cell, Ledger, SessionGraph, SessionRecord, ToolEntry
from turnlens.analysis.measures import SubjectFigures, Totals
from turnlens.limits import MAX_SESSION_ROWS, LimitExceeded
from turnlens.store.encode.records import ChunkMaker
from turnlens.transcript import PlanReading

Row = tuple[Any, ...]
Rows = dict[str, dict[int, Row]]
"""By table and number, a session's rows without their ids."""

# The attributes of each kind of record that have a column. It is named after an attribute's last part.
_ATTRIBUTES = {
    "executions": "public_id",
    "turns": "public_id shared_key inherited copied call.output_in_remainder execution_no turn_index kind cell_no "
    "created_at call.model call.provider price_source cost total_tokens latency_ms has_errors tool_call_count "
    "skill_use_count rebuild_tokens rebuild_extra_cost rebuild_cause",
    "messages": "turn_no tool_call_no role category byte_count digest searchable pack_no pack_start pack_end blob",
    "tool_calls": "turn_no execution_no parent_no name state outcome inherited duration_ms time_ms result_tokens "
    "carrying_cost",
    "skill_events": "turn_no name version at sections is_use run_version is_attributed failure success inherited "
    "token_count carrying_cost",
    "bridges": "public_id",
    "subjects": "kind name in_repository",
}
RECORD_COLUMNS = {
    table: tuple(name.rpartition(".")[2] for name in names.split()) for table, names in _ATTRIBUTES.items()
} | {"records": ("data",)}
LEDGER_COLUMNS = {
    "cells": (*Cell._fields, *Totals.__struct_fields__),
    "subject_entries": ("cell_no", "subject_no", "subject_key", "kind", *SubjectFigures.__struct_fields__),
    "tool_entries": ToolEntry.__struct_fields__,
    "plan_readings": PlanReading.__struct_fields__,
}
CONTENT_COLUMNS = {"packs": ("codec", "size", "data"), "blob_uses": ("digest",), "log_contents": ("data",)}
COLUMNS = RECORD_COLUMNS | LEDGER_COLUMNS | CONTENT_COLUMNS


def rows_of(graph: SessionGraph, chunk_maker: ChunkMaker | None = None) -> Rows:
    """They hold only plain values, which are quick to pickle and to bind. The ledger's are there if it is."""
    listed = {table: _values_of(getattr(graph, table), table) for table in RECORDS.values()}
    listed |= _ledger_rows(graph, graph.ledger) if graph.ledger else {}
    for table, values in listed.items():
        if len(values) >= MAX_SESSION_ROWS:
            raise LimitExceeded(f"The session has more than the limit of {MAX_SESSION_ROWS:,} {table}.")
    rows: Rows = {table: dict(enumerate(msgspec.to_builtins(values))) for table, values in listed.items()}
    has_text = column_of("messages", "digest")
    rows["messages"] = {no: row for no, row in rows["messages"].items() if has_text(row)}
    rows["records"] = {no: (data,) for no, data in (chunk_maker or ChunkMaker()).chunks_of(graph).items()}
    return rows


def _values_of(records: list[Any], table: str) -> list[Row]:
    names = _ATTRIBUTES[table].split()
    values = map(attrgetter(*names), records)
    return list(values if len(names) > 1 else zip(values))


def _ledger_rows(graph: SessionGraph, ledger: Ledger) -> dict[str, list[Row]]:
    subjects = [(no, subject.key, subject.kind) for no, subject in enumerate(graph.subjects)]
    readings = (
        each for turn in graph.turns if turn.plan_readings and not turn.inherited for each in turn.plan_readings
    )
    return {
        "cells": [(*cell, *astuple(totals)) for cell, totals in ledger.cells],
        "subject_entries": [(cell_no, *subjects[no], *astuple(own)) for cell_no, no, own in ledger.subject_entries],
        "tool_entries": list(map(astuple, ledger.tool_entries)),
        "plan_readings": [astuple(reading) for reading in readings if reading.is_possible],
    }


def column_of(table: str, *columns: str) -> Callable[[Row], Any]:
    """A function that takes a row's value in one column, or its values in several."""
    return itemgetter(*map(COLUMNS[table].index, columns))


def changed_rows(rows: Mapping[int, Row], earlier: Mapping[int, Row]) -> dict[int, Row]:
    """Those that `earlier` lacks, or has otherwise."""
    return {no: row for no, row in rows.items() if earlier.get(no) != row} if earlier else dict(rows)


def session_columns(session: SessionRecord) -> dict[str, Any]:
    columns = {name: msgspec.to_builtins(getattr(session, name)) for name in session.__struct_fields__}
    found_by = (session.task_id, session.title, session.query, session.project, session.git_branch)
    return columns | {"folded_text": "\n".join(filter(None, found_by)).casefold()}


def session_record(columns: Mapping[str, Any]) -> SessionRecord:
    return msgspec.convert({name: columns[name] for name in SessionRecord.__struct_fields__}, SessionRecord)
