"""The lines that open any report on one session."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from turnlens.cli.output import units

Json = dict[str, Any]


def summary_lines(session: Json) -> Iterator[str]:
    totals, usage = session["totals"], session["totals"]["usage"]
    facts = (session["taskId"], session["model"], session["project"], units.moment(session["startTime"]))
    yield " · ".join([*filter(None, facts), units.words(session["status"])])
    yield " · ".join(
        [
            "price unknown" if totals["cost"] is None else f"{units.cost(totals)} at list prices",
            units.duration(session["durationMs"]),
            units.counted(totals["modelCallCount"], "model call") + _failed(totals["failedCallCount"]),
            units.counted(totals["toolCallCount"], "tool call") + _failed(totals["toolErrorCount"]),
            subagents(session),
        ]
    )
    certainty = totals["certainty"]
    if certainty["tokens"] == "UNKNOWN":
        yield "tokens unknown"
        return
    buckets = {"cacheRead": "cache read", "cacheWrite": "cache write", "input": "input"}
    parts = [f"{units.tokens(usage[key], certainty['promptTokens'])} {name}" for key, name in buckets.items()]
    parts.append(f"{units.tokens(usage['output'], certainty['tokens'])} output")
    if usage["reasoning"]:
        parts.append(f"{units.tokens(usage['reasoning'], certainty['tokens'])} reasoning")
    yield f"{units.total_tokens(totals)} tokens: {', '.join(parts)}"


def subagents(session: Json) -> str:
    count, certainty = session["subagentCount"], session["subagentCountCertainty"]
    return "subagents unknown" if certainty == "UNKNOWN" else units.marked(units.counted(count, "subagent"), certainty)


def totals_notes(totals: Json) -> Iterator[str]:
    """Why some totals are not exact, and what else explains their cost."""
    if count := totals["unpricedCallCount"]:
        yield f"The cost leaves out {units.counted(count, 'call')} with no known price."
    if count := totals["lowerBoundCallCount"]:
        yield f"The log lacks the final output count of {units.counted(count, 'call')}, so output is a lower bound."
    if output := totals["estimatedOutputTokens"]:
        estimate = f"By the size of the answers, output is {units.tokens(output, 'ESTIMATED')} tokens"
        cost = totals["estimatedCost"]
        yield f"{estimate}, which makes the cost {units.dollars(cost, 'ESTIMATED')}." if cost else f"{estimate}."
    if count := totals["estimatedCallCount"]:
        yield f"The price of {units.counted(count, 'call')} is an estimate, from the agent's own total."
    if count := totals["noUsageCallCount"]:
        yield f"Tokens and cost leave out {units.counted(count, 'call')} with no logged usage."
    if count := totals["missingTraceCount"]:
        yield f"Tokens and cost leave out {units.counted(count, 'subagent run')} with no trace."
    if count := totals["longContextCallCount"]:
        yield f"{count:,} of {units.counted(totals['modelCallCount'], 'call')} paid the higher long-context rates."


def gap_lines(session: Json) -> Iterator[str]:
    yield from totals_notes(session["totals"])
    if advice := session["priceAdvice"]:
        yield advice
    if session["agentCost"] and session["agentCost"]["note"]:
        yield session["agentCost"]["note"]
    if count := session["inheritedTurnCount"]:
        yield f"The totals leave out {units.counted(count, 'turn')} inherited from another session."
    if session["hasEvictedContent"]:
        yield "Some of its text was pruned. Importing its log again restores it."
    if session["metadataOnly"]:
        yield "It was imported as metadata only."
    yield from (warning["message"] for warning in session["warnings"])


def agent_name(execution: Json) -> str:
    return execution["subagentType"] or ("subagent" if execution["depth"] else "main")


def place(turn: Json) -> str:
    """A model call goes by its number, as in the web client."""
    position = f"call #{turn['callNumber']}" if turn["callNumber"] else f"turn {turn['turnIndex']}"
    return f"{agent_name(turn['execution'])} {position}" if turn["execution"]["depth"] else position


def _failed(count: int) -> str:
    return f" ({count:,} failed)" if count else ""
