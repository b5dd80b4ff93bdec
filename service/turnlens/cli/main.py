"""The `turnlens` command."""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.commands import (
    backup,
    check,
    compare,
    delete,
    export,
    import_,
    mcp,
    prices,
    profile,
    prune,
    query,
    reanalyse,
    reindex,
    reprice,
    search,
    serve,
    sessions,
    show,
    status,
    usage,
)
from turnlens.cli.output.streams import prepare_streams
from turnlens.cli.wildcards import with_paths_expanded

_MODULES = (import_, serve, sessions, show, profile, compare, usage, search, export, check, query, mcp)
_UPKEEP_MODULES = (delete, prune, prices, reprice, reanalyse, reindex, backup, status)


class _Program(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        prepare_streams()
        options["windows_expand_args"] = False  # `resolve_command` expands the paths alone.
        return super().main(*args, **options)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        return name, command, with_paths_expanded(command, arguments, ctx) if command else arguments

    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order given, not the alphabet's."""
        return list(self.commands)


@click.group(
    cls=_Program,
    commands=[module.command for module in (*_MODULES, *_UPKEEP_MODULES)],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="A SESSION is an id, any unique start of one, or `last`. TURNLENS_DATA_DIR sets where the store is kept.",
)
@click.version_option(package_name="turnlens")
def main() -> None:
    """Profile coding-agent sessions: what the model saw, what it cost, and where the time went."""
