"""The options that choose sessions."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import click

from turnlens.cli.running import source_option
from turnlens.transcript import Source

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


def session_filter(options: dict[str, Any], time_zone: str | None = None) -> dict[str, Any]:
    """The options as a GraphQL `SessionFilter`. Dates are in `time_zone`, or else in this computer's."""
    try:
        zone = ZoneInfo(time_zone) if time_zone else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise click.BadParameter("use an IANA name, such as Europe/Paris.", param_hint="--time-zone") from None
    chosen = {name: value for name, value in options.items() if value is not None}
    for name, value in chosen.items():
        if isinstance(value, datetime):
            chosen[name] = value.replace(tzinfo=zone).astimezone().isoformat()
        elif isinstance(value, Source):
            chosen[name] = value.name
    return chosen
