"""One conversation in several files: a log that was moved while it ran, set aside or backed up."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from operator import itemgetter
from pathlib import Path

from turnlens.sources.claude_code.files.log import Log, Row

_CHUNK_BYTES = 2**20


def is_start_of(part: Path, whole: Path) -> bool:
    """Whether `whole` begins with every byte of `part`, which then adds nothing to it."""
    try:
        states = tuple((status.st_size, status.st_mtime_ns) for status in (part.stat(), whole.stat()))
        return _is_start_of(part, whole, states)
    except OSError:
        return False  # Reading the session reports it.


@lru_cache(maxsize=2**12)
def _is_start_of(part: Path, whole: Path, states: object) -> bool:
    with part.open("rb") as shorter, whole.open("rb") as longer:
        while chunk := shorter.read(_CHUNK_BYTES):
            if chunk != longer.read(len(chunk)):
                return False
    return True


def read_joined(files: Sequence[Path], read: Callable[[Path], Log]) -> Log:
    """Read several files as one log: each record once, in order of time. Where they differ, the first file wins."""
    log = read(files[0])
    for file in files[1:]:
        _add(log, read(file))
    return log


def _add(log: Log, other: Log) -> None:
    known = {row.uuid for row in log.rows}
    added = [row for row in other.rows if row.uuid not in known]
    log.rows = [row for _, row in heapq.merge(_timed(log.rows), _timed(added), key=itemgetter(0))]
    for position, row in enumerate(log.rows):
        row.position = position
    log.began_at = min(filter(None, (log.began_at, other.began_at)), default=None)
    log.skipped_lines += other.skipped_lines
    log.queue.delivered = other.queue.delivered | log.queue.delivered
    log.record_ids = list(dict.fromkeys([*log.record_ids, *other.record_ids]))

    for name in {field.name for field in fields(Log)} - {"rows", "record_ids"}:
        own, theirs = getattr(log, name), getattr(other, name)
        if isinstance(own, dict):
            setattr(log, name, theirs | own)
        elif isinstance(own, list):
            own.extend([each for each in theirs if each not in own])
        elif own is None:
            setattr(log, name, theirs)


def _timed(rows: list[Row]) -> Iterator[tuple[int, Row]]:
    """Pair each row with a time. A row with none takes the time of the row before it."""
    at = 0
    for row in rows:
        at = row.at or at
        yield at, row
