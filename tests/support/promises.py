"""What a release's record is made of."""

import click

from turnlens.cli.main import main

SEARCHES = ("rounding", "webhook", "rates.py")


def command_lines():
    """Every command, flag and named value."""
    lines = set(main.commands)
    for name, command in main.commands.items():
        for option in (each for each in command.params if isinstance(each, click.Option)):
            for flag in option.opts:
                lines |= {f"{name} {flag}", *(f"{name} {flag} {each}" for each in getattr(option.type, "choices", ()))}
    return lines
