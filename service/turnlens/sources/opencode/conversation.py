"""One session's turns, and the context that opencode would send at each point of it."""

from __future__ import annotations

import hashlib
import heapq
from collections import Counter
from collections.abc import Iterable

from turnlens.sources.common.context import RunningContext, stand_in
from turnlens.sources.opencode.log import SessionLog
from turnlens.transcript import (
    Category,
    Dispatch,
    Execution,
    Message,
    MessageRole,
    Provenance,
    Request,
    Runs,
    Turn,
    TurnKind,
    Usage,
)
from turnlens.wording import Note

_MOST_CHARACTERS_PER_TOKEN = 5
_SUMMARISED_TOOL_OUTPUT = 2000
_PRUNED = "[Old tool result content cleared]"


class Conversation:
    def __init__(self, log: SessionLog, lineages: set[str]) -> None:
        self.log = log
        self.execution = Execution(log.id, log.id, log.given_title, log.agent)
        self.child_ids: dict[Dispatch, str] = {}
        self.unknown_types: Counter[str] = Counter()
        self.at: int | None = None  # When the current message was created.
        self.copied = False
        self._undone = False
        self._context = RunningContext(self.execution.pool)
        self._context_before_undo: Runs = ()
        self._tail_missing = False
        self._history: list[Message] = []  # Everything ever sent, of which a compaction keeps a tail.
        self._starts: dict[str | None, int] = {}  # Where each stored message begins in the history.
        self._prunes: list[tuple[int, int, Message]] = []
        self._pruned: dict[Message, Message] = {}
        self._lineages = lineages
        self._lineage = ""
        self._slots: Counter[str] = Counter()

    def begin(self, message_id: str | None, at: int | None, *, copied: bool, undone: bool) -> None:
        """Move on to the next stored message."""
        if undone and not self._undone:
            self._context_before_undo = self._context.runs
        elif self._undone and not undone:
            self._context.runs = self._context_before_undo
        self.at, self.copied, self._undone = at, copied, undone
        self._starts[message_id] = len(self._history)

    def note_prompt(self, prompt: str) -> None:
        """Prepare the turns' keys. They are made of times, since a fork keeps those and gives its copies new ids.

        The first prompt is mixed in, which tells apart sessions that ran in the same millisecond.
        """
        if not self._lineage:
            self._lineage = _digest(f"{self.at or self.log.id}:{prompt}")
            if self._lineage in self._lineages:  # Two subagents were started together with the same prompt.
                self._lineage = _digest(self.log.id)
            self._lineages.add(self._lineage)

    def add(self, kind: TurnKind, message: Message, slot: str | None = None) -> Turn:
        """Add a turn. `slot` stands for the kind in its key, where the kind may change as the message is written."""
        name = f"{self._lineage}:{self.at or self.log.id}:{slot or kind}"
        self._slots[name] += 1
        key = _digest(f"{name}:{self._slots[name]}")
        turn = Turn(key, kind, message=message, created_at=self.at, copied=self.copied, undone=self._undone)
        self.execution.turns.append(turn)
        return turn

    def inject(self, content: str, label: str, kind: TurnKind = TurnKind.CONTEXT) -> Turn:
        """Add a turn that nobody typed and the model was sent."""
        turn = self.add(kind, Message.of(MessageRole.USER, Category.INJECTED, content, label))
        self.send([turn.message])
        return turn

    def send(self, messages: Iterable[Message]) -> None:
        """Append to the context of every later call."""
        sent = [message for message in messages if any(part.text or part.name for part in message.parts)]
        self._history += sent
        self._context.append(sent)

    def prune(self, result: Message, at: int) -> None:
        """From `at` on, a placeholder is sent instead of this tool result."""
        heapq.heappush(self._prunes, (at, id(result), result))

    def request(self) -> Request:
        due = {}
        while self._prunes and self._prunes[0][0] <= (self.at or 0):
            result = heapq.heappop(self._prunes)[2]
            due[result] = stand_in(result, _PRUNED)
        if due:
            self._pruned |= due
            self._context.replace(due)
        if self._tail_missing:
            return Request(self._context.runs, Provenance.PARTIAL, notes=(Note("context.compaction_tail_missing"),))
        if self.log.unreadable:
            return Request(self._context.runs, Provenance.PARTIAL, notes=(Note("context.records_unreadable"),))
        return Request(self._context.runs, Provenance.RECONSTRUCTED)

    def compaction_request(self, usage: Usage | None, tail: list[Message], *, sends_tail: bool) -> Request:
        """Work out what a compaction call was sent. Only some releases shorten it, which the reported size shows."""
        request, pool = self.request(), self.execution.pool
        history = pool.resolve(request.messages)
        size = sum(len(message.text) for message in history)
        shortened = usage is not None and size > usage.prompt * _MOST_CHARACTERS_PER_TOKEN
        changes: dict[Message, Message | None] = {
            message: stand_in(message, message.text[:_SUMMARISED_TOOL_OUTPUT])
            for message in history
            if shortened and message.role is MessageRole.TOOL_RESULT and len(message.text) > _SUMMARISED_TOOL_OUTPUT
        }
        if shortened or not sends_tail:
            changes |= dict.fromkeys(tail)
        request.messages = pool.substitute(request.messages, changes)
        request.notes = (Note("context.compaction_approximate"),)
        return request

    def tail(self, first_id: str | None) -> list[Message] | None:
        """What has been sent from that stored message on, or `None` if there is no such message."""
        if first_id is None:
            return []
        if first_id not in self._starts:
            return None
        return [self._pruned.get(message, message) for message in self._history[self._starts[first_id] :]]

    def restart(self, messages: Iterable[Message], *, tail_missing: bool) -> None:
        """Replace the context, as a compaction does."""
        self._context.restart(messages)
        self._tail_missing = tail_missing


def _digest(value: str) -> str:
    return hashlib.sha256(value.encode()).hexdigest()[:24]
