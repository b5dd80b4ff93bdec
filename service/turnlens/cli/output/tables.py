"""A report's table as a value, so that making it is apart from printing it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Table:
    columns: Sequence[str]  # With the marks that `terminal.table` takes.
    rows: Sequence[Sequence[object]]
    title: str = ""

    def without(self, column: str) -> Table:
        kept = [index for index, name in enumerate(self.columns) if name != column]
        return Table([self.columns[i] for i in kept], [[row[i] for i in kept] for row in self.rows], self.title)

    def show(self) -> None:
        from turnlens.cli.output.terminal import heading, table

        if self.title:
            heading(self.title)
        table(self.columns, self.rows)
