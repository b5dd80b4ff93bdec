"""Follow what an agent would send to the model, as its conversation grows, is pruned and is compacted."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from turnlens.transcript import Message, MessagePool, Runs


@dataclass(slots=True)
class RunningContext:
    """The messages that the next call is sent. Give `runs` to that call's `Request`.

    `runs` is replaced and never changed in place. So earlier requests keep theirs, and to undo a turn is to set
    `runs` back to an earlier value.
    """

    pool: MessagePool
    runs: Runs = ()

    def append(self, messages: Iterable[Message]) -> None:
        self.runs = self.pool.extend(self.runs, messages)

    def restart(self, messages: Iterable[Message] = ()) -> None:
        """Begin again with only these messages, as a compaction does."""
        self.runs = self.pool.extend((), messages)

    def replace(self, changes: Mapping[Message, Message | None]) -> None:
        """Swap some messages for others, or drop those that map to `None`."""
        if changes:
            self.runs = self.pool.substitute(self.runs, changes)


def stand_in(original: Message, content: str) -> Message:
    """Make the text that is sent in place of `original`, such as the placeholder for a pruned tool result."""
    message = Message.of(original.role, original.category, content, original.label)
    message.stands_for = original.stands_for or original
    return message
