"""Read whole sessions in outline, for the views that show every record at once."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from turnlens.analysis.certainty import MISSING_TRACE, Coverage, call_coverage, lacks_trace
from turnlens.analysis.totals import Totals
from turnlens.analysis.views.trajectory import Record, RecordKind
from turnlens.store.db.ids import session_id_of, sibling_id, sibling_id_sql
from turnlens.store.db.models import ExecutionRow
from turnlens.store.db.sql import Db, Where, in_session
from turnlens.store.encode.terms import searchable_text
from turnlens.store.read.lookups import in_sessions, within_ranges
from turnlens.store.read.search.candidates import Scope
from turnlens.store.read.search.messages import search
from turnlens.store.read.search.query import Query
from turnlens.store.tables.content import read_bodies
from turnlens.transcript import BridgeStatus, MessageRole, Part, PartKind, SkillEventType, ToolCallState, TurnKind

MAX_FOUND_BODIES = 1000

RecordKey = tuple[int, int | None]
"""The public id of a turn, and the position of one of its tool calls."""

_TURNS = """
    SELECT id, public_id, kind, execution_no, exchange_index, model, created_at, latency_ms, total_tokens, cost,
        error IS NOT NULL, inherited, time_to_first_token_ms, ltrim(content_summary, ' \t\r\n') <> '',
        price_source, output_is_lower_bound
    FROM turns WHERE {} ORDER BY id"""
_TOOL_CALLS = """
    SELECT id, turn_no, position, tool_name, started_at, duration_ms, result_tokens, state, bridge_no, parent_no
    FROM tool_calls WHERE {} ORDER BY id"""


class _Dispatch(NamedTuple):
    failed: bool
    latency_ms: int | None
    tokens: int | None
    cost: float | None
    subagent_no: int | None
    coverage: Coverage


async def read_records(db: Db, session_ids: Sequence[int]) -> list[list[Record]]:
    """Read each session's turns and tool calls in order. It takes four statements for any number of sessions."""
    where = in_sessions(session_ids)
    dispatches = await _dispatches(db, where)
    skills_of_turns, skills_of_calls = await _skill_names(db, where)
    calls_of_turns: defaultdict[int, list[Any]] = defaultdict(list)
    for row in await db.fetch(_TOOL_CALLS.format(where.sql), where.params):
        calls_of_turns[sibling_id(row[0], row[1])].append(row)

    found: dict[int, list[Record]] = {session_id: [] for session_id in session_ids}
    call_counts: Counter[int] = Counter()
    for row in await db.fetch(_TURNS.format(where.sql), where.params):
        turn = _turn(row, skills_of_turns)
        if turn.kind == TurnKind.MODEL_CALL:
            execution_id = sibling_id(turn.row_id, turn.execution_no)
            turn.call_number = call_counts[execution_id] = call_counts[execution_id] + 1
        records = found[session_id_of(turn.row_id)]
        records.append(turn)
        calls = sorted(calls_of_turns.get(turn.row_id, ()), key=_id_of_outermost_call)
        records += [_tool_call(call, turn, skills_of_calls, dispatches) for call in calls]
    return [found[session_id] for session_id in session_ids]


def _id_of_outermost_call(row: Any) -> int:
    id_, *_, parent_no = row
    return int(id_) if parent_no is None else sibling_id(id_, parent_no)


def _turn(row: Any, skills: dict[int, str]) -> Record:
    id_, public_id, kind, execution_no, exchange, model, at, latency, tokens, cost, *rest = row
    failed, inherited, first, text, price_source, output_is_lower_bound = rest
    coverage = call_coverage(
        has_usage=tokens is not None,
        failed=bool(failed),
        has_cost=cost is not None,
        price_source=price_source,
        output_is_lower_bound=bool(output_is_lower_bound),
    )
    return Record(
        row_id=id_,
        turn_public_id=public_id,
        position=None,
        kind=kind,
        execution_no=execution_no,
        exchange_index=exchange,
        name=model,
        started_at=at,
        duration_ms=latency,
        tokens=tokens,
        cost=cost,
        failed=bool(failed),
        inherited=bool(inherited),
        skill_name=skills.get(id_),
        first_token_ms=first,
        has_text=bool(text),
        coverage=coverage if kind == TurnKind.MODEL_CALL else None,
    )


def _tool_call(row: Any, turn: Record, skills: dict[int, str], dispatches: dict[int, _Dispatch]) -> Record:
    id_, _, position, name, started_at, duration_ms, tokens, state, bridge_no, parent_no = row
    record = Record(
        row_id=id_,
        turn_public_id=turn.turn_public_id,
        position=position,
        kind=RecordKind.SKILL if id_ in skills else RecordKind.TOOL,
        execution_no=turn.execution_no,
        exchange_index=turn.exchange_index,
        name=name,
        started_at=started_at,
        duration_ms=duration_ms,
        tokens=tokens,
        cost=None,
        failed=state == ToolCallState.ERROR,
        inherited=turn.inherited,
        skill_name=skills.get(id_),
        is_nested=parent_no is not None,
    )
    if bridge_no is not None:
        # A background dispatch returns at once. What the reader wants to see is the subagent's run.
        dispatch = dispatches[sibling_id(id_, bridge_no)]
        record.kind, record.tokens, record.cost = RecordKind.DISPATCH, dispatch.tokens, dispatch.cost
        record.duration_ms, record.subagent_no = dispatch.latency_ms, dispatch.subagent_no
        record.failed |= dispatch.failed
        record.coverage = dispatch.coverage
    return record


