"""CSV that a spreadsheet opens right: UTF-8 with a byte order mark, plain numbers, and no formulas."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import click

from turnlens.cli.command_helpers import harmless
from turnlens.cli.output.files import write_out

Json = dict[str, Any]
Columns = Mapping[str, str | Callable[[Json], object]]
"""Each heading, with the dotted path of its value in a row, or a function of the row."""

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads the file in the system's own encoding.
# Where the list separator is a semicolon, Excel also starts a cell after each one.
_FORMULA_START = re.compile(r'(^|;)(?=[ "]*[-=+@－＝＋＠])')

csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")


def csv_text(columns: Columns, rows: Iterable[Json]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    for row in rows:
        writer.writerow(_cell(value_at(row, how) if isinstance(how, str) else how(row)) for how in columns.values())
    return _BYTE_ORDER_MARK + text.getvalue()


def print_csv(columns: Columns, rows: Iterable[Json]) -> None:
    write_out(csv_text(columns, rows), None)


def same_names(*names: str) -> Columns:
    """Columns that are headed by their keys."""
    return {name: name for name in names}


def value_at(row: Json, path: str) -> Any:
    value: Any = row
    for key in path.split("."):
        value = None if value is None else value.get(key)
    return value


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float):
        return f"{value:z.9f}".rstrip("0").rstrip(".")
    return _FORMULA_START.sub(r"\1'", " ".join(harmless(str(value)).split()))
