"""`turnlens search`"""

from __future__ import annotations

import click

from turnlens.cli.command_helpers import harmless, json_option, print_json, runs_async
from turnlens.cli.output import csv_columns, units
from turnlens.cli.output.spreadsheet import csv_option, print_csv
from turnlens.cli.output.summary import place

_MORE = "There are more. Use --limit 0 to see all."


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@click.option("--session", "name", metavar="SESSION", help="Only in this session.")
@click.option("--limit", type=click.IntRange(min=0), default=20, show_default=True, help="At most this many. 0 is all.")
@json_option
@csv_option
@runs_async
async def command(words: tuple[str, ...], name: str | None, limit: int, as_json: bool, as_csv: bool) -> None:
    """Find WORDS in prompts, answers, tool calls and skills."""
    from rich.text import Text

    from turnlens.cli.output.terminal import console, one_line, say
    from turnlens.reports.operations import open_reports

    async with open_reports() as reports:
        task_id = await reports.task_id(name) if name else None
        hits = await reports.nodes(
            "CliSearch", "search", limit + 1 if limit else None, text=" ".join(words), taskId=task_id
        )
    if as_json:
        return print_json(hits[: limit or None])
    if as_csv:
        if 0 < limit < len(hits):
            say(_MORE, stderr=True)
        return print_csv(csv_columns.SEARCH_HITS, hits[: limit or None])
    for hit in hits[: limit or None]:
        turn, snippet, start, end = hit["turn"], hit["snippet"], hit["matchStart"], hit["matchEnd"]
        kind = f"{hit['toolCall']['toolName']} result" if hit["toolCall"] else units.words(turn["kind"])
        say(one_line(" · ".join([hit["session"]["taskId"], units.moment(turn["createdAt"]), place(turn), kind])), "dim")
        before, match, after = map(harmless, (snippet[:start], snippet[start:end], snippet[end:]))
        console().print(Text.assemble("  ", before, (match, "bold yellow"), after))
    if not hits:
        say("Nothing matches." if any(map(str.isalnum, "".join(words))) else "A search needs a letter or a digit.")
    elif 0 < limit < len(hits):
        say(_MORE, "dim")
    return None
