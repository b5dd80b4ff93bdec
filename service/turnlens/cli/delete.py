"""`turnlens delete`"""

from __future__ import annotations

import sys
from functools import partial

import click

from turnlens.cli.running import ask, harmless, json_option, print_json, runs_async


@click.command("delete")
@click.argument("names", metavar="SESSION...", nargs=-1, required=True)
@click.option("-y", "--yes", is_flag=True, help="Do not ask first. A script is never asked.")
@json_option
@runs_async
async def command(names: tuple[str, ...], yes: bool, as_json: bool) -> None:
    """Remove sessions from the store. The agent's own logs are left alone."""
    from turnlens.cli.opening import open_default_store
    from turnlens.cli.terminal import say
    from turnlens.store.reads import find_task_id
    from turnlens.store.scrub import scrub
    from turnlens.store.writer import Author, delete_session

    async with open_default_store() as store:
        async with store.read() as db:
            task_ids = list(dict.fromkeys([await find_task_id(db, name) for name in names]))
        if not yes and sys.stdin.isatty():
            question = harmless(f"Delete {', '.join(task_ids)}? The store may be the only copy.")
            ask(lambda: click.confirm(question, abort=True, err=True))
        for task_id in task_ids:
            await store.write(partial(delete_session, task_id=task_id, author=Author()))
        await scrub(store)
    if as_json:
        print_json({"deleted": task_ids})
    else:
        say("\n".join(f"Deleted {task_id}." for task_id in task_ids))
