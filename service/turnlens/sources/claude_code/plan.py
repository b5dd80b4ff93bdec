"""What Claude Code is told of a subscription's windows: a log has refusals alone, and printed output has more."""

from __future__ import annotations

import re
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from turnlens.sources.claude_code.files.log import Row
from turnlens.sources.claude_code.thread import Thread
from turnlens.sources.common.fields import Json, count, mapping, number, text
from turnlens.transcript import PlanReading

_FIVE_HOURS, _WEEK = 300, 10080
_LENGTHS = {"five_hour": _FIVE_HOURS, "seven_day": _WEEK}
_LENGTHS_IN_WORDS = {"session": _FIVE_HOURS, "5-hour": _FIVE_HOURS, "weekly": _WEEK}
_MODELS_WITH_ALLOWANCES = ("opus", "sonnet", "haiku", "fable")
_EARLY_REFUSAL = re.compile(r"Claude AI usage limit reached\|(\d{10})")
_REFUSAL = re.compile(r"You.ve hit your (?:(\S+) )?limit|(5-hour|Session|Weekly) limit reached")
_RESET = re.compile(r"resets (?:(\w{3}(?: \d\d?)?),? (?:at )?)?(1[0-2]|[1-9])(?::([0-5]\d))?([ap])m \(([\w/+-]+)\)")


def refusal_of(row: Row, said: str) -> list[PlanReading] | None:
    """Of an error that Claude Code wrote in place of an answer. A limit on calls a minute is not the plan's."""
    limits = mapping(row.record.quota_limits)
    if row.at is None:
        return None
    if limits.get("status") == "rejected":
        found = [_reading(row.at, text(limits.get("rateLimitType")), limits, is_refusal=True)]
    elif early := _EARLY_REFUSAL.match(said):
        found = [PlanReading(row.at, resets_at=int(early[1]) * 1000, is_refusal=True)]
    elif refusal := _REFUSAL.match(said):
        word = (refusal[1] or refusal[2] or "").lower()
        length, allowance = _LENGTHS_IN_WORDS.get(word), word if word in _MODELS_WITH_ALLOWANCES else None
        found = [PlanReading(row.at, length, _reset_in_words(said, row.at), is_refusal=True, allowance=allowance)]
    else:
        found = []
    return [each for each in found if each.is_possible] or None


def add_limit_events(thread: Thread) -> None:
    """Give the `rate_limit_event` lines of printed output to the turn before each, or else to the first."""
    turn = next(iter(thread.execution.turns), None)
    for row in thread.rows:
        turn = row.answer or row.turn or turn
        if row.subtype == "rate_limit_event" and turn and (at := row.at or turn.created_at or thread.log.began_at):
            found = [each for each in _event_readings(at, mapping(row.record.quota_limits)) if each.is_possible]
            turn.plan_readings = [*(turn.plan_readings or ()), *found] or None


def _event_readings(at: int, info: Json) -> list[PlanReading]:
    is_refusal = info.get("status") == "rejected" and not info.get("isUsingOverage")
    windows = [_reading(at, name, mapping(each)) for name, each in mapping(info.get("unifiedWindows")).items()]
    return [*windows, _reading(at, text(info.get("rateLimitType")), info, is_refusal=is_refusal)]


def _reading(at: int, name: str | None, window: Json, *, is_refusal: bool = False) -> PlanReading:
    """`name` is a length, perhaps followed by an allowance, as in `seven_day_opus`."""
    name = name or ""
    prefix = next((each for each in _LENGTHS if name.startswith(each)), "")
    seconds, used = count(window.get("resetsAt")), number(window.get("utilization"))
    percent = None if used is None else min(round(100.0 * used, 2), 100.0)
    allowance = name.removeprefix(prefix).lstrip("_") or None
    return PlanReading(at, _LENGTHS.get(prefix), seconds * 1000 if seconds else None, percent, is_refusal, allowance)


def _reset_in_words(said: str, at: int) -> int | None:
    """The next time that fits "resets 9pm (Europe/Madrid)", which may name a weekday or a date. It needs its zone."""
    found = _RESET.search(said)
    if found is None:
        return None
    day_name, hour, minute, half, zone_name = found.groups()
    try:
        now = datetime.fromtimestamp(at / 1000, ZoneInfo(zone_name))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None
    clock = time(int(hour) % 12 + (12 if half == "p" else 0), int(minute or 0), tzinfo=now.tzinfo)
    for days in range(8):
        reset = datetime.combine(now.date() + timedelta(days), clock)
        if reset > now and day_name in (None, f"{reset:%a}", f"{reset:%b} {reset.day}"):
            return round(reset.timestamp() * 1000)
    return None
