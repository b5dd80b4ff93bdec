"""What a comparison needs beyond two profiles."""

from __future__ import annotations

from turnlens.store.db.ids import session_id_sql
from turnlens.store.db.sql import Db
from turnlens.store.read.usage import Selection


async def count_calling_sessions(db: Db, selection: Selection) -> int:
    """How many sessions made one of the selected calls that logged usage."""
    where = selection.where("slices", "quarter")
    sql = f"SELECT COUNT(DISTINCT {session_id_sql('slices.id')}) FROM slices WHERE {where.sql} AND llm_call_count > 0"
    return int(await db.value(sql, where.params))
