"""`turnlens check`"""

from __future__ import annotations

import math
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from turnlens.cli.command_helpers import interruptible, json_option, print_json, runs_async, source_option
from turnlens.cli.output import csv_columns, subjects, units
from turnlens.cli.output.spreadsheet import csv_option, print_csv
from turnlens.cli.output.summary import totals_notes
from turnlens.transcript import Source

Json = dict[str, Any]

_VERDICTS = {
    "WITHIN": ("within", "green"),
    "EXCEEDED": ("OVER", "red"),
    "CANNOT_CHECK": ("CANNOT BE CHECKED against", "red"),
}


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--max-cost", metavar="DOLLARS", type=click.FloatRange(min=0), help="The most that it may cost.")
@click.option("--max-tokens", metavar="N", type=click.IntRange(min=0), help="The most tokens, cached ones included.")
@click.option("--max-calls", metavar="N", type=click.IntRange(min=0), help="The most model calls.")
@source_option
@click.option("--limit", type=click.IntRange(1, 500), default=5, show_default=True, help="How many subjects to list.")
@json_option
@csv_option
@runs_async
async def command(
    paths: tuple[Path, ...],
    max_cost: float | None,
    max_tokens: int | None,
    max_calls: int | None,
    source: Source | None,
    limit: int,
    as_json: bool,
    as_csv: bool,
) -> int:
    """Check what some logs add up to against limits, without using the store.

    The exit status is 1 if a limit is exceeded, if it cannot be checked, or if a PATH cannot be read.
    """
    from turnlens.api.client import open_service
    from turnlens.cli.importing.scratch import scratch_settings
    from turnlens.ingest.importer import ImportOptions
    from turnlens.ingest.survey import survey_paths
    from turnlens.reports import gate, profiles
    from turnlens.reports.operations import Reports

    if max_cost is not None and not math.isfinite(max_cost):
        raise click.BadParameter("it must be a number, such as 2.50.", param_hint="--max-cost")
    given = {"cost": max_cost, "tokens": max_tokens, "calls": max_calls}
    limits = {name: value for name, value in given.items() if value is not None}
    with scratch_settings() as settings, ExitStack() as stack:
        with interruptible():
            roots = list(dict.fromkeys(path.absolute() for path in paths))
            survey = stack.enter_context(survey_paths(settings, roots, source))
        async with open_service(settings) as service:
            receipt = await service.importer.run(survey, survey.sessions, ImportOptions())
            reports = Reports(service)
            profile = await profiles.profile(reports, await profiles.selection_of(reports, {}), limit)
            sessions = await reports.nodes("CliSessions", "sessions", None, orderBy="COST")

    codes = [warning.code for warning in receipt.warnings]
    rows = gate.judge(limits, profile["totals"], codes, has_unread_files=bool(receipt.errors))
    answer = {
        "ok": not receipt.errors and all(row["verdict"] == gate.Verdict.WITHIN for row in rows),
        "limits": rows,
        "totals": profile["totals"],
        "subjects": profile["subjects"],
        "sessions": [{name: each[name] for name in ("taskId", "agentCost", "priceAdvice")} for each in sessions],
        "warnings": [{"code": each.code, "message": each.message} for each in receipt.warnings],
        "errors": [{"code": each.code, "message": each.message} for each in receipt.errors],
    }
    if as_json:
        print_json(answer)
    elif as_csv:
        print_csv(csv_columns.LIMITS, rows)
        _show_errors(answer)
    else:
        _show(answer)
        _show_errors(answer)
    return int(not answer["ok"])


def _show(answer: Json) -> None:
    from turnlens.cli.output.terminal import one_line, say

    totals, sessions = answer["totals"], answer["sessions"]
    if sessions:
        facts = (
            "price unknown" if totals["cost"] is None else f"{units.cost(totals)} at list prices",
            f"{units.total_tokens(totals)} tokens",
            units.counted(totals["modelCallCount"], "model call"),
            units.counted(len(sessions), "session"),
        )
        say(" · ".join(facts), "bold")
    notes = [*totals_notes(totals), *{each["priceAdvice"] for each in sessions}]
    notes += [f"{each['taskId']}: {note}" for each in sessions if (note := (each["agentCost"] or {}).get("note"))]
    notes += [each["message"] for each in answer["warnings"] if each["code"] != "OUTPUT_STREAM"]
    for note in filter(None, notes):
        say(one_line(note), "yellow")
    if answer["subjects"]["rows"]:
        subjects.subjects_table(answer["subjects"], totals, title="Largest subjects").show()
        say()
    for row in answer["limits"]:
        say(_verdict_line(row), _VERDICTS[row["verdict"]][1])
    if not answer["limits"]:
        say("No limit was given. Use --max-cost, --max-tokens or --max-calls.", "dim")


def _show_errors(answer: Json) -> None:
    from turnlens.cli.output.terminal import one_line, say

    for error in answer["errors"]:
        say(f"Error: {one_line(error['message'])}", "red", stderr=True)


def _verdict_line(row: Json) -> str:
    def in_full(amount: float) -> str:
        """Not rounded as in a table, where a figure just over its limit would look equal to it."""
        return f"${amount:,.6f}".rstrip("0").rstrip(".") if row["name"] == "cost" else f"{amount:,}"

    value = "unknown" if row["value"] is None else units.marked(in_full(row["value"]), row["certainty"])
    line = f"{row['name'].capitalize()}: {value}, {_VERDICTS[row['verdict']][0]} the limit of {in_full(row['limit'])}"
    if row["reasons"]:
        return f"{line}: {'; '.join(row['reasons'])}."
    if row["verdict"] == "WITHIN" and row["certainty"] == "AT_LEAST":
        return f"{line}. The true figure may be higher, as noted above."
    return f"{line}."
