"""Evict message bodies to fit budgets. Metadata and previews are never evicted."""

from __future__ import annotations

import math
import uuid
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial

from turnlens.analysis.privacy.eviction import mark_evicted
from turnlens.settings import Budgets
from turnlens.store.db.copies import remove_old_formats
from turnlens.store.db.database import Store, now_ms
from turnlens.store.db.failures import StoreError, without_reassurance
from turnlens.store.db.ids import first_row_id, number_of, session_id_of
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, in_session, one_of
from turnlens.store.tables import search_index
from turnlens.store.tables.content import sweep_blobs
from turnlens.store.tables.events import EventKind, announce
from turnlens.store.tables.rows import load_graph, replace_graph
from turnlens.store.tables.state import request_scrub
from turnlens.store.upkeep import space
from turnlens.store.upkeep.scrub import free_what_is_possible, scrub

# Once the total is over its budget, an import evicts down to this share of it. The next imports then evict nothing.
_SHARE_KEPT = 0.9
_SHARE_OF_ROOM_KEPT = 0.75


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
    traces: str | None = None  # Why traces of the text may remain, if they may.

    def add(self, step: Pruning) -> None:
        for session_id, more in step.evictions.items():
            eviction = self.evictions.setdefault(session_id, Eviction(more.task_id))
            eviction.pack_ids += more.pack_ids
            eviction.blobs += more.blobs
            eviction.freed_bytes += more.freed_bytes
            self.bytes_after -= more.freed_bytes


@dataclass(slots=True)
class _StoredText:
    """One session's stored text, as pieces to evict from the end of the list: its earliest packs, then its blobs."""

    pieces: list[tuple[int | str, int]] = field(default_factory=list)
    size: int = 0


async def prune(store: Store, budgets: Budgets, dry_run: bool = False, *, exact: bool = False) -> Pruning:
    """Evict text until it fits the budgets.

    `exact` is for a prune that a person asked for: it leaves no headroom, and does not put off its scrub.
    """
    async with store.read() as db:
        pruning = await _plan(db, budgets)
        if not exact and budgets.max_total is not None and pruning.bytes_before > budgets.max_total:
            budgets = replace(budgets, max_total=int(budgets.max_total * _SHARE_KEPT))
            pruning = await _plan(db, budgets)
    if dry_run:
        return pruning
    if pruning.evictions:
        pruning = Pruning({}, pruning.bytes_before, pruning.bytes_before)
        try:
            await _evict_in_steps(store, budgets, pruning)
        except StoreError as error:
            if error.code == "DISK_FULL":
                await free_what_is_possible(store)
            if not pruning.evictions:
                raise
            done = f"Pruning stopped after evicting text from {len(pruning.evictions)} session(s)."
            raise StoreError(error.code, f"{done} {without_reassurance(error)}") from error
    if pruning.evictions or exact:
        pruning.traces = await scrub(store, at_once=exact)
    return pruning


async def evict_session(store: Store, session_id: int) -> None:
    """Evict all of one session's text."""
    await _evict_in_steps(store, Budgets(max_session=0), Pruning({}, 0, 0), only=session_id)


async def _evict_in_steps(store: Store, budgets: Budgets, done: Pruning, only: int | None = None) -> None:
    """Evict text in transactions that fit the free disk space, and add each committed one to `done`.

    On PostgreSQL, or on a disk with room, there is one step.
    """

    async def take_step(db: Db, limit: float) -> Pruning:
        step = await _plan(db, budgets, limit=limit, only=only)
        async with search_index.merges_put_off(db):
            for session_id, eviction in step.evictions.items():
                await _evict(db, session_id, eviction)
        return step

    file = store.location.sqlite_file
    if file is None:
        done.add(await store.write(partial(take_step, limit=math.inf)))
        return
    free_before = space.free_bytes(file)
    while True:
        limit = space.step_bytes(file)
        step = await store.write(partial(take_step, limit=limit))
        done.add(step)
        if step.bytes_before - step.bytes_after < limit:
            return
        await store.maintain(partial(space.shrink, file=file))
        # Removing text makes the search index grow, until it is merged.
        if space.free_bytes(file) < free_before * _SHARE_OF_ROOM_KEPT:
            await store.maintain(partial(space.merge_index, file=file))
            await store.maintain(partial(space.shrink, file=file))
            free_before = space.free_bytes(file)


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


async def _plan(db: Db, budgets: Budgets, limit: float = math.inf, only: int | None = None) -> Pruning:
    """What to evict, from every session or `only` one. It stops once `limit` bytes would be freed."""
    sessions = await db.fetch("SELECT id, task_id, end_time, imported_at FROM sessions ORDER BY last_used_at, id")
    text_of = {session_id: _StoredText() for session_id, *_ in sessions}
    uses = await db.fetch("SELECT u.id, u.digest, size FROM blob_uses u JOIN blobs b ON b.digest = u.digest ORDER BY 1")
    packs = await db.fetch("SELECT id, id, size FROM packs ORDER BY 1 DESC")
    for row_id, piece, size in [*uses, *packs]:
        text = text_of[session_id_of(row_id)]
        text.pieces.append((piece, size))
        text.size += size
    users = Counter(digest for _, digest, _ in uses)
    total = sum({piece: size for _, piece, size in [*uses, *packs]}.values())
    pruning = Pruning({}, total, total)

    def evict_next(session_id: int, task_id: str) -> None:
        eviction = pruning.evictions.setdefault(session_id, Eviction(task_id))
        piece, size = text_of[session_id].pieces.pop()
        text_of[session_id].size -= size
        if isinstance(piece, int):
            eviction.pack_ids.append(piece)
        else:
            eviction.blobs.append(piece)
            users[piece] -= 1
            size = 0 if users[piece] else size
        eviction.freed_bytes += size
        pruning.bytes_after -= size

    def may_evict(session_id: int) -> bool:
        return only in (None, session_id) and bool(text_of[session_id].pieces) and total - pruning.bytes_after < limit

    for session_id, task_id, end_time, imported_at in sessions:
        while may_evict(session_id) and text_of[session_id].size > _allowance(budgets, end_time or imported_at):
            evict_next(session_id, task_id)
    for session_id, task_id, *_ in sessions:
        while may_evict(session_id) and budgets.max_total is not None and pruning.bytes_after > budgets.max_total:
            evict_next(session_id, task_id)
    return pruning


async def _evict(db: Db, session_id: int, eviction: Eviction) -> None:
    own, session = in_session(session_id), await db.select(SessionRow).get(id=session_id)
    graph, places = await load_graph(db, session), {*map(number_of, eviction.pack_ids), *eviction.blobs}
    nos = [no for no, message in enumerate(graph.messages) if message.pack_no in places or message.blob in places]
    if session.is_indexed:
        await search_index.remove(db, db.among("id", [first_row_id(session_id) + no for no in nos]))
    mark_evicted(graph, nos)
    await replace_graph(db, session, graph)
    packs, uses = db.among("id", eviction.pack_ids), own & one_of("digest", eviction.blobs)
    await db.fetch(f"DELETE FROM packs WHERE {packs.sql}", packs.params)
    await db.fetch(f"DELETE FROM blob_uses WHERE {uses.sql}", uses.params)
    await sweep_blobs(db, eviction.blobs)
    await db.select(SessionRow).filter(id=session_id).update(evicted=True, digest=uuid.uuid4().hex)
    await request_scrub(db)
    await remove_old_formats(db)
    await announce(db, EventKind.SESSION_UPDATED, task_id=eviction.task_id)
