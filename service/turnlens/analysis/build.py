"""Flatten a transcript into numbered records. Sizes, prices and totals are worked out afterwards."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import is_not, itemgetter
from typing import NamedTuple

from turnlens.analysis.graph import (
    BridgeRecord,
    ExecutionRecord,
    SessionGraph,
    SkillEventRecord,
    ToolCallRecord,
    TurnRecord,
)
from turnlens.analysis.identity import derive_id
from turnlens.analysis.messages import KeptFields, MessageTable, room_for, set_fields
from turnlens.analysis.records import TurnPlace, elapsed, session_record, tool_call_records, turn_record
from turnlens.marked_keys import without_mark
from turnlens.transcript import (
    CallPurpose,
    Category,
    Dispatch,
    DispatchFacts,
    Execution,
    ExecutionFacts,
    MessageRole,
    Request,
    SkillEventFacts,
    SkillEventType,
    SkillTrigger,
    ToolCall,
    Transcript,
    Turn,
    TurnKind,
    facts_of,
)


class Built(NamedTuple):
    """A graph, with what each of its records was made from."""

    graph: SessionGraph
    turns: list[Turn]
    tool_calls: list[ToolCall]
    messages: MessageTable


def build(transcript: Transcript, kept: KeptFields | None = None, earlier: Built | None = None) -> Built:
    """`earlier` was built from the same transcript, before it grew. What is still the same keeps its record."""
    builder = _Builder(transcript, kept or {}, earlier)
    return Built(builder.graph, list(builder.turn_nos), list(builder.tool_call_nos), builder.messages)


def common_length(one: Sequence[object], other: Sequence[object]) -> int:
    """How many of their first items are the very same objects."""
    return next(compress(count(), map(is_not, one, other)), min(len(one), len(other)))


class _Builder:
    def __init__(self, transcript: Transcript, kept: KeptFields, earlier: Built | None) -> None:
        self.kept = kept
        self.messages = MessageTable(kept, earlier.messages if earlier else None)
        self.graph = SessionGraph(session_record(transcript), messages=self.messages.records)
        executions = list(transcript.root.walk())
        turns = _in_order_of_time(executions)
        self.execution_nos = {execution: no for no, execution in enumerate(executions)}
        self.turn_nos = {turn: no for no, turn in enumerate(turns)}
        self.tool_call_nos: dict[ToolCall, int] = {}
        for turn in turns:
            for call in turn.all_tool_calls():
                self.tool_call_nos[call] = len(self.tool_call_nos)
        self.earlier = earlier.graph if earlier else self.graph
        self.unchanged_turn_count = common_length(turns, earlier.turns) if earlier else 0
        self.turns: dict[int, TurnRecord] = {}
        self.tool_calls: dict[int, ToolCallRecord] = {}
        parents = {child: self.execution_nos[parent] for parent in executions for child in parent.children}
        for execution in executions:
            self._add_execution(execution, parents.get(execution))
        self.graph.turns = [self.turns[no] for no in range(len(self.turns))]
        self.graph.tool_calls = [self.tool_calls[no] for no in range(len(self.tool_calls))]

    def _leave_room(self, execution: Execution, place: str, after_no: int) -> None:
        """Let the messages from `after_no` on grow. A stored execution keeps its places instead."""
        stored = self.kept.get(execution, {}).get(place)
        taken = len(self.graph.messages) - after_no
        self.messages.leave_room(stored if isinstance(stored, int) else after_no + room_for(taken))

    def _add_execution(self, execution: Execution, parent_no: int | None) -> None:
        execution_no, before = self.execution_nos[execution], self.graph.executions
        self._leave_room(execution, "first_message_no", before[-1].first_message_no if before else 0)
        record = ExecutionRecord(
            *facts_of(execution, ExecutionFacts),
            public_id=derive_id(self.graph.session.public_id, execution.key),
            parent_no=parent_no,
            depth=0 if parent_no is None else before[parent_no].depth + 1,
            first_message_no=len(self.graph.messages),
        )
        self.graph.executions.append(record)
        self.messages.begin(execution_no, execution.pool.messages)
        self._leave_room(execution, "first_unsent_no", record.first_message_no)
        self._add_turns(execution, record)
        self._add_skill_events(execution)
        repeats: Counter[tuple[object, ...]] = Counter()
        for dispatch in execution.dispatches:
            origin = _origin(dispatch)
            repeats[origin] += 1
            public_id = derive_id(record.public_id, "bridge", *origin, repeats[origin])
            self._add_bridge(dispatch, public_id, execution_no)
        self.messages.finish()
        record.end_message_no = len(self.graph.messages)
        if execution.turns:
            record.first_turn_no = self.turn_nos[execution.turns[0]]
            record.end_turn_no = self.turn_nos[execution.turns[-1]] + 1

    def _add_turns(self, execution: Execution, owner: ExecutionRecord) -> None:
        execution_no = self.execution_nos[execution]
        # A turn's runs count from its execution's first message, so they go stale if that moves.
        has_moved = self.earlier.executions[execution_no].first_message_no != owner.first_message_no
        reusable_count = 0 if has_moved else self.unchanged_turn_count
        repeats: dict[str, int] = {}
        prompts = 0
        previous_call_no = None
        for index, turn in enumerate(execution.turns):
            no, call = self.turn_nos[turn], turn.call
            prompts += not call and turn.kind is TurnKind.PROMPT
            logged_id = without_mark(turn.key)
            repeat = repeats[logged_id] = repeats.get(logged_id, 0) + 1
            if is_reused := no < reusable_count:
                record = self.earlier.turns[no]
            else:
                place = TurnPlace(execution_no, index, max(prompts - 1, 0), repeat)
                record = turn_record(turn, self.graph.session.source, owner, place)
                set_fields(record, self.kept.get(turn))
            self.turns[no] = record
            record.message_no, record.skill_use_count = self.messages.add(turn.message, no), 0
            if turn.tool_calls:
                self._add_tool_calls(turn, record, is_reused)
            if call:
                if call.request:
                    self._add_request(record, call.request)
                record.previous_call_no = previous_call_no
                if call.purpose is CallPurpose.CONVERSATION:
                    previous_call_no = no if call.usage else previous_call_no
                    owner.result_no = record.message_no if record.content_summary else owner.result_no

    def _add_request(self, record: TurnRecord, request: Request) -> None:
        record.system_no = self.messages.add(request.system) if request.system else None
        record.tools_no = self.messages.add(request.tools) if request.tools else None
        if request.options is not None:
            record.options_no = self.messages.add_text(request.options, MessageRole.SYSTEM, Category.SYSTEM)

    def _add_tool_calls(self, turn: Turn, owner: TurnRecord, is_reused: bool) -> None:
        turn_no = self.turn_nos[turn]
        owner.first_tool_call_no = first_no = self.tool_call_nos[turn.tool_calls[0]]
        if is_reused:
            records = self.earlier.tool_calls[first_no : first_no + owner.tool_call_count + owner.nested_call_count]
        else:
            records = tool_call_records(turn, turn_no, owner)
        for call in turn.tool_calls:
            for each in (call, *call.nested):
                no = self.tool_call_nos[each]
                record = self.tool_calls[no] = records[no - first_no]
                if each.result:
                    record.result_no = self.messages.add(each.result, turn_no, no)
                if each is not call:
                    record.parent_no = self.tool_call_nos[call]
                    record.arguments_no = self.messages.add_text(
                        each.arguments, MessageRole.ASSISTANT, Category.ASSISTANT
                    )
                record.patch_no = self.messages.add_text(each.patch, MessageRole.ASSISTANT, Category.ASSISTANT)
                if self.kept:
                    set_fields(record, self.kept.get(each))

    def _add_skill_events(self, execution: Execution) -> None:
        asked_for: set[str] = set()
        for turn in execution.turns:
            for event in turn.skill_events:
                turn_no = self.turn_nos[turn]
                tool_call_no = self.tool_call_nos.get(event.tool_call) if event.tool_call else None
                is_use = event.type is SkillEventType.INVOKE
                is_refused = tool_call_no in self.tool_calls and self.tool_calls[tool_call_no].is_refused
                if is_use and event.success is not False and not is_refused:
                    asked_for.add(event.name)
                elif event.type is SkillEventType.LOAD and event.trigger is not SkillTrigger.COMPACTION:
                    is_use = event.name not in asked_for
                    asked_for.discard(event.name)
                if is_use and not event.body and not event.tool_call:
                    self.messages.add_skill_name(event.name, turn, turn_no)
                self.turns[turn_no].skill_use_count += is_use
                record = SkillEventRecord(
                    *facts_of(event, SkillEventFacts),
                    turn_no=turn_no,
                    execution_no=self.execution_nos[execution],
                    is_use=is_use,
                    tool_call_no=tool_call_no,
                    body_no=self.messages.add(event.body, turn_no, tool_call_no) if event.body else None,
                )
                record.at = event.at or turn.created_at
                record.success = None if is_refused else event.success
                self.graph.skill_events.append(record)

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
                *facts_of(dispatch, DispatchFacts),
                public_id=public_id,
                dispatch_execution_no=execution_no,
                dispatch_turn_no=self.turn_nos.get(dispatch.turn) if dispatch.turn else None,
                tool_call_no=tool_call_no,
                dispatch_no=dispatch_no,
                dispatch_preview=self._preview(dispatch_no),
                response_execution_no=self.execution_nos.get(dispatch.child) if dispatch.child else None,
                first_turn_no=self.turn_nos.get(dispatch.first_turn or child_turns[0]) if child_turns else None,
                last_turn_no=self.turn_nos.get(dispatch.last_turn or child_turns[-1]) if child_turns else None,
                response_no=response_no,
                response_preview=self._preview(response_no),
                latency_ms=elapsed(dispatch.dispatched_at, dispatch.responded_at),
                answer_no=self.messages.add(answer) if answer else None,
            )
        )
        set_fields(self.graph.bridges[-1], self.kept.get(dispatch))

    def _preview(self, message_no: int | None) -> str | None:
        return None if message_no is None else self.graph.messages[message_no].preview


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

    if len(executions) == 1:
        return executions[0].turns
    return [turn for _, turn in heapq.merge(*map(stamped, executions), key=itemgetter(0))]
