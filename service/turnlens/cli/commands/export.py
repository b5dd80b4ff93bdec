"""`turnlens export`"""

from __future__ import annotations

from pathlib import Path

import click

from turnlens.cli.command_helpers import json_text, runs_async
from turnlens.transcript import TurnlensError


@click.command("export")
@click.argument("name", metavar="SESSION")
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "json", "atif"]),
    help="atif is for evaluation tools, and can be imported again. "
    "[default: json for an output file named *.json, else markdown]",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@runs_async
async def command(name: str, form: str | None, as_json: bool, output: Path | None) -> None:
    """Write out a session with all its text."""
    from turnlens.cli.output.markdown import as_markdown
    from turnlens.reports.operations import open_reports

    if as_json and form == "atif":
        raise click.UsageError("Give either --json or --format atif.")
    as_json = as_json or form == "json" or (form is None and output is not None and output.suffix == ".json")
    async with open_reports() as reports:
        task_id = await reports.task_id(name)
        if form == "atif":
            document = (await reports.run("CliExportAtif", taskId=task_id))["session"]["atif"]
        else:
            session = (await reports.run("CliExport", taskId=task_id))["session"]
            session["turns"] = await reports.nodes("CliExportTurns", "session.turns", None, taskId=task_id)
            document = json_text(session) if as_json else as_markdown(session)
    data = f"{document}\n".encode()
    if output is None:
        click.echo(data, nl=False)
        return
    try:
        output.write_bytes(data)
    except OSError as error:
        raise TurnlensError("UNWRITABLE", f"Cannot write {output}: {error.strerror}.") from None
