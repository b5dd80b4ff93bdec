"""The runs of each skill, or of one skill's versions. It gives counts and spread, and no verdict."""

from __future__ import annotations

from turnlens.reports.operations import Json, Reports
from turnlens.reports.sessions import short_ids
from turnlens.reports.tables import Column, Note, Report, Row, Table, Tone
from turnlens.reports.totals import COST, cost_of
from turnlens.reports.turns import place
from turnlens.reports.units import Unit, counted, dollars
from turnlens.transcript import TurnlensError

_FAILED_TOOLS = Column("toolFailureCount", "Failed tools", Unit.COUNT, optional=True)
_GROUP_COLUMNS = (
    Column("runCount", "Runs", Unit.COUNT),
    Column("failureCount", "Failed", Unit.COUNT),
    COST,
    Column("leastCost", "Least", Unit.DOLLARS),
    Column("medianCost", "Median", Unit.DOLLARS),
    Column("mostCost", "Most", Unit.DOLLARS),
    Column("medianWorkingMs", "Med. time", Unit.MILLISECONDS),
    Column("medianCalls", "Med. calls", Unit.COUNT),
    _FAILED_TOOLS,
    Column("basis", "Counted by", optional=True),
)
_RUN_COLUMNS = (
    Column("startedAt", "Began", Unit.TIME),
    Column("session", "Session"),
    Column("at", "At"),
    Column("version", "Version"),
    COST,
    Column("workingMs", "Time", Unit.MILLISECONDS),
    Column("modelCallCount", "Calls", Unit.COUNT),
    _FAILED_TOOLS,
    Column("basis", "Counted by", optional=True),
)
_SUMS = ("useCount", "runCount", "failureCount", "cost", "toolFailureCount")
_METHOD = (
    "A run is the calls that the log attributes to the skill, or else the rest of its exchange, with their subagents. "
    "Time leaves out waiting for the person. A use with no calls under it is no run."
)


async def skill_runs(reports: Reports, selection: Json, name: str | None, limit: int) -> tuple[Json, Report]:
    """Each skill is followed by its versions if it has several."""
    skills = (await reports.run("CliSkillRuns", **selection, name=name, first=limit if name else 0))["profile"]
    if name and not skills["skillRuns"]:
        raise TurnlensError("SKILL_NOT_FOUND", f"No skill called {name!r} was used. `turnlens skills` lists them.")
    groups = [each for skill in skills["skillRuns"] for each in (skill, *_versions_to_show(skill))]
    first_used = [Column("firstUsedAt", "First used", Unit.TIME)] if name else []
    columns = (Column("label", "Skill", Unit.TEXT), *first_used, *_GROUP_COLUMNS)
    csv_keys = ("name", "version", "firstUsedAt", *(column.key for column in _GROUP_COLUMNS), "costCertainty")
    rows = [*map(_group_row, groups)]
    report: Report = [
        Table(columns, rows, key="skills", row_count=len(rows), mcp_keys=csv_keys[:-1]),
        Table((), [row for skill in skills["skillRuns"] for row in _rows_that_add_up(skill)], csv_keys=csv_keys),
    ]
    for skill in skills["skillRuns"]:
        for failure in skill["failures"][:3]:
            times = f"{failure['count']:,} of {counted(skill['useCount'], 'time')}"
            report.append(
                Note(f"{skill['name']} failed {times}: {failure['message'] or 'no message is kept'}", Tone.CAVEAT)
            )
        if name:
            report.append(_runs_table(skill["runs"], short_ids(await reports.task_ids())))
    hint = "`turnlens compare --skill NAME@VERSION` compares sessions." if name else "Give a NAME to list its runs."
    return skills, [
        *report,
        Note(_METHOD if rows else "No run of a skill began in this selection."),
        Note(hint, Tone.HINT),
    ]


def _versions_to_show(skill: Json) -> list[Json]:
    versions: list[Json] = skill["versions"]
    return versions if sum(len(each["filters"]) for each in versions) > 1 else []


def _rows_that_add_up(skill: Json) -> list[Row]:
    """Its versions in its place, and then its uses that have none."""
    whole, versions = _group_row(skill), [*map(_group_row, _versions_to_show(skill))]
    if not versions:
        return [whole]
    rest = Table((), versions, total={key: whole[key] for key in _SUMS}).rest()
    return [*versions, {"name": skill["name"], **rest}] if rest["useCount"] else versions


def _group_row(group: Json) -> Row:
    certainty, cost, calls = group["totals"]["certainty"]["cost"], group["cost"] or {}, group["calls"] or {}
    run_count, attributed = calls.get("count", 0), group["attributedCount"]
    live = " (with live output)" if len(group["filters"]) > 1 else ""
    return {
        **group,
        **{f"{name}Cost": dollars(cost.get(name), certainty) for name in ("least", "median", "most")},
        "label": f"  {group['version']}{live}" if group["version"] else group["name"],
        "version": group["version"] or "",
        "runCount": run_count,
        "cost": cost_of(group["totals"]),
        "medianWorkingMs": (group["workingMs"] or {}).get("median"),
        "medianCalls": calls.get("median"),
        "toolFailureCount": group["totals"]["toolFailureCount"],
        "basis": "" if not run_count else "log" if attributed == run_count else "both" if attributed else "exchange",
    }


def _runs_table(runs: Json, ids: dict[str, str]) -> Table:
    rows = []
    for run in runs["nodes"]:
        cells = {"session": ids.get(run["session"]["taskId"]), "at": place(run["turn"]), "cost": cost_of(run["totals"])}
        cells |= {"workingMs": run["time"]["workingMs"] or None, "basis": "log" if run["isAttributed"] else "exchange"}
        rows.append(run | run["totals"] | run["time"] | cells)
    return Table(_RUN_COLUMNS, rows, "Runs", "runs", runs["totalCount"])
