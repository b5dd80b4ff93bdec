"""Totals in groups. Each function gives the answer that `--json` shows, and its report."""

from __future__ import annotations

from dataclasses import replace

from turnlens.reports import profiles
from turnlens.reports.bill import SESSIONS, rebuilds_table, subjects_table
from turnlens.reports.operations import Json, Reports
from turnlens.reports.projects import repository_names
from turnlens.reports.tables import SEE_ALL, Column, Note, Report, Row, Table, Tone
from turnlens.reports.time import RUN_TIMES, run_time_cells
from turnlens.reports.totals import CALLS, COST, TOTALS_CSV_KEYS, totals_cells, totals_notes
from turnlens.reports.units import Figure, Unit, dollars, tokens
from turnlens.transcript import Source

_GROUP_COLUMNS = (
    SESSIONS,
    CALLS,
    Column("inputTokens", "Input", Unit.TOKENS),
    Column("cacheReadTokens", "Cache read", Unit.TOKENS),
    Column("cacheWriteTokens", "Cache write", Unit.TOKENS),
    Column("writtenTokens", "Output", Unit.TOKENS),
    COST,
)
_CARRYING_COST = Column("carryingCost", "Carrying cost", Unit.DOLLARS)
_TOOL_COLUMNS = (
    Column("callCount", "Calls", Unit.COUNT),
    Column("failureRate", "Failed", Unit.SHARE),
    Column("refusalCount", "Refused", Unit.COUNT),
    *RUN_TIMES,
    Column("resultTokens", "Result tokens", Unit.TOKENS),
    _CARRYING_COST,
)
_TOOL_CSV_KEYS = ("callCount", "failureCount", "sessionCount", "medianDurationMs", "p95DurationMs", "resultTokens")
_LATER_CSV_KEYS = ("refusalCount", "medianRunMs", "p95RunMs", "unclearCount")
_SKILL_COLUMNS = (
    Column("useCount", "Uses", Unit.COUNT),
    Column("failureCount", "Failed", Unit.COUNT),
    SESSIONS,
    Column("tokenCount", "Body", Unit.TOKENS),
    _CARRYING_COST,
)
_JOINING = Note("To name repositories or join rows, list their folders in `repositories.toml`.", Tone.HINT)
_USE_OPERATIONS = {"tool": "CliTools", "mcp-server": "CliMcpServers", "skill": "CliSkills"}


async def groups(reports: Reports, selection: Json, by: str, time_zone: str) -> tuple[Json, Report]:
    """A repository's row also has its short `name`."""
    answer = await reports.run("CliBreakdown", **selection, by=by.upper().replace("-", "_"), timeZone=time_zone)
    if by == "repository":
        names = await repository_names(reports)
        answer["rows"] = [row | {"name": names.get(row["key"])} for row in answer["rows"]]
    rows = []
    for group in answer["rows"]:
        value = group["key"] and _as_filter_takes_it(by, group["key"])
        name = group.get("name") or value or ("(main agent)" if by == "subagent-type" else "(none)")
        rows.append(group | _group_cells(group["totals"]) | {by: value, "name": name})
    columns, csv_keys = (_name_column(by), *_GROUP_COLUMNS), (by, "sessionCount", *TOTALS_CSV_KEYS)
    table = Table(columns, rows, total=_group_cells(answer["total"]), csv_keys=csv_keys)
    hints = [_JOINING] if by == "repository" and len(rows) > 1 else []
    return answer, [table, *totals_notes(answer["total"]), *hints]


async def uses(reports: Reports, selection: Json, of: str) -> tuple[Json, Report]:
    """The use of each tool, MCP server or skill. A model chooses the sessions that called it."""
    sessions = selection["filter"] | {"models": selection["models"]}
    answer = await reports.run(_USE_OPERATIONS[of], filter=sessions, period=selection["period"])
    if of != "skill" and answer["total"]["ranksByTokens"]:
        answer["rows"].sort(key=lambda tool: -tool["resultTokens"])
    certainty = answer["total"]["certainty"]["promptCost"]
    rows = [row | {of: row["name"], "carryingCost": dollars(row["carryingCost"], certainty)} for row in answer["rows"]]
    rows = rows if of == "skill" else [row | run_time_cells(row) for row in rows]
    columns = _SKILL_COLUMNS if of == "skill" else _TOOL_COLUMNS
    counts = ("useCount", "failureCount", "sessionCount", "tokenCount") if of == "skill" else _TOOL_CSV_KEYS
    csv_keys = (of, *counts, "carryingCost", "carryingCostCertainty", *(() if of == "skill" else _LATER_CSV_KEYS))
    return answer, [Table((_name_column(of), *columns), rows, csv_keys=csv_keys)]


async def subjects(reports: Reports, selection: Json, kind: str | None, limit: int | None) -> tuple[Json, Report]:
    """A ranking of the subjects of one kind, or of all, with the `totals` of the whole selection."""
    overview = await profiles.overview(reports, selection)
    ranking = await profiles.largest_subjects(reports, selection, overview["kinds"], kind, limit)
    totals, hints = overview["totals"], [SEE_ALL] if ranking["rest"] else []
    table = subjects_table(ranking, totals, kind)
    return ranking | {"totals": totals}, [_with_total_marked(table), *hints, *totals_notes(totals)]


async def rebuild_causes(reports: Reports, selection: Json) -> tuple[Json, Report]:
    overview = await profiles.overview(reports, selection)
    table = rebuilds_table(overview["rebuilds"], overview["totals"], title="")
    csv_keys = ("cause", "count", "tokens", "extraCost", "extraCostCertainty")
    return {"rows": overview["rebuilds"], "totals": overview["totals"]}, [
        _with_total_marked(replace(table, csv_keys=csv_keys))
    ]


def _with_total_marked(table: Table) -> Table:
    """No headline stands above it to say how certain it is."""
    cells = (table.total or {}).items()
    return replace(
        table, total={key: replace(each, is_part=False) if isinstance(each, Figure) else each for key, each in cells}
    )


def _name_column(by: str) -> Column:
    return Column("name", by.replace("-", " "), Unit.TEXT)


def _as_filter_takes_it(by: str, key: str) -> str:
    if by == "month":
        return key[: len("YYYY-MM")]
    return Source[key].value if by == "source" else key


def _group_cells(totals: Json) -> Row:
    written = totals["usage"]["output"] + (totals["usage"]["reasoning"] or 0)
    return totals_cells(totals) | {"writtenTokens": tokens(written, totals["certainty"]["tokens"])}
