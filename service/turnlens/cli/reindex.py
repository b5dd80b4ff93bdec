"""`turnlens reindex`"""

from __future__ import annotations

import click

from turnlens.cli import units
from turnlens.cli.running import json_option, print_json, runs_async


@click.command("reindex")
@json_option
@runs_async
async def command(as_json: bool) -> None:
    """Rebuild the search index from the stored text."""
    from turnlens.cli.opening import open_default_store
    from turnlens.store.search_index import rebuild

    async with open_default_store() as store:
        count = await store.write(rebuild)
    if as_json:
        print_json({"messageCount": count})
    else:
        click.echo(f"Indexed {units.counted(count, 'message')}.")
