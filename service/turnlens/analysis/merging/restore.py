"""Turn a stored session back into the transcript that it was made from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from turnlens.analysis.graph import (
    BridgeRecord,
    ExecutionRecord,
    Json,
    MessageRecord,
    SessionGraph,
    SkillEventRecord,
    ToolCallRecord,
    TurnRecord,
)
from turnlens.analysis.messages import KeptFields, LostText, is_blank
from turnlens.analysis.pricing.agent_cost import decode_agent_cost
from turnlens.analysis.profile.subject_table import stored_subject
from turnlens.subjects import Access, Action, Subject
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
    Problem,
    Provenance,
    Request,
    SkillEvent,
    SkillEventType,
    SkillTrigger,
    Source,
    ToolCall,
    ToolCallState,
    ToolErrorKind,
    Transcript,
    Turn,
    TurnKind,
    Usage,
)
from turnlens.wording import decode_notes

Item = TypeVar("Item")

_SIZES = ("byte_count", "image_count", "token_count", "reasoning_tokens")


@dataclass(frozen=True, slots=True)
class Restored:
    transcript: Transcript
    kept: KeptFields


def restore(graph: SessionGraph, bodies: Sequence[list[Part]], *, keep_previews: bool = True) -> Restored:
    """Analysing the result gives `graph` again. Where a body is gone, what was worked out from it is in `kept`."""
    restorer = _Restorer(graph, bodies, keep_previews)
    session = graph.session
    transcript = Transcript(
        source=Source(session.source),
        task_id=session.task_id,
        root=restorer.executions[0],
        title=session.title,
        project=session.project,
        git_branch=session.git_branch,
        agent_name=session.agent_name,
        agent_version=session.agent_version,
        forked_from=session.forked_from,
        created_at=session.created_at,
        rewritten_at=session.rewritten_at,
        offered_skills=session.offered_skills,
        agent_cost=decode_agent_cost(session.agent_cost),
        skipped_lines=session.skipped_lines,
        warnings=[Problem.from_stored(warning) for warning in session.warnings],
    )
    return Restored(transcript, restorer.kept)


class _Restorer:
    """Its lists are in the order of the graph's, so a record's numbers are positions in them."""

    def __init__(self, graph: SessionGraph, bodies: Sequence[list[Part]], keep_previews: bool) -> None:
        self.graph = graph
        self.keep_previews = keep_previews
        self.kept: KeptFields = {}
        self.messages = [self._message(record, parts) for record, parts in zip(graph.messages, bodies, strict=True)]
        for message, message_record in zip(self.messages, graph.messages, strict=True):
            message.stands_for = _at(self.messages, message_record.stands_for_no)
        self.tool_calls = [self._tool_call(record) for record in graph.tool_calls]
        for call, call_record in zip(self.tool_calls, graph.tool_calls, strict=True):
            if call_record.parent_no is not None:
                self.tool_calls[call_record.parent_no].nested.append(call)
        self.turns = [self._turn(record) for record in graph.turns]
        self.executions: list[Execution] = []
        for record, turn_nos in zip(graph.executions, graph.turn_numbers(), strict=True):
            self._add_execution(record, turn_nos)
        self.skill_names = self._skill_name_messages()
        for event in graph.skill_events:
            self._add_skill_event(event)
        for bridge in graph.bridges:
            self._add_dispatch(bridge)

    def _keep(self, piece: object, record: object, *names: str) -> None:
        self.kept.setdefault(piece, {}).update({name: getattr(record, name) for name in names})

    def _keep_preview(self, piece: object, record: object, name: str, message_no: int | None) -> None:
        if self.keep_previews and message_no is not None and not self.messages[message_no].parts:
            self._keep(piece, record, name)

    def _text(self, message_no: int | None) -> str | None:
        message = _at(self.messages, message_no)
        if message is None:
            return None
        if message.parts:
            return message.text
        lost = LostText()
        lost.message = message
        return lost

    def _subject(self, subject_no: int) -> Subject:
        return stored_subject(self.graph, subject_no)

    def _message(self, record: MessageRecord, parts: list[Part]) -> Message:
        message = Message(MessageRole(record.role), Category(record.category), parts, record.label)
        message.state = ContentState(record.state)
        if parts and message.state is ContentState.TRUNCATED:
            self._keep(message, record, "byte_count")
        if not parts:
            self._keep(message, record, *_SIZES, *(["preview"] if self.keep_previews else []))
            if record.pieces is not None:
                message.known_pieces = [(self._subject(subject_no), tokens) for subject_no, tokens in record.pieces]
        return message

    def _tool_call(self, record: ToolCallRecord) -> ToolCall:
        call = ToolCall(
            call_id=record.tool_call_id,
            name=record.tool_name,
            state=ToolCallState(record.state),
            result=_at(self.messages, record.result_no),
            started_at=record.started_at,
            ended_at=record.ended_at,
            exit_code=record.exit_code,
            mcp_server=record.mcp_server,
            error_kind=ToolErrorKind(record.error_kind) if record.error_kind else None,
            arguments=self._text(record.arguments_no),
        )
        answer_no = self.graph.turns[record.turn_no].message_no
        arguments_no = answer_no if record.arguments_no is None else record.arguments_no
        self._keep_preview(call, record, "args_preview", arguments_no)
        if record.subject_nos and (record.action_is_logged or not self.messages[arguments_no].parts):
            access = Access(record.access) if record.access else None
            call.action = Action(tuple(map(self._subject, record.subject_nos)), access)
            self._keep(call, record, "action_is_logged")
        return call

    def _turn(self, record: TurnRecord) -> Turn:
        turn = Turn(
            key=record.record_id,
            kind=TurnKind(record.kind),
            message=self.messages[record.message_no],
            created_at=record.created_at,
            completed_at=record.completed_at,
            call=self._call(record, CallPurpose(record.purpose)) if record.purpose else None,
            tool_calls=[self.tool_calls[no] for no in record.tool_call_nos()],
            copied=record.copied,
            undone=record.undone,
            typed=record.typed_text,
        )
        self._keep_preview(turn, record, "content_summary", record.message_no)
        return turn

    def _call(self, record: TurnRecord, purpose: CallPurpose) -> ModelCall:
        return ModelCall(
            model=record.model,
            provider=record.provider,
            purpose=purpose,
            response_id=record.response_id,
            usage=_usage(record),
            request=self._request(record),
            error=record.error,
            finish_reason=record.finish_reason,
            temperature=record.temperature,
            max_tokens=record.max_tokens,
            time_to_first_token_ms=record.time_to_first_token_ms,
            attempts=[_attempt(attempt) for attempt in record.attempts or ()],
            logged_cost=record.logged_cost,
            fallback_cost=record.fallback_cost,
            context_window=record.logged_context_window,
            speed=record.speed,
            region=record.region,
            effort=record.effort,
            cache_miss_reason=record.cache_miss_reason,
            is_batch=record.is_batch,
            output_in_remainder=record.output_in_remainder,
            web_searches=record.web_search_count,
            corrected_output=record.corrected_output_tokens,
        )

    def _request(self, record: TurnRecord) -> Request | None:
        if record.runs is None or record.context_provenance is None:
            return None
        first_no = self.graph.executions[record.execution_no].first_message_no
        return Request(
            messages=tuple((start - first_no, end - first_no) for start, end in record.runs),
            provenance=Provenance(record.context_provenance),
            system=_at(self.messages, record.system_no),
            tools=_at(self.messages, record.tools_no),
            options=self._text(record.options_no),
            notes=decode_notes(record.context_note),
            capture_state=ContentState(record.capture_state) if record.capture_state else None,
        )

    def _add_execution(self, record: ExecutionRecord, turn_nos: list[int]) -> None:
        execution = Execution(record.key, record.agent_id, record.name, record.subagent_type)
        execution.turns = [self.turns[no] for no in turn_nos]
        # The messages that calls were sent come first among an execution's.
        end_no = max((end for no in turn_nos for _, end in self.graph.turns[no].runs or ()), default=0)
        execution.pool.extend((), self.messages[record.first_message_no : end_no])
        if record.parent_no is not None:
            self.executions[record.parent_no].children.append(execution)
        self.executions.append(execution)
        unsent_no = max(end_no, record.first_message_no)
        while unsent_no < record.end_message_no and is_blank(self.graph.messages[unsent_no]):
            unsent_no += 1
        self.kept[execution] = {"first_message_no": record.first_message_no, "first_unsent_no": unsent_no}

    def _skill_name_messages(self) -> dict[int, list[Message]]:
        """By turn, the messages that hold only the name of a skill. See `MessageTable.add_skill_name`."""
        by_turn: dict[int, list[Message]] = {}
        for record, message in zip(self.graph.messages, self.messages, strict=True):
            is_name = (record.role, record.category, record.label) == (MessageRole.SYSTEM, Category.SKILL, None)
            if is_name and record.turn_no is not None and not record.call_count:
                by_turn.setdefault(record.turn_no, []).append(message)
        return by_turn

    def _add_skill_event(self, record: SkillEventRecord) -> None:
        if record.event_type == SkillEventType.UNLOAD and record.token_count is not None:
            return  # The analysis added it, and will again.
        event = SkillEvent(
            name=record.skill_name,
            type=SkillEventType(record.event_type),
            trigger=SkillTrigger(record.trigger) if record.trigger else None,
            success=record.success,
            arguments=record.arguments,
            version=record.version,
            at=record.occurred_at,
            duration_ms=record.duration_ms,
            tool_call=_at(self.tool_calls, record.tool_call_no),
            body=_at(self.messages, record.body_no),
            body_share=record.body_share,
        )
        self.turns[record.turn_no].skill_events.append(event)
        names = self.skill_names.get(record.turn_no)
        if names and record.is_use and not event.body and not event.tool_call:
            self.kept[self.turns[record.turn_no], event.name] = {"message": names.pop(0)}

    def _add_dispatch(self, record: BridgeRecord) -> None:
        child = _at(self.executions, record.response_execution_no)
        dispatch = Dispatch(
            status=BridgeStatus(record.status),
            turn=_at(self.turns, record.dispatch_turn_no),
            tool_call=_at(self.tool_calls, record.tool_call_no),
            subagent_type=record.subagent_type,
            description=record.description,
            prompt=self._text(record.dispatch_no),
            response=self._text(record.response_no),
            dispatched_at=record.dispatched_at,
            responded_at=record.responded_at,
            background=record.background,
            child=child,
            first_turn=_at(self.turns, record.first_turn_no),
            last_turn=_at(self.turns, record.last_turn_no),
            answer=_at(self.messages, record.answer_no),
        )
        brief = _at(self.messages, record.dispatch_no)
        if brief and brief.state is ContentState.ENCRYPTED:
            dispatch.prompt, dispatch.encrypted_prompt = None, brief
        self._keep(dispatch, record, "public_id")
        self._keep_preview(dispatch, record, "dispatch_preview", record.dispatch_no)
        self._keep_preview(dispatch, record, "response_preview", record.response_no)
        self.executions[record.dispatch_execution_no].dispatches.append(dispatch)


def _at(items: Sequence[Item], no: int | None) -> Item | None:
    return None if no is None else items[no]


def _attempt(stored: Json) -> Attempt:
    return replace(Attempt(**stored), status=AttemptStatus(stored["status"]))


def _usage(record: TurnRecord) -> Usage | None:
    if record.prompt_tokens is None:
        return None
    return Usage(
        input=record.input_tokens,
        output=record.output_tokens,
        reasoning=record.reasoning_tokens,
        cache_read=record.cache_read_tokens,
        cache_write=record.cache_write_tokens,
        cache_write_1h=record.cache_write_1h_tokens,
        output_is_lower_bound=record.output_is_lower_bound,
    )
