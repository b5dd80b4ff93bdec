"""Where a selection's time went, and what failed. Each fetch gives the answer that `--json` shows, and its report."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from turnlens.limits import MAX_PAGE_SIZE
from turnlens.reports import profiles
from turnlens.reports.bill import KIND
from turnlens.reports.operations import Json, Reports
from turnlens.reports.tables import Column, Note, Report, Row, Table, Tone, facts
from turnlens.reports.units import Figure, Unit, counted, dollars, duration

RUN_TIMES = (Column("medianRunMs", "Median", Unit.MILLISECONDS), Column("p95RunMs", "P95", Unit.MILLISECONDS))
TIME_SPLIT = (
    Column("runMs", "Running", Unit.MILLISECONDS),
    Column("runningOrWaitingMs", "Running or waiting", Unit.MILLISECONDS),
    Column("waitingMs", "Waiting", Unit.MILLISECONDS),
)
_NAME, _RUNS = Column("name", "Name", Unit.TEXT), Column("callCount", "Runs", Unit.COUNT)
_FAILURE_FIGURES = (
    _RUNS,
    Column("failureCount", "Failed", Unit.COUNT),
    Column("refusalCount", "Refused", Unit.COUNT),
    Column("failureCost", "Cost", Unit.DOLLARS),
    Column("failureMs", "Time", Unit.MILLISECONDS),
)
_PART_COLUMNS = (
    Column("name", "In"),
    Column("durationMs", "Time", Unit.MILLISECONDS),
    Column("share", "Share", Unit.SHARE),
    Column("share", "", Unit.BAR),
    Column("note", "", Unit.TEXT),
)
_ACTIVITIES = {
    "MODEL": ("model", ""),
    "RETRY": ("retries", ""),
    "TOOL": ("running tools", ""),
    "RUNNING_OR_WAITING": ("running or waiting", "the log cannot tell which"),
    "WAITING": ("waiting, logged", "for the person's permission or answer"),
    "INFERRED_WAITING": ("waiting, inferred", "a tool call took longer than it can run"),
    "HOOK": ("hooks", ""),
    "SUBAGENT": ("subagents", ""),
    "UNKNOWN": ("unknown", "idle or at work: some calls have no logged times"),
    "IDLE": ("idle", "between exchanges"),
}
_TIME_HINT = (
    "Rows go by their first two times together, and calls that overlap each count. Waiting is the agent's, for you. "
    "--subject NAME leads to the calls of a command, a server or a hook."
)
_NO_SPLIT = "Only main agents' time is split, and the chosen calls have none."
_FAILURE_METHOD = (
    "Cost and time are of the calls that failed, with their share of the model calls that asked for them. "
    "A command fails by its exit code, which a pipe such as `| tail` hides. "
    "Each tool that a script ran counts by itself."
)
_LOWER_BOUND = "The cost is a lower bound, since the logs lack some calls, counts or prices."
_TITLES = {"COMMAND": "Commands", "TOOL": "Other tools", "MCP_SERVER": "MCP servers", "HOOK": "Hooks"}


def parts_table(time: Json, notes: Mapping[str, str]) -> Table:
    """`notes` are by activity. Shares are of the time that was not idle."""
    rows: list[Row] = []
    for part in time["parts"]:
        name, note = _ACTIVITIES[part["activity"]]
        share = {} if part["share"] is None else {"share": part["share"]}
        rows.append({"name": name, "durationMs": part["ms"], **share, "note": notes.get(part["activity"], note)})
    return Table(_PART_COLUMNS, rows, "Where the time went", "time")


def run_time_cells(use: Json) -> Row:
    times, certainty = use["runTimes"] or {}, "AT_MOST" if use["unclearCount"] else "EXACT"
    return {f"{name}RunMs": Figure(times.get(name), Unit.MILLISECONDS, certainty) for name in ("median", "p95")}


async def time_spent(reports: Reports, selection: Json, limit: int | None) -> tuple[Json, Report]:
    sessions = selection["filter"] | {"models": selection["models"]}
    found = await reports.run("CliTimeSpent", **selection, sessions=sessions)
    time, actions = found["profile"]["time"], await _actions(reports, selection)
    servers = sorted(found["servers"], key=lambda each: -(each["runMs"] or 0) - each["runningOrWaitingMs"])
    rows = [_timed(each) for each in (*actions, *servers)]
    columns = (_NAME, _RUNS, *TIME_SPLIT, *RUN_TIMES)
    csv_keys = ("kind", *(column.key for column in columns), "unclearCount")
    worked, waited = (_known_part(time[key], time["unknownMs"]) for key in ("workingMs", "waitingMs"))
    headline = facts(f"{worked} at work", f"{waited} waiting for the person", tone=Tone.TITLE)
    report: Report = [headline, parts_table(time, {})] if time["parts"] else [Note(_NO_SPLIT)]
    report.append(Table((), rows[: len(actions)], csv_keys=csv_keys))
    for kind, title in _TITLES.items():
        own = [row for row in rows if row["kind"] == kind]
        total = _sums(own, (_RUNS, *TIME_SPLIT))
        shown = [each for each in columns if kind != "HOOK" or each not in TIME_SPLIT[1:]]
        report.append(Table(shown, own[:limit], title, f"{kind.lower()}Times", len(own), total))
    hint = Note(_TIME_HINT, Tone.HINT)
    return {"time": time, "actions": actions, "servers": servers}, [*report, hint]


def _timed(use: Json) -> Json:
    """The API's sums are 0 where no call has a time."""
    is_timed = use["runMs"] is not None or any(use[column.key] for column in TIME_SPLIT)
    return {**use, **run_time_cells(use), **({} if is_timed else dict.fromkeys(each.key for each in TIME_SPLIT))}


