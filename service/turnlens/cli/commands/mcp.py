"""`turnlens mcp`"""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnlens.cli.command_helpers import runs_async
from turnlens.cli.importing.options import import_options
from turnlens.transcript import Problem, Source

if TYPE_CHECKING:
    from turnlens.api.context import Service
    from turnlens.ingest.workers.retention import Retention
    from turnlens.sources.adapter import SessionRef

_NEW_PLACES_EVERY_S = 3
_NO_LOGS = Problem("NOTHING_FOUND", "No agent's logs are in their usual places yet.")


@click.command("mcp")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--watch", is_flag=True, help="Keep importing each PATH, or the agents' usual places, as logs grow.")
@import_options
@runs_async
async def command(
    paths: tuple[Path, ...],
    watch: bool,
    source: Source | None,
    names: tuple[str, ...],
    everything: bool,
    user: str | None,
    metadata_only: bool,
    keep_secrets: bool,
) -> None:
    """Answer an agent's questions, as a read-only MCP server on standard input and output.

    PATH and the options that choose and file sessions go with --watch. It takes every session, also of a database,
    unless --session names some.
    """
    from turnlens.cli.mcp.server import serve
    from turnlens.ingest.workers.retention import Retention
    from turnlens.reports.operations import open_reports
    from turnlens.store.upkeep.scrub import finishing_upkeep

    if not watch and any((paths, source, names, everything, user, metadata_only, keep_secrets)):
        raise click.UsageError("PATH and the import options go with --watch. To import once, run `turnlens import`.")
    async with open_reports() as reports, finishing_upkeep(reports.service.store):
        watching = partial(_watch, reports.service, paths, source, names, Retention(keep_secrets, metadata_only), user)
        await serve(reports, watching if watch else None)


async def _watch(
    service: Service,
    paths: tuple[Path, ...],
    source: Source | None,
    names: tuple[str, ...],
    retention: Retention,
    user: str | None,
) -> None:
    """Until it is cancelled. An agent may start this server before its first log, so it looks for new places too."""
    import asyncio

    from turnlens.cli.importing.watch_report import follow
    from turnlens.ingest.finding.survey import survey_paths
    from turnlens.ingest.importing.options import ImportOptions
    from turnlens.sources.registry import usual_places

    status, roots, named = service.watch_status, list[Path](), set[str]()

    def new_places() -> list[Path]:
        places = dict.fromkeys(path.absolute() for path in paths or [place for _, place in usual_places(source)])
        return [place for place in places if place not in roots]

    def find_named() -> None:
        with survey_paths(service.store.settings, roots, source) as survey:
            named.update(session.task_id for session in survey.choose(names))
            status.unmatched = survey.errors

    def wants(session: SessionRef) -> bool:
        return not names or session.task_id in named

    async def watch_roots() -> None:
        if not roots:
            return status.set([_NO_LOGS])
        status.begin()
        if names:
            await asyncio.to_thread(find_named)
        return await follow(service.importer, roots, source, wants, ImportOptions(retention, user), status=status)

    roots += new_places()
    while True:
        async with asyncio.TaskGroup() as group:
            watching = group.create_task(watch_roots())
            while status.waiting_count or not (found := await asyncio.to_thread(new_places)):
                await asyncio.sleep(_NEW_PLACES_EVERY_S)
            watching.cancel()
        roots += found
