"""What a replay of a selection reads: its sessions one at a time, and what it assumes from the whole store."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import AsyncIterator, Collection

import msgspec

from turnlens.analysis.graph import CompactionSizes
from turnlens.analysis.measures import Measures
from turnlens.analysis.replay.changes import SubjectChange
from turnlens.analysis.replay.rates import RateCards
from turnlens.analysis.replay.recording import Recording
from turnlens.analysis.replay.standard import SCALES
from turnlens.store.db.ids import number_of, session_id_of, session_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where
from turnlens.store.read.ledger import KIND, SUBJECT, Selection, add_up
from turnlens.store.read.lookups import MAX_RANGES, by_ids
from turnlens.store.read.subjects import SubjectAmount, subject_names
from turnlens.store.tables.filing import filing_of
from turnlens.store.tables.rows import load_graph

_LATEST_COMPACTED = 500  # Sessions. Agents change, so old ones say little.


class Billed(Measures):
    cost: float | None = None


async def count_calls(db: Db, session_ids: Collection[int]) -> int:
    """Whole sessions are replayed, however little of them is chosen."""
    where = db.among(session_id_sql("id"), session_ids)
    return int(await db.value(f"SELECT COALESCE(SUM(llm_call_count), 0) FROM cells WHERE {where.sql}", where.params))


async def chosen_cells(db: Db, selection: Selection) -> dict[int, set[int]]:
    """By session, the numbers of the cells that have calls."""
    where = selection.of_cells() & Where("llm_call_count + output_tokens > 0")
    cells: defaultdict[int, set[int]] = defaultdict(set)
    for (cell_id,) in await db.fetch(f"SELECT id FROM cells WHERE {where.sql} ORDER BY id", where.params):
        cells[session_id_of(cell_id)].add(number_of(cell_id))
    return cells


async def recordings(
    db: Db, selection: Selection, cells: dict[int, set[int]], cards: RateCards
) -> AsyncIterator[tuple[SessionRow, Recording]]:
    session_ids, edges = list(cells), await selection.edges(db)
    for start in range(0, len(session_ids), MAX_RANGES):
        for session in (await by_ids(db, SessionRow, session_ids[start : start + MAX_RANGES])).values():
            graph = await load_graph(db, session)
            if counted_nos := edges.chosen_turn_nos(session.id, graph, cells[session.id]):
                yield session, Recording(graph, filing_of(session), counted_nos, cards)


async def real_compactions(db: Db) -> defaultdict[str, list[CompactionSizes]]:
    """By source."""
    found: defaultdict[str, list[CompactionSizes]] = defaultdict(list)
    sql = (
        "SELECT source, CAST(compaction_sizes AS TEXT) FROM sessions WHERE compaction_sizes IS NOT NULL "
        f"ORDER BY start_time DESC NULLS LAST, task_id LIMIT {_LATEST_COMPACTED}"
    )
    for source, sizes in await db.fetch(sql):
        found[source] += msgspec.json.decode(sizes, type=list[CompactionSizes])
    return found


async def costs_by_model(db: Db, selection: Selection) -> dict[tuple[str | None, bool], float]:
    """And by whether subagents paid them."""
    costs = await add_up(db, selection, Billed, ["cells.model", "cells.execution_no > 0"])
    return {(model, bool(is_subagent)): each.cost or 0 for (model, is_subagent), each in costs.items()}


async def standard_subjects(db: Db, selection: Selection) -> list[SubjectChange]:
    """For each kind that has a standard change, its subject that cost most."""
    found = []
    for kind, scale in SCALES.items():
        amounts = await add_up(db, selection, SubjectAmount, [SUBJECT], Where(f"{KIND} = ?", (kind.value,)))
        if largest := max(amounts.values(), key=lambda each: (each.cost or 0, each.subject_key), default=None):
            [named] = await subject_names(db, [largest.subject_id])
            found.append(SubjectChange(kind, named.name, scale))
    return found
