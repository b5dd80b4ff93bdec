"""`turnlens sessions`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.cli.filters import filter_options, nothing_matches, session_filter
from turnlens.cli.output import csv_columns, units
from turnlens.cli.output.spreadsheet import csv_option, print_csv

_ORDERS = {"time": "START_TIME", "cost": "COST", "tokens": "TOKENS", "duration": "DURATION"}
_TABLE_ROWS = 50


@click.command("sessions")
@click.argument("words", nargs=-1)
@filter_options
@click.option(
    "--sort", type=click.Choice(list(_ORDERS)), default="time", show_default=True, help="Latest or largest first."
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
    if as_json:
        print_json(await _whole_sessions(chosen, _ORDERS[sort], limit or None))
    elif as_csv:
        print_csv(csv_columns.SESSIONS, await _whole_sessions(chosen, _ORDERS[sort], limit or None))
    else:
        if_empty = nothing_matches(options) if chosen else "The store is empty. Run `turnlens import` to fill it."
        await _print_table(chosen, _ORDERS[sort], _TABLE_ROWS if limit is None else limit or None, if_empty)


async def _whole_sessions(chosen: dict[str, Any], order: str, limit: int | None) -> list[dict[str, Any]]:
    from turnlens.reports.operations import open_reports
    from turnlens.reports.projects import resolve_project

    async with open_reports() as reports:
        chosen = await resolve_project(reports, chosen)
        return await reports.nodes("CliSessions", "sessions", limit, filter=chosen, orderBy=order)


async def _print_table(chosen: dict[str, Any], order: str, limit: int | None, if_empty: str) -> None:
    from turnlens.cli.output.terminal import say, short_ids, table
    from turnlens.ingest.opening import open_priced_store
    from turnlens.reports.session_table import session_table
    from turnlens.settings import Settings

    async with open_priced_store(Settings.from_environment()) as store, store.read() as db:
        sessions, total, task_ids = await session_table(db, chosen, order, limit)
    if not sessions:
        return say(if_empty)
    ids = short_ids(task_ids)
    table(
        ("SESSION", "STARTED", "~MODEL", ">TIME", ">CALLS", ">TOKENS", ">COST", "~PROMPT"),
        (
            (
                ids[session["taskId"]],
                units.moment(session["startTime"]),
                session["model"],
                units.duration(session["durationMs"]),
                session["totals"]["modelCallCount"],
                units.total_tokens(session["totals"]),
                units.cost(session["totals"]),
                _described(session),
            )
            for session in sessions
        ),
    )
    if total > len(sessions):
        say(f"{total - len(sessions):,} more. Use --limit 0 to see all.", "dim")
    return None


def _described(session: dict[str, Any]) -> str:
    flag = f"[{session['status'].lower()}] " if session["status"] in ("RUNNING", "FAILED") else ""
    return f"{flag}{'(no prompt)' if session['label'] == session['taskId'] else session['label']}"
