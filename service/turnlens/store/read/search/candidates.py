"""List the messages that may match a search, in order and without reading their text."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from turnlens.store.db.ids import first_row_id, id_range, session_id_of, sibling_id_sql
from turnlens.store.db.sql import Db, Where, one_of
from turnlens.store.encode.terms import Phrase
from turnlens.store.read.filters import SessionFilter
from turnlens.store.read.paging import Position
from turnlens.store.tables import search_index
from turnlens.transcript import Category

_LAST_ID = 2**63 - 1
_LARGEST_BATCH = 500
_FIRST_DATED = 64  # How many candidates have their times read at first.
_TURNS_IN_A_SCAN = 1500
_MOST_SCANNED_TURNS = 25_000  # A filter may turn down most of what a scan finds.
_COMMON_SHARE = 0.02  # Words count as common from so many candidates for each turn.


class SearchRole(StrEnum):
    USER = auto()
    ASSISTANT = auto()
    TOOL = auto()
    CONTEXT = auto()


_ROLES = {
    Category.USER: SearchRole.USER,
    Category.ASSISTANT: SearchRole.ASSISTANT,
    Category.TOOL_RESULT: SearchRole.TOOL,
}


def role_of(category: str) -> SearchRole:
    return _ROLES.get(Category(category), SearchRole.CONTEXT)


@dataclass(frozen=True, slots=True)
class Scope:
    """Where to search. A field that is None leaves nothing out."""

    session_id: int | None = None
    sessions: SessionFilter | None = None
    roles: Sequence[SearchRole] | None = None
    since: int | None = None
    until: int | None = None

    def session_where(self) -> Where:
        where = (self.sessions or SessionFilter()).where() & SessionFilter(since=self.since, until=self.until).where()
        return where if self.session_id is None else where & Where("id = ?", (self.session_id,))

    def message_where(self) -> Where:
        """A condition on messages joined with their turns."""
        where = Where()
        if self.roles is not None:
            where &= one_of("messages.category", [each.value for each in Category if role_of(each) in self.roles])
        if self.since is not None:
            where &= Where("turns.created_at >= ?", (self.since,))
        if self.until is not None:
            where &= Where("turns.created_at < ?", (self.until,))
        return where


@dataclass(frozen=True, slots=True)
class Batch:
    """Some candidates, each as a sort value and a message's id."""

    positions: list[Position]
    end: Position  # Where the next batch goes on from. It may lie past candidates that were out of scope.
    looked_at: int


Batches = AsyncGenerator[Batch]
SessionEnd = tuple[int, int, int]
"""A session's id, the time at which it ended, and how many turns it has."""


async def last_added_first(
    db: Db, phrases: Sequence[Phrase], scope: Scope, after: Position | None, size: int
) -> Batches:
    """The candidates in the index's own order, in batches that grow from `size`."""
    low, high, session_ids = 0, _LAST_ID, None
    if replace(scope, roles=None) != Scope():
        session_ids = [session_id for session_id, _, _ in await sessions_by_end(db, scope)]
        if not session_ids:
            return
        low, high = _bounds(session_ids)
    if after:
        high = min(high, after[1] - 1)
    while ids := await search_index.candidates(db, phrases, low, high, size, session_ids):
        kept = sorted((message_id for _, message_id in await _dated(db, ids, scope)), reverse=True)
        yield Batch([(0, message_id) for message_id in kept], (0, ids[-1]), len(ids))
        if len(ids) < size:
            return
        high, size = ids[-1] - 1, min(size * 2, _LARGEST_BATCH)


