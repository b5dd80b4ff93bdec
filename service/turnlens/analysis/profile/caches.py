"""What is known of each provider's prompt cache."""

from __future__ import annotations

import re
from typing import NamedTuple

from turnlens.analysis.graph import TurnRecord

_MINUTE_MS = 60_000
_HOUR_MS = 60 * _MINUTE_MS
_DAY_MS = 24 * _HOUR_MS


class CacheRules(NamedTuple):
    usual_lifetime_ms: int  # A longer pause explains a rebuild that nothing else does.
    longest_lifetime_ms: int | None  # No entry outlives it. None if the provider gives no limit.
    lookback: int | None = None  # How many positions back from a prompt's end it looks for a cached prefix.


_ANTHROPIC = CacheRules(5 * _MINUTE_MS, 5 * _MINUTE_MS, lookback=20)
_ANTHROPIC_ONE_HOUR = CacheRules(_HOUR_MS, _HOUR_MS, lookback=20)
_OTHER = CacheRules(_HOUR_MS, None)

# Matched against the model's name and then the provider's, since a gateway sells the models of many makers.
_RULES = (
    (re.compile(r"claude|anthropic"), _ANTHROPIC),
    (re.compile(r"deepseek"), CacheRules(_DAY_MS, None)),
    (re.compile(r"gpt-|codex|openai|(^|/)o\d"), CacheRules(_HOUR_MS, _DAY_MS)),
    (re.compile(r"gemini|google"), CacheRules(_HOUR_MS, _DAY_MS)),
)

_CLAUDE_VERSION = re.compile(r"claude-(?:(opus|sonnet|haiku)-)?(\d+)(?:[-.](\d)(?!\d))?")
_FIRST_TO_KEEP_REASONING = {"opus": (4, 5), "sonnet": (4, 6), "haiku": (4, 6)}


def cache_rules(call: TurnRecord, last_write: TurnRecord | None) -> CacheRules:
    """`last_write` is the agent's latest call that logged a cache write, which says how long it is kept."""
    names = [name.lower() for name in (call.model, call.provider) if name]
    known = next((rules for name in names for pattern, rules in _RULES if pattern.search(name)), None)
    rules = known or (_ANTHROPIC if last_write else _OTHER)  # Billing for writes is the mark of Anthropic's scheme.
    return _ANTHROPIC_ONE_HOUR if rules is _ANTHROPIC and last_write and last_write.cache_write_1h_tokens else rules


def drops_reasoning(model: str | None) -> bool:
    """Whether the provider takes earlier reasoning out of the context at each new prompt."""
    match = _CLAUDE_VERSION.search((model or "").lower())
    if match is None:
        return False
    family, major, minor = match.groups()
    return (int(major), int(minor or 0)) < _FIRST_TO_KEEP_REASONING.get(family, (4, 0))
