"""Runs a search for a command or an MCP tool."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from turnlens.reports.operations import Json, Reports
from turnlens.reports.projects import resolve_project

_ORDERS = {"added": "LAST_ADDED", "newest": "NEWEST", "best": "BEST_MATCH"}


@dataclass(frozen=True, slots=True)
class Found:
    hits: list[Json]
    sessions: list[Json]  # Those whose title or id matches.
    note: str | None  # Says so if the order left candidates out.


async def search(
    reports: Reports,
    text: str,
    *,
    session: str | None,
    chosen: Json,
    roles: Sequence[str],
    sort: str,
    limit: int | None,
) -> Found:
    """Search the sessions of the `SessionFilter` in `chosen`. Its `since` and `until` apply to each message."""
    sessions = await resolve_project(reports, dict(chosen))
    period = {end: sessions.pop(end, None) for end in ("since", "until")}
    variables = {
        "text": text,
        "taskId": await reports.task_id(session) if session else None,
        "orderBy": _ORDERS[sort],
        "filter": {"sessions": sessions or None, "roles": [role.upper() for role in roles] or None, **period},
    }
    hits = await reports.nodes("CliSearch", "search", limit, **variables)
    summary = (await reports.run("CliSearchSummary", **variables))["search"]
    note = None
    if (ranking := summary["ranking"]) and not ranking["isComplete"]:
        note = f"Only {ranking['candidateCount']:,} recent candidates were ranked. Sort by newest to reach them all."
    return Found(hits, summary["sessions"], note)
