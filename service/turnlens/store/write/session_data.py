"""Add, replace and remove all that is stored for one session: rows, bodies and index entries."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from turnlens.analysis.account import account
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.encode.columns import Rows, differing_nos, picker, session_columns, to_graph, to_rows
from turnlens.store.encode.overruled import Overruled
from turnlens.store.encode.prepared import PreparedSession
from turnlens.store.tables import search_index
from turnlens.store.tables.content import add_content, delete_content, replace_content, sweep_blobs
from turnlens.store.tables.log_contents import write_log_contents
from turnlens.store.tables.rows import NO_ROWS, delete_rows, read_rows, session_values, update_session, write_rows
from turnlens.store.write.bridge_ids import keep_bridge_ids, positional_bridge_ids
from turnlens.store.write.frozen_prices import kept_prices
from turnlens.store.write.ownership import Claimant, claim_turns, flip, hand_over, owned_keys, turns_at_stake

_INDEXED_AT_ONCE = 250


class Written(NamedTuple):
    """What a session was stored as. Whoever keeps this spares the next write from reading it back."""

    stamp: object  # See `_stamp_of`.
    rows: Rows
    packs: dict[int, bytes]
    overruled: Overruled


class _Stored(NamedTuple):
    """The copy that is being replaced."""

    rows: Rows
    created_at: int | None


class _Settled(NamedTuple):
    rows: Rows
    overruled: Overruled
    displaced: list[int]  # The ids of other sessions' turns that change sides.


async def add_session(db: Db, new: PreparedSession, columns: dict[str, Any]) -> Written:
    session_id = await _add_session_row(db, columns)
    claimant = Claimant(session_id, new.task_id, columns["uploaded_by"], columns["created_at"])
    settled = await _settle(db, claimant, new, _Stored(NO_ROWS, None))
    async with db.in_one_go():
        await add_content(db, session_id, new.packed)
        await write_log_contents(db, session_id, new.log_contents, stored=[])
        await _write(db, session_id, new, settled.rows, NO_ROWS)
    await flip(db, settled.displaced)
    stamp = _stamp_of(columns | {"id": session_id, "rewrite_count": 0})
    return Written(stamp, settled.rows, new.packed.packs, settled.overruled)


async def stored_rows(db: Db, session: SessionRow, written: Written | None = None) -> Written:
    """What is stored now: `written` if the session has not changed since, or else its rows read back, with no packs."""
    stamp = _stamp_of(vars(session))
    if written and written.stamp == stamp:
        return written
    return Written(stamp, await read_rows(db, session.id), {}, Overruled())


async def replace_session(
    db: Db, old: SessionRow, stored: Written, new: PreparedSession, columns: dict[str, Any]
) -> Written:
    """Write only what differs, which is little when a log has grown."""
    no_longer_indexed = _indexed_only_in(stored.rows, new.rows)
    await search_index.remove(db, [first_row_id(old.id) + no for no in no_longer_indexed])

    bridge_ids = await positional_bridge_ids(db, old.id, stored.rows)
    columns = columns | {"rewrite_count": old.rewrite_count + 1}
    await update_session(db, old.id, {name: each for name, each in columns.items() if each != getattr(old, name)})
    await replace_content(db, old.id, new.packed, stored.packs)
    claimant = Claimant(old.id, old.task_id, old.uploaded_by, columns["created_at"])
    settled = await _settle(db, claimant, new, _Stored(stored.rows, old.created_at))
    await _write(db, old.id, new, settled.rows, stored.rows)
    await flip(db, settled.displaced)
    await write_log_contents(db, old.id, new.log_contents)
    await keep_bridge_ids(db, old.id, bridge_ids)
    # Ids that were kept are in the store but not in these rows, so the next write must read them back.
    stamp = None if bridge_ids else _stamp_of(vars(old) | columns)
    return Written(stamp, settled.rows, new.packed.packs, settled.overruled)


def _stamp_of(session: Mapping[str, Any]) -> object:
    """It changes whenever a session's rows or packs do."""
    return [session[name] for name in ("id", "digest", "imported_at", "rewrite_count", "evicted")]


async def remove_session(db: Db, session: SessionRow) -> None:
    """Remove the session, and hand the turns that it paid for to the sessions that have copies of them."""
    keys = await owned_keys(db, session.id)
    where = in_session(session.id)
    indexed = await db.fetch(f'SELECT id FROM messages WHERE "indexed" AND {where.sql}', where.params)
    await search_index.remove(db, [message_id for (message_id,) in indexed])
    await sweep_blobs(db, await delete_content(db, session.id))
    await delete_rows(db, session.id)
    await write_log_contents(db, session.id, [])
    await session.delete(using_db=db.client)
    await hand_over(db, keys, session.uploaded_by)


async def _add_session_row(db: Db, columns: dict[str, Any]) -> int:
    await db.insert("sessions", list(columns), [session_values(columns)])
    return int(await db.value("SELECT id FROM sessions WHERE task_id = ?", (columns["task_id"],)))


async def _settle(db: Db, claimant: Claimant, new: PreparedSession, stored: _Stored) -> _Settled:
    """Settle who pays for each turn and at what price, so that the rows are written once."""
    session_id, rows = claimant.session_id, new.rows
    if began_alike := claimant.log_created_at == stored.created_at:
        new_turns, stored_turns = turns_at_stake(rows["turns"], stored.rows["turns"])
    else:
        new_turns, stored_turns = dict(enumerate(rows["turns"])), dict(enumerate(stored.rows["turns"]))
    claim = await claim_turns(db, claimant, new.columns["source"], new_turns, stored_turns, began_alike)
    overruled = Overruled(claim.flipped_nos, await kept_prices(db, new_turns, stored_turns, claim.rival_turn_ids))
    if overruled:
        graph = to_graph(new.columns, rows)
        overruled.apply(graph)
        account(graph)
        rows = to_rows(graph)
        await update_session(db, session_id, session_columns(graph.session))
    return _Settled(rows, overruled, claim.displaced)


async def _write(db: Db, session_id: int, new: PreparedSession, rows: Rows, stored: Rows) -> None:
    await write_rows(db, session_id, rows, stored)
    unindexed = _indexed_only_in(rows, stored)
    for start in range(0, len(unindexed), _INDEXED_AT_ONCE):
        nos = unindexed[start : start + _INDEXED_AT_ONCE]
        message_ids = [first_row_id(session_id) + no for no in nos]
        await search_index.add(db, list(zip(message_ids, new.search_terms(nos), strict=True)))


def _indexed_only_in(rows: Rows, other: Rows) -> list[int]:
    """The messages that belong in the search index, where `other` has no such message with that number."""
    entry_of = picker("messages", "indexed", "digest")
    entries = list(map(entry_of, rows["messages"]))
    return [no for no in differing_nos(entries, list(map(entry_of, other["messages"]))) if entries[no][0]]
