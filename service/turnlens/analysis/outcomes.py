"""How each tool call and each agent ended, by one rule for every source."""

from __future__ import annotations

from turnlens.analysis.graph import BridgeRecord, SessionGraph, Status, ToolCallRecord, ToolOutcome, TurnRecord
from turnlens.transcript import AttemptStatus, BridgeStatus, CallPurpose, ToolCallState, TurnKind

_STATUS_AFTER_TURN = {
    TurnKind.PROMPT: Status.UNFINISHED,
    TurnKind.NOTIFICATION: Status.UNFINISHED,
    TurnKind.INTERRUPTION: Status.INTERRUPTED,
    TurnKind.ANSWER: Status.COMPLETED,
}
_STATUS_AFTER_DISPATCH = {
    BridgeStatus.COMPLETED: Status.COMPLETED,
    BridgeStatus.FAILED: Status.FAILED,
    BridgeStatus.TIMEOUT: Status.FAILED,
    BridgeStatus.CANCELLED: Status.INTERRUPTED,
}


def settle_tool_calls(graph: SessionGraph) -> None:
    """Give each tool call its outcome, and count those of each turn's own calls."""
    for call in graph.tool_calls:
        call.outcome = _outcome(call, None if call.bridge_no is None else graph.bridges[call.bridge_no])
        if call.parent_no is not None and call.outcome in (ToolOutcome.FAILED, ToolOutcome.REFUSED):
            script = graph.tool_calls[call.parent_no]
            if script.outcome is not ToolOutcome.REFUSED:
                script.outcome = call.outcome
            elif script.is_refused and (call.exit_code or 0) < 0:
                call.outcome = ToolOutcome.REFUSED  # It was killed, since the person stopped its script.
    for turn in graph.turns:
        if turn.tool_call_count:
            outcomes = [graph.tool_calls[no].outcome for no in turn.tool_call_nos()]
            turn.tool_failure_count = outcomes.count(ToolOutcome.FAILED)
            turn.tool_refusal_count = outcomes.count(ToolOutcome.REFUSED)


def _outcome(call: ToolCallRecord, bridge: BridgeRecord | None) -> ToolOutcome:
    """Most agents do not flag a command's exit code or a subagent's failure as an error."""
    if call.is_refused:
        return ToolOutcome.REFUSED
    subagent_failed = bridge is not None and bridge.status in (BridgeStatus.FAILED, BridgeStatus.TIMEOUT)
    if call.state is ToolCallState.ERROR or call.exit_code or subagent_failed:
        return ToolOutcome.FAILED
    return ToolOutcome.SUCCEEDED if call.state is ToolCallState.OK else ToolOutcome.UNFINISHED


def status_of(turns: list[TurnRecord], last_dispatch: BridgeRecord | None) -> Status:
    """A subagent's own turns may not show how it ended: it can answer through a tool, or its log can stop short."""
    if last_dispatch and last_dispatch.status in _STATUS_AFTER_DISPATCH:
        ended_at = last_dispatch.responded_at
        went_on = ended_at is not None and any((turn.created_at or 0) > ended_at for turn in turns[-1:])
        if not went_on:
            return _STATUS_AFTER_DISPATCH[last_dispatch.status]
    return _status_by_turns(turns)


def _status_by_turns(turns: list[TurnRecord]) -> Status:
    for turn in reversed(turns):
        if turn.undone:
            continue
        if turn.kind in _STATUS_AFTER_TURN:
            return _STATUS_AFTER_TURN[turn.kind]
        if turn.call.purpose is CallPurpose.CONVERSATION:
            if turn.call.attempts and turn.call.attempts[-1].status is AttemptStatus.CANCELLED:
                return Status.INTERRUPTED
            if turn.call.error is not None:
                return Status.FAILED
            answered = turn.prompt_tokens is not None or turn.call.finish_reason is not None
            return Status.COMPLETED if answered and not turn.tool_call_count else Status.UNFINISHED
    return Status.COMPLETED
