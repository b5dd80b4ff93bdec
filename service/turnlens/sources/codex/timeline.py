"""The turns of one thread so far, and what its next call would be sent."""

from __future__ import annotations

from dataclasses import dataclass

from turnlens.sources.common.context import RunningContext
from turnlens.transcript import Execution, Message, Runs, Turn, TurnKind


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """A moment that an undo may return to."""

    runs: Runs
    standing: list[Turn]


class Timeline:
    def __init__(self, execution: Execution, *, is_subagent: bool) -> None:
        self.execution = execution
        self.context = RunningContext(execution.pool)
        self.record_id = ""  # Of the record being read.
        self.now: int | None = None
        self.last_input_at: int | None = None
        self.is_copying = False
        self._is_subagent = is_subagent
        self._standing: list[Turn] = []  # The turns that are not undone.
        self._runs_before: dict[Turn, Runs] = {}

    @property
    def is_inheriting(self) -> bool:
        """A subagent's copy of its parent's history is context, and gives it no turns."""
        return self.is_copying and self._is_subagent

    @property
    def last(self) -> Turn | None:
        return self._standing[-1] if self._standing else None

    @property
    def key_of_call(self) -> str:
        return f"call:{self.record_id}"

    def add(self, kind: TurnKind, message: Message, number: int = 0) -> Turn:
        """Add a turn for the record being read. `number` tells apart several turns of one record."""
        key = self.key_of_call if kind is TurnKind.MODEL_CALL else f"item:{self.record_id}"
        turn = Turn(
            f"{key}:{number}" if number else key, kind, message=message, created_at=self.now, copied=self.is_copying
        )
        if not self.is_inheriting:
            self.execution.turns.append(turn)
        self._standing.append(turn)
        self._runs_before[turn] = self.context.runs
        return turn

    def send(self, message: Message) -> None:
        """Add something that the model is told."""
        self.context.append([message])
        self.last_input_at = self.now

    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.context.runs, list(self._standing))

    def return_to(self, checkpoint: Checkpoint) -> None:
        self.context.runs, self._standing = checkpoint.runs, list(checkpoint.standing)

    def undo_prompts(self, count: int) -> None:
        starts = [place for place, turn in enumerate(self._standing) if turn.kind is TurnKind.PROMPT]
        if count and starts:
            first = starts[-min(count, len(starts))]
            self.context.runs = self._runs_before[self._standing[first]]
            del self._standing[first:]

    def finish(self) -> None:
        """Mark what was undone, and take out of the pool what came after the last request."""
        standing, turns, pool = set(self._standing), self.execution.turns, self.execution.pool
        for turn in turns:
            turn.undone = turn not in standing
        requests = (turn.call.request for turn in turns if turn.call and turn.call.request)
        sent = max((end for request in requests for _, end in request.messages), default=0)
        while len(pool.messages) > sent:
            del pool.positions[pool.messages.pop()]
