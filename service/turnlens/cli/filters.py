"""The options that choose sessions."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import click

from turnlens.transcript import Source, TurnlensError


def parse_time(text: str) -> datetime:
    """A date, a time, or an age that counts back from now."""
    from turnlens.settings import parse_age

    try:
        if re.fullmatch(r"[\d.]+ ?[a-zA-Z]", text):
            return datetime.now(UTC) - timedelta(milliseconds=parse_age(text, "It") or 0)
        return datetime.fromisoformat(text)
    except (ValueError, OverflowError, TurnlensError):
        message = (
            f"{text!r} is not a date or time such as 2026-03-01 or 2026-03-01T14:30, or an age such as 12h, 7d or 4w."
        )
        raise click.BadParameter(message) from None


def parse_end(text: str) -> datetime:
    """The end of a period. A date with no time includes the whole of its day."""
    with suppress(ValueError, OverflowError):
        return datetime.combine(date.fromisoformat(text) + timedelta(days=1), time())
    return parse_time(text)


def _any_of(flag: str, name: str, help: str, **more: Any) -> Callable[..., Any]:
    return click.option(flag, name, multiple=True, help=f"{help} Repeat it for more.", **more)


_API_NAMES = {"pull_requests": "pullRequests", "without_skills": "withoutSkills"}
_OPTIONS = (
    _any_of("--user", "users", "Only sessions imported under this name."),
    _any_of("--model", "models", "Only sessions that called this model."),
    _any_of("--project", "projects", "Only this repository, by its short name, or this folder, by its path as logged."),
    _any_of("--branch", "branches", "Only work on this git branch."),
    _any_of("--pull-request", "pull_requests", "Only work on this pull request: its URL, NAME#12 or 12.", metavar="PR"),
    _any_of("--source", "sources", "Only this agent's sessions.", type=click.Choice([each.value for each in Source])),
    _any_of("--skill", "skills", "Only sessions that used this skill, or NAME@VERSION of it.", metavar="NAME"),
    _any_of("--without-skill", "without_skills", "Only sessions that did not.", metavar="NAME"),
    click.option(
        "--since",
        type=parse_time,
        metavar="DATE",
        help="From this date or time on, as 2026-03-01T14:30, or an age, as 7d.",
    ),
    click.option(
        "--until",
        type=parse_end,
        metavar="DATE",
        help="To the end of this date, or before this time or age. A date or time is local unless it has an offset.",
    ),
)


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


time_zone_option = click.option(
    "--time-zone", metavar="NAME", help="The IANA zone of days and dates.  [default: this computer's]"
)


def calendar_zone(time_zone: str | None) -> str:
    """The zone in which days, weeks and months are counted."""
    from turnlens.cli.local_zone import local_zone_name

    zone = time_zone or local_zone_name()
    if zone is None:
        raise click.UsageError("This computer's time zone has no IANA name. Give one, as in --time-zone Asia/Tokyo.")
    return zone


def nothing_matches(options: dict[str, Any]) -> str:
    from turnlens.analysis.profile.repositories import is_whole_path, plain_path

    if not any(options.values()):
        return "There are no model calls to show. `turnlens import` adds sessions to the store."
    hints = [
        f"--{name} takes a whole name: `turnlens usage --by {name}` lists them."
        # An unknown project's name is an error, and never gets here.
        for name, key in (("model", "models"), ("branch", "branches"), ("user", "users"))
        if options[key]
    ]
    if any(is_whole_path(plain_path(each)) for each in options["projects"]):
        hints.append("A path chooses only that folder: `turnlens usage --by project` lists them.")
    if options["since"] or options["until"]:
        hints.append("Try a longer period.")
    return " ".join(["Nothing matches.", *hints])


def session_filter(options: dict[str, Any], time_zone: str | None = None) -> dict[str, Any]:
    """The options as a GraphQL `SessionFilter`. Dates are in `time_zone`, or else in this computer's."""
    try:
        zone = ZoneInfo(time_zone) if time_zone else None
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise click.BadParameter("use an IANA name, such as Europe/Paris.", param_hint="--time-zone") from None
    chosen = {name: value for name, value in options.items() if value not in (None, ())}
    for name, value in chosen.items():
        if isinstance(value, datetime):
            year = min(max(value.year, 4), 9996)  # Leap years, with room at each end to change zone.
            chosen[name] = value.replace(year=year, tzinfo=value.tzinfo or zone).astimezone().isoformat()
        elif isinstance(value, tuple):
            chosen[name] = [Source(each).name if name == "sources" else each for each in value]
    return {_API_NAMES.get(name, name): value for name, value in chosen.items()}
