"""`turnlens failures`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.filters import filter_options, nothing_matches, session_filter, time_zone_option
from turnlens.cli.output.printing import print_report
from turnlens.reports.operations import open_reports
from turnlens.reports.profiles import selection_of
from turnlens.reports.tables import Note
from turnlens.reports.time import failures


@click.command("failures")
@click.argument("text", required=False)
@click.option("--session", "name", metavar="SESSION", help="Only this session.")
@filter_options
@time_zone_option
@click.option("--limit", type=click.IntRange(1), help="At most this many rows.  [default: 10; all in JSON and CSV]")
@json_option
@csv_option
@runs_async
async def command(
    text: str | None,
    name: str | None,
    time_zone: str | None,
    limit: int | None,
    as_json: bool,
    as_csv: bool,
    **options: Any,
) -> None:
    """Show which commands and tools failed, why, and what that cost.

    With TEXT, such as "test", it covers only those whose name holds it.
    """
    async with open_reports() as reports:
        one = {"taskIds": [await reports.task_id(name)]} if name else {}
        selection = await selection_of(reports, session_filter(options, time_zone) | one)
        answer, report = await failures(reports, selection, text, limit or (None if as_csv else 10))
    if not (answer["totals"]["modelCallCount"] or as_csv):
        report = [Note(nothing_matches(options))]
    print_report(answer, report, as_json, as_csv)
