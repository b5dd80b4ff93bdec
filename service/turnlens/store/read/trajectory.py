"""Find which of a session's turns and tool calls hold some words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from turnlens.analysis.graph import ExecutionRecord, MessageRecord, ToolCallRecord, TurnRecord
from turnlens.store.db.ids import sibling_id
from turnlens.store.db.sql import Db, Where, within_ranges
from turnlens.store.encode.terms import searchable_text
from turnlens.store.read.search.candidates import Scope
from turnlens.store.read.search.messages import search
from turnlens.store.read.search.query import Query
from turnlens.store.tables.content import read_bodies
from turnlens.transcript import MessageRole, Part, PartKind, TurnKind

MAX_FOUND_BODIES = 1000

RecordKey = tuple[int, int | None]
"""The public id of a turn, and the position of one of its tool calls."""


async def model_call_ids(db: Db, executions: Sequence[ExecutionRecord]) -> list[list[int]]:
    """The row ids of each execution's model calls, in order."""
    where = Where("kind = ?", (TurnKind.MODEL_CALL.value,)) & within_ranges(
        [(each.id_of(each.first_turn_no), each.id_of(each.end_turn_no)) for each in executions]
    )
    found: defaultdict[int, list[int]] = defaultdict(list)
    for id_, no in await db.fetch(f"SELECT id, execution_no FROM turns WHERE {where.sql} ORDER BY id", where.params):
        found[sibling_id(id_, no)].append(id_)
    return [found[each.id] for each in executions]


async def find_records(
    db: Db,
    session_id: int,
    text: str,
    turns: Sequence[TurnRecord],
    calls: Sequence[ToolCallRecord],
    records: Sequence[MessageRecord],
) -> set[RecordKey]:
    """Find the records that hold every word: anywhere in a preview, or in a body by the search index."""
    words = text.casefold().split()
    if not words:
        return set()
    found: set[RecordKey] = set()
    for turn in turns:
        if _holds([turn.content_summary, turn.call.error], words):
            found.add((turn.public_id, None))
    for call in calls:
        result = None if call.result_no is None else records[call.result_no].preview
        if _holds([call.name, call.args_preview, result], words):
            found.add((call.turn_public_id, call.position))

    messages = [hit.message for hit in (await search(db, Query(text), Scope(session_id), MAX_FOUND_BODIES)).hits]
    answers = [message for message in messages if message.role == MessageRole.ASSISTANT]
    bodies = dict(zip(answers, await read_bodies(db, answers), strict=True))
    for message in messages:
        places = _places_in_answer(bodies.get(message, ()), words)
        if message.role == MessageRole.TOOL_RESULT and message.tool_call_no is not None:
            places = [calls[message.tool_call_no].position]
        if message.turn_no is not None:
            found.update((turns[message.turn_no].public_id, place) for place in places)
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
