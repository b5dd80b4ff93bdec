"""Turn the content of items into parts, and keep the memory that one session takes within bounds."""

from __future__ import annotations

from turnlens.limits import MAX_ROLLOUT_IMAGE_BYTES, MAX_ROLLOUT_TEXT_BYTES, LimitExceeded
from turnlens.sources.common.fields import Json, json_text, mappings, text
from turnlens.transcript import Category, ContentState, Message, MessageRole, Part, PartKind, Problem

_BYTES_PER_RECORD = 200


class Content:
    """One session's allowance. Past it, images lose their data, and text makes the import fail."""

    def __init__(self, file_name: str) -> None:
        self._file_name = file_name
        self._text_bytes = 0
        self._image_bytes = 0
        self._dropped_images = 0

    def parts(self, content: object) -> list[Part]:
        """Read a string, or a list of blocks."""
        if isinstance(content, list):
            return [self._part(block) for block in mappings(content) if block.get("text") != ""]
        return [] if content is None else [self.part(PartKind.TEXT, text(content) or _as_text(content))]

    def part(self, kind: PartKind, said: str, name: str | None = None) -> Part:
        self.count(len(said))
        return Part(kind, said, name)

    def count(self, size: int = _BYTES_PER_RECORD) -> None:
        self._text_bytes += size
        if self._text_bytes > MAX_ROLLOUT_TEXT_BYTES:
            limit = MAX_ROLLOUT_TEXT_BYTES // 2**20
            raise LimitExceeded(f"{self._file_name} holds more than the limit of {limit} MiB of text for one session.")

    def warnings(self) -> list[Problem]:
        if not self._dropped_images:
            return []
        return [Problem.of("IMAGES_DROPPED", count=self._dropped_images, mebibytes=MAX_ROLLOUT_IMAGE_BYTES // 2**20)]

    def _part(self, block: Json) -> Part:
        if "image" in (text(block.get("type")) or ""):
            return self.image(text(block.get("image_url")) or "")
        if block.get("type") == "encrypted_content":
            return encrypted(block.get("encrypted_content"))
        return self.part(PartKind.TEXT, text(block.get("text")) or json_text(block))

    def image(self, url: str) -> Part:
        header, is_inline, _ = url[:100].partition(";base64,")
        if not is_inline:
            return Part(PartKind.IMAGE, "")
        media_type = header.removeprefix("data:")
        if self._image_bytes + len(url) > MAX_ROLLOUT_IMAGE_BYTES:
            self._dropped_images += 1
            return Part(PartKind.IMAGE, "", media_type)
        self._image_bytes += len(url)
        return Part(PartKind.IMAGE, url[len(header) + len(is_inline) :], media_type)


def encrypted(ciphertext: object) -> Part:
    return Part(PartKind.ENCRYPTED, "", str(len(text(ciphertext) or "")))


def message_of(role: MessageRole, category: Category, parts: list[Part], label: str | None = None) -> Message:
    message = Message(role, category, parts, label)
    for part in parts:
        if part.kind is PartKind.ENCRYPTED:
            message.state = ContentState.ENCRYPTED
    return message


def tool_schemas(tools: object, namespace: str = "") -> list[Part]:
    """One part for each tool. Those of an MCP server are named `mcp__server__tool`."""
    parts = []
    for tool in mappings(tools):
        name = text(tool.get("name")) or text(tool.get("type")) or "unknown"
        if tool.get("type") == "namespace" and not namespace:
            parts += tool_schemas(tool.get("tools"), name)
        else:
            prefix = f"{namespace.removesuffix('__')}__" if namespace.startswith("mcp__") else ""
            parts.append(Part(PartKind.TOOL_SCHEMA, json_text(tool), prefix + name))
    return parts


def _as_text(content: object) -> str:
    return "" if content == "" else json_text(content)
