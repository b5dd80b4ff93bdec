"""Add, replace and delete whole sessions. Each function is one transaction's work."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

import orjson

from turnlens.analysis.merging.contents import LogContents
from turnlens.analysis.merging.sessions import is_rewrite
from turnlens.store.db.database import now_ms
from turnlens.store.db.ids import first_row_id, id_range
from turnlens.store.db.models import LogContentsRow, SessionRow
from turnlens.store.db.sql import Db, Where, in_session, table
from turnlens.store.encode.columns import pick
from turnlens.store.encode.prepared import PreparedSession
from turnlens.store.read.lookups import log_contents
from turnlens.store.tables import search_index
from turnlens.store.tables.content import delete_content, sweep_blobs, write_content
from turnlens.store.tables.deletions import forget_deletion, remember_deletion, was_deleted
from turnlens.store.tables.events import EventKind, announce
from turnlens.store.tables.rows import delete_rows, insert_rows
from turnlens.store.tables.state import request_scrub
from turnlens.store.write.bridge_ids import keep_bridge_ids, positional_bridge_ids
from turnlens.store.write.frozen_prices import StoredPrices, keep_prices, stored_prices
from turnlens.store.write.losses import find_losses, is_lesser_record, removes_text, supersedes_stream
from turnlens.store.write.old_names import stored_under_other_id
from turnlens.store.write.ownership import settle, shared_keys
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


@dataclass(frozen=True, slots=True)
class Author:
    """Who changes the store. Without a name it is whoever runs a command or a server with no login."""

    name: str | None = None
    is_admin: bool = True

    def may_change(self, session: SessionRow) -> bool:
        return self.is_admin or session.uploaded_by == self.name

    def check_may_change(self, session: SessionRow) -> None:
        if not self.may_change(session):
            owner = f"{session.uploaded_by}, who uploaded it, or " if session.uploaded_by else ""
            raise TurnlensError("FORBIDDEN", f"Only {owner}an admin may replace or delete session {session.task_id}.")


@dataclass(frozen=True, slots=True)
class SaveOptions:
    user: str | None = None
    author: Author = Author()
    force: bool = False  # Replace even if that loses something.
    named: bool = False  # The person asked for this very session, so it comes back if it was deleted.
    log_id: str | None = None  # The id that its log gives it, if it is stored under another.
    file_stem: str = ""  # Of its main log.


class NeedsMerge(Exception):
    """The log lacks things that are stored. Prepare the session again, together with its stored copy."""


class StoredUnder(Exception):
    """The store has this session under its file's name. Prepare it again with that as its id."""

    def __init__(self, task_id: str) -> None:
        super().__init__(task_id)
        self.task_id = task_id


async def save_session(db: Db, new: PreparedSession, options: SaveOptions) -> Saved:
    old = next(iter(await db.rows(SessionRow, Where("task_id = ?", (new.task_id,)))), None)
    now = now_ms()
    columns = new.columns | {"imported_at": now, "last_used_at": now, "evicted": False}
    columns["log_id"] = options.log_id or new.task_id
    if old is None:
        if renamed := await stored_under_other_id(db, new, options.file_stem):
            raise StoredUnder(renamed.task_id)
        return await _add(db, new, columns, options)
    if old.source != new.columns["source"]:
        message = f"A session from {old.source} already has the id {new.task_id}. Delete it to import this one."
        raise TurnlensError("TASK_ID_CLASH", message)

    if is_lesser_record(old, new) and not options.force:
        return Saved(Change.UNCHANGED)
    if options.log_id and options.author.may_change(old):
        await db.select(SessionRow).filter(id=old.id).update(log_id=options.log_id)
        await forget_deletion(db, options.log_id)

    same = old.digest == new.columns["digest"] and not old.evicted and options.user in (None, old.user_name)
    if same and not options.force:
        if options.author.may_change(old):
            await db.select(SessionRow).filter(id=old.id).update(fingerprint=new.columns["fingerprint"])
            contents = (await log_contents(db, old.id)).union(LogContents.decode(new.log_contents))
            await _write_log_contents(db, old.id, contents.encode() or new.log_contents)
        return Saved(Change.UNCHANGED)
    options.author.check_may_change(old)
    warnings = await _check_losses(db, old, new, options.force) + await _check_retention(db, old, new)
    await _replace(db, old, new, columns | {"user_name": options.user or old.user_name})
    await announce(db, EventKind.SESSION_UPDATED, task_id=new.task_id)
    return Saved(Change.UPDATED, warnings)


async def _add(db: Db, new: PreparedSession, columns: dict[str, Any], options: SaveOptions) -> Saved:
    if await was_deleted(db, new.task_id):
        if not options.named:
            return Saved(Change.LEFT_DELETED)
        await forget_deletion(db, new.task_id)
    uploader = options.author.name
    session_id = await _add_session_row(db, columns | {"user_name": options.user or uploader, "uploaded_by": uploader})
    await _write(db, session_id, new, already_indexed=set())
    await _reconcile(db, session_id, uploader, new, {}, set())
    await announce(db, EventKind.SESSION_ADDED, task_id=new.task_id)
    return Saved(Change.ADDED)


