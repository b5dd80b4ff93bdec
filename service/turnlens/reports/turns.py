"""A session's agents and turns, a row for each."""

from __future__ import annotations

from collections.abc import Sequence

from turnlens.reports.operations import Json, Reports
from turnlens.reports.tables import Column, Row, Table
from turnlens.reports.totals import CALLS, COST, TOKENS, USAGE_CSV_KEYS, totals_cells, usage_cells
from turnlens.reports.units import Unit, words

_AGENT_COLUMNS = (
    Column("agent", "#", Unit.COUNT),
    Column("name", "Agent", Unit.TEXT),
    Column("model", "Model", Unit.TEXT),
    Column("durationMs", "Time", Unit.MILLISECONDS),
    CALLS,
    Column("toolCallCount", "Tools", Unit.COUNT, optional=True),
    TOKENS,
    COST,
)
_TURN_COLUMNS = (
    Column("agent", "Agent", Unit.COUNT),
    Column("turn", "Turn", Unit.COUNT),
    Column("description", "Kind"),
    Column("promptTokens", "Prompt", Unit.TOKENS),
    Column("outputTokens", "Output", Unit.TOKENS),
    COST,
    Column("latencyMs", "Time", Unit.MILLISECONDS),
    Column("summary", "Content", Unit.TEXT),
)
_CSV_KEYS = (
    *("agentId", "turnIndex", "kind", "callNumber", "model", "createdAt", "latencyMs", "inherited", "undone"),
    *(*USAGE_CSV_KEYS, "tools", "error", "text"),
)
CALL_MCP_KEYS = ("call", "purpose", "cost", "promptTokens", "outputTokens")
_MCP_KEYS = ("agent", "turn", "kind", *CALL_MCP_KEYS, "flags", "toolCalls", "text")


async def session_turns(reports: Reports, task_id: str, limit: int | None) -> tuple[Json, list[Json]]:
    session = (await reports.run("CliShow", taskId=task_id))["session"]
    return session, await reports.nodes("CliTurns", "session.turns", limit, taskId=task_id)


def agent_name(execution: Json) -> str:
    """With the name of its task, if that was fetched."""
    kind = execution["subagentType"] or ("subagent" if execution["depth"] else "main")
    return f"{kind}: {execution['name']}" if execution.get("name") else kind


def place(turn: Json) -> str:
    """A model call goes by its number, as in the web client."""
    position = f"call #{turn['callNumber']}" if turn["callNumber"] else f"turn {turn['turnIndex']}"
    return f"{agent_name(turn['execution'])} {position}" if turn["execution"]["depth"] else position


def agents_table(session: Json) -> Table:
    rows = [
        each | totals_cells(each["totals"]) | {"agent": number, "name": "  " * each["depth"] + agent_name(each)}
        for number, each in enumerate(session["executions"])
    ]
    return Table(_AGENT_COLUMNS, rows, "Agents")


def turns_table(session: Json, turns: Sequence[Json]) -> Table:
    agents = {execution["id"]: number for number, execution in enumerate(session["executions"])}
    # A running session may have gained an agent since it was read.
    rows = [_turn_row(turn, agents.setdefault(turn["execution"]["id"], len(agents))) for turn in turns]
    count = session["turns"]["totalCount"]
    return Table(_TURN_COLUMNS, rows, "Turns", "turns", count, csv_keys=_CSV_KEYS, mcp_keys=_MCP_KEYS)


def call_cells(call: Json) -> Row:
    purpose = "" if call["purpose"] == "CONVERSATION" else call["purpose"]
    number = call["callNumber"] and f"#{call['callNumber']}"
    return usage_cells(call) | {
        "call": call["callNumber"],
        "purpose": purpose,
        "latencyMs": call["latencyMs"],
        "description": " ".join(filter(None, [words(purpose), "call", number])),
    }


def _tool_call_summary(call: Json) -> str:
    summary = f"{call['toolName']}({call['argsPreview'][:80]})"
    return summary if call["outcome"] == "SUCCEEDED" else f"{summary} {words(call['outcome'])}"


def _turn_row(turn: Json, agent: int) -> Row:
    flags = [f"[{flag}]" for flag in ("inherited", "undone") if turn[flag]]
    flags += [f"[failed: {turn['error']}]"] if turn["error"] else []
    calls = list(map(_tool_call_summary, turn["toolCalls"]))
    text = turn["typedText"] or turn["contentSummary"]
    row = {key: turn[key] for key in ("turnIndex", "kind", "callNumber", "model", "createdAt", "inherited", "undone")}
    row |= {"agent": agent, "agentId": turn["execution"]["id"], "turn": turn["turnIndex"], "error": turn["error"]}
    row |= {"flags": flags, "toolCalls": calls, "tools": [call["toolName"] for call in turn["toolCalls"]], "text": text}
    row["summary"] = " ".join([*flags, ", ".join(calls), text]).strip()
    return row | (call_cells(turn) if turn["role"] == "ASSISTANT" else {"description": words(turn["kind"])})
