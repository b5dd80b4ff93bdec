"""Requests to subagents. A run file names no tool call, so they are joined through the child id in the result."""

from __future__ import annotations

import re
from collections import defaultdict
from html import unescape

from turnlens.sources.common.fields import Json, mappings, text, timestamp
from turnlens.sources.common.warnings import missing_trace
from turnlens.sources.kun.thread import Thread
from turnlens.subagents import are_copies, link_child
from turnlens.transcript import BridgeStatus, Dispatch, Execution, ToolCall, ToolCallState, Turn

_DELEGATE_TOOL = "delegate_task"
_ENDINGS = {
    "completed": BridgeStatus.COMPLETED,
    "failed": BridgeStatus.FAILED,
    "aborted": BridgeStatus.CANCELLED,
    "cancelled": BridgeStatus.CANCELLED,
}
_NOTICE_FIELD = re.compile(r"<(child_id|status|summary|error)>([^<]*)</\1>")


class Subagents:
    def __init__(self, thread: Thread, execution: Execution) -> None:
        self._thread = thread
        self._execution = execution
        self._by_child: dict[str, list[Dispatch]] = defaultdict(list)
        self._unanswered: list[tuple[str, Dispatch]] = []  # With their exchanges: no result has named their child yet.
        self._calls: dict[str, list[Turn]] = defaultdict(list)  # By exchange.

    def model_call(self, turn: Turn, exchange: str) -> None:
        self._calls[exchange].append(turn)

    def tool_call(self, turn: Turn, call: ToolCall, exchange: str, arguments: Json, output: Json) -> None:
        reports = mappings(output.get("childRuns")) or [output]
        for report in reports:
            named = report.get("childId") or (report.get("id") if report is not output else None)
            child_id = text(named) or text(arguments.get("resumeChildId"))
            # Other tools mention a child when they only report on it.
            is_new = child_id is not None and (child_id not in self._by_child or "resumeChildId" in arguments)
            if call.name != _DELEGATE_TOOL and not is_new:
                continue
            dispatch = Dispatch(
                BridgeStatus.DISPATCHED,
                turn=turn,
                tool_call=call,
                subagent_type=text(report.get("profileName"))
                or text(report.get("profile") or arguments.get("profile")),
                description=text(arguments.get("label")),
                prompt=text(arguments.get("prompt")),
                dispatched_at=call.started_at,
                background=arguments.get("detach") is True or report.get("detached") is True,
                agent_id=child_id,
            )
            if call.result:
                _end(dispatch, report, call.ended_at)
            if call.result and call.state is ToolCallState.ERROR and dispatch.status is BridgeStatus.DISPATCHED:
                dispatch.status, dispatch.responded_at = BridgeStatus.FAILED, call.ended_at
                dispatch.response = text(report.get("error")) or call.result.text
            self._execution.dispatches.append(dispatch)
            if child_id:
                self._by_child[child_id].append(dispatch)
            else:
                self._unanswered.append((exchange, dispatch))

    def notification(self, turn: Turn) -> None:
        """A detached subagent's answer arrives as a message in the person's place."""
        notice = {name: unescape(value) for name, value in _NOTICE_FIELD.findall(turn.message.text)}
        if dispatches := self._by_child.get(notice.get("child_id", "")):
            _end(dispatches[-1], notice, turn.created_at)
            dispatches[-1].answer = turn.message

    def link(self, children: list[tuple[Thread, Execution]]) -> None:
        for thread, child in sorted(children, key=lambda pair: timestamp(pair[0].run.get("createdAt")) or 0):
            run = thread.run
            dispatches = self._by_child.pop(child.key, None) or [self._dispatch_of(run)]
            first, last = dispatches[0], dispatches[-1]
            first.prompt = first.prompt or text(run.get("prompt"))
            first.description = first.description or text(run.get("label"))
            for dispatch in dispatches:
                dispatch.agent_id = child.key
                dispatch.subagent_type = dispatch.subagent_type or text(run.get("profile") or run.get("launcher"))
            ended_at = timestamp(run.get("updatedAt"))
            if last.status is BridgeStatus.DISPATCHED and (ended_at or 0) >= (last.dispatched_at or 0):
                _end(last, run, ended_at)
            if thread.files.has_trace:
                self._execution.children.append(child)
                link_child(child, dispatches)
            else:
                self._by_child[child.key] = dispatches
        for child_id, dispatches in self._by_child.items():
            if not are_copies(dispatches):
                self._thread.warn(missing_trace(child_id))

    def _dispatch_of(self, run: Json) -> Dispatch:
        """The dispatch of a run that no tool result names: one that is still going, or that no tool started."""
        exchange, started_at = text(run.get("parentTurnId")) or "", timestamp(run.get("startedAt"))
        for index, (own_exchange, dispatch) in enumerate(self._unanswered):
            if own_exchange == exchange and dispatch.prompt == run.get("prompt"):
                del self._unanswered[index]
                return dispatch
        earlier = [turn for turn in self._calls[exchange] if (turn.created_at or 0) <= (started_at or 0)]
        dispatch = Dispatch(BridgeStatus.DISPATCHED, turn=earlier[-1] if earlier else None, dispatched_at=started_at)
        self._execution.dispatches.append(dispatch)
        return dispatch


def _end(dispatch: Dispatch, report: Json, at: int | None) -> None:
    if status := _ENDINGS.get(text(report.get("status")) or ""):
        dispatch.status, dispatch.responded_at = status, at
        summary, error = text(report.get("summary")), text(report.get("error"))
        dispatch.response = summary if status is BridgeStatus.COMPLETED else error or summary
