"""`turnlens delete`"""

from __future__ import annotations

import sys

import click

from turnlens.cli.command_helpers import ask, json_option, print_json, runs_async
from turnlens.plain_text import harmless
from turnlens.transcript import TurnlensError

_STAYS_OUT = "A deleted session stays out until `turnlens import --session ID` or its own log file names it."


@click.command("delete")
@click.argument("names", metavar="SESSION...", nargs=-1, required=True)
@click.option("-y", "--yes", is_flag=True, help="Do not ask first. A script is never asked.")
@json_option
@runs_async
async def command(names: tuple[str, ...], yes: bool, as_json: bool) -> None:
    """Remove sessions from the store. The agent's own logs are left alone."""
    from turnlens.cli.output.terminal import say
    from turnlens.ingest.opening import open_current_store
    from turnlens.settings import Settings
    from turnlens.store.read.current import find_own_task_id
    from turnlens.store.upkeep.deleting import delete
    from turnlens.store.upkeep.scrub import scrub
    from turnlens.store.write.author import Author

    async with open_current_store(Settings.from_environment()) as store:
        async with store.read() as db:
            task_ids = list(dict.fromkeys([await find_own_task_id(db, name, by_parts=False) for name in names]))
        if not yes and sys.stdin.isatty():
            question = harmless(f"Delete {', '.join(task_ids)}? The store may be the only copy. {_STAYS_OUT}")
            ask(lambda: click.confirm(question, abort=True, err=True))
        deleted: list[str] = []
        failure: TurnlensError | None = None
        try:
            for task_id in task_ids:
                await delete(store, task_id, Author())
                deleted.append(task_id)
        except TurnlensError as error:
            failure = error
        traces = await scrub(store, at_once=True)

    if as_json:
        report: dict[str, object] = {"deleted": deleted}
        if traces:
            report["tracesRemain"] = traces
        if failure:
            report["errors"] = [{"code": failure.code, "message": failure.message}]
        print_json(report)
    elif deleted:
        say("\n".join([*(f"Deleted {task_id}." for task_id in deleted), _STAYS_OUT]))
    if traces:
        say(traces, stderr=True)
    if failure:
        raise click.ClickException(harmless(failure.message))
