"""`turnlens what-if`"""

from __future__ import annotations

import re
from typing import Any

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.filters import filter_options, nothing_matches, session_filter
from turnlens.cli.output.printing import print_report
from turnlens.progress import logged_progress
from turnlens.reports import profiles, what_if
from turnlens.reports.operations import Json, open_reports
from turnlens.reports.tables import Note

_LIFETIMES = {"5m": "FIVE_MINUTES", "1h": "ONE_HOUR"}
_MULTIPLES = {"": 1, "k": 10**3, "m": 10**6}


def _tokens(text: str) -> int:
    if match := re.fullmatch(r"(\d{1,9}(?:\.\d+)?)([km]?)", text.lower().replace(",", "")):
        count = round(float(match[1]) * _MULTIPLES[match[2]])
        if count < 2**31:
            return count
    raise click.BadParameter(f"{text!r} is not a number of tokens, such as 8000 or 150k.")


def _cap(text: str) -> Json:
    name, _, size = text.rpartition("=")
    return {"tokens": _tokens(size), "of": name or None}


def _scale(text: str) -> tuple[str, float]:
    if match := re.fullmatch(r"(.+)=(\d*\.?\d+)", text):
        return match[1], float(match[2])
    raise click.BadParameter(f"{text!r} is not a subject's name and a factor, such as CLAUDE.md=0.5.")


def _model(text: str) -> Json:
    only, _, to = text.rpartition("=")
    return {"to": to, "only": only or None}


def _subagent_model(text: str) -> Json:
    subagent_type, _, to = text.rpartition("=")
    return {"to": to, "subagentsOnly": True, "subagentType": subagent_type or None}


@click.command("what-if")
@click.argument("name", metavar="[SESSION]", required=False)
@click.option("--cache", type=click.Choice(list(_LIFETIMES)), help="Keep prompts cached for this long.")
@click.option(
    "--on",
    "all_models",
    type=_model,
    multiple=True,
    metavar="[PART=]MODEL",
    help="Run on this model: every call, or those whose model's name holds PART.",
)
@click.option(
    "--subagents-on",
    "subagent_models",
    type=_subagent_model,
    multiple=True,
    metavar="[TYPE=]MODEL",
    help="Run subagents, or those of one type, on this model.",
)
@click.option("--without", multiple=True, metavar="SUBJECT", help="Remove a subject, such as an MCP server.")
@click.option("--scale", type=_scale, multiple=True, metavar="SUBJECT=FACTOR", help="Resize a subject. 0.5 halves it.")
@click.option(
    "--cap",
    type=_cap,
    multiple=True,
    metavar="[NAME=]TOKENS",
    help="Cut each result to this size: of every tool, or of one tool, command or MCP server.",
)
@click.option("--compact-at", type=_tokens, metavar="TOKENS", help="Compact before a prompt would pass this size.")
@click.option(
    "--summary", type=_tokens, metavar="TOKENS", help="The size of each summary.  [default: the store's usual]"
)
@filter_options
@click.option("--limit", type=click.IntRange(1, 500), default=10, show_default=True, help="Sessions to list.")
@json_option
@csv_option
@runs_async
async def command(name: str | None, limit: int, as_json: bool, as_csv: bool, **options: Any) -> None:
    """Replay the bill under other settings.

    With no change named, it shows the standard ones, each by itself. Changes that you name apply together. The agent is
    taken to do the same work. `turnlens usage --by subject` lists the subjects.
    """
    by_type_first = sorted(options.pop("subagent_models"), key=lambda each: not each["subagentType"])
    scales = [*((each, 0.0) for each in options.pop("without")), *options.pop("scale")]
    changes = {
        "cacheLifetime": _LIFETIMES.get(options.pop("cache")),
        "models": [*by_type_first, *options.pop("all_models")] or None,
        "caps": list(options.pop("cap")) or None,
        "compactAt": options.pop("compact_at"),
        "summaryTokens": options.pop("summary"),
    }
    if changes["summaryTokens"] is not None and changes["compactAt"] is None:
        raise click.UsageError("--summary goes with --compact-at.")
    async with open_reports() as reports:
        reports.service.watch_replay = logged_progress("Replaying")
        chosen = session_filter(options) | ({"taskIds": [await reports.task_id(name)]} if name else {})
        selection = await profiles.selection_of(reports, chosen)
        if scales or any(each is not None for each in changes.values()):
            changes["subjects"] = await what_if.subject_changes(reports, selection, scales)
            answer, report = await what_if.replay(reports, selection, changes, limit)
        else:
            answer, report = await what_if.standard(reports, selection)
            if not (answer["totals"]["modelCallCount"] or as_csv):
                report = [Note(nothing_matches(options))]
    return print_report(answer, report, as_json, as_csv)
