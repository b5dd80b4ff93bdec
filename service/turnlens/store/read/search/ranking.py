"""Order the newest candidates of a search by how well they match.

A rank is known only from the text, and reading it is most of the cost. The index can tell the highest rank that each
candidate could have. So they are read in that order, until none of the rest could reach the page.
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Collection, Sequence
from contextlib import aclosing
from dataclasses import dataclass

from turnlens.limits import MAX_RANKED_CANDIDATES
from turnlens.store.db.sql import Db
from turnlens.store.encode.terms import Phrase
from turnlens.store.read.paging import Position
from turnlens.store.read.search.candidates import Scope, SearchRole, SessionEnd, newest_in, role_of, sessions_by_end
from turnlens.store.read.search.checking import Hit, Match, matching
from turnlens.store.read.search.query import Query
from turnlens.store.tables import search_index

_AFTER_ALL_TIMES = 2**48  # In milliseconds. A rank times this, plus a time, is still exact as a cursor's float.
_CONVERSATION = (SearchRole.USER, SearchRole.ASSISTANT)


@dataclass(frozen=True, slots=True)
class Ranking:
    candidate_count: int
    is_complete: bool


async def best_matches(
    db: Db, query: Query, scope: Scope, count: int, after: Position | None
) -> tuple[list[Hit], Ranking]:
    """The best `count` hits that come after a position. Only the newest candidates of a common word are ranked."""
    sessions = await sessions_by_end(db, scope)
    times, is_complete = await _newest(db, query.index_phrases, scope, sessions)
    together: Collection[int] = times.keys()
    if len(query.words) > 1 and not is_complete:
        times_together, _ = await _newest(db, query.index_phrases_together(), scope, sessions)
        times, together = times | times_together, times_together.keys()
    elif len(query.words) > 1:
        together = set(await search_index.candidates_among(db, query.index_phrases_together(), times))
    unread = await _highest_positions(db, query, times, together)

    best: list[Hit] = []  # The worst comes first.

    def could_be_among_best(position: Position) -> bool:
        return len(best) < count or position > best[0].position

    size = count
    while unread and could_be_among_best(unread[0]):
        batch, unread = list(filter(could_be_among_best, unread[:size])), unread[size:]
        async for match in matching(db, query, scope, batch):
            position = _position(_rank_of(query, match), times[match.message.id], match.message.id)
            if could_be_among_best(position) and (after is None or position < after):
                insort(best, match.as_hit(query, position), key=lambda hit: hit.position)
                del best[:-count]
        size += size // 2 + 1
    return best[::-1], Ranking(len(times), is_complete)


async def _newest(
    db: Db, phrases: list[Phrase], scope: Scope, sessions: Sequence[SessionEnd]
) -> tuple[dict[int, int], bool]:
    """The times of as many candidates as can be ranked, by their ids, and whether they are all there are."""
    positions: list[Position] = []
    async with aclosing(newest_in(db, phrases, scope, sessions)) as runs:
        async for run in runs:
            positions += run
            if len(positions) > MAX_RANKED_CANDIDATES:
                break
    times = {message_id: int(time) for time, message_id in positions[:MAX_RANKED_CANDIDATES]}
    return times, len(times) == len(positions)


async def _highest_positions(db: Db, query: Query, times: dict[int, int], together: Collection[int]) -> list[Position]:
    """The highest position that each candidate could have, in order. `together` may have the words side by side."""
    if not times:
        return []
    whole: Collection[int]
    if query.is_ascii:
        whole = set(await search_index.candidates_among(db, query.index_phrases_whole(), times))
    else:
        whole = together = times
    where = db.among("id", times) & Scope(roles=_CONVERSATION).message_where()
    conversation = {id_ for (id_,) in await db.fetch(f"SELECT id FROM messages WHERE {where.sql}", where.params)}
    positions = (
        _position(_rank(id_ in together, id_ in whole, id_ in conversation), time, id_) for id_, time in times.items()
    )
    return sorted(positions, reverse=True)


def _rank_of(query: Query, match: Match) -> int:
    is_conversation = role_of(match.message.category) in _CONVERSATION
    return _rank(query.is_together_in(match.folded), query.has_whole_words_in(match.folded), is_conversation)


def _rank(is_together: bool, has_whole_words: bool, is_conversation: bool) -> int:
    """Higher is better. Each test outweighs all those after it."""
    return 4 * is_together + 2 * has_whole_words + is_conversation


def _position(rank: int, time: int, message_id: int) -> Position:
    return rank * _AFTER_ALL_TIMES + time, message_id
