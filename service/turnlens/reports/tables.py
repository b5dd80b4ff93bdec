"""A report as plain values: tables and notes, which know nothing of where they will be shown."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from turnlens.reports import units
from turnlens.reports.units import Figure, Unit

Value = Figure | float | str | list[str] | None
Row = dict[str, Value]
"""None is unknown. A key that does not apply to the row is left out."""


class Tone(Enum):
    TITLE = auto()
    HEADING = auto()
    SUBHEADING = auto()
    LABEL = auto()
    FACT = auto()
    CAVEAT = auto()  # What a reader must know to trust the figures.
    HINT = auto()  # What to type next, so only a terminal shows it.
    GOOD = auto()
    BAD = auto()
    QUOTE = auto()
    JSON = auto()
    ADDED = auto()
    REMOVED = auto()

    @property
    def is_log_text(self) -> bool:
        """Such text keeps its lines."""
        return self in (Tone.QUOTE, Tone.JSON, Tone.ADDED, Tone.REMOVED)


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    tone: Tone = Tone.FACT


@dataclass(frozen=True, slots=True)
class Column:
    key: str
    heading: str
    unit: Unit = Unit.NAME
    optional: bool = False  # A narrow terminal leaves it out, the rightmost first.

    def text_in(self, row: Row) -> str:
        """Its cell, as people read it."""
        value = row.get(self.key, "")
        if isinstance(value, Figure) or value == "":
            return str(value)
        if isinstance(value, list):
            return ", ".join(value)
        if self.unit is Unit.TIME:
            return units.moment(value)
        if isinstance(value, str):
            return units.words(value) if self.unit is Unit.CODE else value
        if self.unit is Unit.BAR:
            return units.bar(value or 0)
        return str(Figure(value, self.unit)) if self.unit.is_number else ""


@dataclass(frozen=True, slots=True)
class Table:
    """People are shown no table that lacks rows or columns."""

    columns: Sequence[Column]
    rows: Sequence[Row]
    title: str = ""
    key: str = ""  # Its name in an MCP answer, which leaves out a table with none.
    row_count: int | None = None  # Of a list that a limit can cut, with the rows that were cut.
    total: Row | None = None  # The figures that all the rows add up to.
    # What programs get of each row, where that is not the columns.
    csv_keys: Sequence[str] = ()
    mcp_keys: Sequence[str] = ()

    @property
    def cut_count(self) -> int:
        return max((self.row_count or 0) - len(self.rows), 0)

    def rest(self) -> Row:
        """The part of the total that is in the rows which were cut."""
        return {key: _less(whole, [row.get(key) for row in self.rows]) for key, whole in (self.total or {}).items()}

    def texts(self, columns: Sequence[Column]) -> list[list[str]]:
        """The rows as people read them, then the rest and the total."""
        lines = [[column.text_in(row) for column in columns] for row in self.rows]
        sums = {f"{self.cut_count:,} more": self.rest()} if self.cut_count else {}
        for label, row in (sums | ({"Total": self.total} if self.total else {})).items():
            labelled = next((column for column in columns if not column.unit.is_number), columns[0])
            lines.append([label if column is labelled else column.text_in(row) for column in columns])
        return lines


Report = list[Table | Note]
SEE_ALL = Note("Use --limit 0 to see all.", Tone.HINT)


def facts(*parts: object, tone: Tone = Tone.FACT) -> Note:
    """One line of those that are not empty."""
    return Note(" · ".join(str(part) for part in parts if part), tone)


def _less(whole: Value, parts: Sequence[Value]) -> Value:
    def amount(value: Value) -> float | None:
        return value.known if isinstance(value, Figure) else value if isinstance(value, int | float) else None

    known = amount(whole)
    left = None if known is None else round(known - sum(amount(part) or 0 for part in parts), 9)
    if not isinstance(whole, Figure):
        return left
    has_no_price = not left and whole.unit is Unit.DOLLARS and not whole.is_change  # None of the cost is left over.
    return replace(whole, amount=None if has_no_price else left)
