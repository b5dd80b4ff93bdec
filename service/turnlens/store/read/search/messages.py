"""Find the messages that match a query, a page at a time."""

from __future__ import annotations

from contextlib import aclosing
from dataclasses import dataclass
from enum import Enum

from turnlens.store.db.sql import Db
from turnlens.store.read.paging import Position
from turnlens.store.read.search.candidates import Candidates, Scope, last_added_first, sessions_by_end
from turnlens.store.read.search.checking import Hit, matching
from turnlens.store.read.search.query import Query
from turnlens.store.read.search.ranking import Ranking

MAX_CANDIDATES = 5000  # For each page: past this many near misses, it ends early and offers the next.


class SearchOrder(Enum):
    # The values name the order in a cursor.
    LAST_ADDED = "search"
    NEWEST = "search-newest"
    BEST_MATCH = "search-best"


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
    ranking = None
    if order is SearchOrder.LAST_ADDED:
        listed = last_added_first(db, query.index_phrases, scope, after, limit + 1)
    else:
        candidates = Candidates(db, scope, await sessions_by_end(db, scope))
        if order is SearchOrder.NEWEST:
            listed = candidates.newest_first(query.index_phrases, after, limit + 1)
        else:
            ranking = Ranking(query, candidates)
            listed = ranking.batches(after, limit + 1)
    hits: list[Hit] = []
    looked_at = 0
    async with aclosing(listed) as batches:
        async for batch in batches:
            async with aclosing(matching(db, query, scope, batch.positions)) as matches:
                async for match in matches:
                    if ranking and not ranking.holds(match):
                        continue
                    if len(hits) == limit:
                        return Hits(hits, _just_before(match.position), ranking)
                    hits.append(match.as_hit(query))
            looked_at += batch.looked_at
            if looked_at >= MAX_CANDIDATES:
                return Hits(hits, batch.end, ranking)
    return Hits(hits, ranking=ranking)


def _just_before(position: Position) -> Position:
    return position[0], position[1] + 1
