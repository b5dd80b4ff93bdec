"""`turnlens import`"""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnlens.cli.command_helpers import interruptible, json_option, runs_async
from turnlens.cli.importing.options import import_options
from turnlens.transcript import Source

if TYPE_CHECKING:
    from turnlens.ingest.importing.importer import Destination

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
@click.option("--remove-text", is_flag=True, help="As --metadata-only, and remove stored text without asking.")
@click.option("--add-text", is_flag=True, help="Store the text even of sessions that are metadata only.")
@click.option("--list", "only_list", is_flag=True, help="List the sessions, and import nothing.")
@click.option("--force", is_flag=True, help="Replace a stored session even if it is unchanged or would lose turns.")
@click.option("--watch", is_flag=True, help="Keep importing as the logs grow, until Ctrl-C.")
@click.option("--server", metavar="URL", help="Upload to this server, with the access token in TURNLENS_TOKEN.")
@click.option("--allow-http", is_flag=True, help="Let --server be an unencrypted http:// address on another computer.")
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
    remove_text: bool,
    add_text: bool,
    only_list: bool,
    force: bool,
    watch: bool,
    server: str | None,
    allow_http: bool,
    verbose: bool,
    as_json: bool,
) -> int:
    from turnlens.cli.importing.receipts import print_receipt, progress_bar
    from turnlens.cli.importing.session_choice import choose, named_task_ids, paths_or_usual, print_listing
    from turnlens.cli.importing.text_removal import remove_text_if_confirmed
    from turnlens.cli.importing.watch_report import follow
    from turnlens.ingest.finding.survey import survey_paths
    from turnlens.ingest.importing.options import ImportOptions
    from turnlens.ingest.workers.retention import Retention
    from turnlens.settings import Settings

    if only_list and (watch or server):
        raise click.UsageError("--list imports nothing, so it does not go with --watch or --server.")
    if watch and remove_text:
        raise click.UsageError("A watcher never removes text. Import with --remove-text first, and then watch.")
    roots = paths_or_usual([*paths, *more_paths], source)
    options = ImportOptions(Retention(keep_secrets, metadata_only, remove_text, add_text), user, force=force)
    with ExitStack() as stack:
        with interruptible():
            survey = stack.enter_context(survey_paths(Settings.from_environment(), roots, source))
        if only_list:
            return await print_listing(survey, names, as_json)
        with interruptible():
            choice = choose(survey, names, everything, may_ask=not as_json)
        async with _open_destination(server, watch, allow_http) as destination:
            with progress_bar(enabled=not as_json) as show_progress:
                first = replace(options, named=named_task_ids(choice, roots))
                receipt = await destination.run(survey, choice.sessions, first, show_progress)
            if not as_json:
                receipt = await remove_text_if_confirmed(destination, survey, receipt, first)
            print_receipt(receipt, choice.undecided, as_json=as_json, verbose=verbose, one_line_json=watch)
            if watch and not any(error.code == "NOT_FOUND" for error in receipt.errors):
                known = [*receipt.errors, *receipt.warnings]
                await follow(destination, roots, source, choice.wants, options, as_json=as_json, known=known)
    return int(bool(receipt.errors))


@asynccontextmanager
async def _open_destination(server: str | None, watch: bool, allow_http: bool) -> AsyncIterator[Destination]:
    if server is None:
        from turnlens.ingest.importing.importer import Importer
        from turnlens.ingest.opening import open_current_store
        from turnlens.settings import Settings
        from turnlens.store.upkeep.scrub import finishing_upkeep

        async with (
            open_current_store(Settings.from_environment()) as store,
            finishing_upkeep(store) if watch else nullcontext(),
        ):
            with closing(Importer(store, ends_soon=not watch)) as importer:
                yield importer
    else:
        from turnlens.cli.importing.remote import connect
        from turnlens.cli.importing.uploader import Uploader
        from turnlens.ingest.finding.staging import sweep_staging
        from turnlens.settings import Settings

        settings = Settings.from_environment()
        sweep_staging(settings)
        async with connect(server, allow_http=allow_http) as remote:
            yield Uploader(remote, settings)
