"""Figures for each skill."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from turnlens.analysis.graph import SkillEventRecord
from turnlens.analysis.measures import TimeSpent, Totals, add_known
from turnlens.analysis.views.live_output import first_versions
from turnlens.store.db.ids import sibling_id_sql
from turnlens.store.db.models import SkillEventRow
from turnlens.store.db.sql import Db
from turnlens.store.read.filters import SessionFilter
from turnlens.store.read.ledger import Selection, add_up
from turnlens.transcript import TurnlensError

_RUN = sibling_id_sql("cells.id", "cells.skill_event_no")


class SkillRun(NamedTuple):
    use: SkillEventRow
    totals: Totals
    time: TimeSpent  # Of its topmost agent.


@dataclass(slots=True)
class SkillUse:
    name: str
    use_count: int = 0
    failure_count: int = 0
    carrying_cost: float | None = None
    token_count: int | None = None
    versions: set[str] = field(default_factory=set)
    session_ids: set[int] = field(default_factory=set)


async def selected_skill_events(db: Db, selection: Selection) -> list[SkillEventRow]:
    turn_id = sibling_id_sql("skill_events.id", "skill_events.turn_no")
    cell_id = f"(SELECT {sibling_id_sql('id', 'cell_no')} FROM turns WHERE id = {turn_id})"
    where = selection.of_sessions("id") & selection.during('"at"') & selection.in_cells(cell_id)
    events, merged = await db.rows(SkillEventRow, where), await merged_versions(db)
    for event in events:
        event.version = merged.get((event.name, event.version), event.version)
        event.run_version = merged.get((event.name, event.run_version), event.run_version)
    return events


async def merged_versions(db: Db) -> dict[tuple[str, str | None], str]:
    """For a skill's name and a logged version, the first version that differs from it only in live output."""
    bodies: defaultdict[str, list[tuple[str, list[str]]]] = defaultdict(list)
    sql = "SELECT name, version, sections FROM skill_events WHERE sections IS NOT NULL AND NOT inherited"
    for name, version, sections in await db.fetch(f'{sql} ORDER BY COALESCE("at", 0), id'):
        bodies[name].append((version, sections.split()))
    return {(name, logged): first for name, own in bodies.items() for logged, first in first_versions(own).items()}


async def with_every_body(db: Db, names: Sequence[str]) -> list[str]:
    """Skills as `name` or `name@version`, with the versions that differ from those only in live output."""
    used = await db.fetch("SELECT DISTINCT name, run_version FROM skill_events WHERE is_use")
    for unknown in set(names).difference(*((name, f"{name}@{version}") for name, version in used)):
        raise TurnlensError("SKILL_NOT_FOUND", f"No session used {unknown!r}. `turnlens skills` lists those that were.")
    merged = (await merged_versions(db)).items()
    return [*names, *(f"{name}@{logged}" for (name, logged), first in merged if f"{name}@{first}" in names)]


async def skill_runs(db: Db, selection: Selection) -> list[SkillRun]:
    """The uses that began in the selection, in order. Each has all its work, whenever and on whatever model."""
    uses = [each for each in await selected_skill_events(db, selection) if each.is_use and not each.inherited]
    chosen = db.among(_RUN, [each.id for each in uses])
    sums = await add_up(db, Selection(SessionFilter()), Totals, [_RUN, "cells.execution_no"], chosen)
    by_agent: defaultdict[int, list[Totals]] = defaultdict(list)
    for (use_id, _), totals in sorted(sums.items()):
        by_agent[use_id].append(totals)
    return [
        SkillRun(use, Totals.sum(by_agent[use.id]), next(iter(by_agent[use.id]), TimeSpent()))
        for use in sorted(uses, key=lambda use: (use.at or 0, use.id))
    ]


def skill_uses(events: Iterable[SkillEventRow | SkillEventRecord]) -> list[SkillUse]:
    uses: dict[str, SkillUse] = {}
    for event in events:
        if event.inherited and event.carrying_cost is None:
            continue
        use = uses.setdefault(event.name, SkillUse(event.name))
        use.carrying_cost = add_known(use.carrying_cost, event.carrying_cost)
        if event.version is not None:
            use.versions.add(event.version)
        if event.token_count is not None:
            use.token_count = max(use.token_count or 0, event.token_count)
        if event.is_use and not event.inherited:
            use.session_ids.add(event.session_id)
            use.use_count += 1
            use.failure_count += event.success is False
    return sorted(uses.values(), key=lambda use: (-use.use_count, use.name))
