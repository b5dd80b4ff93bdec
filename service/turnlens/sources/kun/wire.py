"""Request bodies in the providers' shapes: chat completions, Anthropic messages, OpenAI responses and Gemini."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from turnlens.sources.common.fields import Json, json_text, mapping, mappings, text
from turnlens.sources.common.jsonl import parse_json
from turnlens.transcript import MessageRole, PartKind

WirePart = tuple[PartKind, str, str | None]

_SYSTEM_KEYS = ("system", "instructions", "systemInstruction")
_MESSAGE_KEYS = ("messages", "input", "contents")
_ROLES = {
    "system": MessageRole.SYSTEM,
    "developer": MessageRole.SYSTEM,
    "assistant": MessageRole.ASSISTANT,
    "model": MessageRole.ASSISTANT,
}


class Piece(NamedTuple):
    """What becomes one message. It is a value, so that equal pieces of different requests are found to be equal."""

    role: MessageRole
    parts: tuple[WirePart, ...]
    call_id: str | None = None  # Of a tool result, or of an answer's first tool call.
    truncated: bool = False

    @property
    def text(self) -> str:
        return "\n".join([content for kind, content, _ in self.parts if kind is PartKind.TEXT])


@dataclass(slots=True)
class Capture:
    system: Piece | None = None
    tools: Piece | None = None
    messages: list[Piece] = field(default_factory=list)
    options: Json = field(default_factory=dict)
    unreadable: bool = False

    def add(self, kind: str, pieces: list[Piece]) -> None:
        for piece in pieces:
            if kind == "system":
                self.system = piece
            elif kind == "tools":
                self.tools = piece
            elif self.messages and piece.role is self.messages[-1].role is MessageRole.ASSISTANT:
                self._continue_answer(piece)
            else:
                self.messages.append(piece)

    def _continue_answer(self, piece: Piece) -> None:
        """The responses format lists an answer's reasoning, text and each tool call as separate items."""
        last = self.messages[-1]
        if piece.text and last.text:
            self.messages.append(piece)
        else:
            parts, truncated = last.parts + piece.parts, last.truncated or piece.truncated
            self.messages[-1] = Piece(last.role, parts, last.call_id or piece.call_id, truncated)


class WireReader:
    """Holds each distinct piece once, however many requests repeat it."""

    def __init__(self) -> None:
        self._known: dict[Piece, Piece] = {}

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

    def read(self, kind: str, value: object) -> list[Piece]:
        if kind == "system":
            pieces = [Piece(MessageRole.SYSTEM, tuple(_content(mapping(value).get("parts", value))))]
        elif kind == "tools":
            pieces = [Piece(MessageRole.SYSTEM, tuple(_schemas(value)))]
        else:
            pieces = list(_message(value if isinstance(value, dict) else {"content": value}))
        return [self._known.setdefault(piece, piece) for piece in pieces if piece.parts]


def json_or_text(content: str) -> object:
    try:
        return parse_json(content)
    except ValueError:
        return content


def _schemas(tools: object) -> Iterator[WirePart]:
    for entry in mappings(tools):
        for tool in mappings(entry.get("functionDeclarations")) or [entry]:
            name = text(mapping(tool.get("function")).get("name")) or text(tool.get("name")) or text(tool.get("type"))
            yield PartKind.TOOL_SCHEMA, json_text(tool), name


def _message(message: Json) -> Iterator[Piece]:
    kind, role = message.get("type"), _ROLES.get(text(message.get("role")) or "", MessageRole.USER)
    content = message.get("content", message.get("parts"))
    if message.get("role") == "tool":
        yield _result(message.get("tool_call_id"), content)
    elif kind == "function_call_output":
        yield _result(message.get("call_id"), message.get("output"))
    elif kind == "function_call":
        yield Piece(MessageRole.ASSISTANT, (_tool_use(message),), text(message.get("call_id")))
    elif kind == "reasoning":
        summary = "\n".join(content for _, content, _ in _content(message.get("summary")))
        yield Piece(MessageRole.ASSISTANT, ((PartKind.REASONING, summary, None),))
    elif role is MessageRole.ASSISTANT:
        yield _answer(message, content)
    elif not isinstance(content, list):
        yield Piece(role, tuple(_content(content)))
    else:  # Tool results, prompts and injected text may share one user message.
        for block in mappings(content):
            if block.get("type") == "tool_result":
                yield _result(block.get("tool_use_id"), block.get("content"))
            elif response := mapping(block.get("functionResponse")):
                yield _result(response.get("id"), response.get("response"))
            else:
                yield Piece(role, tuple(_content([block])))


def _answer(message: Json, content: object) -> Piece:
    reasoning = (text(message.get("reasoning_content")) or text(message.get("reasoning")) or "").strip()
    parts: list[WirePart] = [(PartKind.REASONING, reasoning, None)] if reasoning else []
    calls = mappings(message.get("tool_calls"))
    parts += [*_content(content), *(_tool_use(mapping(call.get("function"))) for call in calls)]
    calls += [
        mapping(block.get("functionCall")) or block
        for block in mappings(content)
        if block.get("type") == "tool_use" or "functionCall" in block
    ]
    return Piece(MessageRole.ASSISTANT, tuple(parts), text(calls[0].get("id")) if calls else None)


def _result(call_id: object, content: object) -> Piece:
    return Piece(MessageRole.TOOL_RESULT, tuple(_content(content)) or ((PartKind.TEXT, "", None),), text(call_id))


def _tool_use(call: Json) -> WirePart:
    arguments = call.get("arguments", call.get("input", call.get("args")))
    parsed = json_or_text(arguments) if isinstance(arguments, str) else arguments
    return PartKind.TOOL_USE, json_text(parsed or {}), text(call.get("name"))


def _content(content: object) -> Iterator[WirePart]:
    if not isinstance(content, list):
        if content is not None and content != "":
            yield PartKind.TEXT, text(content) or json_text(content), None
        return
    for block in mappings(content):
        kind = text(block.get("type")) or ""
        if kind == "tool_use" or "functionCall" in block:
            yield _tool_use(mapping(block.get("functionCall")) or block)
        elif "thinking" in kind or block.get("thought"):
            yield PartKind.REASONING, text(block.get("thinking")) or text(block.get("text")) or "", None
        elif "image" in kind or "inlineData" in block:  # Kun keeps no image data in a capture.
            yield PartKind.IMAGE, "", text(mapping(block.get("source")).get("media_type")) or "image"
        elif block.get("text") != "":
            yield PartKind.TEXT, text(block.get("text")) or json_text(block), None
