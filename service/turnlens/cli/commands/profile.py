"""`turnlens profile`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.cli.output import units
from turnlens.cli.output.summary import gap_lines, place, subagents, summary_lines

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
    from turnlens.cli.output.terminal import heading, one_line, say, table
    from turnlens.reports.operations import open_reports

    async with open_reports() as reports:
        answer = await reports.run("CliProfile", taskId=await reports.task_id(name), first=limit)
    session, root = answer["session"], answer["session"]["rootExecution"]
    session |= {top: session[top]["nodes"] for top in ("dearestItems", "largestItems", "rebuilds", "largestRebuilds")}
    root["slowestCalls"] = root["slowestCalls"]["nodes"]
    if as_json:
        return print_json(session)

    say(one_line(session["label"]), "bold")
    for line in summary_lines(session):
        say(one_line(line))
    for line in gap_lines(session):
        say(one_line(line), "yellow")
    totals = session["totals"]
    cost, of_prompts = totals["cost"], totals["certainty"]["promptCost"]
    by_cost = bool(cost) and not totals["ranksByTokens"]
    if session["costBreakdown"]:
        heading("Where the money went" + (", for the calls with a price" if totals["unpricedCallCount"] else ""))
        table(("", ">", ">", "", "~"), [_share_row(share, cost) for share in session["costBreakdown"]])
    if items := session["dearestItems" if by_cost else "largestItems"]:
        heading("Most expensive to carry" if by_cost else "Largest in the context")
        table((">COST", ">TOKENS", ">CALLS", "FROM", "~WHAT"), [_item_row(item, of_prompts) for item in items])
    if session["subagentCount"]:
        say()
        say(_agents_line(session))
    if (rebuilds := session["totals"]["cacheRebuilds"])["count"]:
        extra = f"{units.tokens(rebuilds['tokens'])} tokens paid for again"
        if rebuilds["extraCost"] is not None:
            extra += f", {units.dollars(rebuilds['extraCost'], of_prompts)} extra"
        heading(f"{units.counted(rebuilds['count'], 'cache rebuild')}: {extra}")
        listed = session["rebuilds" if by_cost else "largestRebuilds"]
        table((">EXTRA", ">TOKENS", "AT", "CAUSE", "BROKE IN"), map(_rebuild_row, listed))
        if more := rebuilds["count"] - len(session["rebuilds"]):
            say(f"{more:,} more. Raise --limit to see them.", "dim")
    if time := session["timeBreakdown"]:
        heading("Where the time went")
        notes = _time_notes(session)
        spans = {name: time[f"{name}Ms"] for name in ("model", "tool", "subagent", "unknown", "idle")}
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
    certainty = share["certainty"]
    parts = ", ".join(f"{part['label']} {units.dollars(part['cost'], certainty)}" for part in share["parts"][:4])
    note = _NOTES.get(share["category"], parts)
    if estimate := share["estimatedCost"]:
        note = f"{units.dollars(estimate, 'ESTIMATED')} by the size of the answers"
    figures = (units.dollars(share["cost"], certainty), *_proportion(share["cost"], cost))
    return units.words(share["category"]), *figures, note


def _item_row(item: Json, certainty: str) -> tuple[object, ...]:
    call = item["toolCall"]
    what = (
        f"{call['toolName']} {call['argsPreview']}" if call else f"{units.words(item['category'])}: {item['preview']}"
    )
    size = units.tokens(item["tokenCount"], "EXACT" if item["tokenCountIsMeasured"] else "ESTIMATED")
    repeat = "[repeat] " if item["duplicateOf"] else ""
    first_call = item["firstCall"] and place(item["firstCall"])
    return units.dollars(item["carryingCost"], certainty), size, item["callCount"], first_call, repeat + what


def _agents_line(session: Json) -> str:
    root = session["rootExecution"]
    return f"The main agent {_spent(root['totals'])}, and {subagents(session)} {_spent(root['subagentTotals'])}."


def _spent(totals: Json) -> str:
    if totals["cost"] is not None:
        return f"cost {units.cost(totals)}"
    if totals["certainty"]["tokens"] == "UNKNOWN":
        return "logged no usage"
    return f"used {units.total_tokens(totals)} tokens at an unknown price"


def _rebuild_row(turn: Json) -> tuple[object, ...]:
    rebuild = turn["cacheRebuild"]
    return (
        units.dollars(rebuild["extraCost"], turn["certainty"]["promptCost"]),
        units.tokens(rebuild["tokens"]),
        place(turn),
        units.words(rebuild["cause"]) + (" (inferred)" if rebuild["isInferred"] else ""),
        _broke_in(rebuild),
    )


def _broke_in(rebuild: Json) -> str:
    if message := rebuild["message"]:
        name = message["label"] or units.words(message["category"])
        call_number = (message["firstCall"] or {}).get("callNumber")
        return f"{name}, first sent in call #{call_number}" if call_number else name
    return "start-up" if rebuild["place"] == "STARTUP" else units.words(rebuild["place"] or "unknown")


def _time_notes(session: Json) -> dict[str, str]:
    untimed = units.counted(session["timeBreakdown"]["untimedCallCount"], "call")
    notes = {"idle": "mostly waiting for the person", "unknown": f"idle or at work: {untimed} with no logged times"}
    root = session["rootExecution"]
    for turn in root["slowestCalls"][:1]:
        notes["model"] = f"slowest: {place(turn)}, {units.duration(turn['latencyMs'])}"
    dispatching = {each["dispatchToolCall"]["toolName"] for each in root["outgoingBridges"] if each["dispatchToolCall"]}
    tools = [tool for tool in root["tools"] if tool["name"] not in dispatching]
    longest = sorted(tools, key=lambda tool: -(tool["totalDurationMs"] or 0))[:4]
    notes["tool"] = ", ".join(f"{tool['name']} {units.duration(tool['totalDurationMs'])}" for tool in longest)
    return notes
