"""Choose which session pays for a turn that several share. One copy is the owner, and the rest are inherited."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from turnlens.analysis.account import account
from turnlens.analysis.totals import add_known
from turnlens.store.db.ids import number_of, session_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.tables.events import EventKind, announce
from turnlens.store.tables.rows import load_graph, replace_graph


class _Copy(NamedTuple):
    """One session's copy of a turn."""

    turn_id: int
    session_id: int
    task_id: str
    uploaded_by: str | None
    log_created_at: int | None
    copied: bool
    inherited: bool
    total_tokens: int | None
    cost: float | None


@dataclass(slots=True)
class Heir:
    """A session that would take over some calls if their owner were deleted."""

    session_id: int
    call_count: int = 0
    cost: float | None = None


async def shared_keys(db: Db, session_id: int) -> set[int]:
    """The keys of this session's turns that some other turn has too."""
    where = in_session(session_id, "own.id")
    other = 'EXISTS (SELECT 1 FROM turns other WHERE other."key" = own."key" AND other.id <> own.id)'
    sql = f'SELECT own."key" FROM turns own WHERE {where.sql} AND {other}'
    return {key for (key,) in await db.fetch(sql, where.params)}


async def settle(db: Db, keys: Collection[int], changed_id: int, changed_uploader: str | None) -> None:
    """Choose the owner of each key after one session was written or deleted, and total again those that it affects.

    A turn stays with the uploader who had it, so that nobody's upload can change another's figures.
    """
    flipped: defaultdict[int, list[int]] = defaultdict(list)
    for copies in await _copies(db, keys):
        other_owners = (each for each in copies if not each.inherited and each.session_id != changed_id)
        owner = _owner(copies, next((each.uploaded_by for each in other_owners), changed_uploader))
        for copy in copies:
            if copy.inherited == (copy is owner):
                flipped[copy.session_id].append(number_of(copy.turn_id))

    for session_id, turn_nos in flipped.items():
        session = await db.select(SessionRow).get(id=session_id)
        graph = await load_graph(db, session)
        for no in turn_nos:
            graph.turns[no].inherited = not graph.turns[no].inherited
        account(graph)
        await replace_graph(db, session_id, graph)
        if session_id != changed_id:
            await announce(db, EventKind.SESSION_UPDATED, task_id=session.task_id)


async def find_heirs(db: Db, session: SessionRow) -> list[Heir]:
    """The sessions that would pay for this one's calls if it were deleted, the most expensive share first."""
    heirs: dict[int, Heir] = {}
    for copies in await _copies(db, await shared_keys(db, session.id)):
        others = [each for each in copies if each.session_id != session.id]
        if others and all(each.inherited for each in others):
            owner = _owner(others, session.uploaded_by)
            if owner.total_tokens is not None:
                heir = heirs.setdefault(owner.session_id, Heir(owner.session_id))
                heir.call_count += 1
                heir.cost = add_known(heir.cost, owner.cost)
    return sorted(heirs.values(), key=lambda heir: (-(heir.cost or 0), heir.session_id))


def _owner(copies: list[_Copy], uploader: str | None) -> _Copy:
    """Choose the copy that pays.

    Among one uploader's copies the rule looks only at the logs, so the order of imports cannot matter.
    """
    return min(
        copies,
        key=lambda copy: (
            copy.uploaded_by != uploader,
            copy.copied,
            -(copy.total_tokens or 0),  # A replayed call may have its usage zeroed.
            copy.log_created_at is None,
            copy.log_created_at or 0,
            copy.task_id,
            copy.turn_id,
        ),
    )


async def _copies(db: Db, keys: Collection[int]) -> list[list[_Copy]]:
    """The copies of each turn."""
    if not keys:
        return []
    where = db.among('turns."key"', keys)
    rows = await db.fetch(
        'SELECT turns."key", turns.id, sessions.id, task_id, uploaded_by, sessions.created_at, copied, inherited, '
        f"turns.total_tokens, turns.cost FROM turns JOIN sessions ON sessions.id = {session_id_sql('turns.id')} "
        f"WHERE {where.sql}",
        where.params,
    )
    by_key: defaultdict[int, list[_Copy]] = defaultdict(list)
    for key, *columns in rows:
        by_key[key].append(_Copy(*columns))
    return list(by_key.values())
