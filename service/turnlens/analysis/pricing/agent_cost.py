"""The agent's own total for a session, in the form that is stored with it."""

from __future__ import annotations

import msgspec

from turnlens.analysis.graph import Json
from turnlens.transcript import AgentCost, Transcript


def encode_agent_cost(transcript: Transcript) -> Json | None:
    """The fields of `AgentCost`, and what the session's turns say about how far it can be compared with ours."""
    total = transcript.agent_cost
    if total is None:
        return None
    turns = [turn for execution in transcript.root.walk() for turn in execution.turns]
    call_times = [turn.completed_at for turn in turns if turn.call and turn.call.usage and turn.completed_at]
    return {
        **msgspec.to_builtins(total),
        "later_call_count": sum(time > (total.as_of or 0) for time in call_times),
        "is_fork": any(turn.copied for turn in transcript.root.turns),
    }


def decode_agent_cost(stored: Json | None) -> AgentCost | None:
    return None if stored is None else msgspec.convert(stored, AgentCost)
