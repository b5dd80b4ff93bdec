"""The files that `opencode export` (1.x) and `opencode session export` (2.x) write: one session each."""

from __future__ import annotations

import re
from pathlib import Path

from turnlens.limits import LimitExceeded
from turnlens.sources.common.encoding import file_text
from turnlens.sources.common.fields import mapping, mappings, text
from turnlens.sources.common.jsonl import parse_json
from turnlens.sources.opencode.log import SessionLog, time_of
from turnlens.transcript import TurnlensError

MAX_EXPORT_BYTES = 2**30

# The command reports its progress first, and `2>&1` puts that line in the file.
_OPENING = re.compile(r'\s*(?:Exporting session: [^{]*)?(?=\{\s*"(?:info|messages)"\s*:)')


def looks_like_export(head: bytes) -> bool:
    opening = file_text(head)
    return bool(_OPENING.match(opening)) and ('"ses_' in opening or '"msg_' in opening)


def read_export(path: Path) -> SessionLog:
    try:
        if path.stat().st_size > MAX_EXPORT_BYTES:
            raise LimitExceeded(
                f"{path.name} is over the limit of {MAX_EXPORT_BYTES // 2**20} MiB for an export. "
                "Import the session from opencode's database instead.",
            )
        source = file_text(path.read_bytes())
        opening = _OPENING.match(source)
        document = mapping(parse_json(source[opening.end() if opening else 0 :]))
    except OSError as error:
        raise TurnlensError("UNREADABLE", f"Cannot read {path.name}: {error.strerror}.") from error
    except ValueError as error:
        raise TurnlensError.of("DAMAGED_FILE.opencode", file=path.name, cause=str(error)) from error
    info, listed = mapping(document.get("info")), document.get("messages")
    session_id = text(info.get("id"))
    if not session_id or not isinstance(listed, list):
        raise TurnlensError.of("DAMAGED_FILE.opencode_parts", file=path.name)
    messages = mappings(listed)
    return SessionLog(
        session_id,
        parent_id=text(info.get("parentID")),
        title=text(info.get("title")),
        directory=text(info.get("directory")) or text(mapping(info.get("location")).get("directory")),
        version=text(info.get("version")),
        agent=text(info.get("agent")),
        created_at=time_of(info, "created"),
        updated_at=time_of(info, "updated"),
        revert=mapping(info.get("revert")),
        messages=messages,
        unreadable=len(listed) - len(messages),
    )
