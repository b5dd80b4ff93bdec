"""What Claude Code gives its status line. Any field may be absent, or of another type."""

from __future__ import annotations

import msgspec

from turnlens.sources.common.fields import Json, count, mapping, number, text
from turnlens.transcript import PlanReading, Value

_WINDOW_MINUTES = {"five_hour": 300, "seven_day": 10080}
_LIFETIMES_MS = {"5m": 300_000, "1h": 3_600_000}


class Billing(Value):
    """What decides the rates of the next call, apart from its size."""

    model: str | None
    keeps_an_hour: bool
    is_fast: bool


class Status(Value):
    session_id: str | None
    log: str | None
    cost: float | None
    context_tokens: int | None  # None before the first call, and after a compaction.
    cache_read_tokens: int
    cache_expires_at: int | None  # None if it is not known. 0 if the cache is known to be cold.
    cold_tokens: int | None
    billing: Billing
    readings: list[PlanReading]


def read_status(given: bytes, now: int) -> Status:
    try:
        fields = mapping(msgspec.json.decode(given.decode("utf-8-sig", "replace")))
    except (msgspec.DecodeError, RecursionError):
        fields = {}
    usage, cache = (
        mapping(mapping(fields.get("context_window")).get("current_usage")),
        mapping(fields.get("prompt_cache")),
    )
    parts = [count(usage.get(f"{part}input_tokens")) or 0 for part in ("cache_read_", "cache_creation_", "")]
    cost, expires_at = number(mapping(fields.get("cost")).get("total_cost_usd")), count(cache.get("expires_at"))
    expires_at = expires_at and expires_at * 1000
    lifetime = _LIFETIMES_MS.get(text(cache.get("ttl")) or "")
    last_call_at = expires_at - lifetime if expires_at and lifetime else now
    is_cold = cache.get("warm") is False and cache.get("caching_observed") is not False
    model = text(mapping(fields.get("model")).get("id"))
    return Status(
        session_id=text(fields.get("session_id")),
        log=text(fields.get("transcript_path")),
        cost=cost if cost is not None and 0 <= cost < 1e9 else None,
        context_tokens=sum(parts) or None,
        cache_read_tokens=parts[0],
        cache_expires_at=0 if is_cold else expires_at,
        cold_tokens=count(cache.get("recache_tokens_if_cold")),
        billing=Billing(model, cache.get("ttl") == "1h", fields.get("fast_mode") is True),
        readings=_readings(mapping(fields.get("rate_limits")), now, last_call_at),
    )


def _readings(limits: Json, now: int, last_call_at: int) -> list[PlanReading]:
    """A reading of a window that has ended is an old one, from the session's last call."""
    readings = []
    for name, length in _WINDOW_MINUTES.items():
        window = mapping(limits.get(name))
        percent, resets_at = number(window.get("used_percentage")), (count(window.get("resets_at")) or 0) * 1000
        at = now if now < resets_at else min(last_call_at, resets_at)
        readings.append(PlanReading(at, length, resets_at, percent and min(round(percent, 2), 100.0)))
    return [reading for reading in readings if reading.is_possible]
