"""The file that `-o` names: its format, and writing it."""

from __future__ import annotations

from pathlib import Path

import click

from turnlens.transcript import TurnlensError

_FORMATS = {".html": "html", ".htm": "html", ".json": "json", ".csv": "csv", ".md": "markdown"}

no_text_option = click.option(
    "--no-text", is_flag=True, help="Leave all log text out of an HTML report. The report says which names remain."
)


def format_of(output: Path | None) -> str | None:
    return _FORMATS.get(output.suffix.lower()) if output else None


def check_no_text(no_text: bool, form: str | None) -> None:
    if no_text and form != "html":
        raise click.UsageError("--no-text is for an HTML report. Add -o report.html.")


def write_out(text: str, output: Path | None) -> None:
    """To the file, or else to standard output. As bytes, so that no system changes the encoding or the line ends."""
    data = (text if text.endswith("\n") else f"{text}\n").encode()
    if output is None:
        click.echo(data, nl=False)
        return
    try:
        output.write_bytes(data)
    except OSError as error:
        raise TurnlensError("UNWRITABLE", f"Cannot write {output}: {error.strerror}.") from None
