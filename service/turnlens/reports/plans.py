"""A subscription's windows, and what filled them."""

from __future__ import annotations

from turnlens.reports.bill import KIND, label_of
from turnlens.reports.operations import Json, Reports
from turnlens.reports.sessions import short_ids
from turnlens.reports.tables import Column, Note, Report, Row, Table, Tone, facts
from turnlens.reports.totals import CALLS, COST, cost_of, headline, totals_notes
from turnlens.reports.units import Figure, Unit, dollars, moment, window_name
from turnlens.transcript import Source, TurnlensError

_NO_READING = (
    "There is no plan's window to show. Codex logs them under most plans: run `turnlens import`. Claude Code tells "
    "only its status line: see `turnlens statusline --help`. turnlens never guesses an allowance."
)
_MOST_LEVELS = 8
_USED = (Column("used", "Used", Unit.SHARE), Column("used", "", Unit.BAR))
_POINTS = Column("points", "Points", Unit.COUNT)
_WINDOW_KEYS = (
    *("id", "source", "user", "allowance", "lengthMinutes", "startsAt", "endsAt", "resetsAt", "isCurrent"),
    *("usedPercent", "refusedAt", "sessionCount", "modelCallCount", "cost"),
)


async def limits(reports: Reports, window_id: str | None, source: str | None, user: str | None, limit: int) -> Json:
    """The `windows` and the `refusals` that name none. Each of those that are `opened` also has what filled it.

    They are the one that is asked for, or else the current ones.
    """
    found = await reports.run("CliPlanWindows", id=window_id, source=source, user=user, first=limit + 1)
    windows = found["windows"][:limit]
    if window_id and not windows:
        raise TurnlensError("NOT_FOUND", f"No window has the id {window_id[:40]!r}. `turnlens limits` lists them.")
    opened = []
    for window in (each for each in windows if window_id or each["isCurrent"]):
        asked = {"id": window["id"], "source": window["source"], "first": limit if window_id else 3}
        for filling in (await reports.run("CliPlanWindow", **asked))["planWindows"]:
            opened.append(window | filling | {"profile": window["profile"] | filling["profile"]})
    refusals = [] if window_id else found["refusals"][:limit]
    return {"windows": windows, "hasMore": len(found["windows"]) > limit, "refusals": refusals, "opened": opened}


def windows_report(answer: Json) -> Report:
    report: Report = [_windows_table(answer["windows"]), _refusals_table(answer["refusals"])]
    if not answer["windows"]:
        return [*report, Note(_NO_READING)]
    return report if answer["opened"] else [*report, Note("All of these have ended. No reading is current.")]


def limits_report(answer: Json, task_ids: list[str], *, is_one_window: bool) -> Report:
    report = windows_report(answer)
    for window in answer["opened"]:
        report += window_report(window, short_ids(task_ids), with_levels=is_one_window)
    if answer["windows"] and not is_one_window:
        more = " Raise --limit for older ones." if answer["hasMore"] else ""
        report.append(Note(f"`turnlens limits ID` shows what filled a window.{more}", Tone.HINT))
    return report


def window_report(window: Json, short: dict[str, str], *, with_levels: bool) -> Report:
    totals, levels = window["profile"]["totals"], window["levels"]
    used = f"{int(window['usedPercent'])}% at {moment(levels[-1]['at'])}"
    refused = window["refusedAt"] and f"refused at {moment(window['refusedAt'])}"
    report: Report = [facts(_agent(window), _name(window), used, refused, tone=Tone.HEADING)]
    if with_levels:
        spread = sorted({round(no * (len(levels) - 1) / (_MOST_LEVELS - 1)) for no in range(_MOST_LEVELS)})
        rows = [levels[no] | {"used": _used(levels[no])} for no in spread]
        report.append(
            Table((Column("at", "At", Unit.TIME), *_USED), rows, key="levels", mcp_keys=("at", "usedPercent"))
        )
    if not totals["modelCallCount"]:
        return [*report, Note("The store has no calls from this window. `turnlens import` adds the latest.")]
    user = f" --user {window['user']!r}" if window["user"] else ""
    period = f"--since {window['startsAt']} --until {window['endsAt']} --source {Source[window['source']].value}{user}"
    return [
        *report,
        Note(headline(totals).text),
        *totals_notes(totals),
        Note(_estimate_in_words(window), Tone.CAVEAT),
        *_filling_tables(window, short),
        Note(f"Its whole profile: turnlens profile {period}", Tone.HINT),
    ]


