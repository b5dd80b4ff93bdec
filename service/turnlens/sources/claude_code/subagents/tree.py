"""Arrange a session's subagents in a tree, and record each dispatch on its parent."""

from __future__ import annotations

from collections import defaultdict

from turnlens.sources.claude_code.files.layout import workflow_of
from turnlens.sources.claude_code.subagents.dispatches import dispatch_of, workflow_agent_dispatch
from turnlens.sources.claude_code.subagents.endings import find_endings
from turnlens.sources.claude_code.subagents.launches import Launch
from turnlens.sources.claude_code.subagents.traces import start_time
from turnlens.sources.claude_code.thread import Thread
from turnlens.sources.common.fields import text
from turnlens.subagents import split_turns
from turnlens.transcript import (
    Category,
    ContentState,
    Message,
    MessageRole,
    Turn,
    TurnKind,
)


def add_dispatches(launches: list[Launch], threads: list[Thread]) -> None:
    """Fill in the `dispatches` and `children` of every execution. The first of `threads` is the main agent's."""
    root, *traces = threads
    parents: dict[Thread, Thread] = {}
    launches_of: dict[Thread, list[Launch]] = defaultdict(list)  # A resumed subagent has several.
    for launch in launches:
        if launch.trace and _adopt(launch.trace, launch.parent, parents):
            launches_of[launch.trace].append(launch)
        else:
            launch.trace = None

    for trace in traces:
        _add_brief(trace, launches_of[trace][0] if trace in launches_of else None)
    turns_of: dict[Launch, list[Turn]] = {}
    for trace, own in launches_of.items():
        _name_after(trace, own[0])
        turns_of.update(zip(own, split_turns(trace.execution, _starts(trace, own)), strict=True))

    endings = find_endings(threads) if launches else {}
    by_workflow: dict[str | None, list[Thread]] = defaultdict(list)
    for trace in traces:
        by_workflow[workflow_of(trace.log.path)].append(trace)
    for launch in launches:
        turns = turns_of.get(launch, [])
        dispatch = dispatch_of(launch, turns, endings)
        if launch.trace and len(launches_of[launch.trace]) > 1 and turns:
            dispatch.first_turn, dispatch.last_turn = turns[0], turns[-1]
        workflow_dispatches = []
        for trace in by_workflow.pop(text(launch.outcome.get("runId")) or "", []):
            if trace not in parents and _adopt(trace, launch.parent, parents):
                workflow_dispatches.append(workflow_agent_dispatch(dispatch, trace))
        launch.parent.execution.dispatches += workflow_dispatches or [dispatch]

    _add_children(root, traces, parents)


def _add_children(root: Thread, traces: list[Thread], parents: dict[Thread, Thread]) -> None:
    """Put each trace under its parent. One with no launch goes under the agent that it names, or else the root."""
    by_agent = {thread.execution.agent_id: thread for thread in traces if thread.execution.agent_id}
    for trace in traces:
        if trace not in parents:
            named = by_agent.get(text(trace.meta.get("parentAgentId")) or "", root)
            parents[trace] = named if _adopt(trace, named, parents) else root
    for trace in sorted(traces, key=lambda trace: (start_time(trace) or 0, trace.execution.key)):
        parents[trace].execution.children.append(trace.execution)


def _adopt(trace: Thread, parent: Thread, parents: dict[Thread, Thread]) -> bool:
    """Give a trace this parent, unless it has one already. Return False, and do nothing, if that makes a cycle."""
    above: Thread | None = parent
    while above and above is not trace:
        above = parents.get(above)
    if above is None:
        parents.setdefault(trace, parent)
    return above is None


def _name_after(trace: Thread, launch: Launch) -> None:
    execution = trace.execution
    execution.subagent_type = execution.subagent_type or launch.subagent_type
    execution.name = text(launch.use.arguments.get("name")) or execution.name or launch.description


def _starts(trace: Thread, launches: list[Launch]) -> list[int]:
    """Find the turn at which each launch begins in a trace: by its prompt, or else by its time."""
    turns, starts = trace.execution.turns, [0]
    for launch in launches[1:]:
        later, began_at = range(starts[-1] + 1, len(turns)), launch.use.call.started_at
        by_prompt = (
            at for at in later if turns[at].kind is TurnKind.PROMPT and turns[at].message.text == launch.prompt
        )
        by_time = (at for at in later if began_at and (turns[at].created_at or turns[at].completed_at or 0) >= began_at)
        starts.append(next(by_prompt, None) or next(by_time, len(turns)))
    return starts


def _add_brief(trace: Thread, launch: Launch | None) -> None:
    """Add the subagent's prompt as a turn, since version 2.0 leaves it out. With no launch known, the turn is empty."""
    first = next((row for row in trace.rows if row.type in ("user", "assistant")), None)
    if first is None or first.type != "assistant" or first.parent or trace.is_fork:
        return
    prompt = launch.prompt if launch else None
    brief = Turn(
        f"brief:{first.uuid}", TurnKind.PROMPT, message=Message.of(MessageRole.USER, Category.USER, prompt or "")
    )
    trace.execution.turns.insert(0, brief)
    if launch and prompt:
        trace.brief, brief.created_at = brief, launch.use.call.started_at
    else:
        brief.message.state, brief.created_at = ContentState.NOT_CAPTURED, first.at
