"""Describe the sessions in some logs, and say how each stands to the store."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from turnlens.analysis.text import storable
from turnlens.ingest.job import Job, run_job
from turnlens.ingest.prices import load_prices
from turnlens.ingest.retention import Retention
from turnlens.ingest.survey import describe
from turnlens.sources.adapter import SessionListing, SessionRef
from turnlens.store.db.database import Store
from turnlens.store.read.lookups import session_named, stored_by_log_id
from turnlens.store.write.losses import adds_anything
from turnlens.store.write.old_names import stored_under_other_id, unrecognised_start_times
from turnlens.transcript import Problem


@dataclass(frozen=True, slots=True)
class Listed(SessionListing):
    is_stored: bool = False
    has_more: bool | None = None  # Whether the log has more than the store. None: not stored, or not readable.


async def list_sessions(store: Store | None, sessions: Sequence[SessionRef]) -> list[Listed]:
    """List the sessions, newest first. A stored one is analysed only if its files changed since its import."""
    # One at a time, so that Ctrl-C need not wait for them all.
    listings = [listing for session in sessions for listing in await asyncio.to_thread(describe, [session])]
    listings.sort(key=lambda listing: -(listing.created_at or 0))
    if store is None:
        return [Listed(**asdict(listing)) for listing in listings]
    async with store.read() as db:
        stored = await stored_by_log_id(db, (listing.task_id for listing in listings))
        start_times = await unrecognised_start_times(db)
    by_id = {(session.source, session.task_id): session for session in sessions}
    prices = load_prices(store.settings)
    listed = []
    for listing in listings:
        session, known = by_id[listing.source, listing.task_id], stored.get(storable(listing.task_id))
        has_more = None
        if known and known.fingerprint.endswith(f":{session.fingerprint}"):
            has_more = False
        elif known or listing.created_at in start_times:
            has_more = await _has_more(store, Job(session, Retention(metadata_only=True), prices))
        listed.append(Listed(**asdict(listing), is_stored=bool(known) or has_more is not None, has_more=has_more))
    return listed


async def _has_more(store: Store, job: Job) -> bool | None:
    new = await asyncio.to_thread(run_job, job)
    if isinstance(new, Problem):
        return None
    async with store.read() as db:
        old = await session_named(db, new.task_id) or await stored_under_other_id(db, new, job.session.files[0].stem)
        return await adds_anything(db, old, new) if old else None
