"""The key of a turn that came from one of turnlens's own exports.

It names the turn that was exported, so that a store which has both charges only one.
"""

from __future__ import annotations

from typing import NamedTuple

from turnlens.transcript import Source

EXPORTED_PREFIX = "export:"
EXPORT_ID_PREFIX = "export-"  # An export never takes its original's id, so it cannot replace it.

_PAID, _INHERITED = "paid", "inherited"


class ExportedKey(NamedTuple):
    source: Source  # Of the log that the turn was first read from.
    key: str  # In that log.
    inherited: bool  # Another session paid for it when it was exported, so this copy never pays.

    def __str__(self) -> str:
        return f"{EXPORTED_PREFIX}{_INHERITED if self.inherited else _PAID}:{self.source}:{self.key}"


def exported_key(source: str, turn_key: str) -> ExportedKey | None:
    """Take apart the key of a turn in a session from `source`. None if the turn is not from an export."""
    if source != Source.ATIF or not turn_key.startswith(EXPORTED_PREFIX):
        return None
    _, payment, original_source, key = turn_key.split(":", 3)
    return ExportedKey(Source(original_source), key, payment == _INHERITED)
