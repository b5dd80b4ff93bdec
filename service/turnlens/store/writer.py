"""Add, replace and delete whole sessions. Each function is one transaction's work."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

import orjson

from turnlens.analysis.account import account
from turnlens.store import search_index
from turnlens.store.content import delete_content, sweep_blobs, write_content
from turnlens.store.database import now_ms
from turnlens.store.events import EventKind, announce
from turnlens.store.flat import pick
from turnlens.store.models import SessionRow, id_range
from turnlens.store.ownership import settle, shared_keys
from turnlens.store.prepared import PreparedSession
from turnlens.store.rows import delete_rows, insert_rows, load_graph, replace_graph
from turnlens.store.scrub import request_scrub
from turnlens.store.sql import Db, Where, in_session
from turnlens.transcript import TurnlensError

# A stored price stands as long as these do.
_PRICED_BY = (
    *("public_id", "model", "input_tokens", "output_tokens", "reasoning_tokens", "cache_read_tokens"),
    *("cache_write_tokens", "cache_write_1h_tokens", "prompt_tokens", "web_search_count", "logged_cost"),
)


class Saved(StrEnum):
    ADDED = auto()
    UPDATED = auto()
    UNCHANGED = auto()


@dataclass(frozen=True, slots=True)
class Author:
    """Who changes the store. Without a name it is whoever runs a command or a server with no login."""

    name: str | None = None
    is_admin: bool = True

    def check_may_change(self, session: SessionRow) -> None:
        if not self.is_admin and session.uploaded_by != self.name:
            owner = f"{session.uploaded_by}, who uploaded it, or " if session.uploaded_by else ""
            raise TurnlensError("FORBIDDEN", f"Only {owner}an admin may replace or delete session {session.task_id}.")


class WouldLoseTurns(TurnlensError):
    def __init__(self, task_id: str, lost: int, rewritten: bool) -> None:
        super().__init__(
            "WOULD_LOSE_TURNS",
            f"The stored copy of session {task_id} has {lost} turn(s) that this log lacks, so it was kept. "
            "Import the complete log with its subagent files, or force the import to replace it.",
        )
        self.rewritten = rewritten  # The agent itself removed them, later than the stored copy was made.


async def save_session(db: Db, new: PreparedSession, user: str | None, author: Author, force: bool) -> Saved:
    old = next(iter(await db.rows(SessionRow, Where("task_id = ?", (new.task_id,)))), None)
    now = now_ms()
    columns = new.columns | {"imported_at": now, "last_used_at": now, "evicted": False}
    if old is None:
        columns |= {"user_name": user or author.name, "uploaded_by": author.name}
        session_id = await _add_session_row(db, columns)
        await _write(db, session_id, new, already_indexed=set())
        await settle(db, await shared_keys(db, session_id), session_id)
        await announce(db, EventKind.SESSION_ADDED, task_id=new.task_id)
        return Saved.ADDED

    if old.source != new.columns["source"]:
        message = f"A session from {old.source} already has the id {new.task_id}. Delete it to import this one."
        raise TurnlensError("TASK_ID_CLASH", message)
    same = old.digest == new.columns["digest"] and not old.evicted and user in (None, old.user_name)
    if same and not force:
        if author.is_admin or author.name == old.uploaded_by:
            await db.select(SessionRow).filter(id=old.id).update(fingerprint=new.columns["fingerprint"])
        return Saved.UNCHANGED
    author.check_may_change(old)
    await _replace(db, old, new, columns | {"user_name": user or old.user_name}, force)
    await announce(db, EventKind.SESSION_UPDATED, task_id=new.task_id)
    return Saved.UPDATED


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


async def _replace(db: Db, old: SessionRow, new: PreparedSession, columns: dict[str, Any], force: bool) -> None:
    where = in_session(old.id)
    selected = ", ".join(_PRICED_BY)
    sql = f'SELECT "key", cost, rates, price_source, {selected} FROM turns WHERE {where.sql}'
    old_turns = [tuple(row) for row in await db.fetch(sql, where.params)]
    lost = {turn[0] for turn in old_turns} - {key for (key,) in pick(new.rows, "turns", "key")}
    if lost and not force:
        rewritten_at = columns["rewritten_at"]
        raise WouldLoseTurns(
            old.task_id, len(lost), rewritten_at is not None and rewritten_at >= (old.rewritten_at or 0)
        )
    newly_masked = old.masked_secret_count is None and columns["masked_secret_count"] is not None
    if lost or newly_masked or columns["metadata_only"] > old.metadata_only:
        await request_scrub(db)

    # A growing log changes few messages, so most of its index entries stay.
    first_id, _ = id_range(old.id)
    digests = pick(new.rows, "messages", "digest")
    wanted = {first_id + no: digests[no][0] for no in new.packed.terms}
    indexed = await _indexed(db, old.id)
    kept = {message_id for message_id, digest in indexed.items() if wanted.get(message_id) == digest}
    await search_index.remove(db, indexed.keys() - kept)

    keys = await shared_keys(db, old.id)
    old_blobs = await delete_content(db, old.id)
    await delete_rows(db, old.id)
    await db.select(SessionRow).filter(id=old.id).update(**columns)
    await _write(db, old.id, new, kept)
    await sweep_blobs(db, old_blobs)
    await _keep_prices(db, old.id, new, {turn[4:]: turn[1:4] for turn in old_turns})
    await settle(db, keys | await shared_keys(db, old.id), old.id)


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


async def _keep_prices(
    db: Db, session_id: int, new: PreparedSession, stored: dict[tuple[Any, ...], tuple[Any, ...]]
) -> None:
    """A call keeps the price that it was first stored with."""
    differing = {
        no: price
        for no, turn in enumerate(pick(new.rows, "turns", "cost", *_PRICED_BY))
        if (price := stored.get(turn[1:])) and price[0] != turn[0]
    }
    if differing:
        graph = await load_graph(db, await db.select(SessionRow).get(id=session_id))
        for no, (cost, rates, source) in differing.items():
            turn = graph.turns[no]
            turn.cost, turn.rates, turn.price_source = cost, rates and orjson.loads(rates), source
        account(graph)
        await replace_graph(db, session_id, graph)
