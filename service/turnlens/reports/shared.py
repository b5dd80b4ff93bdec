"""Fetches what the one-file HTML report shows. `web/src/report/data.ts` describes the answer."""

from __future__ import annotations

from datetime import UTC, datetime

from turnlens.limits import MAX_PAGE_SIZE
from turnlens.reports import profiles
from turnlens.reports.operations import Json, Reports
from turnlens.reports.projects import repository_names
from turnlens.reports.transcript_bound import bounded
from turnlens.reports.transcripts import whole_turns
from turnlens.reports.without_text import withhold_text

SUBJECTS_IN_REPORT = 2000


async def session_data(reports: Reports, task_id: str, with_text: bool, limit: int | None = None) -> Json:
    data = await _bill(reports, await profiles.selection_of(reports, {"taskIds": [task_id]}), "UTC", limit)
    data |= await reports.run("ReportSession", taskId=task_id, withText=with_text)
    if with_text:
        turns = whole_turns(reports, "ReportTurns", task_id, withText=True)
    else:
        turns = reports.each_node(
            "ReportTurns", "session.turns", None, taskId=task_id, withText=False, withResults=False
        )
    data |= await bounded(turns, data["session"]["turns"]["totalCount"])
    return data if with_text else withhold_text(data)


async def selection_data(reports: Reports, selection: Json, time_zone: str, with_text: bool, limit: int | None) -> Json:
    data = await _bill(reports, selection, time_zone, limit)
    return data if with_text else withhold_text(data)


async def _bill(reports: Reports, selection: Json, time_zone: str, limit: int | None) -> Json:
    bill = await reports.run("ReportBill", **selection, timeZone=time_zone)
    sessions = selection["filter"] | {"models": selection["models"]}
    bill |= await reports.run("ReportUses", filter=sessions, period=selection["period"])
    for name, unused in (("subjects", False), ("unused", True)):
        most = None if unused else limit or SUBJECTS_IN_REPORT
        bill[name] = await reports.nodes(
            "ReportSubjects", "profile.subjects", most, MAX_PAGE_SIZE, **selection, unused=unused
        )
    # The file is sent to others, so it names only the repositories that it covers.
    covered = {group["key"] for group in bill["repositories"]} | {each["repository"] for each in bill["subjects"]}
    names = await repository_names(reports)
    return bill | {
        "madeAt": datetime.now(UTC).isoformat(),
        "withText": True,
        "timeZone": time_zone,
        "selection": selection,
        "trees": await _trees(reports, selection),
        "repositoryNames": {path: name for path, name in names.items() if path in covered},
    }


async def _trees(reports: Reports, selection: Json) -> list[list[Json]]:
    """The chart of the whole bill, then the chart of each kind."""

    async def tree(path: list[str]) -> list[Json]:
        nodes: list[Json] = (await reports.run("ReportTree", **selection, path=path))["profile"]["tree"]
        return nodes

    whole = await tree([])
    return [whole, *[await tree(node["path"]) for node in whole if node["level"] == 1 and not node["isRest"]]]