def _known_part(milliseconds: int, unknown_ms: int) -> Figure:
    certainty = "EXACT" if not unknown_ms else "AT_LEAST" if milliseconds else "UNKNOWN"
    return Figure(milliseconds, Unit.MILLISECONDS, certainty)


async def failures(reports: Reports, selection: Json, text: str | None, limit: int | None) -> tuple[Json, Report]:
    actions = await _actions(reports, selection, text=text, failed=True)
    totals = (await profiles.overview(reports, selection))["totals"]
    certainty, total = totals["certainty"]["cost"], _sums(actions, _FAILURE_FIGURES)
    cost = dollars(total["failureCost"], certainty)
    rows, messages = [], []
    for each in actions[:limit]:
        own = [{"name": each["name"], **failure} for failure in each["failures"]["nodes"]]
        messages += [failure | {"message": failure["message"] or "(no message kept)"} for failure in own]
        its_cost = dollars(each["failureCost"], certainty).as_part() if own else 0
        its_ms = (each["failureMs"] or None) if own else 0  # No failure takes no time.
        rows.append(each | {"failureCost": its_cost, "failureMs": its_ms, "message": own[0]["message"] if own else ""})
    columns = (_NAME, KIND, *_FAILURE_FIGURES)
    csv_keys = (*(column.key for column in columns), "failureCostCertainty", "message")
    message_columns = (_NAME, Column("count", "Times", Unit.COUNT), Column("message", "Message", Unit.TEXT))
    time = duration(total["failureMs"] or None)
    headline = [counted(total["failureCount"] or 0, "failure"), cost.known and cost, time.known and time]
    shown_total = total | {"failureCost": cost.as_part(), "failureMs": time.known}
    method = f"No command or tool with {text!r} in its name failed." if text and not actions else _FAILURE_METHOD
    return {"rows": actions, "total": total, "totals": totals}, [
        facts(*headline, f"{total['refusalCount'] or 0:,} refused by the person", tone=Tone.TITLE),
        Note(method),
        *([Note(_LOWER_BOUND, Tone.CAVEAT)] if certainty == "AT_LEAST" and cost.known else []),
        Table(columns, rows, "What failed", "failures", len(actions), shown_total, csv_keys),
        Table(message_columns, messages, "The commonest messages", "messages", len(messages)),
    ]


async def _actions(reports: Reports, selection: Json, **narrowed: object) -> list[Json]:
    return await reports.nodes("CliActions", "profile.actions.rows", None, MAX_PAGE_SIZE, **selection, **narrowed)


def _sums(rows: Sequence[Json], columns: Sequence[Column]) -> Json:
    known = {column.key: [row[column.key] for row in rows if row[column.key] is not None] for column in columns}
    return {key: sum(values) if values else None for key, values in known.items()}
