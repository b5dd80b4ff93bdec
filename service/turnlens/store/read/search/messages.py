"""Find the messages that match a query, a page at a time."""

from __future__ import annotations

from contextlib import aclosing
from dataclasses import dataclass
from enum import Enum

from turnlens.store.db.sql import Db
from turnlens.store.read.paging import Position
from turnlens.store.read.search.candidates import Scope, last_added_first, newest_first
from turnlens.store.read.search.checking import Hit, matching
from turnlens.store.read.search.query import Query
from turnlens.store.read.search.ranking import Ranking, best_matches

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
    if order is SearchOrder.BEST_MATCH:
        best, ranking = await best_matches(db, query, scope, limit + 1, after)
        return Hits(best[:limit], _just_before(best[limit].position) if len(best) > limit else None, ranking)
    listed = newest_first if order is SearchOrder.NEWEST else last_added_first
    hits: list[Hit] = []
    looked_at = 0
    async with aclosing(listed(db, query.index_phrases, scope, after, limit + 1)) as batches:
        async for batch in batches:
            async with aclosing(matching(db, query, scope, batch.positions)) as matches:
                async for match in matches:
                    if len(hits) == limit:
                        return Hits(hits, _just_before(match.position))
                    hits.append(match.as_hit(query, match.position))
            looked_at += batch.looked_at
            if looked_at >= MAX_CANDIDATES:
                return Hits(hits, batch.end)
    return Hits(hits)


def _just_before(position: Position) -> Position:
    return position[0], position[1] + 1
