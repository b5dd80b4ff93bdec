"""Describe the sessions in some logs, and say how each stands to the store."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial

from turnlens.analysis.merging.decision import Action, decide, is_same_session
from turnlens.ingest.finding.survey import Survey, describe
from turnlens.ingest.workers.job import guarded, read_log
from turnlens.sources.adapter import SessionListing, SessionRef
from turnlens.store.db.database import Store
from turnlens.store.encode.session import EncodedSession
from turnlens.store.read.whole import stored_copy
from turnlens.store.write.author import Author
from turnlens.store.write.matching import Match, Relation, match_logs
from turnlens.transcript import Problem, TurnlensError


@dataclass(frozen=True, slots=True)
class Listed(SessionListing):
    is_stored: bool = False
    has_more: bool | None = None  # Whether the log has more than the store. None: not stored, or not readable.
    metadata_only: bool = False
    was_deleted: bool = False
    refusal: Problem | None = None  # Why importing it would fail.
    files: Sequence[str] = ()  # As the person knows them.


async def list_sessions(store: Store | None, survey: Survey, author: Author) -> list[Listed]:
    """List the sessions, newest first. A stored one is read whole only if its files changed since its import."""
    matches = [Match()] * len(survey.sessions)
    if store:
        async with store.read() as db:
            matches = await match_logs(db, survey.sessions)
    listed = []
    for session, match in zip(survey.sessions, matches, strict=True):
        [listing] = await asyncio.to_thread(describe, [session])  # One at a time, so that Ctrl-C need not wait.
        files = [survey.shown(file).replace(os.sep, "/") for file in session.all_files]
        each = Listed(**asdict(listing), was_deleted=match.was_deleted, files=files)
        each = await _compared(each, store, session, match) if store else each
        if each.is_stored and match.session:
            forbidden = author.refusal(match.session) if each.has_more is not False else None
            each = replace(each, metadata_only=match.session.metadata_only, refusal=forbidden or each.refusal)
        listed.append(each)
    return sorted(listed, key=lambda listing: -(listing.created_at or 0))


async def _compared(listed: Listed, store: Store, session: SessionRef, match: Match) -> Listed:
    if match.session is None:
        return listed
    if (match.fingerprint or "").endswith(f":{session.fingerprint}"):
        return replace(listed, is_stored=True, has_more=False)
    async with store.read() as db:
        stored = await stored_copy(db, match.session)
    compare = partial(_compared_by_reading, listed, session, stored, match.relation)
    answer = await asyncio.to_thread(guarded, compare, session.files[0].name)
    return replace(listed, is_stored=True) if isinstance(answer, Problem) else answer


def _compared_by_reading(listed: Listed, session: SessionRef, stored: EncodedSession, relation: Relation) -> Listed:
    new, old = read_log(session, masker=None), stored.reading()
    has_more = None
    if new.transcript.source is old.transcript.source:
        if relation is Relation.NAMESAKE and not is_same_session(new, old, session.files[0].stem):
            return listed
        is_alike = new.is_printed == old.is_printed
        has_more = new.has_more_than(old) if is_alike else old.is_printed or bool(new.call_names() - old.call_names())
    try:
        is_kept = has_more is not False and decide(new, old).action is Action.KEEP
    except TurnlensError as error:
        return replace(listed, is_stored=True, has_more=has_more, refusal=error.problem)
    return replace(listed, is_stored=True, has_more=has_more and not is_kept)
