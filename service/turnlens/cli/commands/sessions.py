"""`turnlens sessions`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.cli.filters import filter_options, nothing_matches, session_filter
from turnlens.cli.output import csv_columns
from turnlens.cli.output.spreadsheet import csv_option, print_csv

_ORDERS = {"time": "START_TIME", "cost": "COST", "tokens": "TOKENS", "duration": "DURATION"}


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
    from turnlens.cli.output import units
    from turnlens.cli.output.terminal import say, short_ids, table
    from turnlens.reports.operations import open_reports
    from turnlens.reports.projects import resolve_project

    chosen = session_filter(options | {"text": " ".join(words) or None})
    limit = (None if as_json or as_csv else 50) if limit is None else limit or None
    async with open_reports() as reports:
        chosen = await resolve_project(reports, chosen)
        sessions = await reports.nodes("CliSessions", "sessions", limit, filter=chosen, orderBy=_ORDERS[sort])
        total = (await reports.run("CliSessionCount", filter=chosen))["sessions"]["totalCount"]
        ids = short_ids(await reports.task_ids())
    if as_json:
        return print_json(sessions)
    if as_csv:
        return print_csv(csv_columns.SESSIONS, sessions)
    if not sessions:
        return say(nothing_matches(options) if chosen else "The store is empty. Run `turnlens import` to fill it.")
    table(
        ("SESSION", "STARTED", "~MODEL", ">TIME", ">CALLS", ">TOKENS", ">COST", "~PROMPT"),
        (
            (
                ids.get(session["taskId"], session["taskId"]),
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
