"""`turnlens mcp`"""

from __future__ import annotations

from functools import partial
from pathlib import Path

import click

from turnlens.cli.command_helpers import runs_async
from turnlens.cli.importing.options import import_options
from turnlens.transcript import Source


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

    PATH and the options that choose and file sessions go with --watch.
    """
    from turnlens.cli.importing.session_choice import choose, paths_or_usual
    from turnlens.cli.importing.watch_report import follow
    from turnlens.cli.mcp.server import serve
    from turnlens.cli.output.terminal import say
    from turnlens.ingest.importer import ImportOptions
    from turnlens.ingest.retention import Retention
    from turnlens.ingest.survey import survey_paths
    from turnlens.reports.operations import open_reports

    if not watch and any((paths, source, names, everything, user, metadata_only, keep_secrets)):
        raise click.UsageError("PATH and the import options go with --watch. To import once, run `turnlens import`.")
    async with open_reports() as reports:
        service, watching = reports.service, None
        if watch:
            roots = paths_or_usual(list(paths), source)
            with survey_paths(service.store.settings, roots, source) as survey:
                choice = choose(survey, names, everything, may_ask=False)
                for error in survey.errors:
                    say(f"Warning: {error.message}", "yellow", stderr=True)
            options = ImportOptions(Retention(keep_secrets, metadata_only), user)
            watching = partial(
                follow, service.importer, roots, source, choice.wants, options, status=service.watch_status
            )
        await serve(reports, watching)
