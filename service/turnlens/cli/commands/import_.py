"""`turnlens import`"""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnlens.cli.command_helpers import interruptible, json_option, runs_async
from turnlens.cli.importing.options import import_options
from turnlens.transcript import Source

if TYPE_CHECKING:
    from turnlens.ingest.importer import Destination

_PATH = click.Path(path_type=Path, readable=False)
_AGENTS = [source.display_name for source in Source]
_HELP = f"""Import the logs of {", ".join(_AGENTS[:-1])} and {_AGENTS[-1]}.

A PATH is a file, a folder or a zip, in a format that is detected. With no PATH, each agent's usual place is
searched. Importing again is safe: what has not changed is skipped.
"""


@click.command("import", help=_HELP)
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=_PATH)
@click.option("--path", "more_paths", metavar="PATH", multiple=True, type=_PATH, help="The same as a PATH argument.")
@import_options
@click.option("--list", "only_list", is_flag=True, help="List the sessions, and import nothing.")
@click.option("--force", is_flag=True, help="Replace a stored session even if it is unchanged or would lose turns.")
@click.option("--watch", is_flag=True, help="Keep importing as the logs grow, until Ctrl-C.")
@click.option("--server", metavar="URL", help="Upload to this server, with the access token in TURNLENS_TOKEN.")
@click.option("-v", "--verbose", is_flag=True, help="List every file and every warning.")
@json_option
@runs_async
async def command(
    paths: tuple[Path, ...],
    more_paths: tuple[Path, ...],
    source: Source | None,
    names: tuple[str, ...],
    everything: bool,
    user: str | None,
    metadata_only: bool,
    keep_secrets: bool,
    only_list: bool,
    force: bool,
    watch: bool,
    server: str | None,
    verbose: bool,
    as_json: bool,
) -> int:
    from turnlens.cli.importing.reanalysis_report import catch_up
    from turnlens.cli.importing.receipts import print_receipt, progress_bar
    from turnlens.cli.importing.session_choice import choose, named_task_ids, paths_or_usual, print_listing
    from turnlens.cli.importing.watch_report import follow
    from turnlens.ingest.importer import Importer, ImportOptions
    from turnlens.ingest.retention import Retention
    from turnlens.ingest.survey import survey_paths
    from turnlens.settings import Settings

    if only_list and (watch or server):
        raise click.UsageError("--list imports nothing, so it does not go with --watch or --server.")
    roots = paths_or_usual([*paths, *more_paths], source)
    options = ImportOptions(Retention(keep_secrets, metadata_only), user, force=force)
    with ExitStack() as stack:
        with interruptible():
            survey = stack.enter_context(survey_paths(Settings.from_environment(), roots, source))
        if only_list:
            return await print_listing(survey, names, as_json)
        with interruptible():
            choice = choose(survey, names, everything, may_ask=not as_json)
        async with _open_destination(server, watch) as destination:
            with progress_bar(enabled=not as_json) as show_progress:
                first = replace(options, named=named_task_ids(choice, roots))
                receipt = await destination.run(survey, choice.sessions, first, show_progress)
            print_receipt(receipt, choice.undecided, as_json=as_json, verbose=verbose, one_line_json=watch)
            if isinstance(destination, Importer):  # After the logs, which bring their own sessions up to date.
                await catch_up(destination.store, show_bar=not as_json)
            if watch and not any(error.code == "NOT_FOUND" for error in receipt.errors):
                await follow(destination, roots, source, choice.wants, options, as_json=as_json, known=receipt.errors)
    return int(bool(receipt.errors))


@asynccontextmanager
async def _open_destination(server: str | None, watch: bool) -> AsyncIterator[Destination]:
    if server is None:
        from turnlens.cli.default_store import open_default_store
        from turnlens.ingest.importer import Importer

        async with open_default_store() as store:
            with closing(Importer(store, ends_soon=not watch)) as importer:
                yield importer
    else:
        from turnlens.cli.importing.remote import connect
        from turnlens.cli.importing.uploader import Uploader
        from turnlens.ingest.staging import sweep_staging
        from turnlens.settings import Settings

        settings = Settings.from_environment()
        sweep_staging(settings)
        async with connect(server) as remote:
            yield Uploader(remote, settings)
