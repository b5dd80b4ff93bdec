"""Which session each fork came from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from turnlens.store.db.ids import session_id_of, session_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, one_of
from turnlens.store.read.lookups import by_ids, in_sessions, sessions_by


async def originals(db: Db, sessions: Sequence[SessionRow]) -> list[SessionRow | None]:
    """The session that each one's log names. If it names none, the one that paid for its last inherited turn."""
    named = await sessions_by(db, "task_id", [session.forked_from or "" for session in sessions])
    unnamed = [session.id for session in sessions if not session.forked_from and session.inherited_turn_count]
    payer_ids = await _last_payers(db, unnamed) if unnamed else {}
    payers = await by_ids(db, SessionRow, set(payer_ids.values())) if payer_ids else {}
    return [
        payers[payer_ids[session.id]] if session.id in payer_ids else original
        for session, original in zip(sessions, named, strict=True)
    ]


async def forks(db: Db, sessions: Sequence[SessionRow]) -> list[list[SessionRow]]:
    """For each session, those whose original it is, oldest first."""
    naming = one_of("forked_from", [session.task_id for session in sessions])
    own = in_sessions([session.id for session in sessions], "own.id")
    rows = await db.fetch(
        f"SELECT id FROM sessions WHERE {naming.sql} UNION SELECT {session_id_sql('other.id')} FROM turns own "
        "JOIN turns other ON other.shared_key = own.shared_key AND other.inherited "
        f"WHERE {own.sql} AND NOT own.inherited",
        (*naming.params, *own.params),
    )
    candidates = list((await by_ids(db, SessionRow, {row[0] for row in rows})).values()) if rows else []
    candidates.sort(key=lambda session: (session.start_time or 0, session.task_id))
    found: defaultdict[int | None, list[SessionRow]] = defaultdict(list)
    for fork, original in zip(candidates, await originals(db, candidates) if rows else (), strict=True):
        found[original.id if original else None].append(fork)
    return [found[session.id] for session in sessions]


async def _last_payers(db: Db, session_ids: list[int]) -> dict[int, int]:
    own = in_sessions(session_ids, "own.id")
    payer, heir = session_id_sql("paid.id"), session_id_sql("own.id")
    rows = await db.fetch(
        f"SELECT MAX(own.id), {payer} FROM turns own "
        "JOIN turns paid ON paid.shared_key = own.shared_key AND NOT paid.inherited "
        f"WHERE {own.sql} AND own.inherited AND {payer} <> {heir} GROUP BY {heir}, 2 ORDER BY 1",
        own.params,
    )
    return {session_id_of(turn_id): payer_id for turn_id, payer_id in rows}
