"""When each execution ran, and what it was waiting for."""

from __future__ import annotations

from turnlens import runs
from turnlens.analysis.graph import SessionGraph, TurnRecord

Spans = list[tuple[int, int]]


def time_executions(graph: SessionGraph) -> None:
    """An instant counts once: for the model if a call was out, else for a tool, else for a subagent, else as idle.

    What would be idle is unknown instead, if a call with no times of its own ran in that stretch.
    An execution lasts until its last subagent ends. Inherited turns happened in another session, and are left out.
    """
    moments: list[list[int]] = [[] for _ in graph.executions]
    model: list[Spans] = [[] for _ in graph.executions]
    tools: list[Spans] = [[] for _ in graph.executions]
    subagents: list[Spans] = [[] for _ in graph.executions]

    def note(spans: list[Spans], execution_no: int, start: int | None, end: int | None) -> None:
        if start is not None and end is not None:
            spans[execution_no].append((start, end))
            moments[execution_no] += start, end
        elif (moment := end if start is None else start) is not None:
            moments[execution_no].append(moment)

    own = [turn for turn in graph.turns if not turn.inherited]
    turns: list[list[TurnRecord]] = [[] for _ in graph.executions]
    for turn in own or graph.turns:
        turns[turn.execution_no].append(turn)
        note(model, turn.execution_no, turn.created_at, turn.completed_at if turn.purpose else None)
    for call in graph.tool_calls:
        if not call.inherited:
            note(tools if call.bridge_no is None else subagents, call.execution_no, call.started_at, call.ended_at)
    for bridge in graph.bridges:
        # A subagent with no trace is still known to be at work from its dispatch to its answer.
        is_own = bridge.dispatch_turn_no is not None and not graph.turns[bridge.dispatch_turn_no].inherited
        if is_own and bridge.response_execution_no is None and bridge.latency_ms:
            note(subagents, bridge.dispatch_execution_no, bridge.dispatched_at, bridge.responded_at)

    for no in reversed(range(len(graph.executions))):
        execution = graph.executions[no]
        execution.start_time = execution.end_time = execution.duration_ms = execution.time = None
        if not moments[no]:
            continue
        execution.start_time, execution.end_time = min(moments[no]), max(moments[no])
        execution.duration_ms = execution.end_time - execution.start_time
        model_ms = runs.length(runs.union(model[no]))
        working = runs.union(model[no] + tools[no])
        busy = runs.union([*working, *subagents[no]]) if subagents[no] else working
        working_ms, busy_ms = runs.length(working), runs.length(busy)
        untimed_count, unknown_ms = sum(map(_is_untimed, turns[no])), 0
        if untimed_count:
            untimed = _untimed_stretches(turns[no], execution.start_time, execution.end_time)
            unknown_ms = runs.length(runs.union([*busy, *untimed])) - busy_ms
        execution.time = {
            "model_ms": model_ms,
            "tool_ms": working_ms - model_ms,
            "subagent_ms": busy_ms - working_ms,
            "idle_ms": execution.duration_ms - busy_ms - unknown_ms,
            "unknown_ms": unknown_ms,
            "untimed_call_count": untimed_count,
        }
        if execution.parent_no is not None:
            moments[execution.parent_no] += [execution.start_time, execution.end_time]
            subagents[execution.parent_no] += [(start, end) for start, end in busy]


def _is_untimed(turn: TurnRecord) -> bool:
    return turn.purpose is not None and turn.error is None and turn.latency_ms is None


def _untimed_stretches(turns: list[TurnRecord], start: int, end: int) -> Spans:
    """For each call with no duration, the stretch between the turns around it that do have times."""
    stretches: Spans = []
    waiting: list[TurnRecord] = []
    since = start

    def close(until: int) -> None:
        for call in waiting:
            # History that was written again has a later stamp than what follows it. Any other stamp ends the call.
            ended = until if call.completed_at is None else min(call.completed_at, until)
            if ended > since:
                stretches.append((since, ended))
        waiting.clear()

    for turn in turns:
        if _is_untimed(turn):
            waiting.append(turn)
        elif turn.created_at is not None:
            close(turn.created_at)
            since = turn.completed_at or turn.created_at
    close(end)
    return stretches
