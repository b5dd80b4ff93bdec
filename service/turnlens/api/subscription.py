"""The root of subscriptions."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

import strawberry

from turnlens.api.context import Info
from turnlens.api.fields import argument, describe_enum, field
from turnlens.api.types.imports import ImportProgress
from turnlens.api.types.refs import SessionRef
from turnlens.ingest.importing.options import Progress
from turnlens.store.db.database import Store
from turnlens.store.db.models import SessionRow
from turnlens.store.tables import events

_LOGIN_CHECKED_EVERY_S = 1


class StoreEventKind(StrEnum):
    SUBSCRIBED = auto()
    SESSION_ADDED = auto()
    SESSION_UPDATED = auto()
    SESSION_DELETED = auto()
    IMPORT_PROGRESS = auto()
    WATCH_CHANGED = auto()


describe_enum(
    StoreEventKind,
    "What happened.",
    SUBSCRIBED="Always the first event. Nothing that happens after it is missed.",
    SESSION_ADDED="A session is new to the store.",
    SESSION_UPDATED="A session grew, or was repriced or pruned, or gained or lost inherited turns.",
    SESSION_DELETED="A session was deleted.",
    IMPORT_PROGRESS="An import started, got further or finished.",
    WATCH_CHANGED="`watchProblems` changed. It is sent only to those who ask with `watchChanges`.",
)


@dataclass(slots=True)
class _Event:
    kind: str
    task_id: str | None = None
    progress: Progress | None = None


async def _session(root: _Event, info: Info) -> SessionRow | None:
    return await info.context.loaders.session_named(root.task_id) if root.task_id else None


@strawberry.type(description="A change to the store, by this process or any other.")
class StoreEvent:
    kind: StoreEventKind = field("What happened.")
    task_id: str | None = field("The session that it happened to. Null if it concerns none.")
    session: SessionRef | None = field("That session as it is now. Null if it is gone.", _session)
    progress: ImportProgress | None = field("Null unless the kind is IMPORT_PROGRESS.")


@strawberry.type(description="Streams, over Server-Sent Events: send the header `Accept: text/event-stream`.")
class Subscription:
    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="Changed sessions and the progress of imports, within a quarter of a second.",
        graphql_type=StoreEvent,
    )
    async def store_events(
        self,
        info: Info,
        task_id: Annotated[str | None, argument("Only the events of this session.")] = None,
        watch_changes: Annotated[bool, argument("Also send WATCH_CHANGED.")] = False,
    ) -> AsyncGenerator[_Event, None]:
        service = info.context.service
        latest_id = await info.context.loaders.read(events.latest_event_id)
        streams: list[AsyncIterator[_Event | None]] = [_changes_to_store(service.store, latest_id, task_id), _ticks()]
        if watch_changes:
            changes = service.watch_status.changes(service.watch_status.problems)
            streams.append(_Event(StoreEventKind.WATCH_CHANGED) async for _ in changes)
        info.context.refresh()
        yield _Event(StoreEventKind.SUBSCRIBED)
        info.context.next_event()
        async with aclosing(_merged(streams)) as merged:
            async for event in merged:
                if await info.context.login_has_ended():
                    return
                if event:
                    yield event
                    info.context.next_event()


async def _ticks() -> AsyncIterator[None]:
    """So that a quiet stream also ends at a sign-out."""
    while True:
        await asyncio.sleep(_LOGIN_CHECKED_EVERY_S)
        yield None


async def _changes_to_store(store: Store, after_id: int, task_id: str | None) -> AsyncIterator[_Event]:
    async for event in events.follow(store, after_id):
        if task_id in (None, event.payload.get("task_id")):
            progress = Progress(**event.payload) if event.kind == events.EventKind.IMPORT_PROGRESS else None
            yield _Event(event.kind, event.payload.get("task_id"), progress)


async def _merged(streams: list[AsyncIterator[_Event | None]]) -> AsyncGenerator[_Event | None, None]:
    """The events of several endless streams, as they come."""
    waiting = {asyncio.ensure_future(anext(stream)): stream for stream in streams}
    try:
        while True:
            done, _ = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            for arrival in done:
                stream = waiting.pop(arrival)
                yield arrival.result()
                waiting[asyncio.ensure_future(anext(stream))] = stream
    finally:
        for arrival in waiting:
            arrival.cancel()
        await asyncio.gather(*waiting, return_exceptions=True)
