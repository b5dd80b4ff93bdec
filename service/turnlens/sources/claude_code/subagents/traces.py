"""Read the few facts of a subagent's trace that tie it to a launch."""

from __future__ import annotations

from turnlens.sources.claude_code.thread import Thread
from turnlens.transcript import (
    Turn,
    TurnKind,
)


def first_prompt(trace: Thread) -> str | None:
    return next((turn.message.text.strip() for turn in trace.execution.turns if turn.kind is TurnKind.PROMPT), None)


def final_text(turns: list[Turn]) -> str | None:
    """The last answer, or the error that came in its place."""
    last = next((turn for turn in reversed(turns) if turn.call and (turn.call.error or turn.message.parts)), None)
    return (last.call.error or last.message.text).strip() if last and last.call else None


def start_time(trace: Thread) -> int | None:
    return next((row.at for row in trace.rows if row.at), None)
