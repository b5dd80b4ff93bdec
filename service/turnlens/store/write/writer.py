"""Save an imported session: decide whether it is new, changed or unchanged, and store it accordingly."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from turnlens.analysis.merging.contents import LogContents
from turnlens.store.db.database import now_ms
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where
from turnlens.store.encode.prepared import PreparedSession
from turnlens.store.tables.deletions import forget_deletion, was_deleted
from turnlens.store.tables.events import EventKind, announce
from turnlens.store.tables.log_contents import log_contents, write_log_contents
from turnlens.store.write.author import Author
from turnlens.store.write.losses import evicted_in_store, is_lesser_record, left_evicted
from turnlens.store.write.old_call_keys import mark_stored_copies
from turnlens.store.write.old_names import stored_under_other_id
from turnlens.store.write.replacement_checks import check_losses, check_retention
from turnlens.store.write.session_data import Written, add_session, replace_session, stored_rows
from turnlens.transcript import Problem, TurnlensError


class Change(StrEnum):
    ADDED = auto()
    UPDATED = auto()
    UNCHANGED = auto()
    LEFT_DELETED = auto()


@dataclass(frozen=True, slots=True)
class Saved:
    change: Change
    warnings: Sequence[Problem] = ()
    written: Written | None = None


@dataclass(frozen=True, slots=True)
class SaveOptions:
    user: str | None = None
    author: Author = field(default_factory=Author)
    force: bool = False  # Replace even if that loses something.
    named: bool = False  # The person asked for this very session, so it comes back if it was deleted.
    log_id: str | None = None  # The id that its log gives it, if it is stored under another.
    file_stem: str = ""  # Of its main log.
    last_written: Written | None = None  # What an earlier save of it gave.


class StoredUnder(Exception):
    """The store has this session under its file's name. Prepare it again with that as its id."""

    def __init__(self, task_id: str) -> None:
        super().__init__(task_id)
        self.task_id = task_id


async def save_session(db: Db, new: PreparedSession, options: SaveOptions) -> Saved:
    """Save one session in this transaction. `NeedsMerge` and `StoredUnder` ask for it to be prepared again."""
    if not options.last_written:  # A followed session's first save has done this.
        await mark_stored_copies(db, new)
    old = next(iter(await db.rows(SessionRow, Where("task_id = ?", (new.task_id,)))), None)
    now = now_ms()
    columns = new.columns | {"imported_at": now, "last_used_at": now, "evicted": False}
    columns["log_id"] = options.log_id or new.task_id
    if old is None:
        if renamed := await stored_under_other_id(db, new, options.file_stem):
            raise StoredUnder(renamed.task_id)
        return await _save_new(db, new, columns, options)
    if old.source != new.columns["source"]:
        message = f"A session from {old.source} already has the id {new.task_id}. Delete it to import this one."
        raise TurnlensError("TASK_ID_CLASH", message)

    if is_lesser_record(old, new) and not options.force:
        return Saved(Change.UNCHANGED)
    if options.log_id and options.author.may_change(old):
        await db.select(SessionRow).filter(id=old.id).update(log_id=options.log_id)
        await forget_deletion(db, options.log_id)

    columns["evicted"] = old.evicted and left_evicted(new) > 0
    restores_text = old.evicted and left_evicted(new) != await evicted_in_store(db, old.id)
    same = old.digest == new.columns["digest"] and not restores_text and options.user in (None, old.user_name)
    if same and not options.force:
        if options.author.may_change(old):
            await db.select(SessionRow).filter(id=old.id).update(fingerprint=new.columns["fingerprint"])
            contents = (await log_contents(db, old.id)).union(LogContents.decode(new.log_contents))
            await write_log_contents(db, old.id, contents.encode() or new.log_contents)
        return Saved(Change.UNCHANGED)
    options.author.check_may_change(old)
    warnings = await check_losses(db, old, new, options.force)
    stored = await stored_rows(db, old, options.last_written)
    warnings += await check_retention(db, old, stored.rows, new)
    written = await replace_session(db, old, stored, new, columns | {"user_name": options.user or old.user_name})
    await announce(db, EventKind.SESSION_UPDATED, task_id=new.task_id)
    return Saved(Change.UPDATED, warnings, written)


async def _save_new(db: Db, new: PreparedSession, columns: dict[str, Any], options: SaveOptions) -> Saved:
    if await was_deleted(db, new.task_id):
        if not options.named:
            return Saved(Change.LEFT_DELETED)
        await forget_deletion(db, new.task_id)
    uploader = options.author.name
    written = await add_session(db, new, columns | {"user_name": options.user or uploader, "uploaded_by": uploader})
    await announce(db, EventKind.SESSION_ADDED, task_id=new.task_id)
    return Saved(Change.ADDED, written=written)
