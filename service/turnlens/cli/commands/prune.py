"""`turnlens prune`"""

from __future__ import annotations

import click

from turnlens.cli.command_helpers import csv_option, json_option, print_json, runs_async
from turnlens.cli.output.printing import print_report
from turnlens.reports import units
from turnlens.reports.tables import Column, Row, Table
from turnlens.reports.units import Unit
from turnlens.transcript import TurnlensError


@click.command("prune")
@click.option("--max-total", metavar="SIZE", help="Keep at most this much text in all, such as 512MiB.")
@click.option("--max-session", metavar="SIZE", help="Keep at most this much for any one session, such as 64MiB.")
@click.option("--max-age", metavar="AGE", help="Keep none for sessions that ended longer ago than this, such as 90d.")
@click.option("--dry-run", is_flag=True, help="Only say what would be removed.")
@json_option
@csv_option
@runs_async
async def command(
    max_total: str | None, max_session: str | None, max_age: str | None, dry_run: bool, as_json: bool, as_csv: bool
) -> None:
    """Remove stored text to fit a budget, least recently used first.

    Sizes are as stored, compressed. Tokens, costs, timing, structure and previews always stay, and importing a log
    again restores its text. With no option, the budgets are TURNLENS_MAX_TOTAL, TURNLENS_MAX_SESSION and
    TURNLENS_MAX_AGE.
    """
    from turnlens.cli.output.terminal import say, show
    from turnlens.ingest.opening import open_current_store
    from turnlens.settings import Budgets, Settings, parse_age, parse_size
    from turnlens.store.upkeep.pruning import prune

    try:
        sizes = (parse_size(max_total, "--max-total"), parse_size(max_session, "--max-session"))
        budgets = Budgets(*sizes, parse_age(max_age, "--max-age"))
    except TurnlensError as error:
        raise click.UsageError(error.message) from None
    async with open_current_store(Settings.from_environment()) as store:
        if not (budgets := budgets or store.settings.budgets):
            raise click.UsageError("Give --max-total, --max-session or --max-age. No budget is set by default.")
        pruning = await prune(store, budgets, dry_run, exact=True)
    if pruning.traces:
        say(pruning.traces, stderr=True)
    evictions = pruning.evictions.values()
    sessions: list[Row] = [{"taskId": each.task_id, "freedBytes": each.freed_bytes} for each in evictions]
    table = Table((Column("taskId", "Session"), Column("freedBytes", "Freed", Unit.BYTES)), sessions)
    if as_csv:
        return print_report(sessions, [table], as_json, as_csv)
    if as_json:
        sizes_of_text = {"bytesBefore": pruning.bytes_before, "bytesAfter": pruning.bytes_after}
        traces = {"tracesRemain": pruning.traces} if pruning.traces else {}
        return print_json({"dryRun": dry_run, **sizes_of_text, "sessions": sessions, **traces})
    if not evictions:
        return say(f"Nothing to remove: the store's {units.size(pruning.bytes_before)} of text fits.")
    show(table)
    freed = f"{units.size(pruning.bytes_before - pruning.bytes_after)} from {units.counted(len(evictions), 'session')}"
    return say(
        f"{'Would remove' if dry_run else 'Removed'} {freed}, leaving {units.size(pruning.bytes_after)} of text."
    )
