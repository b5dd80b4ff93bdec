"""Find the log that another one goes on from."""

from __future__ import annotations

import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from turnlens.sources.claude_code.files.heads import UUID, tail_of
from turnlens.sources.listing import matching, openable

_RECORD_ID = re.compile(rb'"uuid":"([^"]{1,200})"')
# A log can grow without changing its folder, so an index expires. It lasts this many times as long as it took to make,
# which keeps the making a small share of any import.
_LIFETIME_FACTOR = 100


@dataclass(frozen=True, slots=True)
class _Endings:
    """The records near the end of each session log in a folder."""

    logs_by_record: dict[bytes, list[Path]]
    folder_modified: int
    expires_at: float


_recent: dict[Path, _Endings] = {}


def sibling_ending_with(file: Path, uuid: str) -> Path | None:
    """The project's other session log that has this record near its end."""
    logs = _endings_in(file.parent).logs_by_record.get(uuid.encode(), [])
    return next(iter(openable(log for log in logs if log != file)), None)


def _endings_in(folder: Path) -> _Endings:
    started, modified = time.monotonic(), folder.stat().st_mtime_ns
    for known_folder, known in list(_recent.items()):
        if known.expires_at <= started:
            _recent.pop(known_folder, None)
    endings = _recent.get(folder)
    if endings and endings.folder_modified == modified:
        return endings

    logs_by_record = defaultdict(list)
    for log in openable(each for each in matching(folder, "*.jsonl") if UUID.fullmatch(each.stem)):
        with suppress(OSError):
            for record_id in _RECORD_ID.findall(tail_of(log)):
                logs_by_record[record_id].append(log)
    expires_at = started + _LIFETIME_FACTOR * (time.monotonic() - started)
    endings = _recent[folder] = _Endings(logs_by_record, modified, expires_at)
    return endings
