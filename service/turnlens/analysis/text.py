"""Text as rows hold it, and as people read it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import overload

import msgspec

from turnlens.transcript import Part, PartKind
from turnlens.unicode import valid_unicode

_RUN_HEADER = re.compile(
    r"(?:Command: (?s:.*?)\n)?"
    r"(?:(?:(?P<status>(?:Exit code|Process|Script)\b.*)|(?:Chunk ID|Wall time|Original token|Total output).*)\n){1,6}"
    r"Output:\n?(?:Total output lines: \d+\n)?"
)
_LONGEST_RUN_HEADER = 8000
SUMMARY_LENGTH = 200
PREVIEW_LENGTH = 120
NAME_LENGTH = 500
NOTE_LENGTH = 2000

# The argument that says most about a call, in the words of the tools that agents ship with.
TELLING_ARGUMENTS = ("command", "pattern", "file_path", "filePath", "path", "url", "query", "skill", "description")


@overload
def storable(text: str, limit: int = NAME_LENGTH) -> str: ...
@overload
def storable(text: str | None, limit: int = NAME_LENGTH) -> str | None: ...
def storable(text: str | None, limit: int = NAME_LENGTH) -> str | None:
    """The start of `text`, without the NULs and lone surrogates that databases refuse."""
    if text is None:
        return None
    if len(text) <= limit and text.isascii() and "\0" not in text:
        return text
    return valid_unicode(text[:limit].replace("\0", "\ufffd"))


def parse_arguments(text: str) -> object:
    """A tool's arguments as a value, or as they were written if they are not whole JSON."""
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError):
        return text


def argument_values(text: str) -> str:
    """What was passed to a tool, free of JSON's quoting."""
    return "\n".join(_scalars(parse_arguments(text)))


def arguments_preview(text: str) -> str:
    arguments = parse_arguments(text)
    if isinstance(arguments, dict):
        for name in TELLING_ARGUMENTS:
            if isinstance(value := arguments.get(name), str):
                return storable(value, PREVIEW_LENGTH)
    return storable(" ".join(value[:PREVIEW_LENGTH] for value in _scalars(arguments)), PREVIEW_LENGTH)


def _scalars(root: object) -> Iterator[str]:
    pending = [root]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            pending += reversed(value.values())
        elif isinstance(value, list):
            pending += reversed(value)
        elif value is not None:
            yield str(value)


def text_of(parts: Sequence[Part], kind: PartKind) -> str:
    return "\n".join([part.text for part in parts if part.kind == kind and part.text])


def all_text(parts: Sequence[Part]) -> str:
    """Everything in a message that is text: prose, reasoning, tool arguments and tool output."""
    return "\n".join(
        f"{part.name} {part.text}" if part.kind == PartKind.TOOL_USE else part.text
        for part in parts
        if part.kind != PartKind.IMAGE and (part.text or part.kind == PartKind.TOOL_USE)
    )


def _without_run_header(text: str) -> str:
    """The start of a text. The lines that Codex puts before a command's output would fill a preview."""
    header = _RUN_HEADER.match(text, 0, _LONGEST_RUN_HEADER)
    if header is None:
        return text[:NOTE_LENGTH].lstrip()
    return text[header.end() : header.end() + NOTE_LENGTH].lstrip() or header["status"] or ""


def preview_of(parts: Sequence[Part]) -> str:
    for part in parts:
        if part.kind == PartKind.TEXT and (start := _without_run_header(part.text)):
            return storable(start, PREVIEW_LENGTH)
    for part in parts:
        if part.kind == PartKind.TOOL_USE:
            return storable(f"{part.name} {arguments_preview(part.text)}", PREVIEW_LENGTH)
        if part.kind == PartKind.TOOL_SCHEMA:
            return storable(", ".join(tool.name or "" for tool in parts), PREVIEW_LENGTH)
    return storable(text_of(parts, PartKind.REASONING), PREVIEW_LENGTH)
