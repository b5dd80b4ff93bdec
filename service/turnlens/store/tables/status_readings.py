"""The readings that Claude Code gave its status line, or printed. They belong to no session."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import astuple

from turnlens.analysis.identity import derive_id
from turnlens.store.db.sql import Db
from turnlens.transcript import PlanReading

READING_COLUMNS = ", ".join(f'"{name}"' for name in PlanReading.__struct_fields__)


async def add_status_readings(db: Db, readings: Iterable[PlanReading], user: str | None) -> None:
    """One that is stored already keeps its user, if it has one."""
    rows = [(derive_id(*astuple(reading)), user, *astuple(reading)) for reading in readings]
    places = ", ".join("?" * len(PlanReading.__struct_fields__))
    await db.execute_many(
        f"INSERT INTO status_readings (id, user_name, {READING_COLUMNS}) VALUES (?, ?, {places}) "
        "ON CONFLICT (id) DO UPDATE SET user_name = excluded.user_name WHERE status_readings.user_name IS NULL",
        rows,
    )
