"""Fetches comparisons. Nothing here prints: the answers are what `--json` shows.

Every change is `b` less `a`. Selections are those of `profiles.selection_of`.
"""

from __future__ import annotations

from turnlens.reports.comparison import skills_report
from turnlens.reports.operations import Json, Reports
from turnlens.reports.profiles import selection_of
from turnlens.reports.projects import repository_names
from turnlens.reports.tables import Report

_USES = ("tools", "skills", "subagents", "files")


async def compare(reports: Reports, a: Json, b: Json, limit: int) -> Json:
    """Both sides' totals, the factors, and the largest `changes` by subject: `rows`, and the `rest` summed in one."""
    found: Json = (await reports.run("CliCompare", a=a, b=b, first=limit))["compare"]
    names = await repository_names(reports)
    rows = [row | {"repositoryName": names.get(row["repository"])} for row in found["changes"]["nodes"]]
    rest: Json | None = None
    if count := found["changes"]["totalCount"] - len(rows):
        rest = {"count": count}
        for name in ("costChange", "tokenChange"):
            rest[name] = None if found[name] is None else round(found[name] - sum(row[name] for row in rows), 9)
    return found | {"changes": {"rows": rows, "rest": rest}}


async def against_previous(reports: Reports, selection: Json, limit: int, time_zone: str) -> Json:
    """As `compare`, where `b` is the selection and `a` the period before it. Each side also has its `period`."""
    answer = await reports.run("CliPreviousPeriod", period=selection["period"], timeZone=time_zone)
    found = await compare(reports, selection | {"period": answer["previousPeriod"]}, selection, limit)
    found["a"]["period"], found["b"]["period"] = answer["previousPeriod"], selection["period"]
    return found


async def compare_skills(reports: Reports, chosen: Json, limit: int) -> tuple[Json, Report]:
    """The sessions without and with the filter's one skill. Of two skills, those with one and not the other."""
    *first, second = chosen["skills"]
    lacking = chosen.get("withoutSkills", [])
    a = chosen | {"skills": first, "withoutSkills": [*lacking, second]}
    b = chosen | {"skills": [second], "withoutSkills": [*lacking, *first]}
    sides = [await selection_of(reports, {key: value for key, value in each.items() if value}) for each in (a, b)]
    found = await compare(reports, sides[0], sides[1], limit)
    return found, skills_report(found, f"with {first[0]}" if first else f"without {second}", f"with {second}")


async def compare_sessions(reports: Reports, a: str, b: str, limit: int) -> Json:
    """As `compare`, for two ids or unique starts of ids. Each side also has its `session`.

    It adds the `texts`, the `steps` that only one session took, and the `tools`, `skills`, `subagents` and `files`.
    All but the texts have up to `limit` `rows`, and a `totalCount`.
    """
    a, b = await reports.task_id(a), await reports.task_id(b)
    both = (await reports.run("CliCompareSessions", a=a, b=b, first=limit))["compareSessions"]
    sessions = {side: both.pop(side) for side in ("a", "b")}
    first, second = ({"filter": {"taskIds": [session["taskId"]]}} for session in sessions.values())
    found = await compare(reports, first, second, limit)
    for side, session in sessions.items():
        found[side]["session"] = session
    for name in ("steps", *_USES):
        both[name]["rows"] = both[name].pop("nodes")
    return found | dict(both)
