"""`turnlens limits`"""

from __future__ import annotations

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async, source_option
from turnlens.cli.output.printing import print_report
from turnlens.reports import plans
from turnlens.reports.operations import open_reports
from turnlens.transcript import Source


@click.command("limits")
@click.argument("window_id", metavar="[ID]", required=False)
@source_option
@click.option("--user", metavar="NAME", help="Only this user's windows.")
@click.option("--limit", type=click.IntRange(1, 200), default=10, show_default=True, help="Rows in each list.")
@json_option
@csv_option
@runs_async
async def command(
    window_id: str | None, source: Source | None, user: str | None, limit: int, as_json: bool, as_csv: bool
) -> None:
    """Show how much of a subscription's windows is used, and what used it.

    It lists the windows that the agents have reported, and what filled the current ones. With an ID, it shows that
    window's percentage over time, its sessions and its subjects.
    """
    async with open_reports() as reports:
        answer = await plans.limits(reports, window_id, source and source.name, user, limit)
        report = plans.limits_report(answer, await reports.task_ids(), is_one_window=window_id is not None)
    print_report(answer, report, as_json, as_csv)
