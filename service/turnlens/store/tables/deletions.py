"""The sessions that a person deleted. Their logs may still be there, and must not bring them back unasked."""

from __future__ import annotations

from turnlens.store.db.database import now_ms
from turnlens.store.db.models import DeletionRow
from turnlens.store.db.sql import Db


async def remember_deletion(db: Db, task_id: str) -> None:
    await DeletionRow.create(task_id=task_id, deleted_at=now_ms(), using_db=db.client)


async def forget_deletion(db: Db, task_id: str) -> None:
    await db.select(DeletionRow).filter(task_id=task_id).delete()


async def was_deleted(db: Db, task_id: str) -> bool:
    return bool(await db.fetch("SELECT 1 FROM deletions WHERE task_id = ?", (task_id,)))


async def deleted_task_ids(db: Db) -> set[str]:
    return {task_id for (task_id,) in await db.fetch("SELECT task_id FROM deletions")}
