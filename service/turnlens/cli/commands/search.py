"""`turnlens search`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.filters import filter_options, session_filter
from turnlens.cli.output.printing import print_report
from turnlens.cli.output.terminal import console, one_line, say, show
from turnlens.plain_text import harmless
from turnlens.reports import units
from turnlens.reports.operations import Json, open_reports
from turnlens.reports.search import hits_table, search
from turnlens.reports.tables import SEE_ALL, Tone, facts
from turnlens.reports.turns import place

_ORDER_NOTES = {
    "added": "The sessions added last come first. Use --sort best or --sort newest for another order.",
    "newest": "The newest come first.",
    "best": "The best matches come first.",
}


@click.command("search")
@click.argument("words", nargs=-1, required=True)
@click.option("--session", "names", metavar="SESSION", multiple=True, help="Only in this session. Repeat it for more.")
@filter_options
@click.option(
    "--role",
    "roles",
    type=click.Choice(["user", "assistant", "tool", "context"]),
    multiple=True,
    help="Only prompts, answers, tool results or other context. May be repeated.",
)
@click.option("--phrase", is_flag=True, help="Find WORDS side by side, as if they were in quotation marks.")
@click.option(
    "--sort",
    type=click.Choice(list(_ORDER_NOTES)),
    default="added",
    show_default=True,
    help="The sessions added last, the newest messages or the best matches first.",
)
@click.option("--limit", type=click.IntRange(min=0), default=20, show_default=True, help="At most this many. 0 is all.")
@json_option
@csv_option
@runs_async
async def command(
    words: tuple[str, ...],
    names: tuple[str, ...],
    roles: tuple[str, ...],
    phrase: bool,
    sort: str,
    limit: int,
    as_json: bool,
    as_csv: bool,
    **options: Any,
) -> None:
    """Find WORDS in prompts, answers, tool calls and skills.

    Sessions are found by their title or id too. A shell removes quotation marks, so for a phrase use --phrase, or
    write '"two words"'.
    """
    text = " ".join(words)
    if phrase:
        text = '"' + text.strip('" ') + '"'
    chosen, wanted = session_filter(options), limit + 1 if limit else None
    async with open_reports() as reports:
        found = await search(reports, text, names=names, chosen=chosen, roles=roles, sort=sort, limit=wanted)

    for_program, shown = as_json or as_csv, found.hits[: limit or None]
    for session in found.sessions:
        say(one_line(f"Session {session['taskId']} · {session['label']}"), stderr=for_program)
    if for_program:
        print_report(shown, [hits_table(shown)], as_json, as_csv)
    elif shown:
        _print_hits(shown)
        say(_ORDER_NOTES[sort], "dim")
    elif not found.sessions:
        say("Nothing matches." if any(map(str.isalnum, text)) else "A search needs a letter or a digit.")
    if found.note:
        say(found.note, "dim", stderr=for_program)
    if len(shown) < len(found.hits) and not as_json:
        say(f"There are more. {SEE_ALL.text}", "dim", stderr=as_csv)


def _print_hits(hits: list[Json]) -> None:
    from rich.text import Text

    for hit in hits:
        turn, snippet, start, end = hit["turn"], hit["snippet"], hit["matchStart"], hit["matchEnd"]
        kind = f"{hit['toolCall']['toolName']} result" if hit["toolCall"] else units.words(turn["kind"])
        show(facts(hit["session"]["taskId"], units.moment(turn["createdAt"]), place(turn), kind, tone=Tone.HINT))
        before, match, after = map(harmless, (snippet[:start], snippet[start:end], snippet[end:]))
        console().print(Text.assemble("  ", before, (match, "bold yellow"), after))
