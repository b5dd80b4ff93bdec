"""Figures, and how people read them. What is unknown is a dash, never zero."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto

Certainty = str  # One of `MARKS`, or UNKNOWN. All but AT_MOST are names of the API's `Certainty`.

UNKNOWN = "-"
MARKS = {"EXACT": "", "AT_LEAST": "≥", "AT_MOST": "≤", "ESTIMATED": "~"}
_BAR_WIDTH = 20
_SPELLINGS = {"MCP_SERVER": "MCP server", "STARTUP": "start-up", "SUBAGENT": "subagent briefs and answers"}


class Unit(Enum):
    NAME = auto()  # Text that is never cut.
    TEXT = auto()  # It loses its end where there is too little room.
    PATH = auto()  # It loses its start.
    CODE = auto()  # A value of one of the API's enums.
    TIME = auto()
    BAR = auto()  # A share, drawn. Only a terminal shows it.
    COUNT = auto()
    TOKENS = auto()
    DOLLARS = auto()
    TOKEN_PRICE = auto()  # Dollars for one token. People read the price of a million.
    MILLISECONDS = auto()
    BYTES = auto()
    SHARE = auto()  # A fraction of 1.

    @property
    def is_number(self) -> bool:
        return self in _NUMBER_WRITERS


@dataclass(frozen=True, slots=True)
class Figure:
    """A number that knows how far it can be trusted. As text, it is what people read."""

    amount: float | None
    unit: Unit
    certainty: Certainty = "EXACT"
    is_change: bool = False
    is_part: bool = False  # Of a total that is shown with it, which alone is marked as a lower bound.

    @property
    def known(self) -> float | None:
        """A sum of nothing known is 0 in the API, and only its certainty says so."""
        return None if self.certainty == "UNKNOWN" else self.amount

    def __str__(self) -> str:
        if self.known is None:
            return UNKNOWN
        amount = round(self.known, 9) if self.is_change else self.known  # Sums of floats leave dust.
        write = _NUMBER_WRITERS[self.unit]
        sign = "" if write(abs(amount)) == write(0) else "-" if amount < 0 else "+" if self.is_change else ""
        return MARKS[self.shown_certainty] + sign + write(abs(amount))

    @property
    def shown_certainty(self) -> Certainty:
        return "EXACT" if self.is_part and self.certainty == "AT_LEAST" else self.certainty

    def as_part(self) -> Figure:
        return replace(self, is_part=True)


def dollars(amount: float | None, certainty: Certainty = "EXACT") -> Figure:
    return Figure(amount, Unit.DOLLARS, certainty)


def tokens(count: float | None, certainty: Certainty = "EXACT") -> Figure:
    return Figure(count, Unit.TOKENS, certainty)


def duration(milliseconds: float | None) -> Figure:
    return Figure(milliseconds, Unit.MILLISECONDS)


def bar(share: float) -> str:
    return "█" * min(round(_BAR_WIDTH * share), _BAR_WIDTH)


def size(byte_count: float) -> str:
    for power, suffix in ((3, "GiB"), (2, "MiB"), (1, "KiB")):
        if byte_count >= 1024**power:
            return f"{byte_count / 1024**power:.1f} {suffix}"
    return f"{byte_count:.0f} B"


def moment(time: str | float | None) -> str:
    """In the local time zone."""
    if time is None:
        return UNKNOWN
    parsed = datetime.fromisoformat(time).astimezone() if isinstance(time, str) else datetime.fromtimestamp(time / 1000)
    return parsed.strftime("%Y-%m-%d %H:%M")


def window_name(length_minutes: int) -> str:
    """A plan's window is named by its length: 5h, 7d."""
    for minutes, suffix in ((24 * 60, "d"), (60, "h")):
        if length_minutes % minutes == 0:
            return f"{length_minutes // minutes}{suffix}"
    return f"{length_minutes}m"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def words(enum_name: str) -> str:
    return _SPELLINGS.get(enum_name) or enum_name.lower().replace("_", " ")


def _write_tokens(count: float) -> str:
    for size, suffix in ((10**9, "B"), (10**6, "M"), (10**3, "k")):
        if count >= size * 0.99995:
            return f"{count / size:.1f}{suffix}"
    return f"{count:.0f}"


def _write_dollars(amount: float) -> str:
    places = 6 if 0 < amount < 0.0001 else 4 if 0 < amount < 0.01 else 2
    return f"${amount:,.{places}f}"


def _write_duration(milliseconds: float) -> str:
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


_NUMBER_WRITERS: dict[Unit, Callable[[float], str]] = {
    Unit.COUNT: lambda count: f"{count:,.1f}".removesuffix(".0"),
    Unit.TOKENS: _write_tokens,
    Unit.DOLLARS: _write_dollars,
    Unit.TOKEN_PRICE: lambda price: _write_dollars(price * 1_000_000),
    Unit.MILLISECONDS: _write_duration,
    Unit.BYTES: size,
    Unit.SHARE: "{:.0%}".format,
}
