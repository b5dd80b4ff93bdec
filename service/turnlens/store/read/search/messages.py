"""Find the messages that match a query, a page at a time."""

from __future__ import annotations

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass, replace
from enum import Enum

from turnlens.limits import MAX_RANKED_CANDIDATES
from turnlens.store.db.ids import session_id_sql
from turnlens.store.db.models import MessageRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.terms import Phrase, searchable_text
from turnlens.store.read.paging import Position
from turnlens.store.read.search.candidates import Scope, SearchRole, last_added_first, newest_first, role_of
from turnlens.store.read.search.query import Query, Snippet
from turnlens.store.tables.content import read_bodies

MAX_CANDIDATES = 5000  # For each page: past this many near misses, it ends early and offers the next.
_MAX_BATCH_BYTES = 32 * 2**20
_AFTER_ALL_TIMES = 2**48  # In milliseconds. A rank times this, plus a time, is still exact as a cursor's float.


class SearchOrder(Enum):
    # The values name the order in a cursor.
    LAST_ADDED = "search"
    NEWEST = "search-newest"
    BEST_MATCH = "search-best"


@dataclass(frozen=True, slots=True)
class Hit:
    message: MessageRow
    snippet: Snippet
    position: Position


@dataclass(frozen=True, slots=True)
class Ranking:
    candidate_count: int
    is_complete: bool


@dataclass(frozen=True, slots=True)
class Hits:
    hits: list[Hit]
    resume_after: Position | None = None  # Where the next page starts, if there may be one.
    ranking: Ranking | None = None


async def search(
    db: Db,
    query: Query,
    scope: Scope,
    limit: int,
    after: Position | None = None,
    order: SearchOrder = SearchOrder.LAST_ADDED,
) -> Hits:
    """Find a page of matching messages.

    In a search across sessions, a message that a fork copied is found only in the session that paid for it.
    """
    if not query.index_phrases:
        return Hits([])
    if order is SearchOrder.BEST_MATCH:
        return await _best_matches(db, query, scope, limit, after)
    listed = newest_first if order is SearchOrder.NEWEST else last_added_first
    hits: list[Hit] = []
    looked_at = 0
    async with aclosing(listed(db, query.index_phrases, scope, after, limit + 1)) as batches:
        async for batch in batches:
            async with aclosing(_matching(db, query, scope, batch.positions)) as matching:
                async for hit, _ in matching:
                    if len(hits) == limit:
                        return Hits(hits, _just_before(hit))
                    hits.append(hit)
            looked_at += batch.looked_at
            if looked_at >= MAX_CANDIDATES:
                return Hits(hits, batch.end)
    return Hits(hits)


def _just_before(hit: Hit) -> Position:
    return hit.position[0], hit.position[1] + 1


async def _best_matches(db: Db, query: Query, scope: Scope, limit: int, after: Position | None) -> Hits:
    """Rank the newest candidates. Ranking reads their text, so it cannot take in all those of a common word."""
    positions, is_complete = await _newest(db, query.index_phrases, scope)
    if not is_complete and len(query.words) > 1:
        together, _ = await _newest(db, query.index_phrases_together(), scope)
        positions = sorted({*positions, *together}, reverse=True)
    hits = []
    async for hit, folded in _matching(db, query, scope, positions):
        time, message_id = hit.position
        position = _rank(query, hit.message, folded) * _AFTER_ALL_TIMES + time, message_id
        if after is None or position < after:
            hits.append(replace(hit, position=position))
    hits.sort(key=lambda hit: hit.position, reverse=True)
    resume_after = _just_before(hits[limit]) if len(hits) > limit else None
    return Hits(hits[:limit], resume_after, Ranking(len(positions), is_complete))


async def _newest(db: Db, phrases: list[Phrase], scope: Scope) -> tuple[list[Position], bool]:
    """As many candidates as can be ranked, and whether they are all there are."""
    positions: list[Position] = []
    async with aclosing(newest_first(db, phrases, scope, None, MAX_RANKED_CANDIDATES + 1)) as batches:
        async for batch in batches:
            positions += batch.positions
            if len(positions) > MAX_RANKED_CANDIDATES:
                return positions[:MAX_RANKED_CANDIDATES], False
    return positions, True


def _rank(query: Query, message: MessageRow, folded: str) -> int:
    """Higher is better. Each test outweighs all those after it."""
    is_conversation = role_of(message.category) in (SearchRole.USER, SearchRole.ASSISTANT)
    return 4 * query.is_together_in(folded) + 2 * query.has_whole_words_in(folded) + is_conversation


async def _matching(db: Db, query: Query, scope: Scope, positions: list[Position]) -> AsyncGenerator[tuple[Hit, str]]:
    """Check candidates against their text, in order. Gives each hit with its case-folded text."""
    by_id = {position[1]: position for position in positions}
    messages = await db.rows(MessageRow, db.among("id", by_id))
    messages.sort(key=lambda message: by_id[message.id], reverse=True)
    if scope.session_id is None:
        messages = await _not_inherited(db, messages)
    while fitting := _fitting(messages):
        for message, parts in zip(fitting, await read_bodies(db, fitting), strict=True):
            text = searchable_text(parts)
            if query.matches(folded := text.casefold()):
                yield Hit(message, query.snippet(text, folded), by_id[message.id]), folded
        messages = messages[len(fitting) :]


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
