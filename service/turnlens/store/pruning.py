"""Evict message bodies to fit budgets. Metadata and previews are never evicted."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from turnlens.settings import Budgets
from turnlens.store import search_index
from turnlens.store.content import sweep_blobs
from turnlens.store.database import Store, now_ms
from turnlens.store.events import EventKind, announce
from turnlens.store.models import ROWS_PER_SESSION, SessionRow
from turnlens.store.scrub import request_scrub, scrub
from turnlens.store.sql import Db, in_session, one_of
from turnlens.transcript import ContentState


@dataclass(slots=True)
class Eviction:
    task_id: str
    pack_ids: list[int] = field(default_factory=list)
    blobs: list[str] = field(default_factory=list)
    freed_bytes: int = 0  # A shared blob counts for the last session to let go of it.


@dataclass(slots=True)
class Pruning:
    evictions: dict[int, Eviction]
    bytes_before: int
    bytes_after: int


@dataclass(slots=True)
class _Holdings:
    """One session's content, the next to go last: packs from the start of the session, then blobs."""

    pieces: list[tuple[int | str, int]] = field(default_factory=list)
    size: int = 0


async def prune(store: Store, budgets: Budgets, dry_run: bool = False) -> Pruning:
    async def plan_and_evict(db: Db) -> Pruning:
        pruning = await _plan(db, budgets)
        for session_id, eviction in pruning.evictions.items():
            await _evict(db, session_id, eviction)
        return pruning

    if dry_run:
        async with store.read() as db:
            return await _plan(db, budgets)
    pruning = await store.write(plan_and_evict)
    await scrub(store)
    return pruning


async def mark_used(db: Db, session_ids: Collection[int]) -> None:
    await db.select(SessionRow).filter(id__in=list(session_ids)).update(last_used_at=now_ms())


async def restorable(db: Db, budgets: Budgets, task_ids: Collection[str]) -> list[str]:
    """Those of the sessions whose evicted text would not be evicted again at once, most recently used first."""
    sql = "SELECT task_id, content_bytes, COALESCE(end_time, imported_at) FROM sessions WHERE evicted"
    evicted = [row for row in await db.fetch(f"{sql} ORDER BY last_used_at DESC") if row[0] in task_ids]
    room = math.inf
    if evicted and budgets.max_total is not None:
        room = budgets.max_total - (await _plan(db, Budgets())).bytes_before
    fitting = []
    for task_id, size, ended_at in evicted:
        if size <= room and size <= _allowance(budgets, ended_at):
            fitting.append(task_id)
            room -= size
    return fitting


def _allowance(budgets: Budgets, ended_at: int) -> float:
    if budgets.max_age_ms is not None and now_ms() - ended_at > budgets.max_age_ms:
        return 0
    return math.inf if budgets.max_session is None else budgets.max_session


async def _plan(db: Db, budgets: Budgets) -> Pruning:
    sessions = await db.fetch("SELECT id, task_id, end_time, imported_at FROM sessions ORDER BY last_used_at, id")
    held = {session_id: _Holdings() for session_id, *_ in sessions}
    uses = await db.fetch("SELECT u.id, u.digest, size FROM blob_uses u JOIN blobs b ON b.digest = u.digest ORDER BY 1")
    packs = await db.fetch("SELECT id, id, size FROM packs ORDER BY 1 DESC")
    for row_id, piece, size in [*uses, *packs]:
        holdings = held[row_id // ROWS_PER_SESSION]
        holdings.pieces.append((piece, size))
        holdings.size += size
    users = Counter(digest for _, digest, _ in uses)
    total = sum({piece: size for _, piece, size in [*uses, *packs]}.values())
    pruning = Pruning({}, total, total)

    def evict_next(session_id: int, task_id: str) -> None:
        eviction = pruning.evictions.setdefault(session_id, Eviction(task_id))
        piece, size = held[session_id].pieces.pop()
        held[session_id].size -= size
        if isinstance(piece, int):
            eviction.pack_ids.append(piece)
        else:
            eviction.blobs.append(piece)
            users[piece] -= 1
            size = 0 if users[piece] else size
        eviction.freed_bytes += size
        pruning.bytes_after -= size

    for session_id, task_id, end_time, imported_at in sessions:
        while held[session_id].size > _allowance(budgets, end_time or imported_at):
            evict_next(session_id, task_id)
    for session_id, task_id, *_ in sessions:
        while budgets.max_total is not None and pruning.bytes_after > budgets.max_total and held[session_id].pieces:
            evict_next(session_id, task_id)
    return pruning


async def _evict(db: Db, session_id: int, eviction: Eviction) -> None:
    own = in_session(session_id)
    in_packs = db.among("pack_no", [pack_id % ROWS_PER_SESSION for pack_id in eviction.pack_ids])
    for where in (own & in_packs, own & one_of('"blob"', eviction.blobs)):
        gone = await db.fetch(f"SELECT id FROM messages WHERE {where.sql}", where.params)
        await search_index.remove(db, [message_id for (message_id,) in gone])
        emptied = 'state = ?, pack_no = NULL, pack_start = NULL, pack_end = NULL, "blob" = NULL, "indexed" = FALSE'
        await db.fetch(f"UPDATE messages SET {emptied} WHERE {where.sql}", (ContentState.EVICTED.value, *where.params))
    packs, uses = db.among("id", eviction.pack_ids), own & one_of("digest", eviction.blobs)
    await db.fetch(f"DELETE FROM packs WHERE {packs.sql}", packs.params)
    await db.fetch(f"DELETE FROM blob_uses WHERE {uses.sql}", uses.params)
    await sweep_blobs(db, eviction.blobs)
    await db.select(SessionRow).filter(id=session_id).update(evicted=True)
    await request_scrub(db)
    await announce(db, EventKind.SESSION_UPDATED, task_id=eviction.task_id)
