"""Add, replace and remove all that is stored for one session: rows, bodies and index entries."""

from __future__ import annotations

from typing import Any, NamedTuple

import orjson

from turnlens.analysis.account import account
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.models import LogContentsRow, SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.db.tortoise_internals import table_name
from turnlens.store.encode.columns import Rows, pick, session_columns, to_graph, to_rows
from turnlens.store.encode.prepared import PreparedSession
from turnlens.store.tables import search_index
from turnlens.store.tables.content import add_content, delete_content, replace_content, sweep_blobs
from turnlens.store.tables.rows import NO_ROWS, delete_rows, read_rows, write_rows
from turnlens.store.write.bridge_ids import keep_bridge_ids, positional_bridge_ids
from turnlens.store.write.frozen_prices import kept_prices, set_prices
from turnlens.store.write.ownership import Claimant, claim_turns, flip, hand_over, owned_keys

_INDEXED_AT_ONCE = 1000


class _Stored(NamedTuple):
    """The copy that is being replaced."""

    rows: Rows
    created_at: int | None
    indexed_nos: set[int]  # The messages whose index entries stay.


_NOTHING_STORED = _Stored(NO_ROWS, None, set())


async def add_session(db: Db, new: PreparedSession, columns: dict[str, Any]) -> None:
    session_id = await _add_session_row(db, columns)
    await add_content(db, session_id, new.packed)
    await _write(
        db, Claimant(session_id, new.task_id, columns["uploaded_by"], columns["created_at"]), new, _NOTHING_STORED
    )


async def replace_session(db: Db, old: SessionRow, new: PreparedSession, columns: dict[str, Any]) -> None:
    """Write only what differs, which is little when a log has grown."""
    stored = await read_rows(db, old.id)
    indexed, wanted = _indexed_digests(stored), _indexed_digests(new.rows)
    still_indexed = {no for no, digest in indexed.items() if wanted.get(no) == digest}
    await search_index.remove(db, [first_row_id(old.id) + no for no in indexed.keys() - still_indexed])

    bridge_ids = await positional_bridge_ids(db, old.id)
    await db.select(SessionRow).filter(id=old.id).update(**columns)
    await replace_content(db, old.id, new.packed)
    claimant = Claimant(old.id, old.task_id, old.uploaded_by, columns["created_at"])
    await _write(db, claimant, new, _Stored(stored, old.created_at, still_indexed))
    await keep_bridge_ids(db, old.id, bridge_ids)


async def remove_session(db: Db, session: SessionRow) -> None:
    """Remove the session, and hand the turns that it paid for to the sessions that have copies of them."""
    keys = await owned_keys(db, session.id)
    where = in_session(session.id)
    indexed = await db.fetch(f'SELECT id FROM messages WHERE "indexed" AND {where.sql}', where.params)
    await search_index.remove(db, [message_id for (message_id,) in indexed])
    await sweep_blobs(db, await delete_content(db, session.id))
    await delete_rows(db, session.id)
    await write_log_contents(db, session.id, b"")
    await session.delete(using_db=db.client)
    await hand_over(db, keys, session.uploaded_by)


async def _add_session_row(db: Db, columns: dict[str, Any]) -> int:
    values = [orjson.dumps(each).decode() if isinstance(each, list | dict) else each for each in columns.values()]
    await db.insert("sessions", list(columns), [values])
    return int(await db.value("SELECT id FROM sessions WHERE task_id = ?", (columns["task_id"],)))


async def _write(db: Db, claimant: Claimant, new: PreparedSession, stored: _Stored) -> None:
    """Settle who pays for each turn and at what price, and then write the rows once."""
    session_id, rows = claimant.session_id, new.rows
    claim = await claim_turns(db, claimant, new.columns["source"], rows, stored.rows, stored.created_at)
    prices = await kept_prices(db, rows, stored.rows, claim.rival_turn_ids)
    if claim.inherited_nos or prices:
        graph = to_graph(new.columns, rows)
        for no in claim.inherited_nos:
            graph.turns[no].inherited = True
        set_prices(graph, prices)
        account(graph)
        rows = to_rows(graph)
        await db.select(SessionRow).filter(id=session_id).update(**session_columns(graph.session))
    await write_rows(db, session_id, rows, stored.rows)
    await write_log_contents(db, session_id, new.log_contents)

    unindexed = [no for no in _indexed_digests(rows) if no not in stored.indexed_nos]
    for start in range(0, len(unindexed), _INDEXED_AT_ONCE):
        nos = unindexed[start : start + _INDEXED_AT_ONCE]
        message_ids = [first_row_id(session_id) + no for no in nos]
        await search_index.add(db, list(zip(message_ids, new.search_terms(nos), strict=True)))
    await flip(db, claim.displaced)


async def write_log_contents(db: Db, session_id: int, data: bytes) -> None:
    row_id = first_row_id(session_id)
    await db.fetch("DELETE FROM log_contents WHERE id = ?", (row_id,))
    if data:
        await db.insert(table_name(LogContentsRow), ("id", "data"), [(row_id, data)])


def _indexed_digests(rows: Rows) -> dict[int, int]:
    """The digest of each message that is in the search index, by its number."""
    return {no: digest for no, (indexed, digest) in enumerate(pick(rows, "messages", "indexed", "digest")) if indexed}
