"""The `turnlens` command."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import click

from turnlens.cli.output.streams import prepare_streams
from turnlens.cli.wildcards import with_paths_expanded

_PURPOSES = {
    "Get started": "import serve",
    "Explain the bill": "profile what-if usage failures skills compare limits",
    "Read sessions": "sessions show search",
    "Use from programs": "export check query mcp statusline",
    "Look after the store": "status prices reprice reanalyse reindex prune delete backup",
}
_MODULES = {"import": "import_", "what-if": "what_if"}


class _Commands(Mapping[str, click.Command]):
    """Each command by its name. Its module is loaded only when it is asked for."""

    _names = " ".join(_PURPOSES.values()).split()

    def __getitem__(self, name: str) -> click.Command:
        if name not in self._names:
            raise KeyError(name)
        module = import_module(f"turnlens.cli.commands.{_MODULES.get(name, name)}")
        command: click.Command = module.command
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def _refuse_repeats(context: click.Context, arguments: list[str]) -> None:
    """click would keep the last value, and drop the others in silence."""
    _, _, given = context.command.make_parser(context).parse_args(list(arguments))
    for option in given:
        if isinstance(option, click.Option) and not (option.multiple or option.is_flag) and given.count(option) > 1:
            raise click.UsageError(f"{option.opts[-1]} can be given only once.", context)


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
        if command is None:
            return name, command, arguments
        _refuse_repeats(click.Context(command, ctx, name, resilient_parsing=True), arguments)
        return name, command, with_paths_expanded(command, arguments, ctx)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for purpose, names in _PURPOSES.items():
            with formatter.section(purpose):
                formatter.write_dl(
                    [(name.ljust(width), self.commands[name].get_short_help_str(90)) for name in names.split()]
                )


@click.group(
    cls=_Program,
    commands=_Commands(),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="A SESSION is an id, any unique start of one, `current` or `last`. "
    "TURNLENS_DATA_DIR sets where the store is kept.",
)
@click.version_option(package_name="turnlens")
def main() -> None:
    """Profile coding-agent sessions: what the model saw, what it cost, and where the time went."""
