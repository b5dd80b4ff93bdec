"""The warnings that more than one source gives. Their sentences are in `turnlens.wording`."""

from __future__ import annotations

from collections import Counter

from turnlens.transcript import Problem

_MOST_TYPES = 10


def unknown_records(types: Counter[str], *, shown: bool = False) -> Problem:
    """Records of types that the reader does not know. They were skipped, unless `shown` as notices."""
    # Names are left whole, since part of a credential would not be recognised and masked.
    listed = ", ".join(f"{name} ({count})" for name, count in types.most_common(_MOST_TYPES))
    if shown:
        return Problem.of("UNKNOWN_RECORDS.shown", types=listed)
    return Problem.of("UNKNOWN_RECORDS.skipped", types=listed)


def skipped_records(count: int) -> Problem:
    return Problem.of("SKIPPED_LINES.records", count=count)


def damaged_json(file: str) -> Problem:
    """A companion file that the session was imported without."""
    return Problem.of("DAMAGED_FILE.json", file=file)


def missing_parent_session(parent_id: str) -> Problem:
    """A subagent that is imported as a session of its own."""
    return Problem.of("MISSING_PARENT.session", parent=parent_id)


def missing_trace(subagent_id: str) -> Problem:
    return Problem.of("MISSING_TRACE.named", subagent=subagent_id)


def missing_dispatch(subagent_id: str) -> Problem:
    return Problem.of("MISSING_DISPATCH.named", subagent=subagent_id)
