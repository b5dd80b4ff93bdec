"""Add, replace and delete whole sessions. Each function is one transaction's work."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

import orjson

from turnlens.store import search_index
from turnlens.store.content import delete_content, sweep_blobs, write_content
from turnlens.store.database import now_ms
from turnlens.store.events import EventKind, announce
from turnlens.store.flat import pick
from turnlens.store.frozen_prices import StoredPrices, keep_prices, stored_prices
from turnlens.store.losses import find_losses
from turnlens.store.models import SessionRow, id_range
from turnlens.store.ownership import settle, shared_keys
from turnlens.store.prepared import PreparedSession
from turnlens.store.rows import delete_rows, insert_rows
from turnlens.store.scrub import request_scrub
from turnlens.store.sql import Db, Where, in_session
from turnlens.transcript import Problem, TurnlensError


class Change(StrEnum):
    ADDED = auto()
    UPDATED = auto()
    UNCHANGED = auto()


@dataclass(frozen=True, slots=True)
class Saved:
    change: Change
    warnings: Sequence[Problem] = ()


@dataclass(frozen=True, slots=True)
class Author:
    """Who changes the store. Without a name it is whoever runs a command or a server with no login."""

    name: str | None = None
    is_admin: bool = True

    def check_may_change(self, session: SessionRow) -> None:
        if not self.is_admin and session.uploaded_by != self.name:
            owner = f"{session.uploaded_by}, who uploaded it, or " if session.uploaded_by else ""
            raise TurnlensError("FORBIDDEN", f"Only {owner}an admin may replace or delete session {session.task_id}.")


class NeedsSalvage(Exception):
    """The log has lost things that are stored. Prepare the session again, together with its stored copy."""


async def save_session(db: Db, new: PreparedSession, user: str | None, author: Author, force: bool) -> Saved:
    old = next(iter(await db.rows(SessionRow, Where("task_id = ?", (new.task_id,)))), None)
    now = now_ms()
    columns = new.columns | {"imported_at": now, "last_used_at": now, "evicted": False}
    if old is None:
        columns |= {"user_name": user or author.name, "uploaded_by": author.name}
        session_id = await _add_session_row(db, columns)
        await _write(db, session_id, new, already_indexed=set())
        await _reconcile(db, session_id, new, {}, set())
        await announce(db, EventKind.SESSION_ADDED, task_id=new.task_id)
        return Saved(Change.ADDED)

    if old.source != new.columns["source"]:
        message = f"A session from {old.source} already has the id {new.task_id}. Delete it to import this one."
        raise TurnlensError("TASK_ID_CLASH", message)
    same = old.digest == new.columns["digest"] and not old.evicted and user in (None, old.user_name)
    if same and not force:
        if author.is_admin or author.name == old.uploaded_by:
            await db.select(SessionRow).filter(id=old.id).update(fingerprint=new.columns["fingerprint"])
        return Saved(Change.UNCHANGED)
    author.check_may_change(old)
    warnings = await _check_losses(db, old, new, force) + await _check_retention(db, old, new)
    await _replace(db, old, new, columns | {"user_name": user or old.user_name})
    await announce(db, EventKind.SESSION_UPDATED, task_id=new.task_id)
    return Saved(Change.UPDATED, warnings)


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
    await session.delete(using_db=db.client)
    await settle(db, keys, session.id)
    await request_scrub(db)
    await announce(db, EventKind.SESSION_DELETED, task_id=task_id)
    return True


async def _add_session_row(db: Db, columns: dict[str, Any]) -> int:
    values = [orjson.dumps(each).decode() if isinstance(each, list | dict) else each for each in columns.values()]
    await db.insert("sessions", list(columns), [values])
    return int(await db.value("SELECT id FROM sessions WHERE task_id = ?", (columns["task_id"],)))


async def _check_losses(db: Db, old: SessionRow, new: PreparedSession, force: bool) -> list[Problem]:
    """What an agent removed from its own log is kept even by a forced import, since it was still spent."""
    losses, rewritten_at = await find_losses(db, old.id, new.rows), new.columns["rewritten_at"]
    rewritten = rewritten_at is not None and rewritten_at >= (old.rewritten_at or 0)
    if any(losses) and not new.salvaged and (rewritten or not (force or losses.turn_count)):
        raise NeedsSalvage
    if losses.turn_count and not force:
        raise TurnlensError(
            "WOULD_LOSE_TURNS",
            f"The stored copy of session {old.task_id} has {losses.turn_count} turn(s) that this log lacks, so it was "
            "kept. Import the complete log with its subagent files, or force the import to replace it.",
        )
    if not (force and any(losses)):
        return []
    await request_scrub(db)
    dropped = f"{losses.turn_count} turn(s) and {losses.detail_count} other record(s)"
    return [Problem("DROPPED_BY_FORCE", f"The forced import dropped {dropped} that the log no longer has.")]


async def _check_retention(db: Db, old: SessionRow, new: PreparedSession) -> list[Problem]:
    metadata_only = new.columns["metadata_only"]
    newly_masked = old.masked_secret_count is None and new.columns["masked_secret_count"] is not None
    if newly_masked or metadata_only > old.metadata_only:
        await request_scrub(db)
    if metadata_only > old.metadata_only:
        return [Problem("TEXT_REMOVED", "It is now metadata only, so the text that was stored is gone.")]
    if metadata_only < old.metadata_only:
        return [Problem("TEXT_ADDED", "It was metadata only, and now its text is stored too.")]
    return []


async def _replace(db: Db, old: SessionRow, new: PreparedSession, columns: dict[str, Any]) -> None:
    # A growing log changes few messages, so most of its index entries stay.
    first_id, _ = id_range(old.id)
    digests = pick(new.rows, "messages", "digest")
    wanted = {first_id + no: digests[no][0] for no in new.packed.terms}
    indexed = await _indexed(db, old.id)
    kept = {message_id for message_id, digest in indexed.items() if wanted.get(message_id) == digest}
    await search_index.remove(db, indexed.keys() - kept)

    prices, keys = await stored_prices(db, in_session(old.id)), await shared_keys(db, old.id)
    old_blobs = await delete_content(db, old.id)
    await delete_rows(db, old.id)
    await db.select(SessionRow).filter(id=old.id).update(**columns)
    await _write(db, old.id, new, kept)
    await sweep_blobs(db, old_blobs)
    await _reconcile(db, old.id, new, prices, keys)


async def _reconcile(db: Db, session_id: int, new: PreparedSession, prices: StoredPrices, keys: set[int]) -> None:
    """Fit a session that was just written to the store. `prices` and `keys` are those of the copy it replaced."""
    if shared := await shared_keys(db, session_id):
        elsewhere = db.among('"key"', shared) & Where("id NOT BETWEEN ? AND ?", id_range(session_id))
        prices = await stored_prices(db, elsewhere) | prices
    if prices:
        await keep_prices(db, session_id, new.rows, prices)
    await settle(db, keys | shared, session_id)


async def _write(db: Db, session_id: int, new: PreparedSession, already_indexed: set[int]) -> None:
    first_id, _ = id_range(session_id)
    await insert_rows(db, session_id, new.rows)
    await write_content(db, session_id, new.packed)
    documents = [(first_id + no, terms) for no, terms in new.packed.terms.items()]
    await search_index.add(db, [document for document in documents if document[0] not in already_indexed])


async def _indexed(db: Db, session_id: int) -> dict[int, int]:
    where = in_session(session_id)
    rows = await db.fetch(f'SELECT id, digest FROM messages WHERE "indexed" AND {where.sql}', where.params)
    return dict(map(tuple, rows))
