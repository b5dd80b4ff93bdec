"""Add, replace and remove all that is stored for one session: rows, bodies and index entries."""

from __future__ import annotations

from typing import Any

import orjson

from turnlens.store.db.ids import first_row_id, id_range
from turnlens.store.db.models import LogContentsRow, SessionRow
from turnlens.store.db.sql import Db, Where, in_session
from turnlens.store.db.tortoise_internals import table_name
from turnlens.store.encode.columns import pick
from turnlens.store.encode.prepared import PreparedSession
from turnlens.store.tables import search_index
from turnlens.store.tables.content import delete_content, sweep_blobs, write_content
from turnlens.store.tables.rows import delete_rows, insert_rows
from turnlens.store.write.bridge_ids import keep_bridge_ids, positional_bridge_ids
from turnlens.store.write.frozen_prices import StoredPrices, keep_prices, stored_prices
from turnlens.store.write.ownership import settle, shared_keys


async def add_session(db: Db, new: PreparedSession, columns: dict[str, Any]) -> None:
    session_id = await _add_session_row(db, columns)
    await _write(db, session_id, new, already_indexed=set())
    await _settle_prices_and_owners(db, session_id, columns["uploaded_by"], new, {}, set())


async def replace_session(db: Db, old: SessionRow, new: PreparedSession, columns: dict[str, Any]) -> None:
    # A growing log changes few messages, so most of its index entries stay.
    first_id = first_row_id(old.id)
    digests = pick(new.rows, "messages", "digest")
    wanted = {first_id + no: digests[no][0] for no in new.packed.terms}
    indexed = await _indexed_digests(db, old.id)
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
    await _settle_prices_and_owners(db, old.id, old.uploaded_by, new, prices, keys)


async def remove_session(db: Db, session: SessionRow) -> None:
    """Remove the session, and hand the turns that it paid for to the sessions that have copies of them."""
    keys = await shared_keys(db, session.id)
    await search_index.remove(db, await _indexed_digests(db, session.id))
    await sweep_blobs(db, await delete_content(db, session.id))
    await delete_rows(db, session.id)
    await write_log_contents(db, session.id, b"")
    await session.delete(using_db=db.client)
    await settle(db, keys, session.id, session.uploaded_by)


async def _add_session_row(db: Db, columns: dict[str, Any]) -> int:
    values = [orjson.dumps(each).decode() if isinstance(each, list | dict) else each for each in columns.values()]
    await db.insert("sessions", list(columns), [values])
    return int(await db.value("SELECT id FROM sessions WHERE task_id = ?", (columns["task_id"],)))


async def _settle_prices_and_owners(
    db: Db, session_id: int, uploader: str | None, new: PreparedSession, prices: StoredPrices, keys: set[int]
) -> None:
    """Keep the known prices of a session that was just written, and choose who pays for its shared turns.

    `prices` and `keys` are those of the copy that it replaced.
    """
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
    await write_log_contents(db, session_id, new.log_contents)
    documents = [(first_id + no, terms) for no, terms in new.packed.terms.items()]
    await search_index.add(db, [document for document in documents if document[0] not in already_indexed])


async def write_log_contents(db: Db, session_id: int, data: bytes) -> None:
    row_id = first_row_id(session_id)
    await db.fetch("DELETE FROM log_contents WHERE id = ?", (row_id,))
    if data:
        await db.insert(table_name(LogContentsRow), ("id", "data"), [(row_id, data)])


async def _indexed_digests(db: Db, session_id: int) -> dict[int, int]:
    """The digest of each of the session's messages that is in the search index, by its id."""
    where = in_session(session_id)
    rows = await db.fetch(f'SELECT id, digest FROM messages WHERE "indexed" AND {where.sql}', where.params)
    return dict(map(tuple, rows))
