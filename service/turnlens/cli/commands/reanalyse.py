"""`turnlens reanalyse`"""

from __future__ import annotations

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async


@click.command("reanalyse")
@click.argument("names", metavar="[SESSION]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Also the sessions that are up to date.")
@json_option
@runs_async
async def command(names: tuple[str, ...], everything: bool, as_json: bool) -> int:
    """Analyse stored sessions again, without their logs.

    With no SESSION, it takes those on which an upgrade failed. Ids and prices stay, and it is safe to stop.
    """
    from turnlens.cli.output.terminal import one_line, say
    from turnlens.ingest.importing.reanalysis import reanalyse
    from turnlens.ingest.opening import open_current_store
    from turnlens.progress import logged_progress
    from turnlens.reports import units
    from turnlens.settings import Settings
    from turnlens.store.read.current import find_own_task_id
    from turnlens.store.read.lookups import stored_task_ids

    if names and everything:
        raise click.UsageError("Give either SESSION or --all.")
    async with open_current_store(Settings.from_environment()) as store:
        async with store.read() as db:
            named = [await find_own_task_id(db, name) for name in names]
            task_ids = await stored_task_ids(db) if everything else named or None
        result = await reanalyse(store, task_ids, logged_progress("Analysing"))
    if as_json:
        failed = [{"taskId": key, "code": each.code, "message": each.message} for key, each in result.failed.items()]
        print_json({"reanalysed": result.reanalysed, "skipped": result.skipped, "failed": failed})
    elif result.reanalysed or result.failed:
        for task_id, problem in result.failed.items():
            say(one_line(f"Session {task_id} stays as it was. {problem.message}"), "yellow", stderr=True)
        say(f"Analysed {units.counted(len(result.reanalysed), 'stored session')} again.")
    else:
        say("Every stored session is up to date.")
    return int(bool(result.failed))
