"""Hands a table to rich, which lays it out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import rich.table
from rich.cells import cell_len, set_cell_size
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.segment import Segment

from turnlens.reports.tables import Column
from turnlens.reports.units import Unit

_GAP = 2
# Optional columns give way until those that can be cut have this much room.
_READABLE = {Unit.TEXT: 24, Unit.PATH: 34}
_NARROWEST = dict.fromkeys(_READABLE, 12)


class _Lines:
    """A whole column as one cell, which rich draws many times faster than a cell for each row."""

    def __init__(self, column: Column, texts: Sequence[str]) -> None:
        self.column, self.texts = column, [column.heading.upper(), *texts]
        self.width = max(map(cell_len, self.texts))

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, self.width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for text in self.texts:
            yield from (Segment(self._fitted(text, options.max_width)), Segment.line())

    def _fitted(self, text: str, width: int) -> str:
        spare = width - cell_len(text)
        if spare >= 0:
            return " " * spare + text if self.column.unit.is_number else text
        if self.column.unit is Unit.PATH:
            return "…" + set_cell_size(text[::-1], width - 1)[::-1]
        return set_cell_size(text, width - 1) + "…"


def print_grid(columns: Sequence[Column], rows: Sequence[Sequence[str]], console: Console) -> None:
    shown = [_Lines(column, [row[index] for row in rows]) for index, column in enumerate(columns)]

    def room_needed(when_cut: dict[Unit, int]) -> int:
        return sum(min(each.width, when_cut.get(each.column.unit, each.width)) + _GAP for each in shown) - _GAP

    optional = [each for each in shown if each.column.optional]
    while optional and room_needed(_READABLE) > console.width:
        shown.remove(optional.pop())
    console.width = max(console.width, room_needed(_NARROWEST))  # A line may overflow, but no figure is ever cut.
    grid = rich.table.Table.grid(padding=(0, _GAP))
    for each in shown:
        grid.add_column(no_wrap=each.column.unit not in _READABLE)
    grid.add_row(*shown)
    headings, *lines = ("".join(each.text for each in line).rstrip() for line in console.render_lines(grid, pad=False))
    console.out(headings, style="dim", highlight=False)
    console.out("\n".join(lines), highlight=False)
