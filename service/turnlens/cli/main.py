"""The `turnlens` command."""

from __future__ import annotations

import click

from turnlens.cli import (
    backup,
    delete,
    export,
    import_,
    profile,
    prune,
    query,
    reindex,
    reprice,
    search,
    serve,
    sessions,
    show,
    status,
    usage,
)

_MODULES = (import_, serve, sessions, show, profile, usage, search, export, query)
_UPKEEP_MODULES = (delete, prune, reprice, reindex, backup, status)


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=_InOrder,
    commands=[module.command for module in (*_MODULES, *_UPKEEP_MODULES)],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="A SESSION is an id, or any unique start of one. TURNLENS_DATA_DIR sets where the store is kept.",
)
@click.version_option(package_name="turnlens")
def main() -> None:
    """Profile coding-agent sessions: what the model saw, what it cost, and where the time went."""
