"""Fetches the profile of one session."""

from __future__ import annotations

from turnlens.reports.operations import Json, Reports


async def session_details(reports: Reports, task_id: str, limit: int) -> Json:
    """Its totals, its categories, its time, and its largest messages and cache rebuilds."""
    session: Json = (await reports.run("CliProfile", taskId=task_id, first=limit))["session"]
    session["contextItemCount"] = session["dearestItems"]["totalCount"]
    for name in ("dearestItems", "largestItems", "rebuilds", "largestRebuilds"):
        session[name] = session[name]["nodes"]
    root = session["rootExecution"]
    root["slowestCalls"] = root["slowestCalls"]["nodes"]
    return session