def _used(reading: Json) -> float:
    """It is rounded down, so that 100% means full."""
    return int(reading["usedPercent"]) / 100


def _agent(named: Json) -> str:
    return Source[named["source"]].display_name + (f" ({named['user']})" if named["user"] else "")


def _name(window: Json) -> str:
    return " ".join(filter(None, (window_name(window["lengthMinutes"]), window["allowance"])))


def _windows_table(windows: list[Json]) -> Table:
    def row(window: Json) -> Row:
        totals, ended_early = window["profile"]["totals"], window["endsAt"] != window["resetsAt"]
        states = {"current": window["isCurrent"], "refused": window["refusedAt"], "reset early": ended_early}
        return window | {
            "agent": _agent(window),
            "name": _name(window),
            "used": _used(window),
            "modelCallCount": totals["modelCallCount"],
            "cost": cost_of(totals),
            "state": [state for state, holds in states.items() if holds],
            **{key: window[key] or "" for key in ("user", "allowance", "refusedAt")},
        }

    columns = [Column("id", "Id"), Column("agent", "Agent"), Column("name", "Window"), _USED[0]]
    columns += [Column("resetsAt", "Resets", Unit.TIME), Column("sessionCount", "Sessions", Unit.COUNT, optional=True)]
    columns += [CALLS, COST, Column("state", "", Unit.TEXT)]
    return Table(
        columns,
        [*map(row, windows)],
        key="windows",
        row_count=len(windows),
        csv_keys=(*_WINDOW_KEYS, "costCertainty"),
        mcp_keys=_WINDOW_KEYS,
    )


def _refusals_table(refusals: list[Json]) -> Table:
    columns = (Column("agent", "Agent"), Column("at", "Refused", Unit.TIME), Column("resetsAt", "Resets", Unit.TIME))
    rows = [each | {"agent": _agent(each)} for each in refusals]
    return Table(columns, rows, "Refusals that name no window", "refusals" if rows else "")


def _estimate_in_words(window: Json) -> str:
    if window["loggedPercent"] is None:
        return "The readings cannot tell how many points these calls took, and how many went to use that the logs lack."
    used = int(window["usedPercent"])
    logged = min(round(window["loggedPercent"]), used)
    return f"Points are estimates: about {logged} went to these calls, and {used - logged} to use that the logs lack."


def _filling_tables(window: Json, short: dict[str, str]) -> list[Table]:
    profile, logged = window["profile"], window["loggedPercent"]

    def figures(cost: Figure, share: float | None) -> Row:
        points = None if logged is None or share is None else logged * share
        return {"cost": cost, "share": share, "points": Figure(points, Unit.COUNT, "ESTIMATED")}

    def named(part: Json) -> Row:
        if session := part.get("session"):
            return {"taskId": short.get(session["taskId"], session["taskId"]), "label": session["label"]}
        return {"name": label_of(part)}

    def table(names: list[Column], page: Json, title: str) -> Table:
        parts = [each | named(each) for each in page["nodes"]]
        rows = [each | figures(dollars(each["cost"], each["certainty"]), each["share"]) for each in parts]
        columns = [*names, COST, Column("share", "Share", Unit.SHARE), *([] if logged is None else [_POINTS])]
        return Table(columns, rows, title, title.lower(), page["totalCount"], figures(cost_of(profile["totals"]), 1))

    return [
        table([Column("taskId", "Session"), Column("label", "", Unit.TEXT)], profile["inside"]["sessions"], "Sessions"),
        table([Column("name", "Subject", Unit.PATH), KIND], profile["subjects"], "Subjects"),
    ]
