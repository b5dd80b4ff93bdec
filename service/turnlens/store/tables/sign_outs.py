"""The passes that browsers have signed out, which every server of the store must refuse."""

from __future__ import annotations

from turnlens.store.db.database import now_ms
from turnlens.store.db.models import SignOutRow
from turnlens.store.db.sql import Db


async def record_sign_out(db: Db, pass_id: str, expires_at: int) -> None:
    """It also forgets the passes that have expired, which are refused anyway."""
    await db.select(SignOutRow).filter(expires_at__lt=now_ms()).delete()
    sql = "INSERT INTO sign_outs (pass_id, expires_at) VALUES (?, ?) ON CONFLICT DO NOTHING"
    await db.fetch(sql, (pass_id, expires_at))


async def is_signed_out(db: Db, pass_id: str) -> bool:
    return bool(await db.fetch("SELECT 1 FROM sign_outs WHERE pass_id = ?", (pass_id,)))
