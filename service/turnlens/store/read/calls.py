"""A selection's turns, a few sessions at a time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Any

from turnlens.analysis.graph import PROMPT_BANDS, SessionGraph
from turnlens.analysis.ledger.cells import turn_moments
from turnlens.store.db.ids import first_row_id, number_of, session_id_of, sibling_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where
from turnlens.store.read.edges import period_of
from turnlens.store.read.ledger import Selection
from turnlens.store.read.lookups import MAX_RANGES, by_ids, in_sessions
from turnlens.store.tables.rows import load_graph

_CELLS_AT_ONCE = 500


async def turn_rows(db: Db, selection: Selection, of_cells: Where, of_turns: Where, columns: str) -> list[Any]:
    """The id and some columns of turns. The cells say which sessions have any, so that the others are never read."""
    cells = selection.of_cells() & of_cells
    cell_ids = [cell_id for (cell_id,) in await db.fetch(f"SELECT id FROM cells WHERE {cells.sql}", cells.params)]
    session_ids = sorted(set(map(session_id_of, cell_ids)))
    found: list[Any] = []
    wanted = of_turns & db.among(sibling_id_sql("id", "cell_no"), cell_ids)
    for start in range(0, len(session_ids), MAX_RANGES):
        where = in_sessions(session_ids[start : start + MAX_RANGES]) & wanted
        found += await db.fetch(f"SELECT id, {columns} FROM turns WHERE {where.sql}", where.params)
    outside = (await selection.edges(db)).outside_turn_ids
    return [row for row in found if row[0] not in outside]


async def of_size(db: Db, selection: Selection, band: str) -> list[int]:
    """The ids of the calls in one band of prompt size, most expensive first."""
    if band not in PROMPT_BANDS:
        return []
    in_band = Where("prompt_band = ?", (list(PROMPT_BANDS).index(band),))
    rows = await turn_rows(db, selection, in_band, Where("total_tokens > 0 AND NOT inherited"), "cost, total_tokens")
    return [turn_id for turn_id, _, _ in sorted(rows, key=lambda row: (-(row[1] or 0), -row[2], row[0]))]


async def next_sessions(
    db: Db, selection: Selection, after_id: int
) -> AsyncIterator[tuple[SessionRow, SessionGraph, list[int]]]:
    """Some of the sessions after that one, each with its records and the numbers of its chosen turns."""
    rest = selection.of_cells() & Where("id >= ?", (first_row_id(after_id + 1),))
    sql = f"SELECT MAX(id) FROM (SELECT id FROM cells WHERE {rest.sql} ORDER BY id LIMIT {_CELLS_AT_ONCE}) some_cells"
    where = rest & Where("id < ?", (first_row_id(session_id_of(await db.value(sql, rest.params) or 0) + 1),))
    cell_nos: defaultdict[int, set[int]] = defaultdict(set)
    for (cell_id,) in await db.fetch(f"SELECT id FROM cells WHERE {where.sql} ORDER BY id", where.params):
        cell_nos[session_id_of(cell_id)].add(number_of(cell_id))
    for session_id, session in sorted((await by_ids(db, SessionRow, cell_nos)).items()) if cell_nos else ():
        graph = await load_graph(db, session)
        period = period_of(selection.since, selection.until)
        in_period = (no for no, moment in enumerate(turn_moments(graph)) if (moment or 0) in period)
        yield session, graph, [no for no in in_period if graph.turns[no].cell_no in cell_nos[session_id]]
