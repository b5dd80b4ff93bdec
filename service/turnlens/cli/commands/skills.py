"""`turnlens skills`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.filters import filter_options, session_filter, time_zone_option
from turnlens.cli.output.printing import print_report
from turnlens.reports.operations import open_reports
from turnlens.reports.profiles import selection_of
from turnlens.reports.skills import skill_runs


@click.command("skills")
@click.argument("name", required=False)
@filter_options
@time_zone_option
@click.option("--limit", type=click.IntRange(1, 500), default=20, show_default=True, help="At most this many runs.")
@json_option
@csv_option
@runs_async
async def command(
    name: str | None, time_zone: str | None, limit: int, as_json: bool, as_csv: bool, **options: Any
) -> None:
    """Show what a run of each skill and version costs. With a NAME, also list that skill's runs."""
    async with open_reports() as reports:
        selection = await selection_of(reports, session_filter(options, time_zone))
        print_report(*await skill_runs(reports, selection, name, limit), as_json, as_csv)
