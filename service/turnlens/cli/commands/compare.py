"""`turnlens compare`"""

from __future__ import annotations

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.cli.output.comparison import changes_csv, show_sessions
from turnlens.cli.output.files import write_out
from turnlens.cli.output.spreadsheet import csv_option


@click.command("compare")
@click.argument("a")
@click.argument("b")
@click.option("--limit", type=click.IntRange(1, 500), default=20, show_default=True, help="Rows in each list.")
@json_option
@csv_option
@runs_async
async def command(a: str, b: str, limit: int, as_json: bool, as_csv: bool) -> None:
    """Show how session B differs from session A: in cost, steps, prompts and instructions.

    To compare two periods, use `turnlens profile --since 30d --against previous`.
    """
    from turnlens.reports.compare import compare_sessions
    from turnlens.reports.operations import open_reports

    async with open_reports() as reports:
        answer = await compare_sessions(reports, a, b, limit)
    if as_json:
        print_json(answer)
    elif as_csv:
        write_out(changes_csv(answer), None)
    else:
        show_sessions(answer, limit)
