"""Read the request bodies that Kun captures, whichever provider they were sent to."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from turnlens.sources.common.fields import Json, mapping
from turnlens.sources.common.jsonl import json_or_text
from turnlens.sources.common.wire.messages import WireMessage, read_content, read_messages, read_tool_schemas
from turnlens.transcript import MessageRole, PartKind

WirePart = tuple[PartKind, str, str | None]

_SYSTEM_KEYS = ("system", "instructions", "systemInstruction")
_MESSAGE_KEYS = ("messages", "input", "contents")


class Entity(NamedTuple):
    """One message of a captured request. It compares by value, so a message that requests repeat is recognised."""

    role: MessageRole
    parts: tuple[WirePart, ...]
    call_id: str | None = None  # Of a tool result, or of an answer's first tool call.
    truncated: bool = False

    @property
    def text(self) -> str:
        return "\n".join([content for kind, content, _ in self.parts if kind is PartKind.TEXT])


@dataclass(slots=True)
class Capture:
    """One captured request."""

    system: Entity | None = None
    tools: Entity | None = None
    messages: list[Entity] = field(default_factory=list)
    options: Json = field(default_factory=dict)
    unreadable: bool = False

    def add(self, kind: str, pieces: list[Entity]) -> None:
        for piece in pieces:
            if kind == "system":
                self.system = piece
            elif kind == "tools":
                self.tools = piece
            elif self.messages and piece.role is self.messages[-1].role is MessageRole.ASSISTANT:
                self._continue_answer(piece)
            else:
                self.messages.append(piece)

    def _continue_answer(self, piece: Entity) -> None:
        """Join the items of one answer: the Responses format lists its reasoning, text and tool calls separately."""
        last = self.messages[-1]
        if piece.text and last.text:
            self.messages.append(piece)
        else:
            parts, truncated = last.parts + piece.parts, last.truncated or piece.truncated
            self.messages[-1] = Entity(last.role, parts, last.call_id or piece.call_id, truncated)


class WireReader:
    """Reads captured requests. It holds each distinct piece once, however many requests repeat it."""

    def __init__(self) -> None:
        self._known: dict[Entity, Entity] = {}

    def read_body(self, content: str, *, truncated: bool) -> Capture:
        body = {} if truncated else mapping(json_or_text(content))
        body = dict(mapping(body.get("request")) or body)
        capture = Capture(unreadable=not any(key in body for key in _MESSAGE_KEYS))
        for key in _SYSTEM_KEYS:
            if key in body:
                capture.add("system", self.read("system", body.pop(key)))
        if "tools" in body:
            capture.add("tools", self.read("tools", body.pop("tools")))
        for key in _MESSAGE_KEYS:
            listed = body.pop(key, [])
            for message in listed if isinstance(listed, list) else [listed]:
                capture.add("message", self.read("message", message))
        capture.options = body
        return capture

    def read(self, kind: str, value: object) -> list[Entity]:
        """Read the system prompt, the tools or one message, as `kind` says."""
        if kind == "system":
            messages = [WireMessage(MessageRole.SYSTEM, read_content(mapping(value).get("parts", value)))]
        elif kind == "tools":
            messages = [WireMessage(MessageRole.SYSTEM, list(read_tool_schemas(value)))]
        else:
            messages = read_messages(value if isinstance(value, dict) else {"content": value})
        pieces = map(_piece, messages)
        return [self._known.setdefault(piece, piece) for piece in pieces if piece.parts]


def _piece(message: WireMessage) -> Entity:
    """Make a message hashable. Kun keeps no image data in a capture, so whatever stands in its place is left out."""
    parts = tuple(
        (part.kind, "", part.name or "image") if part.kind is PartKind.IMAGE else (part.kind, part.text, part.name)
        for part in message.parts
    )
    return Entity(message.role, parts, message.call_id)
