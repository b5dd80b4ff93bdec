"""The options that choose sessions."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import click

from turnlens.cli.command_helpers import source_option
from turnlens.transcript import Source


def _time(text: str) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        raise click.BadParameter(f"{text!r} is not a date or time such as 2026-03-01 or 2026-03-01T14:30.") from None


def _end(text: str) -> datetime:
    """The end of a period. A date with no time includes the whole of its day."""
    with suppress(ValueError, OverflowError):
        return datetime.combine(date.fromisoformat(text) + timedelta(days=1), time())
    return _time(text)


_OPTIONS = (
    click.option("--user", help="Only sessions imported under this name."),
    click.option("--model", help="Only sessions that called this model."),
    click.option("--project", help="Only sessions that worked in this folder, as logged."),
    source_option,
    click.option("--since", type=_time, metavar="DATE", help="From this date or time on, as 2026-03-01T14:30."),
    click.option(
        "--until",
        type=_end,
        metavar="DATE",
        help="To the end of this date, or before this time. Either is local unless it has an offset.",
    ),
)


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def nothing_matches(options: dict[str, Any]) -> str:
    hints = [
        f"--{name} takes a whole name: `turnlens usage --by {name}` lists them."
        for name in ("model", "project", "user")
        if options[name]
    ]
    return " ".join(["Nothing matches.", *hints])


def session_filter(options: dict[str, Any], time_zone: str | None = None) -> dict[str, Any]:
    """The options as a GraphQL `SessionFilter`. Dates are in `time_zone`, or else in this computer's."""
    try:
        zone = ZoneInfo(time_zone) if time_zone else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise click.BadParameter("use an IANA name, such as Europe/Paris.", param_hint="--time-zone") from None
    chosen = {name: value for name, value in options.items() if value is not None}
    for name, value in chosen.items():
        if isinstance(value, datetime):
            year = min(max(value.year, 4), 9996)  # Leap years, with room at each end to change zone.
            chosen[name] = value.replace(year=year, tzinfo=value.tzinfo or zone).astimezone().isoformat()
        elif isinstance(value, Source):
            chosen[name] = value.name
    return chosen
