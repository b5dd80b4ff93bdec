"""`turnlens sessions`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.filters import filter_options, nothing_matches, session_filter
from turnlens.cli.output.printing import print_report
from turnlens.cli.output.terminal import say, show
from turnlens.reports.operations import Json, open_reports
from turnlens.reports.projects import resolve_project
from turnlens.reports.sessions import ORDERS, session_row, sessions_table
from turnlens.reports.tables import SEE_ALL, Table

_TABLE_ROWS = 50


@click.command("sessions")
@click.argument("words", nargs=-1)
@filter_options
@click.option(
    "--sort", type=click.Choice(list(ORDERS)), default="time", show_default=True, help="Latest or largest first."
)
@click.option(
    "--limit", type=click.IntRange(min=0), help="At most this many. 0 is all.  [default: 50; all with --json or --csv]"
)
@json_option
@csv_option
@runs_async
async def command(
    words: tuple[str, ...], sort: str, limit: int | None, as_json: bool, as_csv: bool, **options: Any
) -> None:
    """List the stored sessions.

    WORDS narrow them by id, title, first prompt, project and branch.
    """
    chosen = session_filter(options | {"text": " ".join(words) or None})
    if as_json or as_csv:
        async with open_reports() as reports:
            chosen = await resolve_project(reports, chosen)
            found = await reports.nodes("CliSessions", "sessions", limit or None, filter=chosen, orderBy=ORDERS[sort])
        return print_report(found, [sessions_table([*map(session_row, found)])], as_json, as_csv)
    table = await _table_from_store(chosen, ORDERS[sort], _TABLE_ROWS if limit is None else limit or None)
    show(table)
    if not table.rows:
        say(nothing_matches(options) if chosen else "The store is empty. Run `turnlens import` to fill it.")
    elif table.cut_count:
        show(SEE_ALL)
    return None


async def _table_from_store(chosen: Json, order: str, limit: int | None) -> Table:
    from turnlens.ingest.opening import open_priced_store
    from turnlens.reports.session_table import session_table
    from turnlens.settings import Settings

    async with open_priced_store(Settings.from_environment()) as store, store.read() as db:
        return await session_table(db, chosen, order, limit)
