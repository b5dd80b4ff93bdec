"""What Codex is told of a subscription's windows."""

from __future__ import annotations

from turnlens.sources.codex.timeline import Timeline
from turnlens.sources.common.fields import Json, count, mapping, number, text
from turnlens.transcript import PlanReading

_WHOLE_PLAN = "codex"
_LENGTHS = {299: 300, 10079: 10080}  # Early releases were a minute short.


class PlanReader:
    """Gives each reading to the latest turn. The figures come back with a request, so that turn also dates them."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._latest: dict[tuple[str | None, str], Json] = {}

    def add_limits(self, event: Json) -> None:
        """Of a `token_count`. Most repeat the one before, as does a fork's first."""
        limits, turn, now = mapping(event.get("rate_limits")), self._timeline.last, self._timeline.now
        if not (limits and turn and now):
            return
        limit_id = text(limits.get("limit_id"))
        allowance = None if limit_id in (None, _WHOLE_PLAN) else text(limits.get("limit_name")) or limit_id
        for slot in ("primary", "secondary"):
            window = mapping(limits.get(slot))
            if window == self._latest.get((allowance, slot)):
                continue
            self._latest[allowance, slot] = window
            length, percent = count(window.get("window_minutes")), number(window.get("used_percent"))
            resets_at = _reset_time(window, now)
            if length and percent is not None and resets_at:
                length, percent = _LENGTHS.get(length, length), min(max(percent, 0.0), 100.0)
                self._add(PlanReading(turn.created_at or now, length, resets_at, percent, allowance=allowance))

    def add_error(self, error: Json) -> None:
        if error.get("codex_error_info") == "usage_limit_exceeded" and self._timeline.now:
            self._add(PlanReading(self._timeline.now, is_refusal=True))

    def _add(self, reading: PlanReading) -> None:
        """A fork's copies are left out: they bear the time of the fork."""
        turn = self._timeline.last
        if turn and not (self._timeline.is_copying or turn.copied) and reading.is_possible:
            turn.plan_readings = [*(turn.plan_readings or ()), reading]


def _reset_time(window: Json, now: int) -> int | None:
    if seconds := count(window.get("resets_at")):
        return seconds * 1000
    seconds = count(window.get("resets_in_seconds"))
    return None if seconds is None else now + seconds * 1000
