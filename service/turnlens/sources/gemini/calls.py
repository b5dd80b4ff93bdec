"""One model call, as successive `gemini` records describe it."""

from __future__ import annotations

from turnlens.sources.common.fields import Json, count, mapping, mappings, text, timestamp
from turnlens.sources.gemini.content import answer_parts
from turnlens.sources.gemini.tools import Tool
from turnlens.transcript import Category, Message, MessageRole, ModelCall, Part, PartKind, Turn, TurnKind, Usage


def usage_of(record: Json) -> Usage | None:
    """`input` includes `cached`, and `tool` is the prompt of tools that ran on the server."""
    tokens = mapping(record.get("tokens"))
    prompt, cached, tool, output = (count(tokens.get(name)) or 0 for name in ("input", "cached", "tool", "output"))
    usage = Usage(max(prompt - cached, 0) + tool, output, count(tokens.get("thoughts")), cached)
    return usage if usage.total else None


class Answer:
    """A call's turn, and the message that later calls are sent for it."""

    def __init__(self, record_id: str, record: Json, call: ModelCall, started_at: int | None) -> None:
        thoughts = [Part(PartKind.REASONING, _digest(each)) for each in mappings(record.get("thoughts"))]
        said = [part for part in answer_parts(record.get("content")) if part.kind is not PartKind.TOOL_USE]
        message = Message(MessageRole.ASSISTANT, Category.ASSISTANT, thoughts + said)
        ended_at = timestamp(record.get("timestamp"))
        self.call = call
        self.turn = Turn(record_id, TurnKind.MODEL_CALL, message=message, created_at=ended_at, call=call)
        self.ended_at = ended_at
        if started_at and ended_at and started_at <= ended_at:
            self.turn.created_at, self.turn.completed_at = started_at, ended_at
        self.tools: dict[str, Tool] = {}
        # Thoughts are not sent again.
        self.sent = Message(message.role, message.category, said, stands_for=message) if thoughts else message

    def tool(self, call_id: str, logged: Json, record_id: str) -> Tool:
        """The tool call with this id, which is added if it is new."""
        if call_id not in self.tools:
            self.tools[call_id] = tool = Tool.begin(call_id, logged, self.turn, record_id)
            tool.call.started_at = self.ended_at
            if self.sent is not self.turn.message:
                self.sent.parts.append(self.turn.message.parts[-1])
        return self.tools[call_id]


def _digest(thought: Json) -> str:
    subject, description = text(thought.get("subject")), text(thought.get("description")) or ""
    return f"**{subject}** {description}" if subject else description
