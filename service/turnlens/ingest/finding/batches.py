"""The order in which sessions are imported, and which go together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from turnlens.sources.adapter import SessionRef


def in_batches(sessions: Iterable[SessionRef], max_bytes: int, max_count: int) -> Iterator[list[SessionRef]]:
    """Group sessions into batches, oldest first.

    A fork then finds its original already stored, and search, which goes by id, finds new text first.
    """
    batch: list[SessionRef] = []
    for session in sorted(sessions, key=last_written):
        if batch and (len(batch) == max_count or sum(each.size for each in batch) + session.size > max_bytes):
            yield batch
            batch = []
        batch.append(session)
    if batch:
        yield batch


def last_written(session: SessionRef) -> float:
    try:
        return session.files[0].stat().st_mtime
    except OSError:
        return 0
