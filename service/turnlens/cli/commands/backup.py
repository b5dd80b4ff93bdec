"""`turnlens backup`"""

from __future__ import annotations

from pathlib import Path

import click

from turnlens.cli.command_helpers import harmless, json_option, print_json, runs_async
from turnlens.cli.output import units


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
@runs_async
async def command(file: Path, as_json: bool) -> None:
    """Write a consistent copy of the store to FILE, even while it is in use.

    A copy of a SQLite store is itself a store. A copy of a PostgreSQL one is for pg_restore.
    """
    from turnlens.cli.default_store import open_default_store
    from turnlens.store.upkeep.backup import back_up

    async with open_default_store() as store:
        await back_up(store, file)
    if as_json:
        print_json({"file": str(file), "bytes": file.stat().st_size})
    else:
        click.echo(harmless(f"Wrote {units.size(file.stat().st_size)} to {file}."))
