"""Logs and status-line inputs that report a plan's windows."""

from tests.builders.codex import Rollout, spend

HOUR_S = 3600


class PlanRollout(Rollout):
    """Each `token_count` has the `limits` of the moment."""

    limits = None

    def event(self, kind, **fields):
        super().event(kind, **fields, **({"rate_limits": self.limits} if kind == "token_count" else {}))

    def read(self, percent, resets_at, *, minutes=300, slot="primary", limit_id="codex", after_s=60):
        """One exchange of one call, which is told this."""
        self.clock.tick(after_s * 1000)
        window = {"used_percent": percent, "window_minutes": minutes, "resets_at": resets_at}
        self.limits = {"limit_id": limit_id, slot: window}
        self.prompt("Review it.")
        self.answer("Fine.", spend(10_000))


def status_input(now, *, session_id="s1", five_hour=44, tokens=50_000, cache_read=49_000, **more):
    usage = {"input_tokens": 0, "cache_read_input_tokens": cache_read}
    return {
        "session_id": session_id,
        "model": {"id": "claude-sonnet-4-5"},
        "cost": {"total_cost_usd": 1.234},
        "context_window": {"current_usage": usage | {"cache_creation_input_tokens": tokens - cache_read}},
        "prompt_cache": {"warm": True, "ttl": "1h", "expires_at": now + HOUR_S, "recache_tokens_if_cold": tokens},
        "rate_limits": {
            "five_hour": {"used_percentage": five_hour, "resets_at": now + 2 * HOUR_S},
            "seven_day": {"used_percentage": 12, "resets_at": now + 72 * HOUR_S},
        },
    } | more
