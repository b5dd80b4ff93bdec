"""What kind of file a log is, and whose, judged by its name and its first and last records."""

from __future__ import annotations

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from pathlib import Path

from turnlens.sources.claude_code.files.log import KNOWN_TYPES
from turnlens.sources.common.fields import Json, json_text, mapping, text, timestamp
from turnlens.sources.common.jsonl import JsonLines, parse_json
from turnlens.sources.listing import once_per_change
from turnlens.unicode import valid_unicode

CALL_LOG_AGENT = "model-calls"
UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SAFE_NAME = re.compile(r"\w[\w.-]{0,199}")
_MAX_FOREIGN_RECORDS = 200
_TAIL_BYTES = 2**17
_LOOK_ALIKE_FOLDERS = {".qwen": "Qwen Code", ".iflow": "iFlow", ".qoder": "Qoder", ".codebuddy": "CodeBuddy"}


class Kind(Enum):
    MAIN = auto()
    AGENT = auto()
    CALL_LOG = auto()  # Model calls made outside the conversation, such as compactions.
    NO_CONVERSATION = auto()
    DAMAGED = auto()
    LOOK_ALIKE = auto()  # Another agent's log, whose records are shaped like Claude Code's.
    FOREIGN = auto()


@dataclass(frozen=True, slots=True)
class Head:
    kind: Kind
    session_id: str | None = None  # As its first message gives it.
    agent_id: str | None = None
    task_id: str = ""  # The session that a main log is the log of.
    is_stream: bool = False  # What Claude Code printed, as in Claude Desktop's audit.jsonl. Its own log says more.
    written_by: str | None = None  # Of a look-alike.
    began_at: int | None = None
    follows: str | None = None  # The record that a main log goes on from, which lies in another.


@once_per_change
def head_of(file: Path) -> Head:
    lines, recognised, foreign = JsonLines(file, peek=True), False, 0
    named_agent = valid_unicode(file.stem).removeprefix("agent-") if file.name.startswith("agent-") else None
    began_at, first_linked = None, None
    for record in lines:
        began_at = began_at or timestamp(record.get("timestamp"))
        first_linked = first_linked or (record if "parentUuid" in record else None)
        kind, agent_id, session_id = text(record.get("type")), text(record.get("agentId")), _session_id(record)
        if agent_id == CALL_LOG_AGENT:
            return Head(Kind.CALL_LOG, session_id)
        if _is_message(record) and ("uuid" in record or session_id):
            if other_agent := _look_alike(file, record):
                return Head(Kind.LOOK_ALIKE, written_by=other_agent)
            if "session_id" in record and "sessionId" not in record:  # Its name is whatever the job called it.
                task_id = _last_session_id(file) or session_id or _task_id(file, record)
                return Head(Kind.MAIN, session_id, task_id=task_id, is_stream=True)
            inline = UUID.match(file.stem) or not record.get("isSidechain")
            if agent_id := (agent_id or named_agent) if named_agent or not inline else None:
                return Head(Kind.AGENT, session_id, agent_id)
            follows = text((first_linked or record).get("parentUuid"))
            return Head(Kind.MAIN, session_id, task_id=_task_id(file, record), began_at=began_at, follows=follows)
        if kind in KNOWN_TYPES and kind not in ("user", "assistant"):
            recognised = True
        elif not recognised and (foreign := foreign + 1) >= _MAX_FOREIGN_RECORDS:
            break
    if recognised or not (foreign or lines.skipped or lines.unfinished):
        return Head(Kind.NO_CONVERSATION)
    if foreign or not (named_agent or UUID.fullmatch(file.stem)):
        return Head(Kind.FOREIGN)
    return Head(Kind.DAMAGED if lines.skipped else Kind.NO_CONVERSATION)


def _is_message(record: Json) -> bool:
    return record.get("type") in ("user", "assistant") and "message" in record


def _session_id(record: Json) -> str | None:
    session_id = record.get("sessionId", record.get("session_id"))
    return session_id if isinstance(session_id, str) and _SAFE_NAME.fullmatch(session_id) else None


def _look_alike(file: Path, first_message: Json) -> str | None:
    """The name of the agent that wrote this log, if it is not Claude Code."""
    for folder, subfolder in pairwise(file.parts):
        if subfolder == "projects" and folder in _LOOK_ALIKE_FOLDERS:
            return _LOOK_ALIKE_FOLDERS[folder]
    message, session_id = mapping(first_message["message"]), _session_id(first_message) or ""
    if "parts" in message and "content" not in message:
        return "Qwen Code"
    if session_id.startswith("session-") and UUID.fullmatch(session_id.removeprefix("session-")):
        return "iFlow"
    return None


def _task_id(file: Path, first_message: Json) -> str:
    """Find the session's id: at the start of the name, as in `ID (1).jsonl`, or else in the records.

    A resumed log opens with the records of the log that it came from, so its own id is the last one.
    """
    if named := UUID.match(file.stem):
        return named[0]
    first_id = _session_id(first_message)
    if first_id == file.stem:
        return first_id
    opening = text(first_message.get("uuid")) or json_text(first_message)
    return _last_session_id(file) or first_id or hashlib.sha256(opening.encode()).hexdigest()[:32]


def _last_session_id(file: Path) -> str | None:
    length, size = _TAIL_BYTES, file.stat().st_size
    while True:
        for line in reversed(tail_of(file, length).splitlines()):
            with suppress(ValueError):
                record = mapping(parse_json(line))
                if _is_message(record):
                    return _session_id(record)
        if length >= size:
            return None
        length *= 8  # One record can be longer than the tail.


def tail_of(file: Path, length: int = _TAIL_BYTES) -> bytes:
    with file.open("rb") as opened:
        opened.seek(max(opened.seek(0, os.SEEK_END) - length, 0))
        return opened.read(length)
