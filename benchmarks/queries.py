"""How long typical queries take over HTTP."""

from __future__ import annotations

import time
from collections.abc import Iterator
from statistics import median
from typing import Any

import httpx

_REPEATS = 21
_USAGE = "usage { input output reasoning cacheRead cacheWrite total }"
_SESSIONS = f"""{{ sessions(first: 50) {{ totalCount nodes {{ taskId label project model user status startTime endTime
  durationMs subagentCount totals {{ {_USAGE} cost turnCount toolCallCount skillUseCount }} }} }} }}"""
_TURNS = f"""query($id: String!) {{ session(taskId: $id) {{ turns(first: 100) {{ nodes {{ id turnIndex role model
  contentSummary createdAt latencyMs cost {_USAGE}
  toolCalls {{ id toolName state durationMs argsPreview }} }} }} }} }}"""
_TURN = """query($id: ID!) { turn(id: $id) { contextProvenance contextWindowPct content { text }
  inputMessages(first: 50) { totalCount nodes { role tokenCount preview text } } } }"""
_SUBAGENTS = f"""query($id: String!) {{ session(taskId: $id) {{
  executions {{ id depth subagentType model durationMs parent {{ id }} subtreeTotals {{ {_USAGE} cost }} }}
  bridges {{ status latencyMs dispatchContent responseContent dispatchExecution {{ id }} responseExecution {{ id }} }}
}} }}"""
_SEARCH = "query($text: String!) { search(text: $text, first: 20) { nodes { snippet turn { id } } } }"
_BREAKDOWN = f"query($by: BreakdownBy!) {{ breakdown(by: $by) {{ key totals {{ {_USAGE} cost }} }} }}"
_TOOLS = "{ toolStats { name callCount failureRate medianDurationMs p95DurationMs carryingCost } }"
_SEARCHES = ("error", "test failed", "src/main.py", "function return", "nosuchword")
_GROUPINGS = ("MODEL", "PROJECT", "DAY", "USER", "SOURCE", "SUBAGENT_TYPE")


def time_queries(client: httpx.Client) -> Iterator[tuple[str, float]]:
    """Medians in milliseconds, on the store's longest session and on the one with the most subagents."""

    def ask(query: str, **variables: object) -> Any:
        response = client.post("/graphql", json={"query": query, "variables": variables}).json()
        if "errors" in response:
            raise RuntimeError(response["errors"])
        return response["data"]

    def timed(query: str, **variables: object) -> float:
        durations = []
        for _ in range(_REPEATS):
            started = time.perf_counter()
            ask(query, **variables)
            durations.append(1000 * (time.perf_counter() - started))
        return median(durations)

    def top(order: str) -> Any:
        turns = "turns(first: 1, orderBy: TOKENS) { nodes { id } }"
        return ask(f"{{ sessions(first: 1, orderBy: {order}) {{ nodes {{ taskId {turns} }} }} }}")["sessions"]["nodes"][
            0
        ]

    longest = top("TURNS")
    yield "50 sessions", timed(_SESSIONS)
    yield "100 turns with tool calls", timed(_TURNS, id=longest["taskId"])
    yield "one turn with 50 input messages", timed(_TURN, id=longest["turns"]["nodes"][0]["id"])
    yield "subagents and bridges", timed(_SUBAGENTS, id=top("SUBAGENTS")["taskId"])
    yield "search, slowest of five", max(timed(_SEARCH, text=text) for text in _SEARCHES)
    yield "breakdown, slowest of six", max(timed(_BREAKDOWN, by=by) for by in _GROUPINGS)
    yield "figures for each tool", timed(_TOOLS)
