"""When each execution ran, and what it was waiting for."""

from __future__ import annotations

from turnlens.analysis import runs
from turnlens.analysis.graph import SessionGraph

Spans = list[tuple[int, int]]


def time_executions(graph: SessionGraph) -> None:
    """An instant counts once: for the model if a call was out, else for a tool, else for a subagent, else as idle.

    An execution lasts until its last subagent ends. Inherited turns happened in another session, and are left out.
    """
    moments: list[list[int]] = [[] for _ in graph.executions]
    model: list[Spans] = [[] for _ in graph.executions]
    tools: list[Spans] = [[] for _ in graph.executions]
    subagents: list[Spans] = [[] for _ in graph.executions]

    def note(spans: list[Spans], execution_no: int, start: int | None, end: int | None) -> None:
        moments[execution_no] += [moment for moment in (start, end) if moment is not None]
        if start is not None and end is not None:
            spans[execution_no].append((start, end))

    own = [turn for turn in graph.turns if not turn.inherited]
    for turn in own or graph.turns:
        note(model, turn.execution_no, turn.created_at, turn.completed_at if turn.purpose else None)
    for call in graph.tool_calls:
        if not call.inherited:
            note(tools if call.bridge_no is None else subagents, call.execution_no, call.started_at, call.ended_at)

    for no in reversed(range(len(graph.executions))):
        execution = graph.executions[no]
        execution.start_time = execution.end_time = execution.duration_ms = execution.time = None
        if not moments[no]:
            continue
        execution.start_time, execution.end_time = min(moments[no]), max(moments[no])
        execution.duration_ms = execution.end_time - execution.start_time
        model_ms = runs.length(runs.union(model[no]))
        working_ms = runs.length(runs.union(model[no] + tools[no]))
        busy = runs.union(model[no] + tools[no] + subagents[no])
        busy_ms = runs.length(busy)
        execution.time = {
            "model_ms": model_ms,
            "tool_ms": working_ms - model_ms,
            "subagent_ms": busy_ms - working_ms,
            "idle_ms": execution.duration_ms - busy_ms,
        }
        if execution.parent_no is not None:
            moments[execution.parent_no] += [execution.start_time, execution.end_time]
            subagents[execution.parent_no] += [(start, end) for start, end in busy]
