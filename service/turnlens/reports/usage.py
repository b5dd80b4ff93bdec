"""Fetches totals in groups. Nothing here prints: the answers are what `--json` shows."""

from __future__ import annotations

from turnlens.reports import profiles
from turnlens.reports.operations import Json, Reports
from turnlens.reports.projects import repository_names

_USE_OPERATIONS = {"tool": "CliTools", "mcp-server": "CliMcpServers", "skill": "CliSkills"}


async def breakdown(reports: Reports, selection: Json, by: str, time_zone: str) -> Json:
    """`by` is a `BreakdownBy`. A repository's row also has its short `name`."""
    answer = await reports.run("CliBreakdown", **selection, by=by, timeZone=time_zone)
    if by == "REPOSITORY":
        names = await repository_names(reports)
        answer["rows"] = [row | {"name": names.get(row["key"])} for row in answer["rows"]]
    return answer


async def uses(reports: Reports, selection: Json, of: str) -> Json:
    """The use of each tool, MCP server or skill. A model chooses the sessions that called it."""
    sessions = selection["filter"] | {"model": selection["model"]}
    answer = await reports.run(_USE_OPERATIONS[of], filter=sessions, period=selection["period"])
    if of != "skill" and answer["total"]["ranksByTokens"]:
        answer["rows"].sort(key=lambda tool: -tool["resultTokens"])
    return answer


async def subjects(reports: Reports, selection: Json, kind: str | None, limit: int | None) -> Json:
    """A ranking of the subjects of one kind, or of all, with the `totals` of the whole selection."""
    overview = await profiles.overview(reports, selection)
    ranking = await profiles.largest_subjects(reports, selection, overview["kinds"], kind, limit)
    return ranking | {name: overview[name] for name in ("totals", "pendingSessionCount")}


async def rebuild_causes(reports: Reports, selection: Json) -> Json:
    overview = await profiles.overview(reports, selection)
    return {"rows": overview["rebuilds"], "totals": overview["totals"]}
