"""`turnlens query`"""

from __future__ import annotations

import os
import sys
from pathlib import Path

import click

from turnlens.cli.command_helpers import print_json, runs_async
from turnlens.transcript import TurnlensError


@click.command("query")
@click.argument("text", metavar="[QUERY]", required=False)
@click.option("-f", "--file", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Read it from a file.")
@click.option("--variables", metavar="JSON", default="{}", help="An object of values for its variables.")
@click.option("--operation", metavar="NAME", help="Which operation to run, if it has several.")
@click.option("--read-only", is_flag=True, help="Refuse a mutation.")
@runs_async
async def command(text: str | None, file: Path | None, variables: str, operation: str | None, read_only: bool) -> int:
    """Run GraphQL against the store, with no server, and print JSON.

    QUERY is the query itself or a .graphql file. Without it, or with -, it is read from standard input.
    """
    import json

    from turnlens.api.client import execute, open_service
    from turnlens.settings import Settings

    try:
        values = json.loads(variables)
    except ValueError:
        values = None
    if not isinstance(values, dict):
        raise click.BadParameter('it must be a JSON object, such as {"id": "abc"}.', param_hint="--variables")
    document = _document(text, file)
    async with open_service(Settings.from_environment()) as service:
        response = await execute(service, document, values, operation, read_only=read_only)
    print_json(response)
    return int("errors" in response)


def _document(text: str | None, file: Path | None) -> str:
    if file is None and text and text != "-":
        if "{" in text:
            return text
        file = Path(os.path.expanduser(text))  # Windows' shells do not expand `~`.
    if file is None and text is None and sys.stdin.isatty():
        raise click.UsageError("Give a query, such as '{ stats { cost } }'.")
    try:
        return (file.read_bytes() if file else sys.stdin.buffer.read()).decode("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise TurnlensError("UNREADABLE", f"Cannot read a query from {file or 'standard input'}: {reason}.") from None
