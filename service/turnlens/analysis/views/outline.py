"""A whole session in outline, for the views that show every record at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from turnlens.analysis.certainty import MISSING_TRACE
from turnlens.analysis.graph import BridgeRecord, SkillEventRecord, ToolCallRecord, ToolOutcome, TurnRecord
from turnlens.analysis.measures import Totals
from turnlens.analysis.totals import coverage_of
from turnlens.analysis.views.trajectory import Record, RecordKind
from turnlens.transcript import SkillEventType, TurnKind


def outline(
    turns: Sequence[TurnRecord],
    tool_calls: Sequence[ToolCallRecord],
    skill_events: Sequence[SkillEventRecord],
    bridges: Sequence[BridgeRecord],
) -> list[Record]:
    """Each turn, followed by its tool calls. A script is followed by the calls that it made."""
    events = [event for event in skill_events if event.type is not SkillEventType.UNLOAD]
    skills_of_turns = {event.turn_no: event.name for event in events if event.tool_call_no is None}
    skills_of_calls = {event.tool_call_no: event.name for event in events}
    call_counts: Counter[int] = Counter()
    records = []
    for no, turn in enumerate(turns):
        records.append(_turn(turn, skills_of_turns.get(no)))
        if turn.kind is TurnKind.MODEL_CALL:
            call_counts[turn.execution_no] += 1
            records[-1].call_number, records[-1].coverage = call_counts[turn.execution_no], coverage_of(turn)
        calls = (tool_calls[call_no] for call_no in turn.all_tool_call_nos())
        for call in sorted(calls, key=lambda call: call.no if call.parent_no is None else call.parent_no):
            records.append(_tool_call(call, turn, skills_of_calls.get(call.no)))
            if call.bridge_no is not None:
                _show_run(records[-1], bridges[call.bridge_no])
    return records


def _turn(turn: TurnRecord, skill_name: str | None) -> Record:
    return Record(
        row_id=turn.id,
        turn_public_id=turn.public_id,
        position=None,
        kind=turn.kind,
        execution_no=turn.execution_no,
        exchange_index=turn.exchange_index,
        name=turn.call.model,
        started_at=turn.created_at,
        duration_ms=turn.latency_ms,
        tokens=turn.total_tokens,
        cost=turn.cost,
        failed=turn.call.error is not None,
        inherited=turn.inherited,
        skill_name=skill_name,
        first_token_ms=turn.call.time_to_first_token_ms,
        has_text=bool(turn.content_summary.strip()),
    )


def _tool_call(call: ToolCallRecord, turn: TurnRecord, skill_name: str | None) -> Record:
    return Record(
        row_id=call.id,
        turn_public_id=turn.public_id,
        position=call.position,
        kind=RecordKind.TOOL if skill_name is None else RecordKind.SKILL,
        execution_no=turn.execution_no,
        exchange_index=turn.exchange_index,
        name=call.name,
        started_at=call.started_at,
        duration_ms=call.duration_ms,
        tokens=call.result_tokens,
        cost=None,
        failed=call.outcome is ToolOutcome.FAILED,
        inherited=turn.inherited,
        skill_name=skill_name,
        timing=call.timing,
        run_ms=call.run_ms,
        waiting_ms=call.waiting_ms,
        is_nested=call.parent_no is not None,
    )


def _show_run(record: Record, bridge: BridgeRecord) -> None:
    """A background dispatch returns at once. What the reader wants to see is the subagent's run."""
    totals = bridge.totals or Totals()
    record.kind, record.subagent_no = RecordKind.DISPATCH, bridge.response_execution_no
    record.tokens, record.cost = totals.total_tokens if totals.llm_call_count else None, totals.cost
    record.duration_ms = bridge.latency_ms
    record.coverage = MISSING_TRACE if bridge.is_untraced else totals.coverage
