"""Make a period exact, though the ledger counts in quarters of an hour.

Few sessions are at work in the quarters that a period's ends cut through. Their rows for those quarters are worked out
again from their records, and stand in for the stored ones.
"""

from __future__ import annotations

import asyncio
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import asdict

from turnlens.analysis.graph import QUARTER_MS, Cell, SessionGraph
from turnlens.analysis.ledger.tools import add_up_tools
from turnlens.store.db.ids import first_row_id, number_of, session_id_of, sibling_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where
from turnlens.store.encode.rows import LEDGER_COLUMNS
from turnlens.store.read.lookups import by_ids
from turnlens.store.tables.filing import filed_key
from turnlens.store.tables.rows import load_graph

Row = dict[str, Any]
Source = tuple[str, tuple[object, ...]]
"""What follows FROM, and its parameters."""

_COLUMNS = LEDGER_COLUMNS | {"cell_kinds": ("cell_no", "kind", "cost", "tokens")}
_END_OF_TIME = 2**62
_found_in_snapshot: WeakKeyDictionary[Db, dict[object, asyncio.Future[Edges]]] = WeakKeyDictionary()


@dataclass(slots=True)
class Edges:
    """The cells that a period cuts through, and the rows for what they hold of it."""

    cell_ids: list[int] = field(default_factory=list)
    cells: list[Row] = field(default_factory=list)
    subject_entries: list[Row] = field(default_factory=list)
    outside_turn_ids: set[int] = field(default_factory=set)

    def chosen_turn_nos(self, session_id: int, graph: SessionGraph, cell_nos: Collection[int]) -> set[int]:
        """The turns in a session's chosen cells, less those that the period cuts off."""
        in_cells = (no for no, turn in enumerate(graph.turns) if turn.cell_no in cell_nos)
        return {no for no in in_cells if first_row_id(session_id) + no not in self.outside_turn_ids}

    def exact(self, db: Db, table: str) -> Source:
        """One of the ledger's tables of cells or subjects. No roll-up may be used for a session with such a cell."""
        if not self.cell_ids or table not in _COLUMNS:
            return table, ()
        if table == "cells":
            return _with_stand_ins(db, table, db.among("id", self.cell_ids), self.cells)
        cut = db.among(sibling_id_sql("id", "cell_no"), self.cell_ids)
        return _with_stand_ins(db, table, cut, self.subject_entries)


async def find_edges(db: Db, since: int | None, until: int | None, chosen_cells: Where) -> Edges:
    """They are worked out once for each snapshot, however many sums ask for them."""
    if not _cut_quarters(since, until):
        return Edges()
    found, key = _found_in_snapshot.setdefault(db, {}), (since, until, repr(chosen_cells))
    if key not in found:
        found[key] = asyncio.ensure_future(_work_out(db, since, until, chosen_cells))
    return await found[key]


async def exact_tool_entries(db: Db, since: int | None, until: int | None, chosen: Where) -> Source:
    quarters = _cut_quarters(since, until)
    if not quarters:
        return "tool_entries", ()
    cut, period = db.among("quarter", quarters), period_of(since, until)
    where = chosen & cut
    entry_ids = await db.fetch(f"SELECT id FROM tool_entries WHERE {where.sql}", where.params)
    rows: list[Row] = []
    sessions = await by_ids(db, SessionRow, {session_id_of(entry_id) for (entry_id,) in entry_ids})
    for session_id, session in sessions.items():
        graph = await load_graph(db, session)
        entries = add_up_tools(graph, period)
        rows += [{"id": first_row_id(session_id), **asdict(each)} for each in entries if each.quarter in quarters]
    return _with_stand_ins(db, "tool_entries", cut, rows)


def _cut_quarters(since: int | None, until: int | None) -> set[int]:
    return {end // QUARTER_MS for end in (since, until) if end is not None and end % QUARTER_MS}


def period_of(since: int | None, until: int | None) -> range:
    return range(since or 0, _END_OF_TIME if until is None else until)


async def _work_out(db: Db, since: int | None, until: int | None, chosen_cells: Where) -> Edges:
    from turnlens.analysis.ledger.edges import parts_in_period  # Most commands never need the analysis.

    where = chosen_cells & db.among("quarter", _cut_quarters(since, until))
    cut: defaultdict[int, dict[int, Row]] = defaultdict(dict)  # Each cell's dimensions, by session and number.
    edges = Edges()
    sql = f"SELECT id, {', '.join(Cell._fields)} FROM cells WHERE {where.sql}"
    for cell_id, *dimensions in await db.fetch(sql, where.params):
        edges.cell_ids.append(cell_id)
        cut[session_id_of(cell_id)][number_of(cell_id)] = Cell(*dimensions)._asdict()
    for session_id, session in (await by_ids(db, SessionRow, cut) if cut else {}).items():
        graph, first_id, cells = await load_graph(db, session), first_row_id(session_id), cut[session_id]
        parts = parts_in_period(graph, cells, period_of(since, until))
        edges.cells += [{"id": first_id + no, **cells[no], **asdict(totals)} for no, totals in parts.totals.items()]
        for cell_no, subject_no, figures in parts.subject_entries:
            subject = graph.subjects[subject_no]
            place = {"id": first_id, "cell_no": cell_no, "subject_no": subject_no}
            edges.subject_entries.append(
                place | {"subject_key": filed_key(subject, session), "kind": subject.kind} | asdict(figures)
            )
        edges.outside_turn_ids.update(first_id + no for no in parts.outside_turn_nos)
    return edges


def _with_stand_ins(db: Db, table: str, replaced: Where, rows: list[Row]) -> Source:
    """The rows go in as one JSON parameter, since a reader may not make even a temporary table."""
    names = ("id", *_COLUMNS[table])
    columns = ", ".join(names)
    if db.is_postgres:
        given = f"{columns} FROM json_populate_recordset(NULL::{table}, ?::text::json)"
    else:
        given = ", ".join(f"json_extract(value, '$.{name}')" for name in names) + " FROM json_each(?)"
    sql = f"(SELECT {columns} FROM {table} WHERE NOT ({replaced.sql}) UNION ALL SELECT {given})"
    return sql, (*replaced.params, msgspec.json.encode(rows).decode())
