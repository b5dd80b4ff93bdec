"""Make the record of a session, a turn or a tool call. `build.py` then links them to their messages."""

from __future__ import annotations

from dataclasses import asdict
from typing import NamedTuple

from turnlens.analysis.graph import ExecutionRecord, Json, Rates, SessionRecord, ToolCallRecord, TurnRecord
from turnlens.analysis.identity import derive_id
from turnlens.analysis.pricing.agent_cost import encode_agent_cost
from turnlens.analysis.profile.repositories import repository_of
from turnlens.analysis.projects import project_name
from turnlens.analysis.text import NOTE_LENGTH, SUMMARY_LENGTH, arguments_preview, storable
from turnlens.analysis.tool_errors import error_kind
from turnlens.exported_keys import exported_key
from turnlens.marked_keys import without_mark
from turnlens.transcript import (
    ModelCall,
    PartKind,
    Problem,
    Request,
    ToolCall,
    ToolCallState,
    Transcript,
    Turn,
    TurnKind,
    TurnRole,
)
from turnlens.wording import encode_notes

_ROLES = {TurnKind.PROMPT: TurnRole.USER, TurnKind.MODEL_CALL: TurnRole.ASSISTANT}


class TurnPlace(NamedTuple):
    execution_no: int
    turn_index: int
    exchange_index: int
    repeat: int  # How many of its execution's turns so far have its key, marks aside.


def elapsed(start: int | None, end: int | None) -> int | None:
    return end - start if start is not None and end is not None and end >= start else None


def session_record(transcript: Transcript) -> SessionRecord:
    task_id = storable(transcript.task_id)
    prompt = next((turn for turn in transcript.root.turns if turn.kind is TurnKind.PROMPT), None)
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
        has_prompt=prompt is not None,
        query=storable(prompt.typed or prompt.message.text, NOTE_LENGTH) or None if prompt else None,
        skipped_lines=transcript.skipped_lines,
        warnings=[_stored_warning(each) for each in transcript.warnings],
    )


def turn_record(turn: Turn, source: str, owner: ExecutionRecord, place: TurnPlace) -> TurnRecord:
    record_id, exported = storable(turn.key), exported_key(source, turn.key)
    record = TurnRecord(
        public_id=derive_id(owner.public_id, without_mark(record_id), place.repeat),
        key=derive_id(exported.source, storable(exported.key)) if exported else derive_id(source, record_id),
        record_id=record_id,
        execution_no=place.execution_no,
        turn_index=place.turn_index,
        exchange_index=place.exchange_index,
        role=_ROLES.get(turn.kind) or TurnRole.SYSTEM,
        kind=turn.kind,
        message_no=0,
        content_summary=storable(turn.message.text, SUMMARY_LENGTH),
        typed_text=storable(turn.typed, NOTE_LENGTH),
        created_at=turn.created_at,
        completed_at=turn.completed_at,
        copied=turn.copied,
        undone=turn.undone,
        inherited=bool(exported and exported.inherited),
    )
    for tool_call in turn.tool_calls:
        record.tool_call_count += 1
        record.tool_error_count += tool_call.state is ToolCallState.ERROR
        record.nested_call_count += len(tool_call.nested)
    if turn.call:
        _describe_call(record, turn.call)
        if turn.call.request:
            _describe_request(record, turn.call.request, owner.first_message_no)
    return record


def tool_call_records(turn: Turn, turn_no: int, owner: TurnRecord) -> list[ToolCallRecord]:
    """In the order of `Turn.all_tool_calls`."""
    written = [part.text for part in turn.message.parts if part.kind is PartKind.TOOL_USE]
    records = []
    for position, call in enumerate(turn.all_tool_calls()):
        is_own = position < owner.tool_call_count
        arguments = (written[position] if position < len(written) else "") if is_own else call.arguments or ""
        record = ToolCallRecord(
            turn_no=turn_no,
            turn_public_id=owner.public_id,
            position=position,
            execution_no=owner.execution_no,
            tool_call_id=storable(call.call_id),
            tool_name=storable(call.name),
            mcp_server=storable(call.mcp_server),
            state=call.state,
            error_kind=_error_kind(call) if call.state is ToolCallState.ERROR else None,
            exit_code=call.exit_code if call.exit_code is None or abs(call.exit_code) < 2**31 else None,
            args_preview=arguments_preview(arguments),
            result_no=None,
            started_at=call.started_at,
            ended_at=call.ended_at,
            duration_ms=None if _replayed(turn, call) else elapsed(call.started_at, call.ended_at),
        )
        record.nested_count, record.action_is_logged = len(call.nested) if is_own else 0, call.action is not None
        records.append(record)
    return records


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


def _describe_request(record: TurnRecord, request: Request, first_no: int) -> None:
    record.runs = [(first_no + start, first_no + end) for start, end in request.messages if start < end]
    record.context_provenance = request.provenance
    record.context_note = encode_notes(request.notes)
    record.capture_state = request.capture_state


def _stored_warning(warning: Problem) -> Json:
    """What `Problem.from_stored` reads."""
    warning = warning.with_text(lambda text: storable(text, NOTE_LENGTH))
    if warning.template is None:
        return {"code": warning.code, "message": warning.message}
    return {"code": warning.code, "template": warning.template, "parameters": warning.parameters}
