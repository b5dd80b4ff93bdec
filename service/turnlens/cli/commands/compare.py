"""`turnlens compare`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.filters import filter_options, session_filter
from turnlens.cli.output.printing import print_report
from turnlens.reports.compare import compare_sessions, compare_skills
from turnlens.reports.comparison import sessions_report
from turnlens.reports.operations import open_reports


@click.command("compare")
@click.argument("a", required=False)
@click.argument("b", required=False)
@filter_options
@click.option("--limit", type=click.IntRange(1, 500), default=20, show_default=True, help="Rows in each list.")
@json_option
@csv_option
@runs_async
async def command(a: str | None, b: str | None, limit: int, as_json: bool, as_csv: bool, **options: Any) -> None:
    """Show how session B differs from session A: in cost, steps, prompts and instructions.

    With --skill in place of sessions, it compares those without the skill and those with it. Give it twice, as
    NAME@VERSION, for two versions. To compare two periods, use `turnlens profile --since 30d --against previous`.
    """
    chosen = session_filter(options)
    if not (a and b and not chosen) and (a or len(options["skills"]) not in (1, 2)):
        raise click.UsageError("Give two sessions, or else --skill once or twice, with any other filters.")
    async with open_reports() as reports:
        if a and b:
            answer = await compare_sessions(reports, a, b, limit)
            report = sessions_report(answer, limit)
        else:
            answer, report = await compare_skills(reports, chosen, limit)
    print_report(answer, report, as_json, as_csv)
