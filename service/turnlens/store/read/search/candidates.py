"""List the messages that may match a search, in order and without reading their text."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from turnlens.store.db.ids import id_range, sibling_id_sql
from turnlens.store.db.sql import Db, Where, one_of
from turnlens.store.encode.terms import Phrase
from turnlens.store.read.filters import SessionFilter
from turnlens.store.read.paging import Position
from turnlens.store.tables import search_index
from turnlens.transcript import Category

_LAST_ID = 2**63 - 1
_LARGEST_BATCH = 500
_FIRST_SESSIONS = 16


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


async def last_added_first(
    db: Db, phrases: Sequence[Phrase], scope: Scope, after: Position | None, size: int
) -> Batches:
    """The candidates in the index's own order, in batches that grow from `size`."""
    low, high, session_ids = 0, _LAST_ID, None
    if replace(scope, roles=None) != Scope():
        session_ids = [session_id for session_id, _ in await _sessions_by_end(db, scope)]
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


async def newest_first(db: Db, phrases: Sequence[Phrase], scope: Scope, after: Position | None, size: int) -> Batches:
    """The candidates by the time of their turn, in batches that grow from `size`.

    The index knows no times. So it is asked about the sessions that ended last, then about ever larger groups of
    earlier ones. A candidate is given out once no remaining session can hold a newer one.
    """
    sessions, group_size = await _sessions_by_end(db, scope), _FIRST_SESSIONS
    waiting: list[Position] = []
    while sessions:
        group, sessions = [session_id for session_id, _ in sessions[:group_size]], sessions[group_size:]
        ids = await search_index.candidates(db, phrases, *_bounds(group), _LAST_ID, group)
        waiting += [position for position in await _dated(db, ids, scope) if after is None or position < after]
        waiting.sort(reverse=True)
        ready = [position for position in waiting if not sessions or position[0] > sessions[0][1]]
        waiting, group_size = waiting[len(ready) :], group_size * 4
        while ready:
            batch, ready, size = ready[:size], ready[size:], min(size * 2, _LARGEST_BATCH)
            yield Batch(batch, batch[-1], len(batch))


async def _sessions_by_end(db: Db, scope: Scope) -> list[tuple[int, int]]:
    """The id and end time of each session in scope, latest first."""
    where = scope.session_where()
    sql = f"SELECT id, COALESCE(end_time, 0) AS ended FROM sessions WHERE {where.sql} ORDER BY ended DESC"
    return [(session_id, ended) for session_id, ended in await db.fetch(sql, where.params)]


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
