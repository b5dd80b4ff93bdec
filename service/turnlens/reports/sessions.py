"""The list of sessions, and the lines that open any report on one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from turnlens.reports.operations import Json
from turnlens.reports.tables import Column, Note, Report, Row, Table, Tone, facts
from turnlens.reports.totals import (
    CALLS,
    COST,
    TOKENS,
    TOTALS_CSV_KEYS,
    TOTALS_MCP_KEYS,
    cost_of,
    priced,
    totals_cells,
    totals_notes,
    usage_cells,
)
from turnlens.reports.units import MARKS, Figure, Unit, counted, duration, moment, words

ORDERS = {"time": "START_TIME", "cost": "COST", "tokens": "TOKENS", "duration": "DURATION"}
SESSION_MCP_KEYS = ("taskId", "startTime", "status", "model", "project", *TOTALS_MCP_KEYS, "label")

_COLUMNS = (
    Column("shortId", "Session"),
    Column("startTime", "Started", Unit.TIME),
    Column("model", "Model", Unit.TEXT),
    Column("durationMs", "Time", Unit.MILLISECONDS, optional=True),
    CALLS,
    TOKENS,
    COST,
    Column("description", "Prompt", Unit.TEXT),
)
_CSV_KEYS = (
    *("taskId", "source", "label", "project", "gitBranch", "user", "model", "status"),
    *("startTime", "endTime", "durationMs", "subagentCount", "subagentCountCertainty", *TOTALS_CSV_KEYS),
)


def sessions_table(rows: Sequence[Row], row_count: int | None = None) -> Table:
    return Table(_COLUMNS, rows, key="sessions", row_count=row_count, csv_keys=_CSV_KEYS, mcp_keys=SESSION_MCP_KEYS)


def session_row(session: Json) -> Row:
    subagent_count = Figure(session["subagentCount"], Unit.COUNT, session["subagentCountCertainty"])
    return session | totals_cells(session["totals"]) | {"subagentCount": subagent_count}


def short_ids(task_ids: Sequence[str]) -> dict[str, str]:
    """Each id cut to a length at which no two are alike."""
    length = 12
    while len({task_id[:length] for task_id in task_ids}) < len(set(task_ids)):
        length += 2
    return {task_id: task_id[:length] for task_id in task_ids}


def session_opening(session: Json) -> Report:
    totals, started = session["totals"], moment(session["startTime"])
    return [
        Note(session["label"], Tone.TITLE),
        facts(session["taskId"], session["model"], session["project"], started, words(session["status"])),
        facts(
            priced(cost_of(totals), "at list prices"),
            duration(session["durationMs"]),
            counted(totals["modelCallCount"], "model call") + _failed(totals["failedCallCount"]),
            counted(totals["toolCallCount"], "tool call")
            + _failed(totals["toolFailureCount"], totals["toolRefusalCount"]),
            subagents(session),
        ),
        Note(_tokens_line(totals)),
        *totals_notes(totals),
        *session_notes(session),
    ]


def session_notes(session: Json) -> list[Note]:
    """What a session lacks, beside what its totals say."""
    return [Note(sentence, Tone.CAVEAT) for sentence in _caveats(session)]


def subagents(session: Json) -> str:
    count, certainty = session["subagentCount"], session["subagentCountCertainty"]
    return "subagents unknown" if certainty == "UNKNOWN" else MARKS[certainty] + counted(count, "subagent")


def _failed(failed: int, refused: int = 0) -> str:
    counts = [f"{count:,} {word}" for count, word in ((failed, "failed"), (refused, "refused")) if count]
    return f" ({', '.join(counts)})" if counts else ""


def _tokens_line(totals: Json) -> str:
    if totals["certainty"]["tokens"] == "UNKNOWN":
        return "tokens unknown"
    line = "{tokens} tokens: {cacheReadTokens} cache read, {cacheWriteTokens} cache write, {inputTokens} input, "
    line += "{outputTokens} output" + (", {reasoningTokens} reasoning" if totals["usage"]["reasoning"] else "")
    return line.format_map(usage_cells(totals))


def _caveats(session: Json) -> Iterator[str]:
    if advice := session["priceAdvice"]:
        yield advice
    if session["agentCost"] and session["agentCost"]["note"]:
        yield session["agentCost"]["note"]
    if count := session["inheritedTurnCount"]:
        yield f"The totals leave out {counted(count, 'turn')} inherited from another session."
    if session["hasEvictedContent"]:
        yield "Some of its text was pruned. Importing its log again restores it."
    if session["metadataOnly"]:
        yield "It was imported as metadata only."
    yield from (warning["message"] for warning in session["warnings"])
