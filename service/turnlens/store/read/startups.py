"""How large start-up was over time, for each repository and agent."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import NamedTuple

import msgspec

from turnlens.analysis.graph import QUARTER_MS
from turnlens.store.db.sql import Db, Where, one_of
from turnlens.store.read.ledger import Selection


class _Start(NamedTuple):
    day: date
    agent_version: str | None
    session_id: int
    sizes: dict[str, int]


@dataclass(frozen=True, slots=True)
class StartupStep:
    """Sessions in a row that began on one day with one version of the agent. The sizes are the median session's."""

    day: date
    agent_version: str | None
    session_count: int
    session_id: int
    sizes: dict[str, int]
    tokens: int
    change: int | None


@dataclass(frozen=True, slots=True)
class StartupHistory:
    repository: str | None
    source: str
    session_count: int
    steps: list[StartupStep]


async def histories(db: Db, selection: Selection, day_of: Callable[[int], date]) -> list[StartupHistory]:
    """Of the sessions that began in the period. The repository with the most sessions comes first."""
    where = selection.sessions.where() & Where("startup_sizes IS NOT NULL AND start_time IS NOT NULL")
    where &= selection.during("start_time")
    if selection.models is not None:
        where &= one_of("model", selection.models)
    rows = await db.fetch(
        f"SELECT repository, source, start_time, agent_version, id, CAST(startup_sizes AS TEXT) "
        f"FROM sessions WHERE {where.sql} ORDER BY start_time, id",
        where.params,
    )
    starts: defaultdict[tuple[str | None, str], list[_Start]] = defaultdict(list)
    for repository, source, start_time, version, session_id, stored_sizes in rows:
        quarter, sizes = start_time // QUARTER_MS, msgspec.json.decode(stored_sizes)
        if sizes:
            starts[repository, source].append(_Start(day_of(quarter), version, session_id, sizes))
    found = [StartupHistory(*place, len(own), _steps(own)) for place, own in starts.items()]
    return sorted(found, key=lambda each: (-each.session_count, each.repository or "", each.source))


def _steps(starts: list[_Start]) -> list[StartupStep]:
    steps: list[StartupStep] = []
    for (day, version), alike in groupby(starts, key=lambda start: (start.day, start.agent_version)):
        by_size = sorted(alike, key=lambda start: sum(start.sizes.values()))
        median = by_size[len(by_size) // 2]
        tokens = sum(median.sizes.values())
        change = tokens - steps[-1].tokens if steps else None
        steps.append(StartupStep(day, version, len(by_size), median.session_id, median.sizes, tokens, change))
    return steps
