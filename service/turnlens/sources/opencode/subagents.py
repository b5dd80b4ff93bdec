"""Requests to subagents, their answers, and the child sessions that did the work."""

from __future__ import annotations

import re
from collections import defaultdict

from turnlens.sources.common.fields import Json, text
from turnlens.sources.common.warnings import missing_dispatch
from turnlens.sources.opencode.conversation import Conversation
from turnlens.subagents import are_copies, link_child
from turnlens.transcript import BridgeStatus, Dispatch, Execution, Problem, ToolCall, ToolCallState, Turn, TurnKind

DISPATCH_TOOLS = ("task", "subagent")

_SESSION_ID = re.compile(r"\bses_\w+")
_FRAME = re.compile(r'\s*<(task|subagent) (?:id|sessionID)="(?P<child>[^"]*)" state="(?P<state>\w*)"[^\n]*>\n')
_CANCELLED = re.compile(r"(Task|Subagent|Tool execution) (cancelled|aborted|interrupted)", re.IGNORECASE)
_ENDINGS = {"error": BridgeStatus.FAILED, "failed": BridgeStatus.FAILED, "cancelled": BridgeStatus.CANCELLED}


def record_dispatch(conversation: Conversation, turn: Turn, call: ToolCall, arguments: Json, metadata: Json) -> None:
    result = call.result.text if call.result else ""
    frame = _FRAME.match(result)
    dispatch = Dispatch(
        BridgeStatus.DISPATCHED,
        turn=turn,
        tool_call=call,
        subagent_type=text(arguments.get("subagent_type")) or text(arguments.get("agent")),
        description=text(arguments.get("description")),
        prompt=text(arguments.get("prompt")),
        dispatched_at=call.started_at or turn.created_at,
        background=True in (metadata.get("background"), arguments.get("background"))
        or (frame is not None and frame["state"] == "running")
        or (call.state is ToolCallState.OK and metadata.get("status") == "running"),
    )
    if call.state is ToolCallState.ERROR:
        dispatch.status = BridgeStatus.CANCELLED if _CANCELLED.match(result) else BridgeStatus.FAILED
        dispatch.response, dispatch.responded_at = result, call.ended_at
    elif call.state is ToolCallState.OK and not dispatch.background:
        dispatch.status = BridgeStatus.COMPLETED
        dispatch.response, dispatch.responded_at = _unframe(result), call.ended_at
    conversation.execution.dispatches.append(dispatch)
    named = _SESSION_ID.search(result)
    if child := text(metadata.get("sessionId")) or text(metadata.get("sessionID")) or (named and named[0]):
        conversation.child_ids[dispatch] = dispatch.agent_id = child


def add_injected(conversation: Conversation, content: str, label: str, child_id: str | None = None) -> None:
    """Add text that opencode wrote in the person's place, which is how a background subagent's answer arrives."""
    frame = _FRAME.match(content)
    child_id = child_id or (frame["child"] if frame else None)
    if child_id is None:
        conversation.inject(content, label)
        return
    turn = conversation.inject(content, "subagent result", TurnKind.NOTIFICATION)
    for dispatch, child in conversation.child_ids.items():
        if child == child_id and dispatch.background and dispatch.response is None:
            dispatch.status = _ENDINGS.get(frame["state"] if frame else "", BridgeStatus.COMPLETED)
            dispatch.response, dispatch.responded_at, dispatch.answer = _unframe(content), turn.created_at, turn.message


def _unframe(result: str) -> str:
    for tag in ("task_result", "task_error"):
        _, opened, rest = result.partition(f"<{tag}>")
        if opened:
            return rest.rsplit(f"</{tag}>", 1)[0].strip()
    if frame := _FRAME.match(result):
        return result[frame.end() :].rsplit(f"</{frame[1]}>", 1)[0].strip()
    return result.rsplit("<task_metadata>", 1)[0].strip()


def link(parent: Conversation, children: list[Execution]) -> list[Problem]:
    """Join dispatches to children by session id. A fork's copy names a child that stays with the original."""
    parent.execution.children = children
    runs = defaultdict(list)
    for dispatch, child_id in parent.child_ids.items():
        runs[child_id].append(dispatch)
    problems = []
    for child in children:
        if dispatches := runs.pop(child.key, None):
            link_child(child, dispatches)
        else:
            problems.append(missing_dispatch(child.key))
    for child_id, dispatches in runs.items():
        if not are_copies(dispatches):
            problems.append(Problem.of("MISSING_TRACE.export", subagent=child_id))
    return problems
