"""Keep what a log has lost since it was stored.

Agents delete the turns that a person takes back, which were still paid for, and evict old captures and attempts.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import astuple, fields

from turnlens.analysis import runs
from turnlens.analysis.graph import SessionGraph, TurnRecord
from turnlens.analysis.messages import Remains
from turnlens.analysis.text import storable
from turnlens.transcript import (
    Attempt,
    AttemptStatus,
    BridgeStatus,
    CallPurpose,
    Category,
    ContentState,
    Dispatch,
    Execution,
    Message,
    MessageRole,
    ModelCall,
    Part,
    Provenance,
    Request,
    SkillEvent,
    SkillEventType,
    SkillTrigger,
    ToolCall,
    ToolCallState,
    ToolErrorKind,
    Transcript,
    Turn,
    TurnKind,
    Usage,
)


def salvage(transcript: Transcript, stored: SessionGraph, bodies: Sequence[list[Part]]) -> Remains:
    """Put what `transcript` lacks back where it stood. A turn that was lost is marked as undone."""
    restorer = _Restorer(transcript, stored, bodies)
    restorer.run()
    return restorer.remains


def _content(message: Message) -> tuple[object, ...]:
    return message.role, *((part.kind, part.text) for part in message.parts)


def _known(attempts: list[Attempt]) -> int:
    """An attempt with no ending may only have been under way when the log was read."""
    ended = (attempt for attempt in attempts if attempt.status != AttemptStatus.INTERRUPTED)
    return sum(value is not None for attempt in ended for value in astuple(attempt))


def _fields(record: object, *names: str) -> dict[str, object]:
    return {name: getattr(record, name) for name in names}


class _Restorer:
    def __init__(self, transcript: Transcript, stored: SessionGraph, bodies: Sequence[list[Part]]) -> None:
        self.stored = stored
        self.bodies = bodies
        self.present = {storable(execution.key): execution for execution in transcript.root.walk()}
        self.remains: dict[object, dict[str, object]] = {}
        self.unlogged: dict[tuple[object, ...], Message] = {}  # What only requests hold, by its content.
        self.executions: list[Execution] = []
        self.messages: dict[int, Message] = {}
        self.turns: dict[int, Turn] = {}
        self.tool_calls: dict[int, ToolCall] = {}
        self.tool_call_nos: dict[int, list[int]] = {}
        for no, call in enumerate(stored.tool_calls):
            self.tool_call_nos.setdefault(call.turn_no, []).append(no)

    def run(self) -> None:
        for record, turn_nos in zip(self.stored.executions, self.stored.turn_numbers(), strict=True):
            execution = self.present.get(record.key)
            if execution is None:
                execution = Execution(record.key, record.agent_id, record.name, record.subagent_type)
                self.executions[record.parent_no or 0].children.append(execution)
            self.executions.append(execution)
            self._merge(execution, turn_nos)
        self._restore_skill_events()
        self._restore_dispatches()

    def _merge(self, execution: Execution, turn_nos: list[int]) -> None:
        requests = [turn.call.request for turn in execution.turns if turn.call and turn.call.request]
        sent = {*execution.pool.messages, *(head for each in requests for head in (each.system, each.tools) if head)}
        self.unlogged = {_content(message): message for message in sent if message.stands_for is None}
        current = {storable(turn.key): turn for turn in execution.turns}
        surviving: dict[int, Turn] = {}
        following: dict[Turn | None, list[int]] = {}
        anchor = None
        for no in turn_nos:
            if turn := current.get(self.stored.turns[no].record_id):
                anchor = surviving[no] = turn
                self._match_messages(no, turn)
            else:
                following.setdefault(anchor, []).append(no)
        for no, turn in surviving.items():
            self._fill_in(no, turn, execution)
        self._fill_in_usage({no: turn.call for no, turn in surviving.items() if turn.call}, execution)
        merged = [self._turn(no, execution) for no in following.get(None, ())]
        for turn in execution.turns:
            merged += [turn, *(self._turn(no, execution) for no in following.get(turn, ()))]
        execution.turns = merged

    def _fill_in(self, no: int, turn: Turn, execution: Execution) -> None:
        record, call = self.stored.turns[no], turn.call
        for call_no, tool_call in zip(self.tool_call_nos.get(no, ()), list(turn.tool_calls), strict=False):
            if tool_call.result is None and self.stored.tool_calls[call_no].result_no is not None:
                _overwrite(tool_call, self._tool_call(call_no))
        if call is None or record.purpose is None:
            return
        captured = call.request is not None and call.request.provenance is Provenance.CAPTURED
        if record.context_provenance == Provenance.CAPTURED and not captured:
            call.request = self._request(record, execution)
        earlier = self._call(record)
        if _known(earlier.attempts) > _known(call.attempts):  # The records that timed the call are gone.
            call.attempts, turn.created_at, turn.completed_at = earlier.attempts, record.created_at, record.completed_at
        for field in fields(call):
            if field.name not in ("request", "error", "usage", "logged_cost") and getattr(call, field.name) is None:
                setattr(call, field.name, getattr(earlier, field.name))

    def _fill_in_usage(self, calls: dict[int, ModelCall], execution: Execution) -> None:
        """Where a log of running totals was thinned, later calls have taken on the lost ones' tokens.

        So the stored counts come back all together, and only if no new call can hold any of them.
        """
        earlier = {no: self._call(self.stored.turns[no]) for no in calls if self.stored.turns[no].total_tokens}
        if all(calls[no].usage for no in earlier):
            return
        stored_total = sum(call.usage.total for call in earlier.values() if call.usage)
        own_total = sum(usage.total for no in earlier if (usage := calls[no].usage))
        whole_total = sum(turn.call.usage.total for turn in execution.turns if turn.call and turn.call.usage)
        if own_total in (stored_total, whole_total):
            for no, call in earlier.items():
                calls[no].usage, calls[no].logged_cost = call.usage, call.logged_cost

    def _match_messages(self, turn_no: int, turn: Turn) -> None:
        """An undone call was sent the surviving messages themselves, not copies of them."""
        self.messages[self.stored.turns[turn_no].message_no] = turn.message
        for no, call in zip(self.tool_call_nos.get(turn_no, ()), turn.tool_calls, strict=False):
            result_no = self.stored.tool_calls[no].result_no
            if result_no is not None and call.result:
                self.messages[result_no] = call.result

    def _message(self, no: int) -> Message:
        if no not in self.messages:
            record = self.stored.messages[no]
            role, category, state = MessageRole(record.role), Category(record.category), ContentState(record.state)
            message = Message(role, category, self.bodies[no], record.label, state=state)
            if record.turn_no is None and message.parts:
                message = self.unlogged.get(_content(message), message)
            self.messages[no] = message
            message.stands_for = self._optional(record.stands_for_no)
            if not message.parts:
                sizes = ("byte_count", "image_count", "token_count", "reasoning_tokens")
                self.remains[message] = _fields(record, "preview", *sizes)
        return self.messages[no]

    def _optional(self, no: int | None) -> Message | None:
        return None if no is None else self._message(no)

    def _text(self, no: int | None) -> str | None:
        return self._message(no).text if no is not None and self.bodies[no] else None

    def _turn(self, no: int, execution: Execution) -> Turn:
        record = self.stored.turns[no]
        self.turns[no] = Turn(
            key=record.record_id,
            kind=TurnKind(record.kind),
            message=self._message(record.message_no),
            created_at=record.created_at,
            completed_at=record.completed_at,
            call=self._call(record) if record.purpose else None,
            tool_calls=[self._tool_call(call_no) for call_no in self.tool_call_nos.get(no, ())],
            copied=record.copied,
            undone=record.undone or record.purpose != CallPurpose.HOUSEKEEPING,
            typed=record.typed_text,
        )
        if call := self.turns[no].call:
            call.request = self._request(record, execution)
        if not self.bodies[record.message_no]:
            self.remains[self.turns[no]] = _fields(record, "content_summary")
            for call_no in self.tool_call_nos.get(no, ()):
                self.remains[self.tool_calls[call_no]] = _fields(self.stored.tool_calls[call_no], "args_preview")
        return self.turns[no]

    def _call(self, record: TurnRecord) -> ModelCall:
        call = ModelCall(
            model=record.model,
            provider=record.provider,
            purpose=CallPurpose(record.purpose or ""),
            response_id=record.response_id,
            error=record.error,
            finish_reason=record.finish_reason,
            temperature=record.temperature,
            max_tokens=record.max_tokens,
            time_to_first_token_ms=record.time_to_first_token_ms,
            attempts=[Attempt(**attempt) for attempt in record.attempts or ()],
            logged_cost=record.logged_cost,
            context_window=record.logged_context_window,
            speed=record.speed,
            region=record.region,
            web_searches=record.web_search_count,
            corrected_output=record.corrected_output_tokens,
        )
        if record.prompt_tokens is not None:
            call.usage = Usage(
                input=record.input_tokens,
                output=record.output_tokens,
                reasoning=record.reasoning_tokens,
                cache_read=record.cache_read_tokens,
                cache_write=record.cache_write_tokens,
                cache_write_1h=record.cache_write_1h_tokens,
                output_is_lower_bound=record.output_is_lower_bound,
            )
        return call

    def _request(self, record: TurnRecord, execution: Execution) -> Request | None:
        if record.runs is None or record.context_provenance is None:
            return None
        return Request(
            messages=execution.pool.extend((), map(self._message, runs.numbers(record.runs))),
            provenance=Provenance(record.context_provenance),
            system=self._optional(record.system_no),
            tools=self._optional(record.tools_no),
            options=self._text(record.options_no),
            note=record.context_note,
            capture_state=ContentState(record.capture_state) if record.capture_state else None,
        )

    def _tool_call(self, no: int) -> ToolCall:
        record = self.stored.tool_calls[no]
        self.tool_calls[no] = ToolCall(
            call_id=record.tool_call_id,
            name=record.tool_name,
            state=ToolCallState(record.state),
            result=self._optional(record.result_no),
            started_at=record.started_at,
            ended_at=record.ended_at,
            exit_code=record.exit_code,
            mcp_server=record.mcp_server,
            error_kind=ToolErrorKind(record.error_kind) if record.error_kind else None,
        )
        return self.tool_calls[no]

    def _restore_skill_events(self) -> None:
        for record in self.stored.skill_events:
            derived = record.event_type == SkillEventType.UNLOAD and record.token_count is not None
            if record.turn_no in self.turns and not derived:
                event = SkillEvent(
                    name=record.skill_name,
                    type=SkillEventType(record.event_type),
                    trigger=SkillTrigger(record.trigger) if record.trigger else None,
                    success=record.success,
                    arguments=record.arguments,
                    version=record.version,
                    at=record.occurred_at,
                    duration_ms=record.duration_ms,
                    tool_call=None if record.tool_call_no is None else self.tool_calls.get(record.tool_call_no),
                    body=self._optional(record.body_no),
                )
                self.turns[record.turn_no].skill_events.append(event)

    def _restore_dispatches(self) -> None:
        for record in self.stored.bridges:
            if record.dispatch_turn_no is None or record.dispatch_turn_no not in self.turns:
                continue
            child = None if record.response_execution_no is None else self.executions[record.response_execution_no]
            dispatches = self.executions[record.dispatch_execution_no].dispatches
            # With its tool call gone, the source could only guess at how a surviving child was started.
            dispatches[:] = [each for each in dispatches if each.turn or child is None or each.child is not child]
            dispatches.append(
                Dispatch(
                    status=BridgeStatus(record.status),
                    turn=self.turns[record.dispatch_turn_no],
                    tool_call=None if record.tool_call_no is None else self.tool_calls.get(record.tool_call_no),
                    subagent_type=record.subagent_type,
                    description=record.description,
                    prompt=self._text(record.dispatch_no),
                    response=self._text(record.response_no),
                    dispatched_at=record.dispatched_at,
                    responded_at=record.responded_at,
                    background=record.background,
                    child=child,
                    answer=self._optional(record.answer_no),
                )
            )
            if any(no is not None and not self.bodies[no] for no in (record.dispatch_no, record.response_no)):
                self.remains[dispatches[-1]] = _fields(record, "dispatch_preview", "response_preview")


def _overwrite(target: ToolCall, source: ToolCall) -> None:
    """In place, since dispatches and skill events refer to it."""
    for field in fields(target):
        setattr(target, field.name, getattr(source, field.name))
