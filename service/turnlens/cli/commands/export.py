"""`turnlens export`"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from turnlens.cli.command_helpers import json_text, runs_async
from turnlens.cli.filters import filter_options, session_filter, time_zone_option
from turnlens.cli.output.files import check_no_text, format_of, no_text_option, write_out, writing
from turnlens.cli.output.html import write_html
from turnlens.cli.output.markdown import as_markdown
from turnlens.cli.output.spreadsheet import as_csv as table_as_csv
from turnlens.plain_text import harmless_json
from turnlens.reports.operations import Json, Reports, open_reports
from turnlens.reports.profiles import selection_of
from turnlens.reports.transcripts import transcript_report, whole_session
from turnlens.reports.turns import session_turns, turns_table

_CALL_FORMATS = {None: "CSV", "csv": "CSV", "json": "JSONL", "jsonl": "JSONL"}


@click.command("export")
@click.argument("name", metavar="[SESSION]", required=False)
@click.option("--calls", is_flag=True, help="Write one row for each model call, as csv or jsonl.")
@click.option("--tool-calls", is_flag=True, help="Write one row for each tool call.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["markdown", "json", "html", "csv", "atif", "jsonl"]),
    help="html is a report in one file, and csv a row for each turn. atif is for evaluation tools, and can be imported "
    "again.  [default: as the output file's name ends, else markdown, or csv for calls]",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format json, or jsonl for calls.")
@click.option("--csv", "as_csv", is_flag=True, help="The same as --format csv.")
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@no_text_option
@click.option("--with-text", is_flag=True, help="Add to the rows of calls the start of their text and errors.")
@filter_options
@time_zone_option
@runs_async
async def command(
    name: str | None,
    calls: bool,
    tool_calls: bool,
    form: str | None,
    as_json: bool,
    as_csv: bool,
    output: Path | None,
    no_text: bool,
    with_text: bool,
    time_zone: str | None,
    **options: Any,
) -> None:
    """Write out a session with its profile and all its text, or every call as a table.

    --calls and --tool-calls cover the store, or the SESSION or the part that the filters choose.
    """
    from turnlens.reports.shared import session_data

    flagged, chosen = "json" if as_json else "csv" if as_csv else None, session_filter(options, time_zone)
    if flagged and form not in (None, flagged, "markdown"):
        raise click.UsageError(f"Give either --{flagged} or --format {form}.")
    form = flagged or form or format_of(output)
    if calls or tool_calls:
        if no_text and with_text:
            raise click.UsageError("Give either --no-text or --with-text.")
        if (calls and tool_calls) or form not in _CALL_FORMATS:
            raise click.UsageError("Give either --calls or --tool-calls, and write them as csv or jsonl.")
        table = {"of": "MODEL_CALLS" if calls else "TOOL_CALLS", "format": _CALL_FORMATS[form], "withText": with_text}
        return await _write_calls(name, chosen, table, output)
    if name is None or chosen or with_text or form == "jsonl":
        raise click.UsageError("Give a SESSION, or else --calls or --tool-calls. Only those take filters and jsonl.")
    check_no_text(no_text, form)
    async with open_reports() as reports:
        task_id = await reports.task_id(name)
        if form == "html":
            write_html(await session_data(reports, task_id, with_text=not no_text), output)
        else:
            write_out(await _document(reports, task_id, form or "markdown"), output)
    return None


async def _write_calls(name: str | None, chosen: Json, table: Json, output: Path | None) -> None:
    from turnlens.api.client import stream_calls

    async with open_reports() as reports:
        selection = await selection_of(reports, chosen | ({"taskIds": [await reports.task_id(name)]} if name else {}))
        with writing(output) as write:
            async for page in stream_calls(reports.service, selection=selection, **table):
                write(page)


async def _document(reports: Reports, task_id: str, form: str) -> str:
    if form == "csv":
        return table_as_csv(turns_table(*await session_turns(reports, task_id, None)))
    if form == "atif":
        return harmless_json((await reports.run("DownloadAtif", taskId=task_id))["session"]["atif"])
    session = await whole_session(reports, task_id)
    return json_text(session) if form == "json" else as_markdown([*transcript_report(session)])
