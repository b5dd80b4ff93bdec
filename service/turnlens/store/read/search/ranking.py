"""Order the hits of a search by how well they match.

A rank is known only from the text, and reading it is most of the cost. So the ranks are taken in turn, best first: for
each, the index lists the messages that could have it, and those are read, newest first, until the page is full.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import aclosing

from turnlens.limits import MAX_RANKED_CANDIDATES
from turnlens.store.read.paging import Position
from turnlens.store.read.search.candidates import Batch, Batches, Candidates, SearchRole, role_of
from turnlens.store.read.search.checking import Match
from turnlens.store.read.search.query import Closeness, Query

_AFTER_ALL_TIMES = 2**49  # In milliseconds. A rank times this, plus a time, is still exact as a cursor's float.
_CONVERSATION = (SearchRole.USER, SearchRole.ASSISTANT)
_OTHER_ROLES = (SearchRole.TOOL, SearchRole.CONTEXT)
_SIDE_BY_SIDE = (Closeness.PHRASE, Closeness.PHRASE_START)


class Ranking:
    def __init__(self, query: Query, candidates: Candidates) -> None:
        self._query, self._candidates = query, candidates
        self._oldest_phrase: Position | None = None
        self._ranks: dict[int, int | None] = {}  # Of each message that was read. None if it does not match.

    @property
    def candidate_count(self) -> int:
        return len(self._ranks)

    @property
    def is_complete(self) -> bool:
        """Whether the words count as side by side in every message that has them so."""
        return self._oldest_phrase is None

    async def batches(self, after: Position | None, size: int) -> Batches:
        """The candidates of each rank. One may be listed for several, and `holds` tells which is its own."""
        self._oldest_phrase = await self._limit_for_phrases()
        for closeness in self._query.closenesses:
            for roles in (_CONVERSATION, _OTHER_ROLES):
                async with aclosing(self._of_rank(closeness, roles, after, size)) as batches:
                    async for batch in batches:
                        yield batch

    def holds(self, match: Match) -> bool:
        """Whether a match has the rank that it was listed for."""
        rank, time = _split(match.position)
        may_be_phrase = self._oldest_phrase is None or (time, match.message.id) >= self._oldest_phrase
        allowed = (each for each in self._query.closenesses if may_be_phrase or each not in _SIDE_BY_SIDE)
        closeness = next(each for each in allowed if self._query.is_as_close(each, match.folded))
        self._ranks[match.message.id] = _rank(closeness, role_of(match.message.category))
        return rank == self._ranks[match.message.id]

    async def _limit_for_phrases(self) -> Position | None:
        """Where the index does not know the order of words, only the newest candidates are read for it."""
        knows_order = self._query.is_ascii and not self._candidates.db.is_postgres
        if knows_order or len(self._query.words) == 1:
            return None
        newest: list[Position] = []
        listed = self._candidates.newest_first(self._query.index_phrases, None, MAX_RANKED_CANDIDATES)
        async with aclosing(listed) as batches:
            async for batch in batches:
                newest += batch.positions
                if len(newest) > MAX_RANKED_CANDIDATES:
                    return newest[MAX_RANKED_CANDIDATES - 1]
        return None

    async def _of_rank(
        self, closeness: Closeness, roles: Sequence[SearchRole], after: Position | None, size: int
    ) -> Batches:
        rank = _rank(closeness, roles[0])
        last_rank, last_time = _split(after) if after else (rank + 1, 0)
        if rank > last_rank:
            return
        start = (last_time, after[1]) if after and rank == last_rank else None
        oldest = self._oldest_phrase if closeness in _SIDE_BY_SIDE else None
        listed = self._candidates.newest_first(self._query.index_phrases_for(closeness), start, size, roles)
        async with aclosing(listed) as batches:
            async for batch in batches:
                kept = [_ranked(rank, each) for each in batch.positions if oldest is None or each >= oldest]
                if unread := [each for each in kept if self._ranks.get(each[1], rank) == rank]:
                    self._ranks |= {message_id: None for _, message_id in unread}
                    yield Batch(unread, kept[-1], len(unread))
                if len(kept) < len(batch.positions):
                    return


def _rank(closeness: Closeness, role: SearchRole) -> int:
    """Higher is better."""
    return 2 * closeness + (role in _CONVERSATION)


def _ranked(rank: int, position: Position) -> Position:
    time, message_id = position
    return rank * _AFTER_ALL_TIMES + _AFTER_ALL_TIMES // 2 + time, message_id  # A time may be negative.


def _split(position: Position) -> tuple[float, float]:
    """The rank and the time."""
    rank, rest = divmod(position[0], _AFTER_ALL_TIMES)
    return rank, rest - _AFTER_ALL_TIMES // 2
