"""Describe the requests that an agent made to its subagents."""

from __future__ import annotations

from turnlens.sources.atif.prompts import tagged
from turnlens.sources.atif.steps import Exchange
from turnlens.sources.common.actions import first_text
from turnlens.sources.common.fields import Json, mapping, text
from turnlens.subagents import link_child
from turnlens.transcript import BridgeStatus, Dispatch, Execution, ToolCallState, TurnKind

_STATUS_OF_CALL = {
    ToolCallState.OK: BridgeStatus.COMPLETED,
    ToolCallState.ERROR: BridgeStatus.FAILED,
    ToolCallState.UNFINISHED: BridgeStatus.DISPATCHED,
}
_NOTIFIED_STATUS = {"completed": BridgeStatus.COMPLETED, "failed": BridgeStatus.FAILED}


def dispatch_of(exchange: Exchange, reference: Json) -> Dispatch:
    call, arguments = exchange.tool_call, exchange.arguments
    summary = text(mapping(reference.get("extra")).get("summary"))
    return Dispatch(
        status=_STATUS_OF_CALL[call.state] if call else BridgeStatus.COMPLETED,
        turn=exchange.turn,
        tool_call=call,
        subagent_type=first_text(arguments, "subagent_type", "agent_type"),
        description=first_text(arguments, "description", "task_name") or summary,
        prompt=first_text(arguments, "prompt"),
        dispatched_at=exchange.turn.created_at,
    )


def finish_dispatches(parent: Execution) -> None:
    """Link an agent's dispatches to its subagents, once all of them have been read, and fill in how each ended."""
    by_child: dict[Execution, list[Dispatch]] = {}
    for dispatch in parent.dispatches:
        if dispatch.child:
            by_child.setdefault(dispatch.child, []).append(dispatch)
    for child, dispatches in by_child.items():
        link_child(child, dispatches)
        for dispatch in dispatches:
            dispatch.subagent_type = dispatch.subagent_type or child.subagent_type
        first, last = dispatches[0], dispatches[-1]
        prompts = (turn.message.text for turn in child.turns if turn.kind is TurnKind.PROMPT)
        first.prompt = first.prompt or next(prompts, None)
        answer = next((turn for turn in reversed(child.turns) if turn.call), None)
        if answer and last.status is BridgeStatus.COMPLETED:
            last.response, last.responded_at = answer.message.text or None, answer.created_at
    _read_notifications(parent)


def _read_notifications(parent: Execution) -> None:
    """Claude Code tells an agent that a subagent in the background has ended."""
    waiting = {each.tool_call.call_id: each for each in parent.dispatches if each.background and each.tool_call}
    for turn in parent.turns:
        said = turn.message.text if turn.kind is TurnKind.NOTIFICATION else ""
        if said and (dispatch := waiting.get(tagged(said, "tool-use-id"))):
            dispatch.status = _NOTIFIED_STATUS.get(tagged(said, "status"), BridgeStatus.CANCELLED)
            dispatch.response = tagged(said, "result") or None
            dispatch.responded_at, dispatch.answer = turn.created_at, turn.message
