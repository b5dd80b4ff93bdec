"""The extra calls inside an answer that consulted an advisor model.

The model reads its context, asks the advisor, and reads the context again. The answer's usage adds up those readings,
and leaves out the advisor's. Each is made a call of its own, so that no prompt looks larger than it was.
"""

from __future__ import annotations

from msgspec.structs import replace

from turnlens.sources.claude_code.calls import provider_of
from turnlens.sources.claude_code.thread import LoggedCall
from turnlens.sources.common.fields import Json, mappings, text
from turnlens.sources.common.wire.anthropic import usage_of
from turnlens.transcript import (
    CallPurpose,
    Category,
    ContentState,
    Message,
    MessageRole,
    ModelCall,
    Turn,
    TurnKind,
    Usage,
)


def split_off_extra_calls(call: LoggedCall) -> list[Turn]:
    """Return the advisor's calls and the later readings. `call` keeps the first reading and all of the output."""
    steps = mappings(call.logged_usage.get("iterations"))
    if not steps or (len(steps) == 1 and steps[0].get("type") != "advisor_message"):
        return []
    turns = []
    for number, step in enumerate(step for step in steps if step.get("type") == "advisor_message"):
        model = text(step.get("model"))
        facts = ModelCall(model, provider_of(model), usage=usage_of(step))
        turns.append(_extra_turn(call, f"{call.turn.key}:advisor:{number}", "advisor", facts))
    own = call.facts
    for number, usage in enumerate(_take_later_readings(own, steps)):
        facts = ModelCall(own.model, own.provider, usage=usage, speed=own.speed, region=own.region)
        turns.append(_extra_turn(call, f"reading:{call.turn.key}:{number}", "context read again", facts))
    return turns


def _take_later_readings(facts: ModelCall, steps: list[Json]) -> list[Usage]:
    readings = [usage for step in steps if step.get("type") == "message" and (usage := usage_of(step))]
    whole = facts.usage
    if whole is None or len(readings) < 2 or sum(usage.prompt for usage in readings) != whole.prompt:
        return []
    later = [replace(usage, output=0, reasoning=None) for usage in readings[1:]]
    first = readings[0]
    # A step may not say how long its cache write is kept, so the whole's hour-long writes are shared out.
    for_an_hour = whole.cache_write_1h
    for usage in (first, *later):
        usage.cache_write_1h = min(usage.cache_write, for_an_hour)
        for_an_hour -= usage.cache_write_1h
    facts.usage = replace(
        first, output=whole.output, reasoning=whole.reasoning, output_is_lower_bound=whole.output_is_lower_bound
    )
    return later


def _extra_turn(call: LoggedCall, key: str, label: str, facts: ModelCall) -> Turn:
    facts.purpose = CallPurpose.HOUSEKEEPING
    message = Message(MessageRole.ASSISTANT, Category.ASSISTANT, [], label, state=ContentState.NOT_CAPTURED)
    return Turn(key, TurnKind.MODEL_CALL, message=message, created_at=call.turn.completed_at, call=facts)