@dataclass(slots=True)
class Candidates:
    """Lists candidates by the time of their turn. It asks the index only once for the same phrases."""

    db: Db
    scope: Scope
    sessions: Sequence[SessionEnd]  # The result of `sessions_by_end`.
    _looked_up: dict[tuple[int, tuple[Phrase, ...]], list[int]] = field(default_factory=dict)

    async def newest_first(
        self, phrases: Sequence[Phrase], after: Position | None, size: int, roles: Sequence[SearchRole] | None = None
    ) -> Batches:
        """In batches that grow from `size`. `roles` narrows the scope."""
        scope = self.scope
        if roles:
            scope = replace(scope, roles=[each for each in roles if scope.roles is None or each in scope.roles])
        async with aclosing(self._runs(phrases, scope)) as runs:
            async for run in runs:
                ready = [position for position in run if after is None or position < after]
                while ready:
                    batch, ready, size = ready[:size], ready[size:], min(size * 2, _LARGEST_BATCH)
                    yield Batch(batch, batch[-1], len(batch))

    async def _runs(self, phrases: Sequence[Phrase], scope: Scope) -> AsyncGenerator[list[Position]]:
        """The index knows no times. So they are read for the candidates of the sessions that ended last, then for
        ever more of the earlier ones. A candidate is given out once no remaining session can hold a newer one.
        """
        undated: list[int] = []
        waiting: list[Position] = []
        enough = _FIRST_DATED
        async with aclosing(self._by_session(phrases)) as found:
            async for ended, ids in found:
                if len(undated) >= enough:
                    waiting = sorted(waiting + await _dated(self.db, undated, scope), reverse=True)
                    ready = [position for position in waiting if position[0] > ended]
                    undated, waiting, enough = [], waiting[len(ready) :], enough + enough // 2
                    yield ready
                undated += ids
        if undated:
            yield sorted(waiting + await _dated(self.db, undated, scope), reverse=True)

    async def _by_session(self, phrases: Sequence[Phrase]) -> AsyncGenerator[tuple[int, list[int]]]:
        """The end time and the candidates of each session that has some, latest first.

        PostgreSQL's index is slowest for common words, of which the latest sessions hold enough. So there the sessions'
        own rows are scanned first, a few sessions at a time, for as long as the words seem common.
        """
        db, sessions = self.db, self.sessions
        turns = found = 0
        while db.is_postgres and sessions and turns < _MOST_SCANNED_TURNS and found >= turns * _COMMON_SHARE:
            group, group_turns = _next_to_scan(sessions)
            ids = await search_index.scan_sessions(db, phrases, [session_id for session_id, _, _ in group])
            for own in _split(ids, group):
                yield own
            sessions, turns, found = sessions[len(group) :], turns + group_turns, found + len(ids)
        if not sessions:
            return
        key = len(sessions), tuple(phrases)
        if key not in self._looked_up:
            bounds = _bounds([session_id for session_id, _, _ in sessions])
            self._looked_up[key] = await search_index.all_candidates(db, phrases, *bounds)
        for own in _split(self._looked_up[key], sessions):
            yield own


def _next_to_scan(sessions: Sequence[SessionEnd]) -> tuple[Sequence[SessionEnd], int]:
    """Enough of the first sessions for one scan, and how many turns they have."""
    turns = 0
    for count, (_, _, turn_count) in enumerate(sessions, 1):
        turns += turn_count
        if turns >= _TURNS_IN_A_SCAN:
            return sessions[:count], turns
    return sessions, turns


def _split(sorted_ids: list[int], sessions: Sequence[SessionEnd]) -> Iterator[tuple[int, list[int]]]:
    """Deal the ids out to their sessions, as `_by_session` gives them."""
    ranges, start = {}, 0
    while start < len(sorted_ids):
        session_id = session_id_of(sorted_ids[start])
        end = bisect_left(sorted_ids, first_row_id(session_id + 1), start)
        ranges[session_id], start = slice(start, end), end
    return ((ended, sorted_ids[ranges[session_id]]) for session_id, ended, _ in sessions if session_id in ranges)


async def sessions_by_end(db: Db, scope: Scope) -> Sequence[SessionEnd]:
    """The sessions in scope, latest first."""
    where = scope.session_where()
    sql = f"SELECT id, COALESCE(end_time, 0) AS ended, turn_count FROM sessions WHERE {where.sql} ORDER BY ended DESC"
    return await db.fetch(sql, where.params)


def _bounds(session_ids: Sequence[int]) -> tuple[int, int]:
    return id_range(min(session_ids))[0], id_range(max(session_ids))[1]


async def _dated(db: Db, ids: Sequence[int], scope: Scope) -> list[Position]:
    """The time and id of each of these messages that is in scope. One with no time counts as the oldest."""
    where = db.among("messages.id", ids) & scope.message_where()
    rows = await db.fetch(
        "SELECT COALESCE(turns.created_at, 0), messages.id FROM messages "
        f"JOIN turns ON turns.id = {sibling_id_sql('messages.id', 'messages.turn_no')} WHERE {where.sql}",
        where.params,
    )
    return [(time, message_id) for time, message_id in rows]
