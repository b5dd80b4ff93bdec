"""Runs a search for a command or an MCP tool."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from turnlens.reports.operations import Json, Reports
from turnlens.reports.projects import resolve_project
from turnlens.reports.tables import Table
from turnlens.reports.turns import place

_ORDERS = {"added": "LAST_ADDED", "newest": "NEWEST", "best": "BEST_MATCH"}
_CSV_KEYS = ("taskId", "agentId", "turnIndex", "callNumber", "kind", "createdAt", "toolName", "snippet")


@dataclass(frozen=True, slots=True)
class Found:
    hits: list[Json]
    sessions: list[Json]  # Those whose title or id matches.
    note: str | None  # Says so if the order is not exact.


async def search(
    reports: Reports,
    text: str,
    *,
    names: Sequence[str],
    chosen: Json,
    roles: Sequence[str],
    sort: str,
    limit: int | None,
) -> Found:
    """Search the sessions of `chosen`, or those of them in `names`. `since` and `until` apply to each message."""
    sessions = await resolve_project(reports, dict(chosen))
    period = {end: sessions.pop(end, None) for end in ("since", "until")}
    task_ids = [await reports.task_id(name) for name in names]
    if len(task_ids) > 1:
        sessions["taskIds"] = task_ids
    variables = {
        "text": text,
        "taskId": task_ids[0] if len(task_ids) == 1 else None,
        "orderBy": _ORDERS[sort],
        "filter": {"sessions": sessions or None, "roles": [role.upper() for role in roles] or None, **period},
    }
    hits = await reports.nodes("CliSearch", "search", limit, **variables)
    summary = (await reports.run("CliSearchSummary", **variables))["search"]
    note = None
    if (ranking := summary["ranking"]) and not ranking["isComplete"]:
        note = "Older messages are not ranked by whether the words are side by side. Search for a phrase to find those."
    return Found(hits, summary["sessions"], note)


def hits_table(hits: Sequence[Json]) -> Table:
    """For programs. People are shown each match in its snippet."""
    rows = []
    for hit in hits:
        turn, tool = hit["turn"], hit["toolCall"]["toolName"] if hit["toolCall"] else ""
        where = {"taskId": hit["session"]["taskId"], "agentId": turn["execution"]["id"], "at": place(turn)}
        rows.append(turn | where | {"tool": tool, "toolName": tool, "snippet": hit["snippet"]})
    return Table((), rows, key="hits", csv_keys=_CSV_KEYS, mcp_keys=("taskId", "at", "tool", "snippet"))
