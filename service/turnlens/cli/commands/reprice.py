"""`turnlens reprice`"""

from __future__ import annotations

from functools import partial

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.output.printing import print_report
from turnlens.reports.tables import Column, Note, Report, Row, Table
from turnlens.reports.units import Unit, counted

_COLUMNS = (
    Column("taskId", "Session"),
    Column("changedCallCount", "Calls", Unit.COUNT),
    Column("costBefore", "Before", Unit.DOLLARS),
    Column("costAfter", "After", Unit.DOLLARS),
)


@click.command("reprice")
@click.argument("names", metavar="[SESSION]...", nargs=-1)
@click.option("--dry-run", is_flag=True, help="Only say what would change.")
@json_option
@csv_option
@runs_async
async def command(names: tuple[str, ...], dry_run: bool, as_json: bool, as_csv: bool) -> None:
    """Price stored calls again, with today's price file and price list.

    Each call is still priced as of its own date. With no SESSION, all are repriced.
    """
    from turnlens.ingest.opening import open_current_store
    from turnlens.ingest.pricing.prices import load_prices
    from turnlens.settings import Settings
    from turnlens.store.read.current import find_own_task_id
    from turnlens.store.read.lookups import stored_task_ids
    from turnlens.store.upkeep.weeks import roll_up_weeks
    from turnlens.store.write.repricing import reprice_session

    async with open_current_store(Settings.from_environment()) as store:
        reprice = partial(reprice_session, book=load_prices(store.settings).book, dry_run=dry_run)
        async with store.read() as db:
            task_ids = [await find_own_task_id(db, name) for name in names] or await stored_task_ids(db)
        changes = [change for each in task_ids if (change := await store.write(partial(reprice, task_id=each)))]
        if changes and not dry_run:
            await roll_up_weeks(store)
    sessions: list[Row] = [
        {
            "taskId": change.task_id,
            "changedCallCount": change.changed_call_count,
            "costBefore": change.cost_before,
            "costAfter": change.cost_after,
        }
        for change in changes
    ]
    table = Table(_COLUMNS, sessions, csv_keys=[column.key for column in _COLUMNS])
    outcome = f"{'Would reprice' if dry_run else 'Repriced'} {counted(len(changes), 'session')}."
    report: Report = [table, Note(outcome if changes else "No price changed.")]
    print_report({"dryRun": dry_run, "sessions": sessions}, report, as_json, as_csv)
