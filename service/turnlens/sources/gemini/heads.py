"""Tell what a file is from its first records."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from turnlens.sources.common.fields import Json, mapping, text, timestamp
from turnlens.sources.gemini.content import user_pieces
from turnlens.sources.gemini.records import ChatFile, messages_in
from turnlens.sources.listing import once_per_change
from turnlens.transcript import TurnKind, TurnlensError

_USUAL_NAME = re.compile(r"session-\d{4}-\d\d-\d\dT\d\d-\d\d-[\w-]{1,8}\.jsonl?")
_HEADER_FIELD = re.compile(rb'"projectHash"\s*:')
_LOOK_BYTES = 1024


@dataclass(frozen=True, slots=True)
class Head:
    path: Path
    size: int
    session_id: str  # A subagent has its own, except in release 0.36, where it has its parent's.
    is_subagent: bool
    project_hash: str | None
    started_at: int | None
    first_prompt: str | None
    is_used: bool  # Starting or resuming the agent can leave a file with no prompt and no call.


def head_of(path: Path) -> Head | None:
    """None for another program's file. Raises `TurnlensError` for a chat that cannot be read."""
    return _read_head(path) if path.suffix.lower() in (".json", ".jsonl") and path.stat().st_size else None


@once_per_change
def _read_head(path: Path) -> Head | None:
    has_usual_name = _USUAL_NAME.fullmatch(path.name)
    if not has_usual_name:
        with path.open("rb") as file:
            if not _HEADER_FIELD.search(file.read(_LOOK_BYTES)):
                return None
    try:
        records = iter(ChatFile(path, peek=True))
        header = next(records, {})
    except TurnlensError as error:
        if has_usual_name or error.code == "LIMIT_EXCEEDED":
            raise
        return None
    session_id = text(header.get("sessionId"))
    if not session_id or "id" in header or "type" in header:
        if not has_usual_name:
            return None
        raise TurnlensError.of("UNRECOGNISED.gemini", file=path.name)
    first = next((record for record in records if _is_use(record)), None)
    prompts = (prompt for message in messages_in(first or {}) if (prompt := _prompt_of(message)))
    return Head(
        path,
        path.stat().st_size,
        session_id,
        header.get("kind") == "subagent",
        text(header.get("projectHash")),
        timestamp(header.get("startTime")),
        next(prompts, None) if header.get("kind") == "subagent" else None,
        is_used=first is not None,
    )


def _is_use(record: Json) -> bool:
    """Whether it holds a prompt or a call. What is not understood counts too, so that reading reports it."""
    messages = messages_in(record)
    if not messages:
        return not (mapping(record.get("$set")) or record.keys() & {"$patch", "$rewindTo", "sessionId"})
    return any(
        _prompt_of(message) or message.get("type") not in ("user", "info", "error", "warning") for message in messages
    )


def _prompt_of(message: Json) -> str | None:
    pieces = user_pieces(message.get("content")) if message.get("type") == "user" else []
    return next((piece.message.text for piece in pieces if piece.kind is TurnKind.PROMPT), None)