async def delete_session(db: Db, task_id: str, author: Author) -> bool:
    """Follow it with `scrub`."""
    session = await db.select(SessionRow).get_or_none(task_id=task_id)
    if session is None:
        return False
    author.check_may_change(session)
    keys = await shared_keys(db, session.id)
    await search_index.remove(db, await _indexed(db, session.id))
    await sweep_blobs(db, await delete_content(db, session.id))
    await delete_rows(db, session.id)
    await _write_log_contents(db, session.id, b"")
    await session.delete(using_db=db.client)
    await settle(db, keys, session.id, session.uploaded_by)
    await remember_deletion(db, session.log_id or task_id)
    await request_scrub(db)
    await announce(db, EventKind.SESSION_DELETED, task_id=task_id)
    return True


async def _add_session_row(db: Db, columns: dict[str, Any]) -> int:
    values = [orjson.dumps(each).decode() if isinstance(each, list | dict) else each for each in columns.values()]
    await db.insert("sessions", list(columns), [values])
    return int(await db.value("SELECT id FROM sessions WHERE task_id = ?", (columns["task_id"],)))


async def _check_losses(db: Db, old: SessionRow, new: PreparedSession, force: bool) -> list[Problem]:
    """What an agent removed from its own log is kept even by a forced import, since it was still spent."""
    rewritten = is_rewrite(new.columns["rewritten_at"], old.rewritten_at)
    if new.merged_with == old.digest:
        return [] if rewritten else [Problem.of("KEPT_FROM_STORE")]
    if await supersedes_stream(db, old, new):
        return []
    losses = await find_losses(db, old.id, new)
    if not losses.any:
        return []
    if force and not rewritten:
        await request_scrub(db)
        return [Problem.of("DROPPED_BY_FORCE", turns=losses.turn_count, others=losses.detail_count)]
    if losses.is_older_copy and not rewritten and not _keeps_less(old, new):
        raise TurnlensError(
            "WOULD_LOSE_TURNS",
            f"This log of session {old.task_id} has nothing new, and lacks {losses.turn_count} turn(s) of the stored "
            "copy, which was kept. It is an older or damaged copy. Force the import only to drop those turns.",
        )
    raise NeedsMerge


def _keeps_less(old: SessionRow, new: PreparedSession) -> bool:
    newly_masked = old.masked_secret_count is None and new.columns["masked_secret_count"] is not None
    return bool(newly_masked or new.columns["metadata_only"] > old.metadata_only)


async def _check_retention(db: Db, old: SessionRow, new: PreparedSession) -> list[Problem]:
    metadata_only = new.columns["metadata_only"]
    if _keeps_less(old, new) or await removes_text(db, old, new):
        await request_scrub(db)
    if metadata_only > old.metadata_only:
        return [Problem.of("TEXT_REMOVED")]
    if metadata_only < old.metadata_only:
        return [Problem.of("TEXT_ADDED")]
    return []


async def _replace(db: Db, old: SessionRow, new: PreparedSession, columns: dict[str, Any]) -> None:
    # A growing log changes few messages, so most of its index entries stay.
    first_id = first_row_id(old.id)
    digests = pick(new.rows, "messages", "digest")
    wanted = {first_id + no: digests[no][0] for no in new.packed.terms}
    indexed = await _indexed(db, old.id)
    kept = {message_id for message_id, digest in indexed.items() if wanted.get(message_id) == digest}
    await search_index.remove(db, indexed.keys() - kept)

    prices, keys = await stored_prices(db, in_session(old.id)), await shared_keys(db, old.id)
    bridge_ids = await positional_bridge_ids(db, old.id)
    old_blobs = await delete_content(db, old.id)
    await delete_rows(db, old.id)
    await db.select(SessionRow).filter(id=old.id).update(**columns)
    await _write(db, old.id, new, kept)
    await sweep_blobs(db, old_blobs)
    await keep_bridge_ids(db, old.id, bridge_ids)
    await _reconcile(db, old.id, old.uploaded_by, new, prices, keys)


async def _reconcile(
    db: Db, session_id: int, uploader: str | None, new: PreparedSession, prices: StoredPrices, keys: set[int]
) -> None:
    """Fit a session that was just written to the store. `prices` and `keys` are those of the copy it replaced."""
    if shared := await shared_keys(db, session_id):
        elsewhere = db.among('"key"', shared) & Where("id NOT BETWEEN ? AND ?", id_range(session_id))
        prices = await stored_prices(db, elsewhere) | prices
    if prices:
        await keep_prices(db, session_id, new.rows, prices)
    await settle(db, keys | shared, session_id, uploader)


async def _write(db: Db, session_id: int, new: PreparedSession, already_indexed: set[int]) -> None:
    first_id = first_row_id(session_id)
    await insert_rows(db, session_id, new.rows)
    await write_content(db, session_id, new.packed)
    await _write_log_contents(db, session_id, new.log_contents)
    documents = [(first_id + no, terms) for no, terms in new.packed.terms.items()]
    await search_index.add(db, [document for document in documents if document[0] not in already_indexed])


async def _write_log_contents(db: Db, session_id: int, data: bytes) -> None:
    row_id = first_row_id(session_id)
    await db.fetch("DELETE FROM log_contents WHERE id = ?", (row_id,))
    if data:
        await db.insert(table(LogContentsRow), ("id", "data"), [(row_id, data)])


async def _indexed(db: Db, session_id: int) -> dict[int, int]:
    where = in_session(session_id)
    rows = await db.fetch(f'SELECT id, digest FROM messages WHERE "indexed" AND {where.sql}', where.params)
    return dict(map(tuple, rows))
