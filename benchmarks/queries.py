"""How long typical queries take over HTTP."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

import httpx
from graphql import parse, print_ast, separate_operations

from turnlens.settings import bundled

_REPEATS = 21
_ROUNDS = 3
_FEWEST_REPEATS = 3
_LEAST_CPU_S = 0.3  # The system counts CPU in steps of 10 ms.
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
_LARGE_SEARCHES = (*_SEARCHES, "os.path.join", "package.json")
_WEB_OPERATIONS = separate_operations(parse(bundled("graphql/operations/app.graphql").read_text("utf-8")))
_WEB_SEARCH = print_ast(_WEB_OPERATIONS["Search"])
_GROUPINGS = ("MODEL", "PROJECT", "DAY", "USER", "SOURCE", "SUBAGENT_TYPE")
_SKILLS = "{ skillStats { name useCount failureCount tokenCount carryingCost sessionCount } }"
_PROFILE = """{ profile { totals { cost } kinds { kind cost share }
  subjects(first: 25) { nodes { kind name cost share tokens sessionCount } } } }"""
_TREE = "{ profile { tree { path name cost tokens share } } }"
_TIMELINE = '{ profile { timeline(by: KIND, timeZone: "UTC") { layers { key cost } steps { start layerCosts } } } }'
_WHOLE_STORE: list[tuple[str, str, dict[str, str]]] = [
    ("50 sessions", _SESSIONS, {}),
    *((f"breakdown by {by}", _BREAKDOWN, {"by": by}) for by in ("DAY", "MODEL", "PROJECT")),
    ("figures for each tool", _TOOLS, {}),
    ("figures for each skill", _SKILLS, {}),
    ("profile: kinds and 25 subjects", _PROFILE, {}),
    ("profile: tree", _TREE, {}),
    ("profile: timeline by kind", _TIMELINE, {}),
    *((f"search for {text}", _SEARCH, {"text": text}) for text in _LARGE_SEARCHES),
    *(
        (f"the web client's search for {text}, by {order}", _WEB_SEARCH, {"text": text, "orderBy": order})
        for order in ("NEWEST", "BEST_MATCH")
        for text in _LARGE_SEARCHES
    ),
]


def _ask(client: httpx.Client, query: str, **variables: object) -> Any:
    response = client.post("/graphql", json={"query": query, "variables": variables}).json()
    if "errors" in response:
        raise RuntimeError(response["errors"])
    return response["data"]


def _milliseconds(client: httpx.Client, query: str, **variables: object) -> float:
    started = time.perf_counter()
    _ask(client, query, **variables)
    return 1000 * (time.perf_counter() - started)


def time_whole_store(client: httpx.Client, cpu_s: Callable[[], float], only: str) -> Iterator[tuple[str, float, float]]:
    """The CPU time of each question whose name holds `only`: in milliseconds, and in pages of 50 sessions.

    `cpu_s` reads the CPU that the servers have used so far. Unlike the clock, it leaves out waiting for a busy core.
    The page and the question take turns, so that a machine whose speed drifts treats them alike. Each is given its
    best round, since other work on the machine only ever slows a round down.
    """

    def mean_ms(query: str, **variables: object) -> float:
        _ask(client, query, **variables)
        started, count = cpu_s(), 0
        while count < _FEWEST_REPEATS or cpu_s() - started < _LEAST_CPU_S:
            _ask(client, query, **variables)
            count += 1
        return 1000 * (cpu_s() - started) / count

    for name, query, variables in _WHOLE_STORE:
        if only in name:
            rounds = [(mean_ms(_SESSIONS), mean_ms(query, **variables)) for _ in range(_ROUNDS)]
            page, own = map(min, zip(*rounds, strict=True))
            yield name, own, own / page


def time_queries(client: httpx.Client) -> Iterator[tuple[str, float]]:
    """Medians in milliseconds, on the store's longest session and on the one with the most subagents."""
    ask = partial(_ask, client)

    def timed(query: str, **variables: object) -> float:
        return median(_milliseconds(client, query, **variables) for _ in range(_REPEATS))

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
