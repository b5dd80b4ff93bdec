"""Log text as it leaves turnlens. It must stay text, in a terminal and in a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads a file in the system's own encoding.
# Terminal escapes and direction overrides, which log text must not get to act on.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|\r(?=\n)")
# Where the list separator is a semicolon, Excel also starts a cell after each one.
_FORMULA_START = re.compile(r'(^|;)(?=[ "]*[-=+@－＝＋＠])')

Cell = float | str | Sequence[str] | None


def harmless(text: str) -> str:
    return CONTROLS.sub("\ufffd", _COLOURS.sub("", text))


def harmless_json(text: str) -> str:
    """The same value once parsed, with its controls written as escapes."""
    return CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def csv_lines(rows: Iterable[Iterable[Cell]]) -> str:
    """With plain numbers, and no formulas."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Cell) -> str:
    if value is None:
        return ""
    if isinstance(value, int):
        return str(value).upper()  # A spreadsheet's booleans are TRUE and FALSE.
    if isinstance(value, float):
        return f"{value:z.9f}".rstrip("0").rstrip(".")
    text = value if isinstance(value, str) else ", ".join(value)
    return _FORMULA_START.sub(r"\1'", " ".join(harmless(text).split()))
