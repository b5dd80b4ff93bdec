"""`turnlens serve`"""

from __future__ import annotations

from pathlib import Path

import click

from turnlens.cli.command_helpers import runs_async
from turnlens.cli.importing.options import import_options
from turnlens.reports import units
from turnlens.transcript import Source, TurnlensError

DEFAULT_PORT = 8765


@click.command("serve")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--host", default="127.0.0.1", show_default=True, help="Anything but loopback needs access tokens.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 is any free one."
)
@click.option("--open", "open_browser", is_flag=True, help="Open the web client in a browser.")
@click.option("--watch", is_flag=True, help="Keep importing each PATH, or the agents' usual places, as logs grow.")
@import_options
@runs_async
async def command(
    paths: tuple[Path, ...],
    host: str,
    port: int,
    open_browser: bool,
    watch: bool,
    source: Source | None,
    names: tuple[str, ...],
    everything: bool,
    user: str | None,
    metadata_only: bool,
    keep_secrets: bool,
) -> None:
    """Serve the web client at /, and the API and GraphiQL at /graphql.

    PATH and the options that choose and file sessions go with --watch. Access tokens, listed as NAME:SECRET or
    NAME:SECRET:admin in TURNLENS_ACCESS_TOKENS or in the file TURNLENS_ACCESS_TOKENS_FILE, turn the login on.
    """
    import asyncio
    import webbrowser

    from turnlens.api.client import open_service
    from turnlens.cli.importing.session_choice import choose, paths_or_usual
    from turnlens.cli.importing.watch_report import follow
    from turnlens.cli.output.terminal import say
    from turnlens.ingest.finding.survey import survey_paths
    from turnlens.ingest.importing.options import ImportOptions
    from turnlens.ingest.workers.retention import Retention
    from turnlens.server.app import create_app
    from turnlens.server.guards import is_loopback
    from turnlens.server.peers import Peers
    from turnlens.server.run import listen, serve, url_of
    from turnlens.server.tokens import SETTING, Tokens
    from turnlens.settings import Settings
    from turnlens.store.upkeep.scrub import finishing_upkeep

    if not watch and any((paths, source, names, everything, user, metadata_only, keep_secrets)):
        raise click.UsageError("PATH and the import options go with --watch. To import once, run `turnlens import`.")
    tokens = Tokens.from_environment()
    if not tokens and not is_loopback(host):
        raise TurnlensError(
            "TOKENS_REQUIRED",
            f"Serving on {host or 'every address'} needs access tokens, or anyone could read every session. "
            f"Set {SETTING} to NAME:SECRET pairs, with secrets from `openssl rand -hex 32`.",
        )
    settings = Settings.from_environment()
    if watch:
        roots = paths_or_usual(list(paths), source)
        with survey_paths(settings, roots, source) as survey:
            choice = choose(survey, names, everything, may_ask=True)
            for error in survey.errors:
                say(f"Warning: {error.message}", "yellow", stderr=True)
    with listen(host, port) as listener:
        async with open_service(settings) as service, finishing_upkeep(service.store):
            url, peers = url_of(listener), None if tokens else Peers.of(listener)
            say(f"turnlens is at {url}, and GraphiQL at {url}/graphql. The store is {service.store.location}.")
            if tokens:
                say(f"Login is on, with {units.counted(len(tokens), 'access token')}.")
            elif not peers:
                message = f"This system cannot tell its users apart, so all can use the server. Set {SETTING}."
                say(f"Warning: {message}", "yellow", stderr=True)
            if open_browser:
                asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url)
            options = ImportOptions(Retention(keep_secrets, metadata_only), user)
            watching = None
            if watch:
                watching = follow(service.importer, roots, source, choice.wants, options, status=service.watch_status)
            app = create_app(service, tokens, peers)
            await serve(app, listener, watching)
