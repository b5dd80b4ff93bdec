"""Which models the store has calls to, and how those calls were priced."""

from __future__ import annotations

from dataclasses import dataclass

from turnlens.analysis.certainty import PriceSource
from turnlens.store.db.sql import Db


@dataclass(frozen=True, slots=True)
class PricedModel:
    model: str | None
    provider: str | None
    source: PriceSource | None
    call_count: int
    cost: float | None
    last_call_at: int | None


async def priced_models(db: Db) -> list[PricedModel]:
    """List each model, provider and source of price in the store: the unpriced first, then the most expensive."""
    rows = await db.fetch(
        "SELECT model, provider, price_source, COUNT(*), SUM(cost), MAX(created_at) FROM turns "
        "WHERE total_tokens IS NOT NULL AND NOT inherited GROUP BY model, provider, price_source"
    )
    found = [
        PricedModel(model, provider, source and PriceSource(source), count, cost, last_call_at)
        for model, provider, source, count, cost, last_call_at in rows
    ]
    return sorted(found, key=lambda each: (each.cost is not None, -(each.cost or 0), each.model or ""))
