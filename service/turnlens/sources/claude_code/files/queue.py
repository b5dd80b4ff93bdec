"""Messages that arrive while the agent works. Older versions log them only as they enter and leave a queue."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

from turnlens.sources.common.fields import Json, json_text, timestamp


class Queued(NamedTuple):
    id: str
    content: object
    at: int | None


@dataclass(slots=True)
class Queue:
    waiting: list[Queued] = field(default_factory=list)
    delivered: dict[str, list[Queued]] = field(default_factory=dict)  # By the uuid of the row that they followed.

    def read(self, line: Json, last_uuid: str) -> str | None:
        """Follow one `queue-operation`. Returns the id of the message that it adds, if it adds one."""
        operation, content = line.get("operation"), line.get("content")
        if operation == "enqueue" and content:
            name = hashlib.sha256(json_text([line.get("timestamp"), content]).encode()).hexdigest()[:32]
            self.waiting.append(Queued(name, content, timestamp(line.get("timestamp"))))
            return name
        if operation == "popAll":  # The person took them back.
            self.waiting.clear()
        elif operation == "dequeue":  # It becomes an ordinary row.
            del self.waiting[:1]
        elif operation == "remove" and self.waiting:
            # All that waits is removed at once, a line for each. Any older ones were lost in a restart.
            self.delivered.setdefault(last_uuid, []).insert(0, self.waiting.pop())
        return None
