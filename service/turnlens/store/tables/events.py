"""News of changes, kept in the database so that every process that uses the store hears it."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from enum import StrEnum, auto
from typing import Any

import msgspec

from turnlens.store.db.database import Store
from turnlens.store.db.failures import StoreError
from turnlens.store.db.models import EventRow
from turnlens.store.db.sql import Db

POLL_INTERVAL_S = 0.25
_KEPT = 2000


class EventKind(StrEnum):
    SESSION_ADDED = auto()
    SESSION_UPDATED = auto()
    SESSION_DELETED = auto()
    IMPORT_PROGRESS = auto()


async def announce(db: Db, kind: EventKind, **payload: Any) -> None:
    """Record an event for subscribers. Writers take turns, so events are committed in the order of their ids."""
    values = (kind.value, msgspec.json.encode(payload).decode())
    await db.execute_many("INSERT INTO events (kind, payload) VALUES (?, ?)", [values])


async def forget_old_events(db: Db) -> None:
    await db.fetch(f"DELETE FROM events WHERE id <= (SELECT MAX(id) FROM events) - {_KEPT}")


async def latest_event_id(db: Db) -> int:
    return int(await db.value("SELECT COALESCE(MAX(id), 0) FROM events"))


async def follow(store: Store, after_id: int) -> AsyncIterator[EventRow]:
    """Yield every event from now on. If the database is down, it waits until it is back."""
    while True:
        written = store.next_write()
        try:
            async with store.read() as db:
                news = await db.fetch("SELECT 1 FROM events WHERE id > ? LIMIT 1", (after_id,))
                events = await db.select(EventRow).filter(id__gt=after_id).order_by("id") if news else []
        except StoreError:
            events = []
        for event in events:
            after_id = event.id
            yield event
        with suppress(TimeoutError):  # Another process's writes are found only by looking.
            async with asyncio.timeout(POLL_INTERVAL_S):
                await written.wait()
