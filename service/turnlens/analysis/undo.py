"""Keep what was spent on turns that an agent deleted from its own log when the person took them back."""

from __future__ import annotations

from collections.abc import Sequence

from turnlens.analysis import runs
from turnlens.analysis.graph import SessionGraph, TurnRecord
from turnlens.analysis.text import storable
from turnlens.transcript import (
    Attempt,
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


def keep_undone(transcript: Transcript, stored: SessionGraph, bodies: Sequence[list[Part]]) -> None:
    """Put each stored turn that `transcript` lacks back where it stood, marked as undone."""
    _Restorer(transcript, stored, bodies).run()


class _Restorer:
    def __init__(self, transcript: Transcript, stored: SessionGraph, bodies: Sequence[list[Part]]) -> None:
        self.stored = stored
        self.bodies = bodies
        self.present = {storable(execution.key): execution for execution in transcript.root.walk()}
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
        current = {storable(turn.key): turn for turn in execution.turns}
        following: dict[Turn | None, list[int]] = {}
        anchor = None
        for no in turn_nos:
            if turn := current.get(self.stored.turns[no].record_id):
                anchor = turn
                self._match_messages(no, turn)
            else:
                following.setdefault(anchor, []).append(no)
        merged = [self._turn(no, execution) for no in following.get(None, ())]
        for turn in execution.turns:
            merged += [turn, *(self._turn(no, execution) for no in following.get(turn, ()))]
        execution.turns = merged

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
            self.messages[no] = Message(role, category, self.bodies[no], record.label, state=state)
            self.messages[no].stands_for = self._optional(record.stands_for_no)
        return self.messages[no]

    def _optional(self, no: int | None) -> Message | None:
        return None if no is None else self._message(no)

    def _text(self, no: int | None) -> str | None:
        return None if no is None else self._message(no).text

    def _turn(self, no: int, execution: Execution) -> Turn:
        record = self.stored.turns[no]
        self.turns[no] = Turn(
            key=record.record_id,
            kind=TurnKind(record.kind),
            message=self._message(record.message_no),
            created_at=record.created_at,
            completed_at=record.completed_at,
            call=self._call(record, execution) if record.purpose else None,
            tool_calls=[self._tool_call(call_no) for call_no in self.tool_call_nos.get(no, ())],
            copied=record.copied,
            undone=True,
            typed=record.typed_text,
        )
        return self.turns[no]

    def _call(self, record: TurnRecord, execution: Execution) -> ModelCall:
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
            context_window=record.context_window,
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
        if record.runs is not None and record.context_provenance:
            call.request = Request(
                messages=execution.pool.extend((), map(self._message, runs.numbers(record.runs))),
                provenance=Provenance(record.context_provenance),
                system=self._optional(record.system_no),
                tools=self._optional(record.tools_no),
                options=self._text(record.options_no),
                note=record.context_note,
                capture_state=ContentState(record.capture_state) if record.capture_state else None,
            )
        return call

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
            if record.turn_no in self.turns and record.event_type != SkillEventType.UNLOAD:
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
