"""Make the record of a session, a turn or a tool call. `build.py` then links them to their messages."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from turnlens.analysis.certainty import PriceSource
from turnlens.analysis.graph import ExecutionRecord, Json, Rates, SessionRecord, ToolCallRecord, TurnRecord
from turnlens.analysis.identity import derive_id
from turnlens.analysis.pricing.agent_cost import encode_agent_cost
from turnlens.analysis.profile.repositories import repository_of
from turnlens.analysis.projects import project_name
from turnlens.analysis.text import NOTE_LENGTH, SUMMARY_LENGTH, arguments_preview, storable
from turnlens.analysis.tool_errors import error_kind, failure_line, is_refusal
from turnlens.exported_keys import exported_key
from turnlens.marked_keys import without_mark
from turnlens.transcript import (
    CallFacts,
    ModelCall,
    PartKind,
    Problem,
    ToolCall,
    ToolCallFacts,
    ToolCallState,
    Transcript,
    Turn,
    TurnFacts,
    TurnKind,
    facts_of,
)

AS_LOGGED = (set(Transcript.__struct_fields__) & set(SessionRecord.__struct_fields__)) - {
    "project",
    "agent_cost",
    "warnings",
}
"""The fields that a session's record takes from its transcript as they are."""


class TurnPlace(NamedTuple):
    execution_no: int
    turn_index: int
    exchange_index: int
    repeat: int  # How many of its execution's turns so far have its key, marks aside.


def elapsed(start: int | None, end: int | None) -> int | None:
    return end - start if start is not None and end is not None and end >= start else None


def session_record(transcript: Transcript) -> SessionRecord:
    prompt = next((turn for turn in transcript.root.turns if turn.kind is TurnKind.PROMPT), None)
    return SessionRecord(
        **{name: getattr(transcript, name) for name in AS_LOGGED},
        public_id=derive_id(transcript.source, transcript.task_id),
        project=project_name(transcript.project),
        folder=repository_of(transcript.project),
        agent_cost=encode_agent_cost(transcript),
        has_prompt=prompt is not None,
        query=storable(prompt.typed or prompt.message.text, NOTE_LENGTH) or None if prompt else None,
        warnings=[stored_warning(each) for each in transcript.warnings],
    )


def turn_record(turn: Turn, source: str, owner: ExecutionRecord, place: TurnPlace) -> TurnRecord:
    exported = exported_key(source, turn.key)
    record = TurnRecord(
        *facts_of(turn, TurnFacts),
        public_id=derive_id(owner.public_id, without_mark(turn.key), place.repeat),
        shared_key=derive_id(exported.source, exported.key) if exported else derive_id(source, turn.key),
        execution_no=place.execution_no,
        turn_index=place.turn_index,
        exchange_index=place.exchange_index,
        content_summary=storable(turn.message.text, SUMMARY_LENGTH),
        inherited=bool(exported and exported.inherited),
    )
    for tool_call in turn.tool_calls:
        record.tool_call_count += 1
        record.tool_error_count += tool_call.state is ToolCallState.ERROR
        record.nested_call_count += len(tool_call.nested)
    if turn.call:
        _describe_call(record, turn.call, owner.first_message_no)
    return record


def tool_call_records(turn: Turn, turn_no: int, owner: TurnRecord) -> list[ToolCallRecord]:
    """In the order of `Turn.all_tool_calls`."""
    written = [part.text for part in turn.message.parts if part.kind is PartKind.TOOL_USE]
    records = []
    for position, call in enumerate(turn.all_tool_calls()):
        is_own = position < owner.tool_call_count
        arguments = (written[position] if position < len(written) else "") if is_own else call.arguments or ""
        record = ToolCallRecord(
            *facts_of(call, ToolCallFacts),
            turn_no=turn_no,
            turn_public_id=owner.public_id,
            position=position,
            execution_no=owner.execution_no,
            args_preview=arguments_preview(arguments),
            duration_ms=None if _replayed(turn, call) else elapsed(call.started_at, call.ended_at),
            nested_count=len(call.nested) if is_own else 0,
            action_is_logged=call.action is not None,
        )
        if call.state is not ToolCallState.ERROR:
            record.error_kind = None
        else:
            said = call.result.text if call.result else ""
            record.error_kind = call.error_kind or error_kind(said)
            record.is_refused = call.is_refused or is_refusal(said)
        if call.exit_code is not None and abs(call.exit_code) >= 2**31:  # GraphQL's Int cannot hold it.
            record.exit_code = None
        if (call.state is ToolCallState.ERROR or call.exit_code) and call.result and not record.is_refused:
            record.failure = failure_line(call.result.text) or (
                f"Exit code {call.exit_code}" if call.exit_code else None
            )
        records.append(record)
    return records


def _replayed(turn: Turn, call: ToolCall) -> bool:
    """An agent that writes old history again stamps it all with one instant, which says nothing of durations."""
    return call.started_at == call.ended_at and turn.completed_at in (None, turn.created_at)


def _describe_call(record: TurnRecord, call: ModelCall, first_message_no: int) -> None:
    record.call = CallFacts(*facts_of(call, CallFacts))
    record.latency_ms = elapsed(record.created_at, record.completed_at) or None  # No call takes no time.
    if usage := call.usage:
        usage.cache_write_1h = min(usage.cache_write_1h, usage.cache_write)
        record.prompt_tokens, record.total_tokens = usage.prompt, usage.total
    if price := call.price:
        record.cost, record.rates = price.cost, Rates(*price.rates)
        record.price_source, record.long_context = PriceSource(price.source), price.long_context
    if request := call.request:
        record.runs = [_moved(start, end, first_message_no) for start, end in request.messages if start < end]
        record.context_provenance, record.context_notes = request.provenance, request.notes
        record.capture_state = request.capture_state


@lru_cache(maxsize=4096)
def _moved(start: int, end: int, offset: int) -> tuple[int, int]:
    """After a compaction, every call repeats dozens of runs. The cache lets them share one copy of each."""
    return offset + start, offset + end


def stored_warning(warning: Problem) -> Json:
    """What `Problem.from_stored` reads."""
    if warning.template is None:
        return {"code": warning.code, "message": warning.message}
    return {"code": warning.code, "template": warning.template, "parameters": warning.parameters}
