"""The options that `import` and `serve --watch` share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

from turnlens.cli.command_helpers import source_option

_OPTIONS = (
    source_option,
    click.option("--session", "names", metavar="ID", multiple=True, help="Only this session. Repeat it for more."),
    click.option("--all", "everything", is_flag=True, help="Every session, even of a database that holds many."),
    click.option("--user", metavar="NAME", help="File the sessions under this name."),
    click.option(
        "--metadata-only",
        is_flag=True,
        help="Keep usage, timing, tools, costs and structure, and no text, from now on.",
    ),
    click.option("--keep-secrets", is_flag=True, help="Do not mask credentials."),
)


def import_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
