"""The files that `opencode export` (1.x) and `opencode session export` (2.x) write: one session each."""

from __future__ import annotations

import json
import re
from pathlib import Path

from turnlens.limits import LimitExceeded
from turnlens.sources.common.fields import json_text, mapping, mappings, text
from turnlens.sources.common.jsonl import parse_json
from turnlens.sources.opencode.log import SessionLog, time_of
from turnlens.transcript import TurnlensError

MAX_EXPORT_BYTES = 2**30

# The command reports its progress first, and `2>&1` puts that line in the file.
_OPENING = re.compile(r'\s*(?:Exporting session: [^{]*)?(?=\{\s*"(?:info|messages)"\s*:)')


def looks_like_export(head: bytes) -> bool:
    opening = _decode(head)
    return bool(_OPENING.match(opening)) and ('"ses_' in opening or '"msg_' in opening)


def _decode(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")  # PowerShell's `>` writes UTF-16.


def read_export(path: Path) -> SessionLog:
    try:
        if path.stat().st_size > MAX_EXPORT_BYTES:
            raise LimitExceeded(
                f"{path.name} is over the limit of {MAX_EXPORT_BYTES // 2**20} MiB for an export. "
                "Import the session from opencode's database instead.",
            )
        source = _decode(path.read_bytes())
        opening = _OPENING.match(source)
        document = mapping(parse_json(source[opening.end() if opening else 0 :]))
    except OSError as error:
        raise TurnlensError("UNREADABLE", f"Cannot read {path.name}: {error.strerror}.") from error
    except ValueError as error:
        raise _damaged(path, f"is cut short or damaged ({error})") from error
    info, listed = mapping(document.get("info")), document.get("messages")
    session_id = text(info.get("id"))
    if not session_id or not isinstance(listed, list):
        raise _damaged(path, "lacks its session id or its messages")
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


def _damaged(path: Path, fault: str) -> TurnlensError:
    return TurnlensError(
        "DAMAGED_FILE", f"{path.name} is an opencode export that {fault}. Export the session again, into a file."
    )


def write_export(log: SessionLog, path: Path) -> None:
    info = {
        "id": log.id,
        "parentID": log.parent_id,
        "title": log.title,
        "directory": log.directory,
        "version": log.version,
        "agent": log.agent,
        "time": {"created": log.created_at, "updated": log.updated_at},
        "revert": {name: log.revert[name] for name in ("messageID", "partID") if name in log.revert},
    }
    # A null stands for each row that could not be read, so that the copy reports the same gap.
    messages = ",\n".join([*map(json_text, log.messages), *["null"] * log.unreadable])
    path.write_text(f'{{"info":{json_text(info)},"messages":[\n{messages}\n]}}\n', encoding="utf-8")