async def _dispatches(db: Db, where: Where) -> dict[int, _Dispatch]:
    sql = f"SELECT id, status, background, latency_ms, totals, response_execution_no FROM bridges WHERE {where.sql}"
    found = {}
    for id_, status, background, latency_ms, stored, subagent_no in await db.fetch(sql, where.params):
        failed = status in (BridgeStatus.FAILED, BridgeStatus.TIMEOUT)
        totals = Totals(**sums) if stored and (sums := orjson.loads(stored)) else None
        tokens = totals.total_tokens if totals and totals.llm_call_count else None
        coverage = MISSING_TRACE if lacks_trace(status, background, subagent_no) else (totals or Totals()).coverage
        found[id_] = _Dispatch(failed, latency_ms, tokens, totals.cost if totals else None, subagent_no, coverage)
    return found


async def _skill_names(db: Db, where: Where) -> tuple[dict[int, str], dict[int, str]]:
    """The names of skills that were asked for or loaded: by the id of the turn, and by the id of the tool call."""
    where = Where("event_type <> ?", (SkillEventType.UNLOAD.value,)) & where
    sql = f"SELECT id, turn_no, tool_call_no, skill_name FROM skill_events WHERE {where.sql} ORDER BY id"
    of_turns, of_calls = {}, {}
    for id_, turn_no, tool_call_no, name in await db.fetch(sql, where.params):
        if tool_call_no is None:
            of_turns[sibling_id(id_, turn_no)] = name
        else:
            of_calls[sibling_id(id_, tool_call_no)] = name
    return of_turns, of_calls


async def model_call_ids(db: Db, executions: Sequence[ExecutionRow]) -> list[list[int]]:
    """The row ids of each execution's model calls, in order."""
    where = Where("kind = ?", (TurnKind.MODEL_CALL.value,)) & within_ranges(
        [(each.id_of(each.first_turn_no), each.id_of(each.end_turn_no)) for each in executions]
    )
    found: defaultdict[int, list[int]] = defaultdict(list)
    for id_, no in await db.fetch(f"SELECT id, execution_no FROM turns WHERE {where.sql} ORDER BY id", where.params):
        found[sibling_id(id_, no)].append(id_)
    return [found[each.id] for each in executions]


async def find_records(db: Db, session_id: int, text: str) -> set[RecordKey]:
    """Find the records that hold every word: anywhere in a preview, or in a body by the search index."""
    words = text.casefold().split()
    if not words:
        return set()
    where = in_session(session_id)
    turns = await db.fetch(f"SELECT id, public_id, content_summary, error FROM turns WHERE {where.sql}", where.params)
    result = f"SELECT preview FROM messages WHERE messages.id = {sibling_id_sql('tool_calls.id', 'result_no')}"
    columns = f"id, turn_public_id, position, tool_name, args_preview, ({result})"
    calls = await db.fetch(f"SELECT {columns} FROM tool_calls WHERE {where.sql}", where.params)
    found: set[RecordKey] = {(public_id, None) for _, public_id, *texts in turns if _holds(texts, words)}
    found |= {(public_id, position) for _, public_id, position, *texts in calls if _holds(texts, words)}

    public_ids = {row[0]: row[1] for row in turns}
    positions = {row[0]: row[2] for row in calls}
    messages = [hit.message for hit in (await search(db, Query(text), Scope(session_id), MAX_FOUND_BODIES)).hits]
    answers = [message for message in messages if message.role == MessageRole.ASSISTANT]
    bodies = dict(zip(answers, await read_bodies(db, answers), strict=True))
    for message in messages:
        places = _places_in_answer(bodies.get(message, ()), words)
        if message.role == MessageRole.TOOL_RESULT and message.tool_call_no is not None:
            places = [positions[message.id_of(message.tool_call_no)]]
        if message.turn_no is not None:
            found.update((public_ids[message.id_of(message.turn_no)], place) for place in places)
    return found


def _places_in_answer(parts: Sequence[Part], words: Sequence[str]) -> list[int | None]:
    """Where an answer holds the words: the position of each tool call that does, and None for its own text."""
    calls = [searchable_text([part]) for part in parts if part.kind == PartKind.TOOL_USE]
    places: list[int | None] = [position for position, call in enumerate(calls) if _holds([call], words)]
    if not places or _holds([part.text for part in parts if part.kind != PartKind.TOOL_USE], words):
        places.append(None)
    return places


def _holds(texts: Sequence[str | None], words: Sequence[str]) -> bool:
    folded = " ".join(filter(None, texts)).casefold()
    return all(word in folded for word in words)
