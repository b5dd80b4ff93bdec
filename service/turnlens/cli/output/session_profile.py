"""The parts of a profile that only one session has: its single messages, its rebuilds and its time."""

from __future__ import annotations

from typing import Any

from turnlens.cli.output import units
from turnlens.cli.output.summary import place, subagents
from turnlens.cli.output.tables import Table
from turnlens.cli.output.terminal import say

Json = dict[str, Any]

_NOT_MESSAGES = ("UNLOGGED", "OUTPUT", "FEES")


def show_details(session: Json) -> None:
    totals = session["totals"]
    by_cost = bool(totals["cost"]) and not totals["ranksByTokens"]
    if session["contextItemCount"]:
        _items_table(session, by_cost).show()
    if session["subagentCount"]:
        say()
        say(_agents_line(session))
    if totals["cacheRebuilds"]["count"]:
        _rebuilds_table(session, by_cost).show()
    if session["timeBreakdown"]:
        _time_table(session).show()


def _items_table(session: Json, by_cost: bool) -> Table:
    items = session["dearestItems" if by_cost else "largestItems"]
    certainty = session["totals"]["certainty"]["promptCost"]
    rows = [_item_row(item, certainty) for item in items]
    if more := session["contextItemCount"] - len(items):
        whole = sum(share["cost"] for share in session["costBreakdown"] if share["category"] not in _NOT_MESSAGES)
        rest = _rest(whole, [item["carryingCost"] for item in items])
        rows.append((units.dollars(rest, certainty), None, None, None, f"{more:,} more"))
    title = "Most expensive to carry" if by_cost else "Largest in the context"
    return Table((">COST", ">TOKENS", ">CALLS", "FROM", "~WHAT"), rows, title)


def _rebuilds_table(session: Json, by_cost: bool) -> Table:
    rebuilds, certainty = session["totals"]["cacheRebuilds"], session["totals"]["certainty"]["promptCost"]
    title = (
        f"{units.counted(rebuilds['count'], 'cache rebuild')}: {units.tokens(rebuilds['tokens'])} tokens paid for again"
    )
    if rebuilds["extraCost"] is not None:
        title += f", {units.dollars(rebuilds['extraCost'], certainty)} extra"
    turns = session["rebuilds" if by_cost else "largestRebuilds"]
    rows = [_rebuild_row(turn) for turn in turns]
    if more := rebuilds["count"] - len(turns):
        cost = _rest(rebuilds["extraCost"], [turn["cacheRebuild"]["extraCost"] for turn in turns])
        tokens = rebuilds["tokens"] - sum(turn["cacheRebuild"]["tokens"] for turn in turns)
        rows.append((units.dollars(cost, certainty), units.tokens(tokens), f"{more:,} more", None, None))
    return Table((">EXTRA", ">TOKENS", "AT", "CAUSE", "~BROKE IN"), rows, title)


def _rest(whole: float | None, shown: list[float | None]) -> float | None:
    """The cost of the rows that are not shown. With none left over, they have no price."""
    return round((whole or 0) - sum(filter(None, shown)), 9) or None


def _time_table(session: Json) -> Table:
    notes, whole = _time_notes(session), session["durationMs"]
    spans = {name: session["timeBreakdown"][f"{name}Ms"] for name in ("model", "tool", "subagent", "unknown", "idle")}
    rows = [
        (
            name,
            units.duration(span),
            units.percent(span, whole),
            units.bar(span / whole if whole else 0),
            notes.get(name),
        )
        for name, span in spans.items()
        if span
    ]
    return Table(("", ">", ">", "", "~"), rows, "Where the time went")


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
    longest = sorted(tools, key=lambda tool: -(tool["totalDurationMs"] or 0))
    notes["tool"] = ", ".join(f"{tool['name']} {units.duration(tool['totalDurationMs'])}" for tool in longest)
    return notes
