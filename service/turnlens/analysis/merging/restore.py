"""Turn a stored session back into the transcript that it was made from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from turnlens.analysis.graph import (
    BridgeRecord,
    ExecutionRecord,
    MessageRecord,
    SessionGraph,
    SkillEventRecord,
    ToolCallRecord,
    TurnRecord,
)
from turnlens.analysis.merging.contents import LogContents
from turnlens.analysis.merging.readings import Reading
from turnlens.analysis.messages import KeptFields, LostText, is_blank
from turnlens.analysis.pricing.agent_cost import decode_agent_cost
from turnlens.analysis.profile.subject_table import stored_subject
from turnlens.analysis.records import AS_LOGGED
from turnlens.exported_keys import exported_key
from turnlens.subjects import Action, Subject
from turnlens.transcript import (
    CallFacts,
    Category,
    ContentState,
    Dispatch,
    DispatchFacts,
    Execution,
    ExecutionFacts,
    KnownPrice,
    Message,
    MessageRole,
    ModelCall,
    Part,
    Problem,
    Request,
    SkillEvent,
    SkillEventFacts,
    SkillEventType,
    ToolCall,
    ToolCallFacts,
    Transcript,
    Turn,
    TurnFacts,
    facts_of,
)

Item = TypeVar("Item")

_SIZES = ("byte_count", "image_count", "token_count", "reasoning_tokens", "measured")


def restore(
    graph: SessionGraph,
    bodies: Sequence[list[Part]],
    contents: LogContents | None = None,
    *,
    keep_previews: bool = True,
) -> Reading:
    """Analysing the result gives `graph` again. What came from a body that is gone is in `kept`."""
    restorer = _Restorer(graph, bodies, keep_previews)
    session = graph.session
    transcript = Transcript(
        **{name: getattr(session, name) for name in AS_LOGGED},
        root=restorer.executions[0],
        project=session.project,
        agent_cost=decode_agent_cost(session.agent_cost),
        warnings=[Problem.from_stored(warning) for warning in session.warnings],
    )
    return Reading(transcript, contents or LogContents(), restorer.kept)


def known_price(turn: TurnRecord) -> KnownPrice | None:
    if turn.cost is None or not turn.rates or not turn.price_source:
        return None
    return KnownPrice(turn.cost, turn.rates, turn.price_source, turn.long_context)


class _Restorer:
    """Its lists are in the order of the graph's, so a record's numbers are positions in them."""

    def __init__(self, graph: SessionGraph, bodies: Sequence[list[Part]], keep_previews: bool) -> None:
        self.graph = graph
        self.keep_previews = keep_previews
        self.kept: KeptFields = {}
        self.messages = [self._message(record, parts) for record, parts in zip(graph.messages, bodies, strict=True)]
        for message, message_record in zip(self.messages, graph.messages, strict=True):
            message.stands_for = _at(self.messages, message_record.stands_for_no)
            if (original := _at(self.messages, message_record.duplicate_of_no)) and not (
                original.parts and message.parts
            ):
                message.repeats = original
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
        message = Message(record.role, record.category, parts, record.label, state=record.state)
        if parts and message.state is ContentState.TRUNCATED:
            self._keep(message, record, "byte_count")
        if not parts:
            self._keep(message, record, *_SIZES, *(["preview"] if self.keep_previews else []))
            if record.pieces is not None:
                message.known_pieces = [(self._subject(subject_no), tokens) for subject_no, tokens in record.pieces]
        return message

    def _tool_call(self, record: ToolCallRecord) -> ToolCall:
        result, arguments = _at(self.messages, record.result_no), self._text(record.arguments_no)
        call = ToolCall(*facts_of(record, ToolCallFacts), result=result, arguments=arguments)
        call.patch = self._text(record.patch_no)
        answer_no = self.graph.turns[record.turn_no].message_no
        arguments_no = answer_no if record.arguments_no is None else record.arguments_no
        self._keep_preview(call, record, "args_preview", arguments_no)
        self._keep_preview(call, record, "failure", record.result_no)
        if not self.messages[arguments_no].parts:
            self._keep(call, record, "request_key", "lines")
        if record.subject_nos and (record.action_is_logged or not self.messages[arguments_no].parts):
            call.action = Action(tuple(map(self._subject, record.subject_nos)), record.access)
            self._keep(call, record, "action_is_logged")
        return call

    def _turn(self, record: TurnRecord) -> Turn:
        turn = Turn(*facts_of(record, TurnFacts), message=self.messages[record.message_no])
        turn.tool_calls = [self.tool_calls[no] for no in record.tool_call_nos()]
        if record.call.purpose:
            turn.call = ModelCall(*facts_of(record.call, CallFacts))
            turn.call.request = self._request(record)
            if exported_key(self.graph.session.source, record.key):
                turn.call.price = known_price(record)
        self._keep_preview(turn, record, "content_summary", record.message_no)
        return turn

    def _request(self, record: TurnRecord) -> Request | None:
        if record.runs is None or record.context_provenance is None:
            return None
        first_no = self.graph.executions[record.execution_no].first_message_no
        return Request(
            messages=tuple((start - first_no, end - first_no) for start, end in record.runs),
            provenance=record.context_provenance,
            system=_at(self.messages, record.system_no),
            tools=_at(self.messages, record.tools_no),
            options=self._text(record.options_no),
            notes=record.context_notes,
            capture_state=record.capture_state,
        )

    def _add_execution(self, record: ExecutionRecord, turn_nos: list[int]) -> None:
        execution = Execution(*facts_of(record, ExecutionFacts))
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
        if record.type is SkillEventType.UNLOAD and record.token_count is not None:
            return  # The analysis added it, and will again.
        tool_call, body = _at(self.tool_calls, record.tool_call_no), _at(self.messages, record.body_no)
        event = SkillEvent(*facts_of(record, SkillEventFacts), tool_call=tool_call, body=body)
        self.turns[record.turn_no].skill_events.append(event)
        names = self.skill_names.get(record.turn_no)
        if names and record.is_use and not event.body and not event.tool_call:
            self.kept[self.turns[record.turn_no], event.name] = {"message": names.pop(0)}

    def _add_dispatch(self, record: BridgeRecord) -> None:
        child = _at(self.executions, record.response_execution_no)
        dispatch = Dispatch(
            *facts_of(record, DispatchFacts),
            turn=_at(self.turns, record.dispatch_turn_no),
            tool_call=_at(self.tool_calls, record.tool_call_no),
            prompt=self._text(record.dispatch_no),
            response=self._text(record.response_no),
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
