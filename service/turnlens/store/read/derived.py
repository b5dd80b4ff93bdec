"""What is worked out from a stored session each time that it is shown."""

from __future__ import annotations

from turnlens.analysis.graph import ExecutionRecord, Status
from turnlens.analysis.measures import Totals
from turnlens.store.db.database import now_ms
from turnlens.store.db.models import SessionRow

_LABEL_LENGTH = 120
_RUNNING_FOR_MS = 10 * 60_000


def label(root: SessionRow) -> str:
    return " ".join((root.title or root.query or "").split())[:_LABEL_LENGTH] or root.task_id


def status(root: SessionRow | ExecutionRecord) -> str:
    recent = root.end_time is not None and now_ms() - root.end_time < _RUNNING_FOR_MS
    return Status.RUNNING if root.status == Status.UNFINISHED and recent else root.status


def totals(root: SessionRow) -> Totals:
    return Totals(**root.totals)
