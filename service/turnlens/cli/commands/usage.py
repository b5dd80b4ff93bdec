"""`turnlens usage`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.cli.filters import calendar_zone, filter_options, nothing_matches, session_filter, time_zone_option
from turnlens.cli.output import csv_columns, subjects, units
from turnlens.cli.output.spreadsheet import csv_option, print_csv
from turnlens.cli.output.summary import totals_notes
from turnlens.cli.output.tables import Table
from turnlens.transcript import Source

Json = dict[str, Any]

_INTERVALS = ("day", "week", "month")
_GROUPS = ("model", "project", "repository", "branch", *_INTERVALS, "user", "source", "subagent-type")
_USES = ("tool", "mcp-server", "skill")
_SUBJECTS = ("subject", "file", "command", "instructions", "web", "subagent", "startup", "conversation")
_SUBJECTS_SHOWN = 30


@click.command("usage")
@click.option(
    "--by",
    type=click.Choice([*_GROUPS, *_USES, *_SUBJECTS, "rebuild-cause"]),
    metavar="GROUP",
    default="model",
    show_default=True,
    help=f"Totals by {', '.join(_GROUPS)} or rebuild-cause. Calls by {', '.join(_USES)}. "
    f"The bill by subject, or one kind of subject: {', '.join(_SUBJECTS[1:])}.",
)
@filter_options
@time_zone_option
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    help=f"At most this many subjects. 0 is all.  [default: {_SUBJECTS_SHOWN}; all with --json or --csv]",
)
@json_option
@csv_option
@runs_async
async def command(
    by: str, time_zone: str | None, limit: int | None, as_json: bool, as_csv: bool, **options: Any
) -> None:
    """Add up tokens and cost across sessions.

    --since and --until count only what happened in that period, and --model only the calls to that model (by tool or
    skill, the sessions that called it). The other options choose whole sessions.
    """
    from turnlens.cli.output.terminal import say
    from turnlens.reports import profiles, usage
    from turnlens.reports.operations import open_reports

    if limit is not None and by not in _SUBJECTS:
        raise click.UsageError(f"--limit is for lists of subjects. --by {by} always shows every row.")
    if limit is None and not (as_json or as_csv):
        limit = _SUBJECTS_SHOWN
    chosen = session_filter(options, time_zone)
    zone = calendar_zone(time_zone) if by in _INTERVALS else "UTC"
    async with open_reports() as reports:
        selection = await profiles.selection_of(reports, chosen)
        if by in _GROUPS:
            answer = await usage.breakdown(reports, selection, by.upper().replace("-", "_"), zone)
        elif by in _USES:
            answer = await usage.uses(reports, selection, by)
        elif by in _SUBJECTS:
            answer = await usage.subjects(reports, selection, _kind(by), limit or None)
        else:
            answer = await usage.rebuild_causes(reports, selection)
    if as_json:
        return print_json(answer)
    if as_csv:
        return print_csv(*_sheet(by, answer))
    if not answer["rows"]:
        has_calls = "totals" in answer and answer["totals"]["modelCallCount"]
        say(f"The chosen sessions have no rows by {by}." if has_calls else nothing_matches(options))
    else:
        _table(by, answer).show()
    if answer.get("rest"):
        say("Use --limit 0 to see all.", "dim")
    for note in _notes(by, answer):
        say(note, "yellow")
    return None


def _kind(by: str) -> str | None:
    return None if by == "subject" else by.upper()


def _sheet(by: str, answer: Json) -> csv_columns.Sheet:
    if by in _SUBJECTS:
        return csv_columns.subjects(answer, answer["totals"])
    if by in _USES:
        return csv_columns.uses(answer, by)
    if by in _GROUPS:
        return csv_columns.groups(answer, by, lambda key: _group_name(by, key))
    return csv_columns.rebuild_causes(answer)


def _table(by: str, answer: Json) -> Table:
    if by in _SUBJECTS:
        return subjects.subjects_table(answer, answer["totals"], _kind(by))
    if by == "rebuild-cause":
        return subjects.rebuilds_table({"rebuilds": answer["rows"], "totals": answer["totals"]})
    name, total = f"~{by.upper().replace('-', ' ')}", answer["total"]
    of_prompts = total["certainty"]["promptCost"]
    if by == "skill":
        rows = [_skill_row(skill, of_prompts) for skill in answer["rows"]]
        return Table((name, ">USES", ">FAILED", ">SESSIONS", ">BODY", ">CARRYING COST"), rows)
    if by in _USES:
        rows = [_tool_row(tool, of_prompts) for tool in answer["rows"]]
        return Table((name, ">CALLS", ">FAILED", ">MEDIAN", ">P95", ">RESULT TOKENS", ">CARRYING COST"), rows)
    rows = [
        _totals_row(row.get("name") or _group_name(by, row["key"]), row["sessionCount"], row["totals"])
        for row in answer["rows"]
    ]
    columns = (name, ">SESSIONS?", ">CALLS?", ">INPUT", ">CACHE READ", ">CACHE WRITE", ">OUTPUT", ">COST")
    return Table(columns, [*rows, _totals_row("Total", None, total)])


def _notes(by: str, answer: Json) -> list[str]:
    if by in _SUBJECTS:
        return [*totals_notes(answer["totals"]), *subjects.pending_notes(answer)]
    return list(totals_notes(answer["total"])) if by in _GROUPS else []


def _group_name(by: str, key: str | None) -> str:
    """As its filter takes it."""
    if not key:
        return "(main agent)" if by == "subagent-type" else "(none)"
    if by == "month":
        return key[: len("YYYY-MM")]
    return Source[key].value if by == "source" else key


def _totals_row(name: str, session_count: int | None, totals: Json) -> tuple[object, ...]:
    usage, certainty = totals["usage"], totals["certainty"]
    prompt = [units.tokens(usage[bucket], certainty["promptTokens"]) for bucket in ("input", "cacheRead", "cacheWrite")]
    output = units.tokens(usage["output"] + (usage["reasoning"] or 0), certainty["tokens"])
    return name, session_count, totals["modelCallCount"], *prompt, output, units.cost(totals)


def _tool_row(tool: Json, certainty: str) -> tuple[object, ...]:
    times = (units.duration(tool["medianDurationMs"]), units.duration(tool["p95DurationMs"]))
    carried = (units.tokens(tool["resultTokens"]), units.dollars(tool["carryingCost"], certainty))
    return tool["name"], tool["callCount"], units.percent(tool["failureRate"]), *times, *carried


def _skill_row(skill: Json, certainty: str) -> tuple[object, ...]:
    carried = (units.tokens(skill["tokenCount"]), units.dollars(skill["carryingCost"], certainty))
    return skill["name"], skill["useCount"], skill["failureCount"], skill["sessionCount"], *carried
