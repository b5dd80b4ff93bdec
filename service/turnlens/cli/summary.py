"""The lines that open any report on one session."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from turnlens.cli import units

Json = dict[str, Any]


def summary_lines(session: Json) -> Iterator[str]:
    totals, usage = session["totals"], session["totals"]["usage"]
    facts = (session["taskId"], session["model"], session["project"], units.moment(session["startTime"]))
    yield " · ".join([*filter(None, facts), units.words(session["status"])])
    yield " · ".join(
        [
            "price unknown" if totals["cost"] is None else f"{units.dollars(totals['cost'])} at list prices",
            units.duration(session["durationMs"]),
            units.counted(totals["llmCallCount"], "model call") + _failed(totals["failedCallCount"]),
            units.counted(totals["toolCallCount"], "tool call") + _failed(totals["toolErrorCount"]),
            units.counted(session["subagentCount"], "subagent"),
        ]
    )
    buckets = {"cacheRead": "cache read", "cacheWrite": "cache write", "input": "input", "output": "output"}
    parts = [f"{units.tokens(usage[key])} {name}" for key, name in buckets.items()]
    if usage["reasoning"]:
        parts.append(f"{units.tokens(usage['reasoning'])} reasoning")
    yield f"{units.total_tokens(usage)} tokens: {', '.join(parts)}"


def gap_lines(session: Json) -> Iterator[str]:
    totals = session["totals"]
    if count := totals["unpricedCallCount"]:
        yield f"The cost leaves out {units.counted(count, 'call')} with no known price."
    if count := totals["lowerBoundCallCount"]:
        yield f"The log lacks the final output count of {units.counted(count, 'call')}, so output is a lower bound."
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
