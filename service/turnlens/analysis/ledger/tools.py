"""Add up tool calls and hooks, for each tool, command and quarter of an hour."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from turnlens.analysis.graph import QUARTER_MS, SessionGraph, Timing, ToolCallRecord, ToolEntry, ToolOutcome, TurnRecord
from turnlens.analysis.ledger.cells import turn_moments
from turnlens.analysis.ledger.subject_times import hook_subject
from turnlens.analysis.measures import add_known
from turnlens.subjects import SubjectKind


def add_up_tools(graph: SessionGraph, period: Container[int] | None = None) -> list[ToolEntry]:
    """An inherited call is not counted again, but carrying its result is this session's own cost.

    A script's tokens and cost are counted for the tools that it ran.
    """
    entries: dict[tuple[Any, ...], ToolEntry] = {}

    def entry(turn: TurnRecord, moment: int | None, *names: Any) -> ToolEntry:
        key: tuple[Any, ...] = (
            turn.execution_no,
            turn.cell_no,
            None if moment is None else moment // QUARTER_MS,
            *names,
        )
        return entries.get(key) or entries.setdefault(key, ToolEntry(*key))

    for turn, turn_moment in zip(graph.turns, turn_moments(graph), strict=True):
        for no in turn.all_tool_call_nos():
            call = graph.tool_calls[no]
            moment = call.started_at or call.ended_at or turn_moment
            if (call.inherited and call.carrying_cost is None) or not (period is None or (moment or 0) in period):
                continue
            whole = entry(turn, moment, call.name, call.mcp_server, *_action_of(graph, no), call.failure)
            if not call.nested_count:
                whole.carrying_cost = add_known(whole.carrying_cost, call.carrying_cost)
            if not call.inherited:
                _add(whole, graph, no)
        for hook in turn.hooks or ():
            if not turn.inherited and (period is None or hook.ended_at in period):
                whole = entry(turn, hook.ended_at, None, None, *hook_subject(hook), None)
                whole.call_count += 1
                whole.run_ms = add_known(whole.run_ms, hook.duration_ms)
                whole.durations = whole.run_times = _joined(whole.run_times, hook.duration_ms)
    return list(entries.values())


def _action_of(graph: SessionGraph, no: int) -> tuple[SubjectKind | None, str | None]:
    call = graph.tool_calls[no]
    if call.nested_count:
        return (SubjectKind.TOOL, call.name) if _went_wrong_by_itself(graph, no) else (None, None)
    if call.subject_nos and (subject := graph.subjects[call.subject_nos[0]]).kind == SubjectKind.COMMAND:
        return SubjectKind.COMMAND, subject.name
    return SubjectKind.TOOL, call.name


def _went_wrong_by_itself(graph: SessionGraph, script_no: int) -> bool:
    """Whether a script failed or was refused, and none of the tools that it ran was."""
    script = graph.tool_calls[script_no]
    if script.outcome not in (ToolOutcome.FAILED, ToolOutcome.REFUSED):
        return False
    calls = (graph.tool_calls[no] for no in graph.turns[script.turn_no].all_tool_call_nos())
    return not any(call.parent_no == script_no and call.outcome is script.outcome for call in calls)


def share_of_turn(graph: SessionGraph, call: ToolCallRecord) -> float:
    """The tool calls that one model call asked for have equal parts in it."""
    siblings = 1 if call.parent_no is None else graph.tool_calls[call.parent_no].nested_count
    return 1 / (graph.turns[call.turn_no].tool_call_count * siblings)


def _add(whole: ToolEntry, graph: SessionGraph, no: int) -> None:
    call = graph.tool_calls[no]
    whole.call_count += 1
    whole.refusal_count += call.outcome is ToolOutcome.REFUSED
    if not call.nested_count:
        whole.result_tokens += call.result_tokens or 0
    whole.run_ms = add_known(whole.run_ms, call.known_run_ms)
    whole.running_or_waiting_ms += call.running_or_waiting_ms
    whole.waiting_ms += call.waiting_ms
    whole.unclear_count += call.timing is Timing.UNCLEAR
    whole.durations = _joined(whole.durations, call.duration_ms)
    whole.run_times = _joined(whole.run_times, call.run_ms)
    if call.outcome is ToolOutcome.FAILED:
        turn, share = graph.turns[call.turn_no], share_of_turn(graph, call)
        whole.failure_count += 1
        whole.failure_cost = add_known(whole.failure_cost, turn.cost and turn.cost * share)
        whole.failure_ms += call.time_ms + round((turn.latency_ms or 0) * share)
        whole.last_failed_no = no


def _joined(numbers: str | None, another: int | None) -> str | None:
    if another is None:
        return numbers
    return f"{numbers},{another}" if numbers else str(another)
