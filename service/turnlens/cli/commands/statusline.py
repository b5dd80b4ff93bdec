"""`turnlens statusline`"""

from __future__ import annotations

import os
import sys
import time

import click
from msgspec.structs import replace

from turnlens import status_inbox
from turnlens.cli.status.findings import current_findings
from turnlens.cli.status.given import read_status
from turnlens.cli.status.line import Part, fitted, parts_of
from turnlens.settings import data_dir_from_environment

_MARGIN = 4  # Claude Code indents the line, and leaves as much on its right.


@click.command("statusline")
@click.option(
    "--after", metavar="COMMAND", help="First show this status-line command's output. It gets the same input."
)
def command(after: str | None) -> None:
    """Print a status line for Claude Code, and keep its reading of the plan's windows.

    It reads the agent's JSON on standard input. Add this to ~/.claude/settings.json:

    \b
      "statusLine": {"type": "command", "command": "turnlens statusline", "refreshInterval": 10}
    """
    given = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()
    now, data_dir = time.time_ns() // 1_000_000, data_dir_from_environment()
    status = read_status(given, now)
    windows = [
        replace(each, used_percent=status_inbox.keep(data_dir, each, status.session_id)) for each in status.readings
    ]
    parts = list(parts_of(status, current_findings(data_dir, status), windows, now))
    parts = parts or [Part(("turnlens: no figures from Claude Code",), 0)]
    columns = os.environ.get("COLUMNS", "")
    width = int(columns) - _MARGIN if columns.isdecimal() and int(columns) > _MARGIN else None
    line = fitted(parts, width, with_colour=not os.environ.get("NO_COLOR"))
    sys.stdout.buffer.write((_output_of(after, given) if after else b"") + f"{line}\n".encode())


def _output_of(other: str, given: bytes) -> bytes:
    """As Claude Code would run it, which on Windows is in Git Bash if there is one."""
    import shutil
    import subprocess

    shell = shutil.which("sh")
    try:
        run = subprocess.run(
            [shell, "-c", other] if shell else other, shell=not shell, input=given, stdout=subprocess.PIPE
        )
    except OSError:
        return b""
    return run.stdout.rstrip(b"\r\n") + b"\n" if run.stdout.strip() else b""
