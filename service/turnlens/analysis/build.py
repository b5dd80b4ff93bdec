"""Flatten a transcript into records. Sizes, prices and totals are worked out afterwards."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import NamedTuple

from turnlens.analysis.graph import (
    BridgeRecord,
    ExecutionRecord,
    Json,
    Rates,
    SessionGraph,
    SessionRecord,
    SkillEventRecord,
    ToolCallRecord,
    TurnRecord,
)
from turnlens.analysis.identity import derive_id
from turnlens.analysis.messages import KeptFields, MessageTable, room_for, set_fields
from turnlens.analysis.pricing.agent_cost import encode_agent_cost
from turnlens.analysis.profile.repositories import repository_of
from turnlens.analysis.projects import project_name
from turnlens.analysis.text import NOTE_LENGTH, SUMMARY_LENGTH, arguments_preview, storable
from turnlens.analysis.tool_errors import error_kind
from turnlens.exported_keys import exported_key
from turnlens.transcript import (
    CallPurpose,
    Category,
    Dispatch,
    Execution,
    Message,
    MessageRole,
    ModelCall,
    PartKind,
    Problem,
    SkillEventType,
    SkillTrigger,
    ToolCall,
    ToolCallState,
    Transcript,
    Turn,
    TurnKind,
    TurnRole,
)
from turnlens.wording import encode_notes

_ROLES = {TurnKind.PROMPT: TurnRole.USER, TurnKind.MODEL_CALL: TurnRole.ASSISTANT}


class Built(NamedTuple):
    """A graph, with what each of its messages and tool calls was made from."""

    graph: SessionGraph
    messages: list[Message]
    tool_calls: list[ToolCall]


def build(transcript: Transcript, kept: KeptFields | None = None) -> Built:
    builder = _Builder(transcript, kept or {})
    return Built(builder.graph, builder.messages.numbered, list(builder.tool_call_nos))


def elapsed(start: int | None, end: int | None) -> int | None:
    return end - start if start is not None and end is not None and end >= start else None


class _Builder:
    def __init__(self, transcript: Transcript, kept: KeptFields) -> None:
        self.kept = kept
        self.graph = SessionGraph(_session(transcript))
        self.messages = MessageTable(self.graph.messages, kept)
        executions = list(transcript.root.walk())
        self.execution_nos = {execution: no for no, execution in enumerate(executions)}
        self.turn_nos = {turn: no for no, turn in enumerate(_in_order_of_time(executions))}
        self.tool_call_nos = {
            call: no for no, call in enumerate(call for turn in self.turn_nos for call in turn.all_tool_calls())
        }
        self.turns: dict[int, TurnRecord] = {}
        self.tool_calls: dict[int, ToolCallRecord] = {}
        parents = {child: self.execution_nos[parent] for parent in executions for child in parent.children}
        for execution in executions:
            self._add_execution(execution, parents.get(execution))
        self.graph.turns = [self.turns[no] for no in range(len(self.turns))]
        self.graph.tool_calls = [self.tool_calls[no] for no in range(len(self.tool_calls))]
        if prompt := next((turn for turn in transcript.root.turns if turn.kind is TurnKind.PROMPT), None):
            self.graph.session.has_prompt = True
            self.graph.session.query = storable(prompt.typed or prompt.message.text, NOTE_LENGTH) or None

    def _first_message_no(self, execution: Execution) -> int:
        """A stored execution stays where it was. Any other leaves the one before it some room to grow."""
        if isinstance(stored := self.kept.get(execution, {}).get("first_message_no"), int):
            return stored
        start = self.graph.executions[-1].first_message_no if self.graph.executions else 0
        return start + room_for(len(self.graph.messages) - start)

    def _add_execution(self, execution: Execution, parent_no: int | None) -> None:
        self.messages.leave_room(self._first_message_no(execution))
        record = ExecutionRecord(
            public_id=derive_id(self.graph.session.public_id, execution.key),
            key=storable(execution.key),
            parent_no=parent_no,
            depth=0 if parent_no is None else self.graph.executions[parent_no].depth + 1,
            agent_id=storable(execution.agent_id),
            name=storable(execution.name),
            subagent_type=storable(execution.subagent_type),
            first_message_no=len(self.graph.messages),
        )
        self.graph.executions.append(record)
        self.messages.begin(self.execution_nos[execution], execution.pool.messages)
        self._add_turns(execution, record)
        self._add_skill_events(execution)
        repeats: Counter[tuple[object, ...]] = Counter()
        for dispatch in execution.dispatches:
            origin = _origin(dispatch)
            repeats[origin] += 1
            public_id = derive_id(record.public_id, "bridge", *origin, repeats[origin])
            self._add_bridge(dispatch, public_id, self.execution_nos[execution])
        self.messages.finish()
        record.end_message_no = len(self.graph.messages)
        if execution.turns:
            record.first_turn_no = self.turn_nos[execution.turns[0]]
            record.end_turn_no = self.turn_nos[execution.turns[-1]] + 1

    def _add_turns(self, execution: Execution, owner: ExecutionRecord) -> None:
        repeats: Counter[str] = Counter()
        prompts = 0
        previous_call_no = None
        for index, turn in enumerate(execution.turns):
            no = self.turn_nos[turn]
            prompts += turn.kind is TurnKind.PROMPT
            repeats[turn.key] += 1
            source, record_id = self.graph.session.source, storable(turn.key)
            exported = exported_key(source, turn.key)
            record = self.turns[no] = TurnRecord(
                public_id=derive_id(owner.public_id, record_id, repeats[turn.key]),
                key=derive_id(exported.source, storable(exported.key)) if exported else derive_id(source, record_id),
                record_id=record_id,
                execution_no=self.execution_nos[execution],
                turn_index=index,
                exchange_index=max(prompts - 1, 0),
                role=_ROLES.get(turn.kind, TurnRole.SYSTEM),
                kind=turn.kind,
                message_no=self.messages.add(turn.message, no),
                content_summary=storable(turn.message.text, SUMMARY_LENGTH),
                typed_text=storable(turn.typed, NOTE_LENGTH),
                created_at=turn.created_at,
                completed_at=turn.completed_at,
                copied=turn.copied,
                undone=turn.undone,
                inherited=bool(exported and exported.inherited),
            )
            set_fields(record, self.kept.get(turn))
            self._add_tool_calls(turn, record)
            if turn.call:
                _describe_call(record, turn.call)
                self._add_request(record, turn.call, owner.first_message_no)
                record.previous_call_no = previous_call_no
                if turn.call.purpose is CallPurpose.CONVERSATION:
                    previous_call_no = no if turn.call.usage else previous_call_no
                    owner.result_no = record.message_no if record.content_summary else owner.result_no

    def _add_request(self, record: TurnRecord, call: ModelCall, first_no: int) -> None:
        if request := call.request:
            record.runs = [(first_no + start, first_no + end) for start, end in request.messages if start < end]
            record.context_provenance = request.provenance
            record.context_note = encode_notes(request.notes)
            record.capture_state = request.capture_state
            record.system_no = self.messages.add(request.system) if request.system else None
            record.tools_no = self.messages.add(request.tools) if request.tools else None
            record.options_no = self.messages.add_text(request.options, MessageRole.SYSTEM, Category.SYSTEM)

    def _add_tool_calls(self, turn: Turn, owner: TurnRecord) -> None:
        if not turn.tool_calls:
            return
        owner.first_tool_call_no = self.tool_call_nos[turn.tool_calls[0]]
        owner.tool_call_count = len(turn.tool_calls)
        arguments = (part.text for part in turn.message.parts if part.kind is PartKind.TOOL_USE)
        for call in turn.tool_calls:
            self._add_tool_call(call, next(arguments, ""), turn, owner).nested_count = len(call.nested)
            owner.tool_error_count += call.state is ToolCallState.ERROR
            owner.nested_call_count += len(call.nested)
            for nested in call.nested:
                record = self._add_tool_call(nested, nested.arguments or "", turn, owner)
                record.parent_no = self.tool_call_nos[call]
                record.arguments_no = self.messages.add_text(
                    nested.arguments, MessageRole.ASSISTANT, Category.ASSISTANT
                )

    def _add_tool_call(self, call: ToolCall, arguments: str, turn: Turn, owner: TurnRecord) -> ToolCallRecord:
        no, turn_no = self.tool_call_nos[call], self.turn_nos[turn]
        result_no = self.messages.add(call.result, turn_no, no) if call.result else None
        record = self.tool_calls[no] = ToolCallRecord(
            turn_no=turn_no,
            turn_public_id=owner.public_id,
            position=no - owner.first_tool_call_no,
            execution_no=owner.execution_no,
            tool_call_id=storable(call.call_id),
            tool_name=storable(call.name),
            mcp_server=storable(call.mcp_server),
            state=call.state,
            error_kind=_error_kind(call) if call.state is ToolCallState.ERROR else None,
            exit_code=call.exit_code if call.exit_code is None or abs(call.exit_code) < 2**31 else None,
            args_preview=arguments_preview(arguments),
            result_preview=self._preview(result_no),
            result_no=result_no,
            started_at=call.started_at,
            ended_at=call.ended_at,
            duration_ms=None if _replayed(turn, call) else elapsed(call.started_at, call.ended_at),
            action_is_logged=call.action is not None,
        )
        set_fields(record, self.kept.get(call))
        return record

    def _add_skill_events(self, execution: Execution) -> None:
        asked_for: set[str] = set()
        for turn in execution.turns:
            for event in turn.skill_events:
                turn_no = self.turn_nos[turn]
                tool_call_no = self.tool_call_nos.get(event.tool_call) if event.tool_call else None
                is_use = event.type is SkillEventType.INVOKE
                if is_use and event.success is not False:
                    asked_for.add(event.name)
                elif event.type is SkillEventType.LOAD and event.trigger is not SkillTrigger.COMPACTION:
                    is_use = event.name not in asked_for
                    asked_for.discard(event.name)
                if is_use and not event.body and not event.tool_call:
                    self.messages.add_skill_name(event.name, turn, turn_no)
                self.turns[turn_no].skill_use_count += is_use
                self.graph.skill_events.append(
                    SkillEventRecord(
                        turn_no=turn_no,
                        execution_no=self.execution_nos[execution],
                        skill_name=storable(event.name),
                        event_type=event.type,
                        is_use=is_use,
                        trigger=event.trigger,
                        success=event.success,
                        arguments=storable(event.arguments, NOTE_LENGTH),
                        version=storable(event.version),
                        occurred_at=event.at or turn.created_at,
                        duration_ms=event.duration_ms,
                        tool_call_no=tool_call_no,
                        body_no=self.messages.add(event.body, turn_no, tool_call_no) if event.body else None,
                        body_share=event.body_share,
                    )
                )

    def _add_bridge(self, dispatch: Dispatch, public_id: int, execution_no: int) -> None:
        child_turns = dispatch.child.turns if dispatch.child else []
        tool_call_no = self.tool_call_nos.get(dispatch.tool_call) if dispatch.tool_call else None
        if tool_call_no in self.tool_calls:
            self.tool_calls[tool_call_no].bridge_no = len(self.graph.bridges)
        waited_for = dispatch.tool_call.result if dispatch.tool_call and not dispatch.background else None
        answer = dispatch.answer or waited_for
        dispatch_no = self.messages.add_text(dispatch.prompt, MessageRole.USER, Category.USER)
        if dispatch_no is None and dispatch.encrypted_prompt:
            dispatch_no = self.messages.add(dispatch.encrypted_prompt)
        response_no = self.messages.add_text(dispatch.response, MessageRole.ASSISTANT, Category.ASSISTANT)
        self.graph.bridges.append(
            BridgeRecord(
                public_id=public_id,
                status=dispatch.status,
                subagent_type=storable(dispatch.subagent_type),
                description=storable(dispatch.description),
                background=dispatch.background,
                dispatch_execution_no=execution_no,
                dispatch_turn_no=self.turn_nos.get(dispatch.turn) if dispatch.turn else None,
                tool_call_no=tool_call_no,
                dispatch_no=dispatch_no,
                dispatch_preview=self._preview(dispatch_no),
                dispatched_at=dispatch.dispatched_at,
                response_execution_no=self.execution_nos.get(dispatch.child) if dispatch.child else None,
                first_turn_no=self.turn_nos.get(dispatch.first_turn or child_turns[0]) if child_turns else None,
                last_turn_no=self.turn_nos.get(dispatch.last_turn or child_turns[-1]) if child_turns else None,
                response_no=response_no,
                response_preview=self._preview(response_no),
                responded_at=dispatch.responded_at,
                latency_ms=elapsed(dispatch.dispatched_at, dispatch.responded_at),
                answer_no=self.messages.add(answer) if answer else None,
            )
        )
        set_fields(self.graph.bridges[-1], self.kept.get(dispatch))

    def _preview(self, message_no: int | None) -> str | None:
        return None if message_no is None else self.graph.messages[message_no].preview


def _session(transcript: Transcript) -> SessionRecord:
    task_id = storable(transcript.task_id)
    return SessionRecord(
        public_id=derive_id(transcript.source, task_id),
        task_id=task_id,
        source=transcript.source,
        title=storable(transcript.title),
        project=storable(project_name(transcript.project), NOTE_LENGTH),
        repository=storable(repository_of(transcript.project), NOTE_LENGTH),
        git_branch=storable(transcript.git_branch),
        agent_name=storable(transcript.agent_name),
        agent_version=storable(transcript.agent_version),
        forked_from=storable(transcript.forked_from),
        created_at=transcript.created_at,
        rewritten_at=transcript.rewritten_at,
        offered_skills=transcript.offered_skills and [storable(name) for name in transcript.offered_skills],
        agent_cost=encode_agent_cost(transcript),
        skipped_lines=transcript.skipped_lines,
        warnings=[_stored_warning(each) for each in transcript.warnings],
    )


def _origin(dispatch: Dispatch) -> tuple[object, ...]:
    """What names a dispatch, whatever is added to the log or removed from it around it."""
    child_key = dispatch.child.key if dispatch.child else None
    if dispatch.tool_call is None or dispatch.turn is None:
        return (child_key,)
    return dispatch.turn.key, dispatch.tool_call.call_id, child_key if dispatch.is_one_of_many else None


def _in_order_of_time(executions: list[Execution]) -> list[Turn]:
    """Interleave the executions, each in its logged order whatever its timestamps say."""

    def stamped(execution: Execution) -> Iterator[tuple[int, Turn]]:
        latest = next((turn.created_at for turn in execution.turns if turn.created_at), 2**62)
        for turn in execution.turns:
            latest = max(latest, turn.created_at or 0)
            yield latest, turn

    return [turn for _, turn in heapq.merge(*map(stamped, executions), key=lambda pair: pair[0])]


def _replayed(turn: Turn, call: ToolCall) -> bool:
    """An agent that writes old history again stamps it all with one instant, which says nothing of durations."""
    return call.started_at == call.ended_at and turn.completed_at in (None, turn.created_at)


def _error_kind(call: ToolCall) -> str:
    return call.error_kind or error_kind(call.result.text if call.result else "")


def _describe_call(record: TurnRecord, call: ModelCall) -> None:
    record.purpose = call.purpose
    record.model = storable(call.model)
    record.provider = storable(call.provider)
    record.response_id = storable(call.response_id)
    record.error = storable(call.error, NOTE_LENGTH)
    record.finish_reason = storable(call.finish_reason)
    record.temperature = call.temperature
    record.max_tokens = call.max_tokens
    record.speed = storable(call.speed)
    record.region = storable(call.region)
    record.effort = storable(call.effort)
    record.cache_miss_reason = storable(call.cache_miss_reason)
    record.is_batch = call.is_batch
    record.output_in_remainder = call.output_in_remainder
    record.latency_ms = elapsed(record.created_at, record.completed_at) or None  # No call takes no time.
    record.time_to_first_token_ms = call.time_to_first_token_ms
    record.corrected_output_tokens = call.corrected_output
    record.web_search_count = call.web_searches
    record.logged_cost = call.logged_cost
    record.fallback_cost = call.fallback_cost
    record.logged_context_window = call.context_window or None
    if price := call.price:
        record.cost, record.rates = price.cost, Rates(*price.rates)
        record.price_source, record.long_context = price.source, price.long_context
    if call.attempts:
        record.attempts = [
            asdict(attempt) | {"reason": storable(attempt.reason), "error": storable(attempt.error, NOTE_LENGTH)}
            for attempt in call.attempts
        ]
    if usage := call.usage:
        record.input_tokens = usage.input
        record.output_tokens = usage.output
        record.reasoning_tokens = usage.reasoning
        record.cache_read_tokens = usage.cache_read
        record.cache_write_tokens = usage.cache_write
        record.cache_write_1h_tokens = min(usage.cache_write_1h, usage.cache_write)
        record.prompt_tokens = usage.prompt
        record.total_tokens = usage.total
        record.output_is_lower_bound = usage.output_is_lower_bound


def _stored_warning(warning: Problem) -> Json:
    """What `Problem.from_stored` reads."""
    warning = warning.with_text(lambda text: storable(text, NOTE_LENGTH))
    if warning.template is None:
        return {"code": warning.code, "message": warning.message}
    return {"code": warning.code, "template": warning.template, "parameters": warning.parameters}
