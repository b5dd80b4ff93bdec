"""Store what a worker made of a log, unless the store has changed since the worker looked."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum, auto

from turnlens.sources.adapter import SessionRef
from turnlens.store.db.copies import remove_old_formats
from turnlens.store.db.database import now_ms
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.session import EncodedSession, Proposal, log_contents_rows
from turnlens.store.tables.events import EventKind, announce
from turnlens.store.tables.rows import read_rows, update_session, write_rows
from turnlens.store.tables.state import request_scrub
from turnlens.store.tables.status_readings import add_status_readings
from turnlens.store.write.author import Author
from turnlens.store.write.matching import (
    Match,
    Relation,
    forget_start,
    has_reserved_id,
    match_logs,
    move_logs,
    remember_log,
)
from turnlens.store.write.ownership import repeats_metadata_only
from turnlens.store.write.session_data import LastWrite, add_session, remove_session, replace_session
from turnlens.transcript import Problem

_RESERVED_ID = Problem("UNRECOGNISED", "Its id has a form that turnlens keeps for itself. Give it another.")


class Change(StrEnum):
    ADDED = auto()
    UPDATED = auto()
    UNCHANGED = auto()
    REFUSED = auto()
    WITHHELD = auto()  # It repeats text that was not to be kept. Nothing was written: read it again as metadata only.
    STALE = auto()  # Another writer came first. Nothing was written, and the log has to be read again.


@dataclass(frozen=True, slots=True)
class Saved:
    change: Change
    written: LastWrite | None = None
    refusal: Problem | None = None


@dataclass(frozen=True, slots=True)
class Save:
    log: SessionRef
    fingerprint: str
    match: Match  # As the worker saw it.
    proposal: Proposal
    user: str | None = None
    author: Author = field(default_factory=Author)
    force: bool = False  # Write it even if it is the same.
    adds_text: bool = False
    last: LastWrite | None = None  # What an earlier save of it gave.


async def save_session(db: Db, save: Save) -> Saved:
    """Save one session in this transaction."""
    if has_reserved_id(save.log):
        return Saved(Change.REFUSED, refusal=_RESERVED_ID)
    [now] = await match_logs(db, [save.log])
    if now.version != save.match.version:
        return Saved(Change.STALE)
    if now.stored_in and now.stored_in is not now.session and (refusal := save.author.refusal(now.stored_in)):
        return Saved(Change.REFUSED, refusal=refusal)
    old, new = None if save.proposal.is_another_run else now.session, save.proposal.session
    if not old or save.author.may_change(old):
        user = save.user or (old.user_name if old else save.author.name)
        await add_status_readings(db, save.proposal.printed_plan_readings, user)
    if old and (new is None or _changes_nothing(save, old, new)):
        if save.author.may_change(old):
            await _note_unchanged(db, save, old)
        return Saved(Change.UNCHANGED)
    assert new
    if old and (refusal := save.author.refusal(old)):
        return Saved(Change.REFUSED, refusal=refusal)
    if not (old or save.adds_text or new.columns["metadata_only"]) and await repeats_metadata_only(db, new):
        return Saved(Change.WITHHELD)

    columns = {"imported_at": now_ms(), "last_used_at": now_ms(), "evicted": save.proposal.lacks_evicted_text}
    if old:
        written = await replace_session(db, old, new, columns | {"user_name": save.user or old.user_name}, save.last)
    else:
        uploader = save.author.name
        written = await add_session(db, new, columns | {"user_name": save.user or uploader, "uploaded_by": uploader})
    await announce(db, EventKind.SESSION_UPDATED if old else EventKind.SESSION_ADDED, task_id=new.task_id)
    await _remember(db, save, written.session_id)
    for stray in (each for each in now.strays if each.task_id in save.proposal.absorbed):
        await _absorb(db, stray, written.session_id)
    if save.proposal.removes_text:
        await request_scrub(db)
        await remove_old_formats(db)
    return Saved(Change.UPDATED if old else Change.ADDED, written)


def _changes_nothing(save: Save, old: SessionRow, new: EncodedSession) -> bool:
    is_same = old.digest == new.columns["digest"] and save.user in (None, old.user_name)
    return is_same and not (save.force or save.proposal.absorbed)


async def _note_unchanged(db: Db, save: Save, old: SessionRow) -> None:
    await _remember(db, save, old.id)
    if new := save.proposal.session:  # It may have records that mean nothing.
        stored = EncodedSession({}, await read_rows(db, old.id, ["log_contents"]), {})
        rows = {"log_contents": log_contents_rows(stored.log_contents.union(new.log_contents) or new.log_contents)}
        if rows != stored.rows:
            await write_rows(db, old.id, rows, stored.rows)
            await update_session(db, old, {})


async def _remember(db: Db, save: Save, session_id: int) -> None:
    await remember_log(db, save.log, session_id, save.fingerprint, save.match)
    if save.match.relation is Relation.NAMESAKE and not save.proposal.is_another_run:
        await forget_start(db, save.log)


async def _absorb(db: Db, stray: SessionRow, session_id: int) -> None:
    """Remove a subagent that was a session of its own, now that its parent holds all of it."""
    await move_logs(db, stray.id, session_id)
    await remove_session(db, stray)
    await announce(db, EventKind.SESSION_DELETED, task_id=stray.task_id)
