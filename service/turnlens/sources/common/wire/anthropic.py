"""Read the content blocks and usage of Anthropic's Messages API."""

from __future__ import annotations

from turnlens.sources.common.fields import Json, count, json_text, mapping, text
from turnlens.transcript import Category, Message, MessageRole, Part, PartKind, Usage


def blocks_of(content: object) -> list[Json]:
    """List the blocks of a message's content. A plain string counts as one text block."""
    if type(content) is list and len(content) == 1 and type(content[0]) is dict:
        return content  # Nearly every row.
    items = content if isinstance(content, list) else [] if content is None else [content]
    return [
        item if isinstance(item, dict) else {"type": "text", "text": item if isinstance(item, str) else json_text(item)}
        for item in items
    ]


def part_of(block: Json) -> Part:
    """Read a text, thinking, image or document block. Any other is kept as JSON text."""
    kind = block.get("type")
    if kind == "text" and isinstance(said := block.get("text"), str):
        return Part(PartKind.TEXT, said)
    if kind in ("thinking", "redacted_thinking"):
        return Part(PartKind.REASONING, text(block.get("thinking")) or "")
    if kind in ("image", "document"):
        source = mapping(block.get("source"))
        data = text(source.get("data")) or ""
        if source.get("type") == "text":
            return Part(PartKind.TEXT, data)
        return Part(PartKind.IMAGE, data, text(source.get("media_type")))
    return Part(PartKind.TEXT, json_text(block))


def parts_of(content: object) -> list[Part]:
    return [Part(PartKind.TEXT, content)] if isinstance(content, str) else [*map(part_of, blocks_of(content))]


def answer_part_of(block: Json) -> Part:
    """Read a block of an answer, which may also be a tool call."""
    if block.get("type") == "tool_use":
        return Part(PartKind.TOOL_USE, json_text(block.get("input", {})), text(block.get("name")) or "unknown")
    return part_of(block)


def result_of(block: Json, tool: str | None) -> Message:
    return Message(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, parts_of(block.get("content")), tool)


def usage_of(value: object) -> Usage | None:
    """Read a `usage` object. All zeros give `None`: that is what a gateway writes when it reports no usage."""
    logged = mapping(value)
    fresh, output = count(logged.get("input_tokens")), count(logged.get("output_tokens"))
    read, written = count(logged.get("cache_read_input_tokens")), count(logged.get("cache_creation_input_tokens"))
    split = mapping(logged.get("cache_creation"))
    if not (fresh or output or read or written or any(map(count, split.values()))):  # A zeroed replay keeps the split.
        return None
    usage = Usage(input=fresh or 0, output=output or 0, cache_read=read or 0, cache_write=written or 0)
    if written:  # A replayed copy has its counters zeroed and this split left in, so the counter is the limit.
        for_an_hour = count(split.get("ephemeral_1h_input_tokens"))
        usage.cache_write_1h = min(written, for_an_hour or 0)
    details = logged.get("output_tokens_details")
    if details and (thinking := count(mapping(details).get("thinking_tokens"))) is not None:
        usage.reasoning = min(thinking, usage.output)
        usage.output -= usage.reasoning
    return usage
