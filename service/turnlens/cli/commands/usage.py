"""`turnlens usage`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.cli.filters import filter_options, nothing_matches, session_filter
from turnlens.cli.output import units
from turnlens.cli.output.summary import totals_notes
from turnlens.transcript import Source

Json = dict[str, Any]

_GROUPS = ("model", "project", "day", "user", "source", "subagent-type")
_OPERATIONS = {"tool": "CliTools", "mcp-server": "CliMcpServers", "skill": "CliSkills"}


@click.command("usage")
@click.option(
    "--by", type=click.Choice([*_GROUPS, *_OPERATIONS]), default="model", show_default=True, help="What to group by."
)
@filter_options
@click.option("--time-zone", metavar="NAME", help="The IANA zone of days and dates.  [default: this computer's]")
@json_option
@runs_async
async def command(by: str, time_zone: str | None, as_json: bool, **options: Any) -> None:
    """Add up tokens and cost across sessions.

    --since and --until count only what happened in that period, and --model only the calls to that model (by tool or
    skill, the sessions that called it). The other options choose whole sessions.
    """
    from turnlens.cli.local_zone import local_zone_name
    from turnlens.cli.output.terminal import say, table
    from turnlens.reports.operations import open_reports

    zone = time_zone or (local_zone_name() if by == "day" else "UTC")
    if zone is None:
        raise click.UsageError("This computer's time zone has no IANA name. Give one, as in --time-zone Asia/Tokyo.")
    chosen = session_filter(options, time_zone)
    variables: Json = {"period": {name: chosen.pop(name, None) for name in ("since", "until")}, "filter": chosen}
    if by in _GROUPS:
        variables |= {"by": by.upper().replace("-", "_"), "timeZone": zone, "model": chosen.pop("model", None)}
    async with open_reports() as reports:
        answer = await reports.run(_OPERATIONS.get(by, "CliBreakdown"), **variables)
    total = answer["total"]
    of_prompts = total["certainty"]["promptCost"]
    if by in _OPERATIONS and by != "skill" and total["ranksByTokens"]:
        answer["rows"].sort(key=lambda tool: -tool["resultTokens"])
    name = f"~{by.upper().replace('-', ' ')}"
    if as_json:
        print_json(answer)
    elif not answer["rows"]:
        say(nothing_matches(options))
    elif by == "skill":
        rows = [_skill_row(skill, of_prompts) for skill in answer["rows"]]
        table((name, ">USES", ">FAILED", ">SESSIONS", ">BODY", ">CARRYING COST"), rows)
    elif by in _OPERATIONS:
        columns = (name, ">CALLS", ">FAILED", ">MEDIAN", ">P95", ">RESULT TOKENS", ">CARRYING COST")
        table(columns, [_tool_row(tool, of_prompts) for tool in answer["rows"]])
    else:
        rows = [_totals_row(_group_name(by, row["key"]), row["sessionCount"], row["totals"]) for row in answer["rows"]]
        columns = (name, ">SESSIONS", ">CALLS", ">INPUT", ">CACHE READ", ">CACHE WRITE", ">OUTPUT")
        table((*columns, ">COST"), [*rows, _totals_row("Total", None, total)])
        for note in totals_notes(total):
            say(note, "yellow")


def _group_name(by: str, key: str | None) -> str:
    """As its filter takes it."""
    if not key:
        return "(main agent)" if by == "subagent-type" else "(none)"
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
