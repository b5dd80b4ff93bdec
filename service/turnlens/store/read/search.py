"""Find the messages that hold every word of a query."""

from __future__ import annotations

import re
from dataclasses import dataclass

from turnlens.store.db.ids import id_range, session_id_sql
from turnlens.store.db.models import MessageRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.terms import query_phrases, searchable_text, word_pattern
from turnlens.store.tables import search_index
from turnlens.store.tables.content import read_bodies

MAX_CANDIDATES = 5000  # For each page: past this many near misses, it ends early and offers the next.
_MAX_BATCH_BYTES = 32 * 2**20
_BEFORE, _AFTER = 60, 140


@dataclass(frozen=True, slots=True)
class Hit:
    message: MessageRow
    snippet: str
    match_start: int
    match_end: int


@dataclass(frozen=True, slots=True)
class Hits:
    hits: list[Hit]
    resume_below: int | None  # Where the next page starts, if there may be one.


async def search(db: Db, text: str, session_id: int | None, limit: int, below: int | None) -> Hits:
    """Find a page of matching messages, later ones first.

    In a search across sessions, a message that a fork copied is found only in the session that paid for it.
    """
    words = text.casefold().split()
    phrases = list(dict.fromkeys(phrase for word in words for phrase in query_phrases(word)))
    low, high = (0, 2**63 - 1) if session_id is None else id_range(session_id)
    high = high if below is None else min(high, below - 1)
    hits: list[Hit] = []
    checked, batch_size = 0, limit + 1
    while phrases and checked < MAX_CANDIDATES:
        ids = await search_index.candidates(db, phrases, low, high, batch_size)
        if not ids:
            break
        messages = sorted(await db.rows(MessageRow, db.among("id", ids)), key=lambda message: -message.id)
        exhausted, high = len(ids) < batch_size, ids[-1] - 1
        if session_id is None:
            messages = await _not_inherited(db, messages)
        if len(fitting := _fitting(messages)) < len(messages):
            messages, exhausted, high = fitting, False, fitting[-1].id - 1
        for message, parts in zip(messages, await read_bodies(db, messages), strict=True):
            if hit := _match(message, searchable_text(parts), words):
                if len(hits) == limit:
                    return Hits(hits, message.id + 1)
                hits.append(hit)
        if exhausted:
            break
        checked, batch_size = checked + len(ids), min(batch_size * 2, 500)
    return Hits(hits, high + 1 if checked >= MAX_CANDIDATES else None)


async def _not_inherited(db: Db, messages: list[MessageRow]) -> list[MessageRow]:
    """Drop the messages that are copies of ones which the search finds in another session.

    A copy stays if the session that paid for it has lost its text, or is another uploader's.
    """
    where = db.among("copy.id", {message.id_of(message.turn_no or 0) for message in messages})
    rows = await db.fetch(
        'SELECT copy.id FROM turns copy JOIN turns owner ON owner."key" = copy."key" AND NOT owner.inherited '
        f"JOIN sessions paying ON paying.id = {session_id_sql('owner.id')} "
        f"JOIN sessions copying ON copying.id = {session_id_sql('copy.id')} "
        "WHERE copy.inherited AND NOT (paying.metadata_only OR paying.evicted) "
        f"AND COALESCE(paying.uploaded_by, '') = COALESCE(copying.uploaded_by, '') AND {where.sql}",
        where.params,
    )
    inherited = {turn_id for (turn_id,) in rows}
    return [message for message in messages if message.id_of(message.turn_no or 0) not in inherited]


def _fitting(messages: list[MessageRow]) -> list[MessageRow]:
    size = 0
    for index, message in enumerate(messages):
        if size > _MAX_BATCH_BYTES:
            return messages[:index]
        size += message.byte_count
    return messages


def _match(message: MessageRow, text: str, words: list[str]) -> Hit | None:
    folded = text.casefold()
    if not all(word_pattern(word).search(folded) for word in words):
        return None
    for shown in (" ".join(words), *sorted(words, key=len, reverse=True)):
        if found := word_pattern(shown).search(folded):
            start, end = found.span()
            break
    if len(folded) != len(text):  # Some letters fold to several, as ß does.
        start, end = _unfolded(text, start), _unfolded(text, end)
    before = ("…" if start > _BEFORE else "") + _one_line(text[max(start - _BEFORE, 0) : start]).lstrip()
    after = _one_line(text[end : end + _AFTER]).rstrip() + ("…" if end + _AFTER < len(text) else "")
    return Hit(message, before + text[start:end] + after, len(before), len(before) + end - start)


def _unfolded(text: str, folded_position: int) -> int:
    position = min(folded_position, len(text))
    while (excess := len(text[:position].casefold()) - folded_position) > 0:
        position -= max(excess // 3, 1)
    return position


def _one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)
