"""What is known of each provider's prompt cache. Lifetimes and lookbacks are declared nowhere else."""

from __future__ import annotations

import re
from typing import NamedTuple

from turnlens.analysis.graph import TurnRecord

_MINUTE_MS = 60_000
FIVE_MINUTES_MS = 5 * _MINUTE_MS
HOUR_MS = 60 * _MINUTE_MS
_DAY_MS = 24 * HOUR_MS


class CacheRules(NamedTuple):
    usual_lifetime_ms: int  # A longer pause explains a rebuild that nothing else does.
    longest_lifetime_ms: int | None  # No entry outlives it. None if the provider gives no limit.
    lookback: int | None = None  # A step that adds this many blocks, or more, is too far from the cached prefix.


_ANTHROPIC = CacheRules(FIVE_MINUTES_MS, FIVE_MINUTES_MS, lookback=20)
_ANTHROPIC_ONE_HOUR = CacheRules(HOUR_MS, HOUR_MS, lookback=20)
_OPENAI = CacheRules(FIVE_MINUTES_MS, _DAY_MS)
_OPENAI_FROM_5_6 = CacheRules(30 * _MINUTE_MS, _DAY_MS)
_OTHER = CacheRules(HOUR_MS, None)

_GPT_FROM_5_6 = re.compile(r"gpt-(5\.([6-9]|\d\d)|[6-9])")
_OPENAI_REASONER = re.compile(r"gpt-5|codex-mini|(^|/)o\d")

# Matched against the model's name and then the provider's, since a gateway sells the models of many makers.
_RULES = (
    (re.compile(r"claude|anthropic"), _ANTHROPIC),
    (re.compile(r"deepseek"), CacheRules(_DAY_MS, None)),
    (_GPT_FROM_5_6, _OPENAI_FROM_5_6),
    (re.compile(r"gpt-|codex|openai|(^|/)o\d"), _OPENAI),
    (re.compile(r"gemini|google"), CacheRules(HOUR_MS, _DAY_MS)),
)

_CLAUDE_VERSION = re.compile(r"claude-(?:(opus|sonnet|haiku)-)?(\d+)(?:[-.](\d)(?!\d))?")
_FIRST_TO_KEEP_REASONING = {"opus": (4, 5), "sonnet": (4, 6), "haiku": (4, 6)}


def cache_rules(call: TurnRecord, last_write: TurnRecord | None) -> CacheRules:
    """`last_write` is the agent's latest call that logged a cache write, which says how long it is kept."""
    names = [name.lower() for name in (call.call.model, call.call.provider) if name]
    known = next((rules for name in names for pattern, rules in _RULES if pattern.search(name)), None)
    rules = known or (_ANTHROPIC if last_write else _OTHER)  # Billing for writes is the mark of Anthropic's scheme.
    return _ANTHROPIC_ONE_HOUR if rules is _ANTHROPIC and last_write and last_write.usage.cache_write_1h else rules


def drops_reasoning(model: str | None) -> bool:
    """Whether the provider takes earlier reasoning out of the context at each new prompt."""
    name = (model or "").lower()
    match = _CLAUDE_VERSION.search(name)
    if match is None:
        return bool(_OPENAI_REASONER.search(name) and not _GPT_FROM_5_6.search(name))
    family, major, minor = match.groups()
    return (int(major), int(minor or 0)) < _FIRST_TO_KEEP_REASONING.get(family, (4, 0))
