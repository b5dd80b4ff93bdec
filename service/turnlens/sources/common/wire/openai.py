"""Read what is particular to OpenAI's two formats: Chat Completions and Responses."""

from __future__ import annotations

from turnlens.sources.common.fields import Json, json_text, text
from turnlens.sources.common.jsonl import json_or_text
from turnlens.transcript import Part, PartKind


def part_of(block: Json) -> Part | None:
    """Read an `image_url` or `input_image` block, without its data. `None` for any other block."""
    return Part(PartKind.IMAGE, "") if "image" in (text(block.get("type")) or "") else None


def tool_use_of(function: Json) -> Part:
    """Read a `function_call` item, or the `function` of a chat message's tool call. The arguments are JSON text."""
    arguments = function.get("arguments")
    parsed = json_or_text(arguments) if isinstance(arguments, str) else arguments
    return Part(PartKind.TOOL_USE, json_text(parsed or {}), text(function.get("name")))


def reasoning_of(message: Json) -> list[Part]:
    """Read the reasoning that some providers add to a chat message, beside its content."""
    reasoning = (text(message.get("reasoning_content")) or text(message.get("reasoning")) or "").strip()
    return [Part(PartKind.REASONING, reasoning)] if reasoning else []
