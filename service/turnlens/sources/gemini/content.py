"""Turn a record's `content`, which is a string or a list of Gemini's parts, into messages."""

from __future__ import annotations

from dataclasses import dataclass

from turnlens.sources.common.fields import Json, json_text, mapping, text
from turnlens.sources.common.wire.gemini import part_of
from turnlens.transcript import Category, Message, MessageRole, Part, PartKind, TurnKind

SESSION_CONTEXT = "session_context"
REFERENCED_FILES = "--- Content from referenced files ---"

# How the text that nobody typed begins, and what it is.
_OPENINGS = (
    ("<session_context>", TurnKind.CONTEXT, SESSION_CONTEXT),
    ("<loaded_context>", TurnKind.CONTEXT, "loaded_context"),
    ("<hook_context>", TurnKind.CONTEXT, "hook_context"),
    ("Here is the user's editor context", TurnKind.CONTEXT, "editor_context"),
    ("Here is a summary of changes in the user's editor context", TurnKind.CONTEXT, "editor_context"),
    ("[System:", TurnKind.CONTEXT, "reminder"),
    ("System:", TurnKind.CONTEXT, "reminder"),
    ("You have stopped calling tools", TurnKind.CONTEXT, "reminder"),
    ("I ran the following shell command", TurnKind.LOCAL_COMMAND, None),
    ("<state_snapshot>", TurnKind.COMPACTION, None),
    ("<scratchpad>", TurnKind.COMPACTION, None),
)
_CATEGORIES = {TurnKind.CONTEXT: Category.INJECTED, TurnKind.COMPACTION: Category.SUMMARY}


@dataclass(slots=True)
class Entity:
    """One message out of a `user` record, which may hold prompts, injected text and tool results together."""

    message: Message
    kind: TurnKind | None  # None for a tool's result.
    call_id: str | None = None
    is_error: bool = False


def blocks_of(content: object) -> list[Json]:
    listed = content if isinstance(content, list) else [content]
    return [{"text": each} if isinstance(each, str) else each for each in listed if isinstance(each, str | dict)]


def plain_text(content: object) -> str:
    return "".join(text(block.get("text")) or "" for block in blocks_of(content) if not block.get("thought"))


def user_pieces(content: object) -> list[Entity]:
    """Cut a `user` record's content, or a tool's `result`, into messages."""
    pieces: list[Entity] = []
    in_files = False  # What an attached file says must not be taken for the agent's own text.
    for block in blocks_of(content):
        last = pieces[-1] if pieces else None
        if response := mapping(block.get("functionResponse")):
            pieces.append(_result(response))
        elif part := _part(block):
            said = part.text.strip() if part.kind is PartKind.TEXT else ""
            in_files = said == REFERENCED_FILES or (in_files and said != "--- End of content ---")
            kind, label = (TurnKind.PROMPT, None) if in_files else _kind_of(said)
            if last and kind is TurnKind.PROMPT and (last.kind is kind or (last.kind is None and not said)):
                last.message.parts.append(part)
            else:
                pieces.append(
                    Entity(Message(MessageRole.USER, _CATEGORIES.get(kind, Category.USER), [part], label), kind)
                )
    for piece in pieces:
        piece.message.parts = _with_text_joined(piece.message.parts)
    return pieces


def answer_parts(content: object) -> list[Part]:
    """What a `gemini` record's content sends to later calls: its text, media and tool calls, and no thoughts."""
    blocks = blocks_of(content)
    said = [Part(PartKind.TEXT, words)] if (words := plain_text(blocks)).strip() else []
    others = (part_of(block) if "functionCall" in block else _part(block) for block in blocks if "text" not in block)
    return said + [part for part in others if part]


def _kind_of(said: str) -> tuple[TurnKind, str | None]:
    for opening, kind, label in _OPENINGS:
        if said.startswith(opening) and (kind is not TurnKind.COMPACTION or "<state_snapshot>" in said):
            return kind, label
    return TurnKind.PROMPT, None


def _part(block: Json) -> Part | None:
    """Text or media. What is neither is kept as JSON."""
    if media := mapping(block.get("inlineData")):
        media_type = text(media.get("mimeType")) or ""
        return Part(PartKind.IMAGE, text(media.get("data")) or "", media_type or None)
    if block.get("thought") or block.keys() <= {"thoughtSignature"} or block.get("text") == "":
        return None
    return Part(PartKind.TEXT, text(block.get("text")) or json_text(block))


def _result(response: Json) -> Entity:
    body = mapping(response.get("response"))
    said = text(body.get("output", body.get("error"))) if len(body) == 1 else None
    parts = [Part(PartKind.TEXT, json_text(body) if said is None else said)]
    parts += filter(None, map(_part, blocks_of(response.get("parts"))))
    message = Message(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, parts, text(response.get("name")))
    return Entity(message, None, text(response.get("id")), is_error="error" in body)


def _with_text_joined(parts: list[Part]) -> list[Part]:
    """An attached file's heading and its text are separate parts, and are only recognised together."""
    said = [part.text for part in parts if part.kind is PartKind.TEXT]
    if len(said) < 2:
        return parts
    joined = "".join(
        each if not before or before.endswith("\n") or each.startswith("\n") else f"\n{each}"
        for before, each in zip(["", *said], said, strict=False)
    )
    return [Part(PartKind.TEXT, joined), *(part for part in parts if part.kind is not PartKind.TEXT)]
