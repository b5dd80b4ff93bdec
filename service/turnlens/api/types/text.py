"""Stored text, read only when it is selected, whole or in slices."""

from typing import Annotated, Any

from turnlens.analysis.graph import MessageRecord, Numbered
from turnlens.analysis.text import text_of
from turnlens.api.context import Info
from turnlens.api.fields import argument, field
from turnlens.transcript import Part, PartKind, TurnlensError

Offset = Annotated[int, argument("Where to start, in Unicode characters.")]
Length = Annotated[int | None, argument("How many Unicode characters at most. By default, all the rest.")]


def sliced(text: str, offset: int, length: int | None) -> str:
    if offset < 0 or (length or 0) < 0:
        raise TurnlensError("BAD_ARGUMENT", "`offset` and `length` cannot be negative.")
    return text[offset : None if length is None else offset + length]


async def body_at(row: Numbered, message_no: int | None, info: Info) -> list[Part] | None:
    """None where there is no such message, or its text is not kept."""
    if message_no is None:
        return None
    loaders = info.context.loaders
    message = await loaders.record(MessageRecord, row.id_of(message_no))
    return None if message.pack_no is None and message.blob is None else await loaders.body(message)


def text_at(description: str, column: str) -> Any:
    """The prose of the message whose number is in one of the root's columns."""

    async def resolve(root: Numbered, info: Info, offset: Offset = 0, length: Length = None) -> str | None:
        parts = await body_at(root, getattr(root, column), info)
        if parts is None or {part.kind for part in parts} == {PartKind.ENCRYPTED}:
            return None
        return sliced(text_of(parts, PartKind.TEXT), offset, length)

    return field(description, resolve)
