"""Add, replace and remove all that is stored for one session: rows, bodies and index entries."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, NamedTuple

from turnlens.analysis.account import account
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where, in_session
from turnlens.store.encode.rows import Rows, column_of, rows_of, session_columns
from turnlens.store.encode.session import EncodedSession
from turnlens.store.encode.settlement import Settlement
from turnlens.store.tables import search_index
from turnlens.store.tables.content import add_blobs, sweep_blobs
from turnlens.store.tables.filing import filed_rows, filing_of
from turnlens.store.tables.rows import add_session_row, delete_rows, read_rows, update_session, write_rows
from turnlens.store.tables.state import request_scrub
from turnlens.store.write.ownership import Holder, set_inherited, successors
from turnlens.store.write.removed_text import removes_text
from turnlens.store.write.settling import settle


class LastWrite(NamedTuple):
    """What a session was stored as. Whoever keeps this spares the next write from reading it back."""

    session_id: int
    rewrite_count: int
    rows: Rows
    settlement: Settlement


async def add_session(db: Db, new: EncodedSession, columns: dict[str, Any]) -> LastWrite:
    """`columns` are those that only the store knows. Its text waits for `finish_index`."""
    columns = columns | {"is_indexed": not new.rows["messages"], "repository": new.columns["folder"]}
    session_id = await add_session_row(db, new.columns | columns)
    holder = Holder(session_id, new.task_id, new.columns["source"], columns["uploaded_by"], new.columns["created_at"])
    settlement, others = await settle(db, holder, new, None)
    if settlement:
        new = _settled(new, settlement)
        await update_session(db, await db.select(SessionRow).get(id=session_id), new.columns)
    async with db.in_one_go():
        await add_blobs(db, new.blobs)
        await write_rows(db, session_id, new.rows, None)
    await set_inherited(db, others)
    return LastWrite(session_id, int(bool(settlement)), new.rows, settlement)


async def replace_session(
    db: Db, old: SessionRow, new: EncodedSession, columns: dict[str, Any], last: LastWrite | None = None
) -> LastWrite:
    """Write only what differs, which is little when a log has grown."""
    is_as_left = last is not None and (last.session_id, last.rewrite_count) == (old.id, old.rewrite_count)
    stored = EncodedSession(vars(old), last.rows if last and is_as_left else await read_rows(db, old.id), {})
    holder = Holder(old.id, old.task_id, new.columns["source"], old.uploaded_by, new.columns["created_at"])
    settlement, others = await settle(db, holder, new, stored)
    new = _settled(new, settlement) if settlement else new
    new = replace(new, rows=filed_rows(new.rows, filing_of(old)))
    if await removes_text(db, old, stored.rows, new):
        await request_scrub(db)

    if old.is_indexed and (gone := _searchable_only_in(db, old.id, stored.rows, new.rows)):
        await search_index.remove(db, gone)
    old_blobs = {digest for (digest,) in stored.rows["blob_uses"].values()}
    await add_blobs(db, {digest: blob for digest, blob in new.blobs.items() if digest not in old_blobs})
    await write_rows(db, old.id, new.rows, stored.rows)
    await sweep_blobs(db, old_blobs - new.blobs.keys())
    if old.is_indexed and (added := _searchable_only_in(db, old.id, new.rows, stored.rows)):
        await search_index.add(db, added)
    await update_session(db, old, new.columns | columns)
    await set_inherited(db, others)
    return LastWrite(old.id, old.rewrite_count + 1, new.rows, settlement)


async def remove_session(db: Db, session: SessionRow) -> None:
    """Remove the session, and hand the turns that it paid for to the sessions that have copies of them."""
    heirs, blob_uses = await successors(db, session), await read_rows(db, session.id, ["blob_uses"])
    if session.is_indexed:
        await search_index.remove(db, in_session(session.id))
    await delete_rows(db, session)
    await sweep_blobs(db, [digest for (digest,) in blob_uses["blob_uses"].values()])
    await set_inherited(db, {heir.turn.id: False for heir in heirs})


def _settled(new: EncodedSession, settlement: Settlement) -> EncodedSession:
    graph = new.graph()
    settlement.apply(graph)
    account(graph)
    return replace(new, columns=new.columns | session_columns(graph.session), rows=new.rows | rows_of(graph))


def _searchable_only_in(db: Db, session_id: int, rows: Rows, other: Rows) -> Where | None:
    """The messages that belong in the search index, where `other` has no such message with that number."""
    entry_of, theirs = column_of("messages", "searchable", "digest"), other["messages"]
    differing = ((no, entry_of(row)) for no, row in rows["messages"].items() if theirs.get(no) != row)
    nos = [no for no, entry in differing if entry[0] and (no not in theirs or entry_of(theirs[no]) != entry)]
    return db.among("id", [first_row_id(session_id) + no for no in nos]) if nos else None
