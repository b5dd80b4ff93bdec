"""The `turnlens` command."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import click

from turnlens.cli.output.streams import prepare_streams
from turnlens.cli.wildcards import with_paths_expanded

_EVERYDAY = "import serve sessions show profile compare usage search export check query mcp"
_UPKEEP = "delete prune prices reprice reanalyse reindex backup status"


class _Commands(Mapping[str, click.Command]):
    """Each command by its name. Its module is loaded only when it is asked for."""

    _names = f"{_EVERYDAY} {_UPKEEP}".split()

    def __getitem__(self, name: str) -> click.Command:
        if name not in self._names:
            raise KeyError(name)
        module = import_module(f"turnlens.cli.commands.{'import_' if name == 'import' else name}")
        command: click.Command = module.command
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


class _Program(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        # Loading libraries and importing logs make objects by the million, and almost no garbage.
        gc.set_threshold(200_000, 20, 20)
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
    commands=_Commands(),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="A SESSION is an id, any unique start of one, or `last`. TURNLENS_DATA_DIR sets where the store is kept.",
)
@click.version_option(package_name="turnlens")
def main() -> None:
    """Profile coding-agent sessions: what the model saw, what it cost, and where the time went."""
