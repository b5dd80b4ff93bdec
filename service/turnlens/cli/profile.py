"""`turnlens profile`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli import units
from turnlens.cli.running import json_option, print_json, runs_async
from turnlens.cli.summary import gap_lines, place, summary_lines

Json = dict[str, Any]

_BAR_WIDTH = 20
_NOTES = {
    "UNLOGGED": "sent but not logged: system prompt, tools, missing history",
    "ASSISTANT": "earlier answers and tool arguments, sent again",
    "REASONING": "earlier reasoning, sent again",
    "OUTPUT": "generating the answers",
}


@click.command("profile")
@click.argument("name", metavar="SESSION")
@click.option("--limit", type=click.IntRange(1, 500), default=5, show_default=True, help="Rows in each top list.")
@json_option
@runs_async
async def command(name: str, limit: int, as_json: bool) -> None:
    """Show where a session's money and time went."""
    from turnlens.cli.reports import open_reports
    from turnlens.cli.terminal import heading, one_line, say, table

    async with open_reports() as reports:
        answer = await reports.run("CliProfile", taskId=await reports.task_id(name), first=limit)
    session, root = answer["session"], answer["session"]["rootExecution"]
    session |= {top: session[top]["nodes"] for top in ("dearestItems", "largestItems", "rebuilds")}
    root["slowestCalls"] = root["slowestCalls"]["nodes"]
    if as_json:
        return print_json(session)

    say(one_line(session["label"]), "bold")
    for line in summary_lines(session):
        say(one_line(line))
    for line in gap_lines(session):
        say(one_line(line), "yellow")
    cost = session["totals"]["cost"]
    if session["costBreakdown"]:
        heading("Where the money went")
        table(("", ">", ">", "", "~"), [_share_row(share, cost) for share in session["costBreakdown"]])
    if items := session["dearestItems" if cost else "largestItems"]:
        heading("Dearest to carry" if cost else "Largest in the context")
        table((">COST", ">TOKENS", ">CALLS", "FROM", "~WHAT"), map(_item_row, items))
    if session["subagentCount"] and cost:
        say()
        say(_agents_line(session, cost))
    if (rebuilds := session["totals"]["cacheRebuilds"])["count"]:
        extra = (
            f"{units.tokens(rebuilds['tokens'])} tokens paid for again, {units.dollars(rebuilds['extraCost'])} extra"
        )
        heading(f"{units.counted(rebuilds['count'], 'cache rebuild')}: {extra}")
        table((">EXTRA", ">TOKENS", "AT", "LIKELY CAUSE"), map(_rebuild_row, session["rebuilds"]))
        if more := rebuilds["count"] - len(session["rebuilds"]):
            say(f"{more:,} more. Raise --limit to see them.", "dim")
    if time := session["timeBreakdown"]:
        heading("Where the time went")
        notes = _time_notes(session)
        spans = {name: time[f"{name}Ms"] for name in ("model", "tool", "subagent", "idle")}
        table(
            ("", ">", ">", "", "~"),
            [
                (name, units.duration(span), *_proportion(span, session["durationMs"]), notes.get(name))
                for name, span in spans.items()
                if span
            ],
        )
    return None


def _proportion(part: float, whole: float | None) -> tuple[str, str]:
    return units.percent(part, whole), "█" * min(round(_BAR_WIDTH * part / whole), _BAR_WIDTH) if whole else ""


def _share_row(share: Json, cost: float | None) -> tuple[object, ...]:
    parts = ", ".join(f"{part['label']} {units.dollars(part['cost'])}" for part in share["parts"][:4])
    figures = (units.dollars(share["cost"]), *_proportion(share["cost"], cost))
    return units.words(share["category"]), *figures, _NOTES.get(share["category"], parts)


def _item_row(item: Json) -> tuple[object, ...]:
    call = item["toolCall"]
    what = (
        f"{call['toolName']} {call['argsPreview']}" if call else f"{units.words(item['category'])}: {item['preview']}"
    )
    size = ("" if item["tokenCountIsMeasured"] else "~") + units.tokens(item["tokenCount"])
    repeat = "[repeat] " if item["duplicateOf"] else ""
    first_call = item["firstCall"] and place(item["firstCall"])
    return units.dollars(item["carryingCost"]), size, item["callCount"], first_call, repeat + what


def _agents_line(session: Json, cost: float) -> str:
    own = session["rootExecution"]["totals"]["cost"] or 0
    subagents = f"{units.counted(session['subagentCount'], 'subagent')} {units.dollars(cost - own)}"
    return f"The main agent cost {units.dollars(own)}, and {subagents}."


def _rebuild_row(turn: Json) -> tuple[object, ...]:
    rebuild = turn["cacheRebuild"]
    return (
        units.dollars(rebuild["extraCost"]),
        units.tokens(rebuild["tokens"]),
        place(turn),
        units.words(rebuild["cause"]),
    )


def _time_notes(session: Json) -> dict[str, str]:
    notes = {"idle": "mostly waiting for the person"}
    root = session["rootExecution"]
    for turn in root["slowestCalls"][:1]:
        notes["model"] = f"slowest: {place(turn)}, {units.duration(turn['latencyMs'])}"
    dispatching = {each["dispatchToolCall"]["toolName"] for each in root["outgoingBridges"] if each["dispatchToolCall"]}
    tools = [tool for tool in root["tools"] if tool["name"] not in dispatching]
    longest = sorted(tools, key=lambda tool: -(tool["totalDurationMs"] or 0))[:4]
    notes["tool"] = ", ".join(f"{tool['name']} {units.duration(tool['totalDurationMs'])}" for tool in longest)
    return notes
