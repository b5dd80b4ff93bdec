"""A table as CSV that a spreadsheet opens right: UTF-8 with a byte order mark, plain numbers, and no formulas."""

from __future__ import annotations

from collections.abc import Iterator

from turnlens.plain_text import BYTE_ORDER_MARK, Cell, csv_lines
from turnlens.reports.tables import Row, Table
from turnlens.reports.units import Figure, Unit


def as_csv(table: Table) -> str:
    """No row is a total. What a limit cut off is one last row, so that the rows still add up to the whole."""
    keys, rows = table.csv_keys or [*_column_keys(table)], [*table.rows]
    if table.cut_count and table.total:
        name = next((column for column in table.columns if column.unit in (Unit.TEXT, Unit.PATH)), table.columns[0])
        rows.append(table.rest() | {name.key: f"({table.cut_count} more)"})
    return BYTE_ORDER_MARK + csv_lines([keys, *([_value(row, key) for key in keys] for row in rows)])


def _column_keys(table: Table) -> Iterator[str]:
    for column in table.columns:
        if column.unit is not Unit.BAR:
            yield column.key
        if column.unit in (Unit.DOLLARS, Unit.TOKENS):
            yield f"{column.key}Certainty"


def _value(row: Row, key: str) -> Cell:
    """A key such as `costCertainty` gives the certainty of `cost`."""
    figure_key = key.removesuffix("Certainty")
    if figure_key == key or figure_key not in row:
        value = row.get(key)
        return value.known if isinstance(value, Figure) else value
    if isinstance(figure := row[figure_key], Figure):
        return "UNKNOWN" if figure.known is None else figure.certainty
    return "UNKNOWN" if figure is None else "EXACT"
