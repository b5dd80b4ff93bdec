"""`turnlens backup`"""

from __future__ import annotations

from pathlib import Path

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.plain_text import harmless
from turnlens.reports import units


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
@runs_async
async def command(file: Path, as_json: bool) -> None:
    """Write a consistent copy of the store to FILE, even while it is in use.

    A copy of a SQLite store is itself a store. A copy of a PostgreSQL one is for pg_restore. A store from an earlier
    release is copied as it is, and is not upgraded.
    """
    from turnlens.settings import Settings
    from turnlens.store.upkeep.backup import back_up

    await back_up(Settings.from_environment(), file)
    if as_json:
        print_json({"file": str(file), "bytes": file.stat().st_size})
    else:
        click.echo(harmless(f"Wrote {units.size(file.stat().st_size)} to {file}."))
