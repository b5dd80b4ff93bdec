"""A session's model calls and tool calls as flat rows, for other programs. A column is never removed or renamed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta

from turnlens.analysis.graph import SessionGraph, ToolCallRecord
from turnlens.analysis.identity import format_id
from turnlens.analysis.ledger.cells import cells_of_turns
from turnlens.analysis.ledger.tools import share_of_turn
from turnlens.analysis.measures import TimeSpent
from turnlens.analysis.totals import coverage_of, total_turns
from turnlens.transcript import TurnKind

Row = dict[str, float | str | None]

_SHARED = "id time taskId source user repository branch agentId isSubagent subagentType model skill"
MODEL_CALL_COLUMNS = f"""{_SHARED} purpose modelCallCount failed inputTokens cacheReadTokens cacheWriteTokens
    cacheWrite1hTokens outputTokens reasoningTokens tokens tokensCertainty cost costCertainty toolCallCount
    latencyMs timeToFirstTokenMs retryMs toolMs runningOrWaitingMs waitingMs hookMs subagentMs""".split()
TOOL_CALL_COLUMNS = f"""{_SHARED} callId toolName mcpServer subjectKind outcome exitCode resultTokens carryingCost
    callCost costCertainty durationMs timing runMs runningOrWaitingMs waitingMs""".split()
MODEL_CALL_TEXT, TOOL_CALL_TEXT = ["text", "error"], ["subject", "text", "error"]

_EPOCH = datetime.fromtimestamp(0, UTC)


def model_call_rows(graph: SessionGraph, turn_nos: Iterable[int]) -> Iterator[Row]:
    for no, shared in _places(graph, turn_nos):
        turn = graph.turns[no]
        if turn.kind is not TurnKind.MODEL_CALL:
            continue
        usage, coverage, time = turn.call.usage, coverage_of(turn), turn.time or TimeSpent()
        durations = [graph.tool_calls[each].duration_ms for each in turn.tool_call_nos()] or [turn.latency_ms]
        nothing = None if set(durations) == {None} else 0  # Where nothing is timed, no time found is not zero.
        yield shared | {
            "purpose": turn.call.purpose and turn.call.purpose.name,
            "modelCallCount": total_turns(graph, [turn], pays_remainder=False).model_call_count,
            "failed": turn.call.error is not None,
            "inputTokens": usage.input if usage else None,
            "cacheReadTokens": usage.cache_read if usage else None,
            "cacheWriteTokens": usage.cache_write if usage else None,
            "cacheWrite1hTokens": usage.cache_write_1h if usage else None,
            "outputTokens": usage.output if usage else None,
            "reasoningTokens": usage.reasoning if usage else None,
            "tokens": turn.total_tokens,
            "tokensCertainty": coverage.tokens.name,
            "cost": turn.cost,
            "costCertainty": coverage.cost.name,
            "toolCallCount": turn.tool_call_count,
            "latencyMs": turn.latency_ms,
            "timeToFirstTokenMs": turn.call.time_to_first_token_ms,
            "retryMs": None if turn.latency_ms is None else time.retry_ms,
            "toolMs": time.tool_ms or nothing,
            "runningOrWaitingMs": time.running_or_waiting_ms or nothing,
            "waitingMs": time.all_waiting_ms or nothing,
            "hookMs": time.hook_ms or nothing,
            "subagentMs": time.subagent_ms or nothing,
            "text": turn.content_summary,
            "error": turn.call.error,
        }


def tool_call_rows(graph: SessionGraph, turn_nos: Iterable[int]) -> Iterator[Row]:
    """A script is one row, with the subjects and the waits of the tools that it ran."""
    for no, shared in _places(graph, turn_nos):
        turn = graph.turns[no]
        nested: defaultdict[int | None, list[ToolCallRecord]] = defaultdict(list)
        for call_no in turn.all_tool_call_nos():
            nested[graph.tool_calls[call_no].parent_no].append(graph.tool_calls[call_no])
        for call_no in turn.tool_call_nos():
            call = graph.tool_calls[call_no]
            parts, nothing = [call, *nested[call_no]], None if call.duration_ms is None else 0
            subjects = [graph.subjects[subject_no] for subject_no in call.subject_nos or ()]
            yield shared | {
                "id": f"{shared['id']}.{call.position}",
                "time": _moment(call.started_at) or shared["time"],
                "callId": shared["id"],
                "toolName": call.name,
                "mcpServer": call.mcp_server,
                "subjectKind": subjects[0].kind.name if subjects else None,
                "outcome": call.outcome.name,
                "exitCode": call.exit_code,
                "resultTokens": call.result_tokens,
                "carryingCost": call.carrying_cost,
                "callCost": turn.cost and turn.cost * share_of_turn(graph, call),
                "costCertainty": coverage_of(turn).cost.name,
                "durationMs": call.duration_ms,
                "timing": call.timing and call.timing.name,
                "runMs": call.known_run_ms,
                "runningOrWaitingMs": sum(each.running_or_waiting_ms for each in parts) or nothing,
                "waitingMs": sum(each.waiting_ms for each in parts) or nothing,
                "subject": ", ".join(subject.name for subject in subjects),
                "text": call.args_preview,
                "error": call.failure,
            }


def _places(graph: SessionGraph, turn_nos: Iterable[int]) -> Iterator[tuple[int, Row]]:
    cells = cells_of_turns(graph)
    for no in turn_nos:
        turn, cell = graph.turns[no], cells[no]
        place: Row = {
            "id": format_id(turn.public_id),
            "time": _moment(turn.created_at or turn.completed_at),
            "branch": cell.branch,
            "agentId": format_id(graph.executions[turn.execution_no].public_id),
            "isSubagent": turn.execution_no > 0,
            "subagentType": cell.subagent_type,
            "model": turn.call.model,
            "skill": None if cell.skill_event_no is None else graph.skill_events[cell.skill_event_no].name,
        }
        yield no, place


def _moment(time: int | None) -> str | None:
    return None if time is None else (_EPOCH + timedelta(milliseconds=time)).isoformat(timespec="milliseconds")
