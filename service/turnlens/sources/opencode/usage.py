"""opencode's token counts, whose meaning has changed between releases."""

from __future__ import annotations

import re

from turnlens.sources.common.fields import Json, count, dollars, mapping
from turnlens.transcript import ModelCall, Part, PartKind, Usage

_REASONING_SPLIT_FROM = (1, 3, 16)
_INPUT_INCLUDES_CACHE_IN = ((1, 3, 4), (1, 3, 5))


def record_usage(call: ModelCall, record: Json, answer: list[Part], version: str | None) -> None:
    """Set the call's usage and cost. Zeros mean that opencode never learnt them, not that the call was free."""
    tokens = mapping(record.get("tokens"))
    cache = mapping(tokens.get("cache"))
    reasoning = count(tokens.get("reasoning")) or 0
    usage = Usage(
        input=count(tokens.get("input")) or 0,
        output=count(tokens.get("output")) or 0,
        reasoning=reasoning,
        cache_read=count(cache.get("read")) or 0,
        cache_write=count(cache.get("write")) or 0,
    )
    logged_total = usage.total
    if not logged_total:
        return
    total, release = count(tokens.get("total")), _release(version)
    cached = usage.cache_read + usage.cache_write
    if release in _INPUT_INCLUDES_CACHE_IN and usage.input >= cached:
        provider = call.provider or ""
        if "anthropic" in provider or "bedrock" in provider or total == usage.input + usage.output:
            usage.input -= cached
    # The version is only that of the release that created the session, so the total is the better witness.
    overlaps = total == usage.prompt + usage.output if total else bool(release and release < _REASONING_SPLIT_FROM)
    if overlaps and usage.output >= reasoning:
        usage.output -= reasoning
    if not reasoning and any(part.kind is PartKind.REASONING for part in answer):
        usage.reasoning = None  # The provider counted it as output.
    call.usage = usage
    # opencode billed whatever it counted twice.
    if usage.total == logged_total:
        call.logged_cost = dollars(record.get("cost"))


def _release(version: str | None) -> tuple[int, ...] | None:
    match = re.fullmatch(r"(\d{1,4})\.(\d{1,4})\.(\d{1,4})", version or "")
    return tuple(map(int, match.groups())) if match else None
