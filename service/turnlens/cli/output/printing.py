"""Prints a report in the form that a command was asked for."""

from __future__ import annotations

from pathlib import Path

from turnlens.cli.command_helpers import json_text
from turnlens.cli.output import spreadsheet
from turnlens.cli.output.files import write_out
from turnlens.cli.output.terminal import show
from turnlens.reports.tables import Report, Table


def print_report(answer: object, report: Report, as_json: bool, as_csv: bool, output: Path | None = None) -> None:
    """JSON is the answer that the report was made from. CSV is its first table with `csv_keys`, or else its first."""
    if as_json:
        write_out(json_text(answer), output)
    elif as_csv:
        tables = [section for section in report if isinstance(section, Table)]
        write_out(spreadsheet.as_csv(next((each for each in tables if each.csv_keys), tables[0])), output)
    else:
        show(*report)
