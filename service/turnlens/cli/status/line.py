"""The line itself. Times are by the clock, so that they stay true while the agent is idle and does not redraw it."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import east_asian_width

from turnlens.cli.status.findings import Findings
from turnlens.cli.status.given import Status
from turnlens.plain_text import harmless
from turnlens.reports.units import dollars, tokens, window_name
from turnlens.transcript import PlanReading

_SEPARATOR = " · "
_LONGEST_NAME = 24
_DAY_MS = 24 * 3_600_000
_YELLOW, _RED = 33, 31
_NEARLY_FULL_PERCENT = 80


class Part(NamedTuple):
    forms: tuple[str, ...]  # The fullest first.
    rank: int  # The highest is the first to be shortened, and then the first to be left out.
    colour: int | None = None


def parts_of(status: Status, findings: Findings | None, windows: list[PlanReading], now: int) -> Iterator[Part]:
    if status.cost is not None:
        yield Part((str(dollars(status.cost)),), 0)
    if status.context_tokens:
        yield Part((f"context {tokens(status.context_tokens)}", f"ctx {tokens(status.context_tokens)}"), 3)
    if findings and findings.largest_name and findings.knows_largest(status):
        name, size = " ".join(harmless(findings.largest_name).split()), tokens(findings.largest_tokens, "ESTIMATED")
        name = name if len(name) <= _LONGEST_NAME else f"…{name[1 - _LONGEST_NAME :]}"
        yield Part((f"largest {name} {size}", f"{name} {size}"), 5)
    if status.cache_expires_at is not None:
        yield _cache(status, findings, now)
    for window in (each for each in windows if now < (each.resets_at or 0)):
        percent = window.used_percent or 0
        used = f"{window_name(window.length_minutes or 0)} {int(percent)}%"
        colour = _RED if percent >= 100 else _YELLOW if percent >= _NEARLY_FULL_PERCENT else None
        yield Part((f"{used} until {_clock(window.resets_at or 0, now)}", used), 1, colour)


def _cache(status: Status, findings: Findings | None, now: int) -> Part:
    cold_cost = findings.cold_cost(status) if findings else None
    cost = dollars(cold_cost, "ESTIMATED") if cold_cost else None
    if now < (status.cache_expires_at or 0):
        warm, cold = f"warm until {_clock(status.cache_expires_at or 0, now)}", f", cold {cost}" if cost else ""
        return Part((f"cache {warm}{cold}", f"{warm}{cold}"), 4)
    return Part((f"cache cold, next call {cost}", f"cold {cost}") if cost else ("cache cold",), 4, _YELLOW)


def _clock(at: int, now: int) -> str:
    try:
        return time.strftime("%H:%M" if at - now < _DAY_MS else "%a %H:%M", time.localtime(at / 1000))
    except (OSError, OverflowError):  # Windows knows no times after the year 3000.
        return "later"


def fitted(parts: list[Part], width: int | None, *, with_colour: bool) -> str:
    shown = {part: part.forms[0] for part in parts}
    least_needed = sorted(parts, key=lambda part: part.rank)[::-1]

    def is_too_wide() -> bool:
        cells = sum(2 if east_asian_width(each) in "WF" else 1 for each in _SEPARATOR.join(shown.values()))
        return width is not None and cells > width

    for part in least_needed:
        if is_too_wide():
            shown[part] = part.forms[-1]
    for part in least_needed[:-1]:
        if is_too_wide():
            del shown[part]
    return _SEPARATOR.join(
        f"\x1b[{part.colour}m{text[:width]}\x1b[0m" if part.colour and with_colour else text[:width]
        for part, text in shown.items()
    )
