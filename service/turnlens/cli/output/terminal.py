"""A report in a terminal. Everything printed here is plain text: it cannot carry markup or escapes."""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

from turnlens.plain_text import harmless
from turnlens.reports.tables import Note, Table, Tone

if TYPE_CHECKING:
    from rich.console import Console

_PIPED_WIDTH = 140
_HEADINGS = (Tone.HEADING, Tone.SUBHEADING, Tone.LABEL)
_STYLES = {
    **dict.fromkeys((Tone.TITLE, *_HEADINGS), "bold"),
    **dict.fromkeys((Tone.HINT, Tone.JSON), "dim"),
    **dict.fromkeys((Tone.GOOD, Tone.ADDED), "green"),
    **dict.fromkeys((Tone.BAD, Tone.REMOVED), "red"),
    Tone.CAVEAT: "yellow",
}


def console(*, stderr: bool = False) -> Console:
    from rich.console import Console

    piped = not (sys.stderr if stderr else sys.stdout).isatty() and "COLUMNS" not in os.environ
    return Console(stderr=stderr, width=_PIPED_WIDTH if piped else None, soft_wrap=True)


def say(text: str = "", style: str = "", *, stderr: bool = False) -> None:
    console(stderr=stderr).out(harmless(text), style=style, highlight=False)


def one_line(text: object) -> str:
    """Leading spaces stay, since they indent a tree."""
    line = harmless(str(text))
    return line[: len(line) - len(line.lstrip(" "))] + " ".join(line.split())


def show(*sections: Table | Note) -> None:
    from turnlens.cli.output.grid import print_grid

    for index, section in enumerate(sections):
        if isinstance(section, Note):
            if index and section.tone in _HEADINGS:
                say()
            say(section.text if section.tone.is_log_text else one_line(section.text), _STYLES.get(section.tone, ""))
        elif section.rows and section.columns:
            if section.title:
                say(f"\n{one_line(section.title)}", "bold")
            rows = [[*map(one_line, texts)] for texts in section.texts(section.columns)]
            print_grid(section.columns, rows, console())
