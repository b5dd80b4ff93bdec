"""The file that `-o` names: its format, and writing it."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

import click

from turnlens.transcript import TurnlensError

_FORMATS = {".html": "html", ".htm": "html", ".json": "json", ".csv": "csv", ".md": "markdown", ".jsonl": "jsonl"}

no_text_option = click.option(
    "--no-text", is_flag=True, help="Leave all log text out of an HTML report. The report says which names remain."
)


def format_of(output: Path | None) -> str | None:
    return _FORMATS.get(output.suffix.lower()) if output else None


def check_no_text(no_text: bool, form: str | None) -> None:
    if no_text and form != "html":
        raise click.UsageError("--no-text is for an HTML report. Add -o report.html.")


def write_out(text: str, output: Path | None) -> None:
    write_bytes((text if text.endswith("\n") else f"{text}\n").encode(), output)


def write_bytes(data: bytes, output: Path | None) -> None:
    with writing(output) as write:
        write(data)


@contextmanager
def writing(output: Path | None) -> Iterator[Callable[[bytes], object]]:
    """To the file, or else to standard output. As bytes, so that no system changes the encoding or the line ends."""
    if output is None:
        yield partial(click.echo, nl=False)
        return
    try:
        with _open_private(output) as file:
            yield file.write
    except OSError as error:
        raise TurnlensError("UNWRITABLE", f"Cannot write {output}: {error.strerror}.") from None


@contextmanager
def _open_private(output: Path) -> Iterator[BinaryIO]:
    """Write in place, so that a link, a pipe or a device stays what it is."""
    opener = partial(os.open, mode=0o600)
    try:
        with open(output, "xb", opener=opener) as file:
            yield file
    except FileExistsError:
        with open(output, "ab", opener=opener) as file:  # The old file stays whole if it cannot be made private.
            if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                output.chmod(0o600)
                file.truncate(0)
            yield file
