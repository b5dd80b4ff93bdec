"""The options that choose sessions."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from typing import Any

import click

from turnlens.cli.running import source_option

_TIME = click.DateTime(["%Y-%m-%d", "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M"])
_OPTIONS = (
    click.option("--user", help="Only sessions imported under this name."),
    click.option("--model", help="Only sessions that called this model."),
    click.option("--project", help="Only sessions that worked in this folder, as logged."),
    source_option,
    click.option("--since", type=_TIME, metavar="DATE", help="From this local date or time on."),
    click.option("--until", type=_TIME, metavar="DATE", help="Before this local date or time."),
)


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def session_filter(options: dict[str, Any]) -> dict[str, Any]:
    """The options as a GraphQL `SessionFilter`."""
    chosen = {name: value for name, value in options.items() if value is not None}
    if "source" in chosen:
        chosen["source"] = chosen["source"].name
    return {name: v.astimezone().isoformat() if isinstance(v, datetime) else v for name, v in chosen.items()}
