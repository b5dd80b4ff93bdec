"""Read messages and tool definitions in any provider's format. Each record's own shape shows which it is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from turnlens.sources.common.fields import Json, json_text, mapping, mappings, text
from turnlens.sources.common.wire import anthropic, gemini, openai
from turnlens.transcript import MessageRole, Part, PartKind

_ANTHROPIC_BLOCKS = ("tool_use", "thinking", "redacted_thinking", "image")
_ROLES = {
    "system": MessageRole.SYSTEM,
    "developer": MessageRole.SYSTEM,
    "assistant": MessageRole.ASSISTANT,
    "model": MessageRole.ASSISTANT,
}


@dataclass(slots=True)
class WireMessage:
    """One message as a provider sees it. The source still has to choose its category and its turn."""

    role: MessageRole
    parts: list[Part]
    call_id: str | None = None  # Of a tool result, or of an answer's first tool call.


def read_messages(record: Json) -> list[WireMessage]:
    """Read one entry of a request's `messages`, `input` or `contents`.

    A user's entry may hold tool results, prompts and injected text, so each of its blocks becomes a message.
    """
    kind, role = record.get("type"), _ROLES.get(text(record.get("role")) or "", MessageRole.USER)
    content = record.get("content", record.get("parts"))
    if record.get("role") == "tool":
        return [_tool_result(record.get("tool_call_id"), content)]
    if kind == "function_call_output":
        return [_tool_result(record.get("call_id"), record.get("output"))]
    if kind == "function_call":
        return [WireMessage(MessageRole.ASSISTANT, [openai.tool_use_of(record)], text(record.get("call_id")))]
    if kind == "reasoning":
        summary = "\n".join(part.text for part in read_content(record.get("summary")))
        return [WireMessage(MessageRole.ASSISTANT, [Part(PartKind.REASONING, summary)])]
    if role is MessageRole.ASSISTANT:
        return [_answer(record, content)]
    if isinstance(content, list):
        return [_user_block(block, role) for block in mappings(content)]
    return [WireMessage(role, read_content(content))]


def read_content(content: object) -> list[Part]:
    """Read a string or a list of blocks. Empty text is left out, and what is not recognised is kept as JSON."""
    if isinstance(content, list):
        return [part for block in mappings(content) if (part := _part_of(block))]
    if content is None or content == "":
        return []
    return [Part(PartKind.TEXT, text(content) or json_text(content))]


def read_tool_schemas(tools: object) -> Iterator[Part]:
    """Read a request's `tools`, as one part for each tool."""
    for entry in mappings(tools):
        for tool in mappings(entry.get("functionDeclarations")) or [entry]:
            name = text(mapping(tool.get("function")).get("name")) or text(tool.get("name")) or text(tool.get("type"))
            yield Part(PartKind.TOOL_SCHEMA, json_text(tool), name)


def _part_of(block: Json) -> Part | None:
    if block.get("type") in _ANTHROPIC_BLOCKS:
        return anthropic.answer_part_of(block)
    if part := gemini.part_of(block) or openai.part_of(block):
        return part
    if block.get("text") == "":
        return None
    return Part(PartKind.TEXT, text(block.get("text")) or json_text(block))


def _user_block(block: Json, role: MessageRole) -> WireMessage:
    if block.get("type") == "tool_result":
        return _tool_result(block.get("tool_use_id"), block.get("content"))
    if response := mapping(block.get("functionResponse")):
        return _tool_result(response.get("id"), response.get("response"))
    return WireMessage(role, read_content([block]))


def _answer(record: Json, content: object) -> WireMessage:
    calls_beside_content = mappings(record.get("tool_calls"))
    calls_in_content = [
        mapping(block.get("functionCall")) or block
        for block in mappings(content)
        if block.get("type") == "tool_use" or "functionCall" in block
    ]
    parts = openai.reasoning_of(record) + read_content(content)
    parts += [openai.tool_use_of(mapping(call.get("function"))) for call in calls_beside_content]
    calls = calls_beside_content + calls_in_content
    return WireMessage(MessageRole.ASSISTANT, parts, text(calls[0].get("id")) if calls else None)


def _tool_result(call_id: object, content: object) -> WireMessage:
    return WireMessage(MessageRole.TOOL_RESULT, read_content(content) or [Part(PartKind.TEXT, "")], text(call_id))
