"""`turnlens reindex`"""

from __future__ import annotations

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.reports import units


@click.command("reindex")
@json_option
@runs_async
async def command(as_json: bool) -> None:
    """Rebuild the search index from the stored text."""
    from turnlens.ingest.opening import open_current_store
    from turnlens.settings import Settings
    from turnlens.store.tables.search_index import rebuild

    async with open_current_store(Settings.from_environment()) as store:
        count = await store.write(rebuild)
    if as_json:
        print_json({"messageCount": count})
    else:
        click.echo(f"Indexed {units.counted(count, 'message')}.")
