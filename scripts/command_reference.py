"""Write docs/reference.md from the commands' own help: `python -m scripts.command_reference`."""

from __future__ import annotations

from pathlib import Path

import click

from turnlens.cli.main import main

PAGE = Path(__file__).parents[1] / "docs/reference.md"
_WIDTH = 110  # Fixed, so that the page does not depend on the terminal.
_OPENING = """# Command reference

This is what `turnlens --help` and `turnlens COMMAND --help` print. [Commands and settings](commands.md) explains how to
use them. Do not edit this page: `python -m scripts.command_reference` writes it.
"""


def render() -> str:
    program = click.Context(main, info_name="turnlens", terminal_width=_WIDTH, **main.context_settings)
    commands = [click.Context(command, program, info_name=name) for name, command in main.commands.items()]
    sections = [f"## {each.command_path}\n\n```text\n{each.get_help()}\n```\n" for each in (program, *commands)]
    return "\n".join([_OPENING, *sections])


if __name__ == "__main__":
    PAGE.write_text(render(), "utf-8", newline="\n")
