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

    With no SESSION, it takes those that an earlier release analysed. Ids and prices stay. It is safe to stop, and
    `serve` and `import` do the same by themselves.
    """
    from turnlens.cli.default_store import open_default_store
    from turnlens.cli.importing.reanalysis_report import print_reanalysis, reanalysis_bar
    from turnlens.cli.output.terminal import say
    from turnlens.ingest.reanalysis import reanalyse
    from turnlens.store.read.lookups import find_task_id, stored_task_ids

    if names and everything:
        raise click.UsageError("Give either SESSION or --all.")
    async with open_default_store() as store:
        async with store.read() as db:
            named = [await find_task_id(db, name) for name in names]
            task_ids = await stored_task_ids(db) if everything else named or None
        with reanalysis_bar(enabled=not as_json) as show_progress:
            result = await reanalyse(store, task_ids, show_progress)
    if as_json:
        failed = [{"taskId": key, "code": each.code, "message": each.message} for key, each in result.failed.items()]
        print_json({"reanalysed": result.reanalysed, "skipped": result.skipped, "failed": failed})
    elif result.reanalysed or result.failed:
        print_reanalysis(result)
    else:
        say("Every stored session is up to date.")
    return int(bool(result.failed))
