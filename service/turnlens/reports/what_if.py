"""A bill under other choices. Each function gives the answer that `--json` shows, and its report."""

from __future__ import annotations

from collections.abc import Sequence

from turnlens.reports.operations import Json, Reports
from turnlens.reports.sessions import short_ids
from turnlens.reports.subject import subjects_named
from turnlens.reports.tables import Column, Note, Report, Row, Table, Tone, facts
from turnlens.reports.totals import COST, headline, totals_notes
from turnlens.reports.units import Figure, Unit, counted, dollars
from turnlens.transcript import Source

_NO_COST = "These calls have no known cost, so they cannot be replayed."
_DIFFERENCE = Column("difference", "Difference", Unit.DOLLARS)
_CHANGE = Column("change", "Change", Unit.TEXT)
_COLUMNS = (
    _CHANGE,
    _DIFFERENCE,
    Column("share", "Of the bill", Unit.SHARE),
    Column("range", "Range", optional=True),
    Column("notReplayedShare", "Not replayed", Unit.SHARE, optional=True),
)
_KEYS = ("change", "billed", "cost", "low", "high", "difference", "notReplayedShare", "settings")
_SESSION_COLUMNS = (
    Column("shortId", "Session"),
    Column("billed", "Billed", Unit.DOLLARS),
    COST,
    _DIFFERENCE,
    Column("label", "Prompt", Unit.TEXT),
)


async def subject_changes(reports: Reports, selection: Json, scales: Sequence[tuple[str, float]]) -> list[Json]:
    """Each name's subject, in every repository."""
    found = [((await subjects_named(reports, selection, name))[0], scale) for name, scale in scales]
    return [{"kind": subject["kind"], "name": subject["name"], "scale": scale} for subject, scale in found]


async def standard(reports: Reports, selection: Json) -> tuple[Json, Report]:
    answer = await reports.run("CliStandardWhatIfs", selection=selection, **selection)
    results = answer["rows"]
    table = _changes_table([*map(_row, results)], "Each change by itself")
    if not results:
        why = _NO_COST if answer["totals"]["cost"] is None else "No standard change would have moved this bill."
        return answer, [headline(answer["totals"]), Note(why), *totals_notes(answer["totals"]), table]
    hint = Note("Savings do not add up. Name several changes to replay them together: see --help.", Tone.HINT)
    return answer, [headline(answer["totals"]), table, *_settings(results), *_assumptions(results), hint]


async def replay(reports: Reports, selection: Json, changes: Json, limit: int) -> tuple[Json, Report]:
    result = (await reports.run("CliWhatIf", selection=selection, changes=changes, first=limit))["whatIf"]
    row, moved, short = _row(result), result["sessions"], short_ids(await reports.task_ids())
    sessions: list[Row] = [
        each["session"] | _figures(each) | {"shortId": short.get(each["session"]["taskId"])} for each in moved["nodes"]
    ]
    added = result["addedCompactionCount"]
    report: Report = [
        facts(
            f"Billed {row['billed']}",
            f"replayed {row['cost']}",
            added and f"{counted(added, 'compaction')} added",
            tone=Tone.TITLE,
        ),
        _changes_table([row]),
        Table(
            _SESSION_COLUMNS,
            sessions,
            "Sessions that move most",
            "sessions",
            moved["totalCount"],
            total={"difference": row["difference"]},
            mcp_keys=("taskId", "label", "billed", "difference"),
        ),
    ]
    return result, [*report, *_settings([result]), *_assumptions([result])]


def _changes_table(rows: list[Row], title: str = "") -> Table:
    columns = [column for column in _COLUMNS if any(column.key in row for row in rows)]
    return Table(columns, rows, title, "changes", csv_keys=(*_KEYS, "billedCertainty"), mcp_keys=_KEYS)


def _figures(result: Json) -> Row:
    """The whole of it is an estimate, which the report says once."""
    return {
        "billed": dollars(result["billed"]),
        "cost": dollars(result["cost"]),
        "difference": Figure(result["difference"], Unit.DOLLARS, is_change=True),
    }


def _row(result: Json) -> Row:
    billed = result["billed"]
    row: Row = {
        **_figures(result),
        "billed": dollars(billed, result["certainty"]),
        "change": _name(result),
        "low": dollars(result["low"]),
        "high": dollars(result["high"]),
    }
    row["share"] = Figure(result["difference"] / billed if billed else None, Unit.SHARE, is_change=True)
    row["settings"] = [each["setting"] for each in result["settings"]]
    low, high = (Figure(billed and result[end] - billed, Unit.DOLLARS, is_change=True) for end in ("low", "high"))
    if str(low) != str(high):
        row["range"] = f"{low} to {high}"
    return row | (
        {"notReplayedShare": result["notReplayedShare"]} if (result["notReplayedShare"] or 0) >= 0.005 else {}
    )


def _name(result: Json) -> str:
    return "; ".join(each["message"] for each in result["description"]) or "No change"


def _settings(results: Sequence[Json]) -> Report:
    rows: list[Row] = [
        {
            "change": "" if place else _name(result),
            "agent": Source[each["source"]].display_name,
            "setting": each["setting"],
        }
        for result in results
        for place, each in enumerate(result["settings"])
    ]
    columns = (Column("change", "Change"), Column("agent", "Agent"), Column("setting", "Setting"))
    return [Table(columns if len(results) > 1 else columns[1:], rows, "Where each is set")]


def _assumptions(results: Sequence[Json]) -> Report:
    sentences = [each["message"] for result in results for each in result["assumptions"]]
    for each in (each for result in results for each in result["notReplayed"]):
        cost = "" if each["cost"] is None else f" ({dollars(each['cost'])})"
        sentences.append(f"Not replayed: {counted(each['callCount'], 'call')}{cost}. {each['reason']['message']}")
    notes = [Note(sentence, Tone.CAVEAT) for sentence in dict.fromkeys(sentences)]
    return [Note("Assumptions", Tone.HEADING), *notes] if notes else []
