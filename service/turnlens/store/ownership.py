"""Every turn is paid for once: of its copies in a store, one is the owner and the rest are inherited."""

from __future__ import annotations

from collections.abc import Collection

from turnlens.analysis.account import account
from turnlens.store.events import EventKind, announce
from turnlens.store.models import ROWS_PER_SESSION, SessionRow
from turnlens.store.rows import load_graph, replace_graph
from turnlens.store.sql import Db, in_session, session_of


async def shared_keys(db: Db, session_id: int) -> set[int]:
    """The keys of this session's turns that some other turn has too."""
    where = in_session(session_id, "own.id")
    other = 'EXISTS (SELECT 1 FROM turns other WHERE other."key" = own."key" AND other.id <> own.id)'
    sql = f'SELECT own."key" FROM turns own WHERE {where.sql} AND {other}'
    return {key for (key,) in await db.fetch(sql, where.params)}


async def settle(db: Db, keys: Collection[int], announced_id: int) -> None:
    """Choose the owner of each key, and total again the sessions that gain or lose a turn by it.

    The rule looks only at the logs, so the order of imports cannot change the outcome.
    """
    if not keys:
        return
    where = db.among('turns."key"', keys)
    copies = await db.fetch(
        'SELECT turns."key", copied, COALESCE(turns.total_tokens, 0), sessions.created_at, task_id, turns.id, '
        f"inherited FROM turns JOIN sessions ON sessions.id = {session_of('turns.id')} WHERE {where.sql}",
        where.params,
    )
    ranked = sorted(
        (key, bool(copied), -tokens, created_at is None, created_at or 0, task_id, turn_id, bool(inherited))
        for key, copied, tokens, created_at, task_id, turn_id, inherited in copies
    )
    flipped: dict[int, list[int]] = {}
    previous_key = None
    for key, *_, turn_id, inherited in ranked:
        if inherited != (key == previous_key):
            flipped.setdefault(turn_id // ROWS_PER_SESSION, []).append(turn_id % ROWS_PER_SESSION)
        previous_key = key
    for session_id, turn_nos in flipped.items():
        session = await db.select(SessionRow).get(id=session_id)
        graph = await load_graph(db, session)
        for no in turn_nos:
            graph.turns[no].inherited = not graph.turns[no].inherited
        account(graph)
        await replace_graph(db, session_id, graph)
        if session_id != announced_id:
            await announce(db, EventKind.SESSION_UPDATED, task_id=session.task_id)
