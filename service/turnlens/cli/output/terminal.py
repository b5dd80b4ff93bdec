"""Lines and tables. Everything printed here is plain text: it cannot carry markup or escapes."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from turnlens.cli.command_helpers import harmless

_PIPED_WIDTH = 140
_NARROWEST = 12
_READABLE = 34  # Optional columns give way until a column that can be cut has this much room.


def console(*, stderr: bool = False) -> Console:
    piped = not (sys.stderr if stderr else sys.stdout).isatty() and "COLUMNS" not in os.environ
    return Console(stderr=stderr, width=_PIPED_WIDTH if piped else None, soft_wrap=True)


def say(text: str = "", style: str = "", *, stderr: bool = False) -> None:
    console(stderr=stderr).print(Text(harmless(text), style))


def one_line(text: object) -> str:
    """Leading spaces stay, since they indent a tree."""
    line = harmless(str(text))
    return line[: len(line) - len(line.lstrip(" "))] + " ".join(line.split())


def heading(text: str) -> None:
    say()
    say(text, "bold")


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table. A column whose name starts with `>` is aligned right.

    To fit the terminal, one that starts with `~` loses its end, and one that starts with `<` its start, as suits paths.
    One that ends with `?` is left out where there is too little room, the rightmost first.
    """
    out = console()
    lines = [[name.lstrip("><~").rstrip("?") for name in columns]]
    lines += [["" if cell is None else one_line(cell) for cell in row] for row in rows]
    widths = [max(cell_len(line[index]) for line in lines) for index in range(len(columns))]
    kept = _columns_that_fit(columns, widths, out.width)
    columns, widths = [columns[index] for index in kept], [widths[index] for index in kept]
    lines = [[line[index] for index in kept] for line in lines]
    elastic = [index for index, name in enumerate(columns) if name.startswith(("~", "<"))]
    for _ in range(sum(widths) + 2 * (len(columns) - 1) - out.width if elastic else 0):
        widest = max(elastic, key=widths.__getitem__)
        widths[widest] = max(widths[widest] - 1, min(widths[widest], _NARROWEST))
    shown = []
    for line in lines:
        cells = [Text(cell) for cell in line]
        for cell, name, width in zip(cells, columns, widths, strict=True):
            if name.startswith("<"):
                cell.plain = _ending(cell.plain, width)
            cell.truncate(width, overflow="ellipsis")
            cell.align("right" if name.startswith(">") else "left", width)
        shown.append("  ".join(cell.plain for cell in cells).rstrip())
    if shown[0]:
        out.print(Text(shown[0], "dim"))
    for text in shown[1:]:
        out.out(text, highlight=False)


def _columns_that_fit(columns: Sequence[str], widths: Sequence[int], room: int) -> list[int]:
    needed = {
        index: min(width, _READABLE) if name.startswith(("~", "<")) else width
        for index, (name, width) in enumerate(zip(columns, widths, strict=True))
    }
    optional = [index for index, name in enumerate(columns) if name.endswith("?")]
    while optional and sum(needed.values()) + 2 * (len(needed) - 1) > room:
        del needed[optional.pop()]
    return list(needed)


def _ending(text: str, width: int) -> str:
    if cell_len(text) <= width:
        return text
    text = text[-width:]
    while cell_len(text) >= width:
        text = text[1:]
    return f"…{text}"


def short_ids(task_ids: Sequence[str]) -> dict[str, str]:
    """Each id cut to a length at which no two are alike."""
    length = 12
    while len({task_id[:length] for task_id in task_ids}) < len(set(task_ids)):
        length += 2
    return {task_id: task_id[:length] for task_id in task_ids}
