"""`turnlens export`"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnlens.cli.command_helpers import json_text, runs_async
from turnlens.cli.output.files import check_no_text, format_of, no_text_option, write_out

if TYPE_CHECKING:
    from turnlens.reports.operations import Reports


@click.command("export")
@click.argument("name", metavar="SESSION")
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "json", "html", "csv", "atif"]),
    help="html is a report in one file, and csv a row for each turn. atif is for evaluation tools, and can be imported "
    "again.  [default: as the output file's name ends, else markdown]",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@no_text_option
@runs_async
async def command(name: str, form: str | None, as_json: bool, output: Path | None, no_text: bool) -> None:
    """Write out a session with its profile and all its text."""
    from turnlens.reports.operations import open_reports

    if as_json and form not in (None, "json", "markdown"):
        raise click.UsageError(f"Give either --json or --format {form}.")
    form = "json" if as_json else form or format_of(output) or "markdown"
    check_no_text(no_text, form)
    async with open_reports() as reports:
        document = await _document(reports, await reports.task_id(name), form, with_text=not no_text)
    write_out(document, output)


async def _document(reports: Reports, task_id: str, form: str, *, with_text: bool) -> str:
    from turnlens.cli.output import csv_columns
    from turnlens.cli.output.html import as_html
    from turnlens.cli.output.markdown import as_markdown
    from turnlens.cli.output.spreadsheet import csv_text
    from turnlens.reports.shared import session_report
    from turnlens.reports.transcripts import whole_session

    if form == "html":
        return as_html(await session_report(reports, task_id, with_text=with_text))
    if form == "csv":
        return csv_text(csv_columns.TURNS, await reports.nodes("CliTurns", "session.turns", None, taskId=task_id))
    if form == "atif":
        return await reports.atif(task_id)
    session = await whole_session(reports, task_id)
    return json_text(session) if form == "json" else as_markdown(session)
