"""Cut the long excerpts that rows hold down to previews, once the text that they came from is evicted."""

from __future__ import annotations

from dataclasses import fields
from typing import Any

from turnlens.analysis.graph import SessionRecord
from turnlens.analysis.text import SUMMARY_LENGTH
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.models import SessionRow, TurnRow
from turnlens.store.db.sql import Db, Where, in_session
from turnlens.store.encode.columns import session_columns
from turnlens.transcript import ContentState

# A table, its column that holds an excerpt, and its column that numbers the turn which the excerpt belongs to.
_EXCERPTS = (("skill_events", "arguments", "turn_no"), ("bridges", "description", "dispatch_turn_no"))


async def shorten_excerpts(db: Db, session_id: int) -> bool:
    """Shorten the excerpts of the session and of its evicted turns. Returns whether any was too long."""
    first_id = first_row_id(session_id)
    own = in_session(session_id)
    evicted = own & Where(
        f"(SELECT state FROM messages WHERE messages.id = {first_id:d} + turns.message_no) = ?",
        (ContentState.EVICTED.value,),
    )
    changes = [await _shorten_session(db, session_id), await _shorten_attempts(db, evicted)]
    changes += [await _shorten(db, "turns", column, evicted) for column in ("typed_text", "error")]
    changes.append(await _shorten(db, "executions", "name", own))
    for table, column, turn_no in _EXCERPTS:
        of_evicted = Where(f"{first_id:d} + {turn_no} IN (SELECT id FROM turns WHERE {evicted.sql})", evicted.params)
        changes.append(await _shorten(db, table, column, own & of_evicted))
    return any(changes)


async def _shorten(db: Db, table: str, column: str, where: Where) -> bool:
    too_long = where & Where(f"LENGTH({column}) > {SUMMARY_LENGTH}")
    ids = await db.fetch(f"SELECT id FROM {table} WHERE {too_long.sql}", too_long.params)
    update = f"UPDATE {table} SET {column} = SUBSTR({column}, 1, {SUMMARY_LENGTH}) WHERE id = ?"
    await db.execute_many(update, [tuple(row) for row in ids])
    return bool(ids)


async def _shorten_session(db: Db, session_id: int) -> bool:
    row = await db.select(SessionRow).get(id=session_id)
    session = SessionRecord(*(getattr(row, field.name) for field in fields(SessionRecord)))
    session.query, session.title = _preview(row.query), _preview(row.title)
    if (session.query, session.title) == (row.query, row.title):
        return False
    await db.select(SessionRow).filter(id=session_id).update(**session_columns(session))
    return True


async def _shorten_attempts(db: Db, where: Where) -> bool:
    changed = False
    for turn in await db.rows(TurnRow, where & Where("attempts IS NOT NULL")):
        attempts = [{name: _preview(value) for name, value in attempt.items()} for attempt in turn.attempts or ()]
        if attempts != (turn.attempts or []):
            await db.select(TurnRow).filter(id=turn.id).update(attempts=attempts)
            changed = True
    return changed


def _preview(value: Any) -> Any:
    return value[:SUMMARY_LENGTH] if isinstance(value, str) else value
