"""Expands `*`, `~` and `%NAME%` in paths on Windows, whose shells leave that to the program.

click would expand every argument, and so turn the search word `*.py` into the names of files.
"""

from __future__ import annotations

import glob
import os

import click


def with_paths_expanded(command: click.Command, arguments: list[str], parent: click.Context) -> list[str]:
    if os.name != "nt":
        return arguments
    paths = _paths_among(arguments, command, parent)
    expanded = []
    for argument in arguments:
        expanded += _matches(argument) if argument in paths else [argument]
    return expanded


def _paths_among(arguments: list[str], command: click.Command, parent: click.Context) -> set[str]:
    # Mistakes are passed over here: the command reports them when it parses the result.
    context = click.Context(command, parent, resilient_parsing=True)
    values, _, _ = command.make_parser(context).parse_args(list(arguments))
    paths: set[str] = set()
    for parameter in command.params:
        if isinstance(parameter.type, click.Path):
            value = values.get(parameter.name or "")
            if isinstance(value, str):
                paths.add(value)
            elif isinstance(value, list | tuple):
                paths.update(value)
    return paths


def _matches(path: str) -> list[str]:
    if os.path.exists(path):  # A real name may hold `[`, `%` or `$`.
        return [path]
    pattern = os.path.expandvars(os.path.expanduser(path))
    return sorted(glob.glob(pattern, recursive=True)) or [pattern]
