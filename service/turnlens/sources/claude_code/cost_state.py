"""Claude Code's own running total, which it writes in a `cost-state` line when it leaves a session."""

from __future__ import annotations

from turnlens.sources.common.fields import Json, count, mapping, number, timestamp
from turnlens.transcript import AgentCost, ModelCost, Usage

_MAX_DOLLARS = 1e9  # Sums and estimates made from it must stay finite.


def read_cost_state(record: Json, last_row_at: int | None) -> AgentCost | None:
    """Read a `cost-state` line. `None` if it has no usable total."""
    cost = _dollars(record.get("totalCostUSD"))
    if cost is None:
        return None
    # The line has no timestamp. A subagent may have worked on after the main log's last row.
    started_at, duration = timestamp(record.get("startTime")), count(record.get("totalDuration"))
    as_of = max(last_row_at or 0, started_at + duration if started_at and duration else 0) or None
    return AgentCost(cost, read_model_costs(record.get("modelUsage")), bool(record.get("hasUnknownModelCost")), as_of)


def read_model_costs(model_usage: object) -> list[ModelCost]:
    parts = (_model_cost(model, mapping(entry)) for model, entry in mapping(model_usage).items())
    return [part for part in parts if part]


def _model_cost(model: str, entry: Json) -> ModelCost | None:
    def tokens(name: str) -> int:
        return count(entry.get(name)) or 0

    cost = _dollars(entry.get("costUSD"))
    written = tokens("cacheCreationInputTokens")
    usage = Usage(
        input=tokens("inputTokens"),
        output=tokens("outputTokens"),
        cache_read=tokens("cacheReadInputTokens"),
        cache_write=written,
        cache_write_1h=min(tokens("cacheCreationEphemeral1hInputTokens"), written),
    )
    return None if cost is None else ModelCost(model, cost, usage, tokens("webSearchRequests"))


def _dollars(value: object) -> float | None:
    amount = number(value)
    return amount if amount is not None and 0 <= amount < _MAX_DOLLARS else None
