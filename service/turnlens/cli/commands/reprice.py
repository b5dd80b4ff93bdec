"""`turnlens reprice`"""

from __future__ import annotations

from functools import partial

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.cli.output import units
from turnlens.cli.output.spreadsheet import csv_option, print_csv, same_names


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
    from turnlens.cli.default_store import open_default_store
    from turnlens.cli.output.terminal import say, table
    from turnlens.ingest.prices import load_prices
    from turnlens.store.read.lookups import find_task_id, stored_task_ids
    from turnlens.store.upkeep.summing import sum_weeks
    from turnlens.store.write.repricing import reprice_session

    async with open_default_store() as store:
        reprice = partial(reprice_session, book=load_prices(store.settings).book, dry_run=dry_run)
        async with store.read() as db:
            task_ids = [await find_task_id(db, name) for name in names] or await stored_task_ids(db)
        changes = [change for each in task_ids if (change := await store.write(partial(reprice, task_id=each)))]
        if changes and not dry_run:
            await sum_weeks(store)
    sessions = [
        {
            "taskId": change.task_id,
            "changedCallCount": change.changed_call_count,
            "costBefore": change.cost_before,
            "costAfter": change.cost_after,
        }
        for change in changes
    ]
    if as_csv:
        return print_csv(same_names("taskId", "changedCallCount", "costBefore", "costAfter"), sessions)
    if as_json:
        return print_json({"dryRun": dry_run, "sessions": sessions})
    if not changes:
        return say("No price changed.")
    table(
        ("SESSION", ">CALLS", ">BEFORE", ">AFTER"),
        [(c.task_id, c.changed_call_count, units.dollars(c.cost_before), units.dollars(c.cost_after)) for c in changes],
    )
    return say(f"{'Would reprice' if dry_run else 'Repriced'} {units.counted(len(changes), 'session')}.")
