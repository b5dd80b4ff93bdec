"""Figures in short units. What is unknown is a dash, never zero."""

from __future__ import annotations

from datetime import datetime
from typing import Any

UNKNOWN = "-"
_BAR_WIDTH = 20
_MARKS = {"EXACT": "", "AT_LEAST": "≥", "ESTIMATED": "~"}


def marked(figure: str, certainty: str) -> str:
    """A figure with the mark of its `Certainty`, which comes from the API."""
    return UNKNOWN if figure == UNKNOWN or certainty == "UNKNOWN" else _MARKS[certainty] + figure


def tokens(count: float | None, certainty: str = "EXACT") -> str:
    if count is None:
        return UNKNOWN
    for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if abs(count) >= size * 0.99995:
            return marked(f"{count / size:.1f}{suffix}", certainty)
    return marked(f"{count:.0f}", certainty)


def total_tokens(totals: dict[str, Any]) -> str:
    return tokens(totals["usage"]["total"], totals["certainty"]["tokens"])


def dollars(amount: float | None, certainty: str = "EXACT") -> str:
    if amount is None:
        return UNKNOWN
    places = 6 if 0 < abs(amount) < 0.0001 else 4 if 0 < abs(amount) < 0.01 else 2
    return marked(f"{'-' if amount < 0 else ''}${abs(amount):,.{places}f}", certainty)


def cost(totals: dict[str, Any]) -> str:
    """Of some totals, or of one model call."""
    return dollars(totals["cost"], totals["certainty"]["cost"])


def duration(milliseconds: float | None) -> str:
    if milliseconds is None:
        return UNKNOWN
    if milliseconds < 1000:
        return f"{milliseconds:.0f}ms"
    if milliseconds < 59_950:
        return f"{milliseconds / 1000:.1f}s"
    seconds = int(milliseconds + 500) // 1000  # Halves go up, as in the web client.
    if seconds < 3600:
        return f"{seconds // 60}m {seconds % 60:02d}s"
    minutes = (seconds + 30) // 60
    if minutes < 24 * 60:
        return f"{minutes // 60}h {minutes % 60:02d}m"
    hours = (minutes + 30) // 60
    return f"{hours // 24}d {hours % 24:02d}h"


def percent(part: float | None, whole: float | None = 1) -> str:
    return f"{round(100 * part / whole)}%" if part is not None and whole else UNKNOWN


def bar(share: float) -> str:
    return "█" * min(round(_BAR_WIDTH * share), _BAR_WIDTH)


def size(byte_count: float) -> str:
    for power, suffix in ((3, "GiB"), (2, "MiB"), (1, "KiB")):
        if byte_count >= 1024**power:
            return f"{byte_count / 1024**power:.1f} {suffix}"
    return f"{byte_count:.0f} B"


def moment(time: str | int | None) -> str:
    """In the local time zone."""
    if time is None:
        return UNKNOWN
    parsed = datetime.fromisoformat(time).astimezone() if isinstance(time, str) else datetime.fromtimestamp(time / 1000)
    return parsed.strftime("%Y-%m-%d %H:%M")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def words(enum_name: str) -> str:
    return enum_name.lower().replace("_", " ")
