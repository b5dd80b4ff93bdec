"""What is worked out from a stored row each time that it is shown.

The API's resolvers and the table of `turnlens sessions` both take these rules from here.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Collection, Sequence

from turnlens.analysis.certainty import lacks_trace
from turnlens.analysis.graph import Status
from turnlens.analysis.totals import Totals
from turnlens.store.db.database import now_ms
from turnlens.store.db.models import BridgeRow, ExecutionRow, SessionRow

LoadBridges = Callable[[int], Awaitable[Sequence[BridgeRow]]]
"""Reads the bridges of the session with this id."""

_LABEL_LENGTH = 120
_RUNNING_FOR_MS = 10 * 60_000


def label(root: SessionRow) -> str:
    return " ".join((root.title or root.query or "").split())[:_LABEL_LENGTH] or root.task_id


def status(root: SessionRow | ExecutionRow) -> str:
    recent = root.end_time is not None and now_ms() - root.end_time < _RUNNING_FOR_MS
    return Status.RUNNING if root.status == Status.UNFINISHED and recent else root.status


def model_call_count(root: Totals) -> int:
    return root.llm_call_count + root.no_usage_call_count


async def session_totals(session: SessionRow, load_bridges: LoadBridges) -> Totals:
    totals = Totals(**session.totals)
    if "missing_trace_count" not in session.totals:
        totals.missing_trace_count = await count_missing_traces(session, load_bridges)
    return totals


async def count_missing_traces(
    session: SessionRow, load_bridges: LoadBridges, execution_nos: Collection[int] | None = None
) -> int:
    """For totals from 0.1.0, which lack this count. The session's warnings and dispatches still show it."""
    if not any(warning["code"] == "MISSING_TRACE" for warning in session.warnings):
        return 0
    return sum(
        lacks_trace(bridge.status, bridge.background, bridge.response_execution_no)
        for bridge in await load_bridges(session.id)
        if execution_nos is None or bridge.dispatch_execution_no in execution_nos
    )
