"""Read what is particular to Gemini's parts. They have no `type`: the keys say what a part is."""

from __future__ import annotations

from turnlens.sources.common.fields import Json, json_text, mapping, text
from turnlens.transcript import Part, PartKind


def part_of(block: Json) -> Part | None:
    """Read a function call, a thought, or an image without its data. `None` for any other part."""
    if "functionCall" in block:
        call = mapping(block["functionCall"])
        return Part(PartKind.TOOL_USE, json_text(call.get("args") or {}), text(call.get("name")))
    if block.get("thought"):
        return Part(PartKind.REASONING, text(block.get("text")) or "")
    if "inlineData" in block:
        return Part(PartKind.IMAGE, "")
    return None
