"""The cache rebuilds of a selection of sessions, a period and a model."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from turnlens.analysis.account import QUARTER_MS, places_of
from turnlens.analysis.text import storable
from turnlens.analysis.totals import add_known
from turnlens.store.db.ids import number_of, session_id_of, session_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where
from turnlens.store.read.lookups import MAX_RANGES, in_sessions
from turnlens.store.read.usage import Selection
from turnlens.store.tables.rows import load_graph


@dataclass(frozen=True, slots=True)
class Rebuild:
    turn_id: int
    cause: str
    tokens: int
    extra_cost: float | None
    moment: int | None


@dataclass(slots=True)
class CauseSum:
    cause: str
    rebuilds: list[Rebuild] = field(default_factory=list)  # The most expensive first.
    tokens: int = 0
    extra_cost: float | None = None


async def rebuilds_by_cause(db: Db, selection: Selection) -> list[CauseSum]:
    """The most expensive cause first."""
    sums: dict[str, CauseSum] = {}
    rebuilds = await _rebuilds(db, selection)
    for rebuild in sorted(rebuilds, key=lambda each: (-(each.extra_cost or 0), -each.tokens, each.turn_id)):
        whole = sums.setdefault(rebuild.cause, CauseSum(rebuild.cause))
        whole.rebuilds.append(rebuild)
        whole.tokens += rebuild.tokens
        whole.extra_cost = add_known(whole.extra_cost, rebuild.extra_cost)
    return sorted(sums.values(), key=lambda each: (-(each.extra_cost or 0), -each.tokens, each.cause))


async def _rebuilds(db: Db, selection: Selection) -> list[Rebuild]:
    """Slices say which sessions have any, so that the turns of the others are never read."""
    slices = selection.where("slices", "quarter") & Where("rebuild_count > 0")
    rows = await db.fetch(
        f"SELECT DISTINCT {session_id_sql('slices.id')} FROM slices WHERE {slices.sql}", slices.params
    )
    session_ids = [session_id for (session_id,) in rows]

    wanted = Where("rebuild_tokens > 0 AND NOT inherited")
    if selection.model is not None:
        wanted &= Where("model = ?", (storable(selection.model),))
    columns = "id, rebuild_cause, rebuild_tokens, rebuild_extra_cost, COALESCE(created_at, completed_at)"
    found: list[Rebuild] = []
    for start in range(0, len(session_ids), MAX_RANGES):
        where = in_sessions(session_ids[start : start + MAX_RANGES]) & wanted
        found += [
            Rebuild(*row) for row in await db.fetch(f"SELECT {columns} FROM turns WHERE {where.sql}", where.params)
        ]
    return await _in_period(db, selection, found) if selection.has_period else found


async def _in_period(db: Db, selection: Selection, rebuilds: list[Rebuild]) -> list[Rebuild]:
    """A call with no time is counted where the totals count it: with the turns around it."""
    kept = []
    untimed: defaultdict[int, list[Rebuild]] = defaultdict(list)
    for rebuild in rebuilds:
        if not rebuild.moment:
            untimed[session_id_of(rebuild.turn_id)].append(rebuild)
        elif selection.holds(rebuild.moment // QUARTER_MS):
            kept.append(rebuild)
    for session_id, own in untimed.items():
        (session,) = await db.rows(SessionRow, Where("id = ?", (session_id,)))
        places = places_of(await load_graph(db, session))
        kept += [each for each in own if selection.holds(places[number_of(each.turn_id)][0])]
    return kept
