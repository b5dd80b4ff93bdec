"""The cache rebuilds of a selection of sessions, a period and a model."""

from __future__ import annotations

from dataclasses import dataclass, field

from turnlens.analysis.measures import add_known
from turnlens.store.db.sql import Db, Where
from turnlens.store.read.calls import turn_rows
from turnlens.store.read.ledger import Selection


@dataclass(frozen=True, slots=True)
class Rebuild:
    turn_id: int
    cause: str
    tokens: int
    extra_cost: float | None


@dataclass(slots=True)
class CauseSum:
    cause: str
    rebuilds: list[Rebuild] = field(default_factory=list)  # The most expensive first.
    tokens: int = 0
    extra_cost: float | None = None


async def rebuilds_by_cause(db: Db, selection: Selection) -> list[CauseSum]:
    """The most expensive cause first."""
    sums: dict[str, CauseSum] = {}
    columns = "rebuild_cause, rebuild_tokens, rebuild_extra_cost"
    rows = await turn_rows(db, selection, Where("rebuild_count > 0"), Where("rebuild_tokens > 0"), columns)
    rebuilds = [Rebuild(*row) for row in rows]
    for rebuild in sorted(rebuilds, key=lambda each: (-(each.extra_cost or 0), -each.tokens, each.turn_id)):
        whole = sums.setdefault(rebuild.cause, CauseSum(rebuild.cause))
        whole.rebuilds.append(rebuild)
        whole.tokens += rebuild.tokens
        whole.extra_cost = add_known(whole.extra_cost, rebuild.extra_cost)
    return sorted(sums.values(), key=lambda each: (-(each.extra_cost or 0), -each.tokens, each.cause))
