"""An open store: one writer at a time, and readers that each see one moment and never wait for it."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from tortoise.context import TortoiseContext
from tortoise.transactions import in_transaction

from turnlens.settings import Settings
from turnlens.store.db.failures import explained
from turnlens.store.db.location import WRITER, Location
from turnlens.store.db.migrate import migrate
from turnlens.store.db.sql import Db
from turnlens.store.db.tortoise_internals import forget_cached_sql, init_for_all_tasks

Result = TypeVar("Result")


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Store:
    def __init__(self, settings: Settings, location: Location, context: TortoiseContext) -> None:
        self.settings = settings
        self.location = location
        self._context = context
        self._writing = asyncio.Lock()
        self._written = asyncio.Event()
        self._readers: asyncio.LifoQueue[str] = asyncio.LifoQueue()
        for name in location.reader_names():
            self._readers.put_nowait(name)
        self._tasks: set[asyncio.Task[Any]] = set()

    async def write(self, work: Callable[[Db], Awaitable[Result]]) -> Result:
        """Run `work` in one transaction, alone among all processes. It finishes even if the caller is cancelled."""
        return await asyncio.shield(self.queue_write(work))

    def queue_write(self, work: Callable[[Db], Awaitable[Result]]) -> asyncio.Task[Result]:
        """Start a `write` without waiting for it. Writes run in the order that they were asked for."""

        async def transact() -> Result:
            async with self._writing:
                with explained(self.location):
                    async with in_transaction(WRITER) as client:
                        db = Db(client)
                        await db.fetch("UPDATE store_state SET revision = revision + 1")
                        result = await work(db)
            written, self._written = self._written, asyncio.Event()
            written.set()
            return result

        return self.spawn(transact())

    def next_write(self) -> asyncio.Event:
        """It is set when this process next commits a write."""
        return self._written

    async def maintain(self, work: Callable[[Db], Awaitable[Result]]) -> Result:
        """Run what a transaction cannot hold, such as a vacuum."""

        async def run() -> Result:
            async with self._writing:
                with explained(self.location):
                    return await work(Db(self._context.connections.get(WRITER)))

        return await asyncio.shield(self.spawn(run()))

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Db]:
        snapshot = Snapshot(self)
        try:
            with explained(self.location):
                yield await snapshot.open()
        finally:
            snapshot.close()

    def spawn(self, work: Awaitable[Result]) -> asyncio.Task[Result]:
        """Start work that the store waits for before it closes."""
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)
        return task

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.exception()  # Stops asyncio from logging it. A caller that awaits the task still gets it.

    async def _lend_reader(self, opened: asyncio.Future[Db], released: asyncio.Event) -> None:
        name = await self._readers.get()
        try:
            with explained(self.location):
                async with in_transaction(name) as client:
                    opened.set_result(Db(client))
                    await released.wait()
                    async with client.acquire_connection():
                        pass  # Lets a cancelled reader's last statement end first.
        except Exception as error:
            if not opened.done():
                opened.set_exception(error)
        finally:
            self._readers.put_nowait(name)

    async def _drain(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)


class Snapshot:
    """A read transaction, begun on first use.

    A task of its own holds it, because cancelling a task as it enters a transaction would leak the connection.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._opened: asyncio.Future[Db] | None = None
        self._released = asyncio.Event()

    async def open(self) -> Db:
        if self._released.is_set():
            raise asyncio.CancelledError  # Its request has been answered or abandoned.
        if self._opened is None:
            self._opened = asyncio.get_running_loop().create_future()
            self._store.spawn(self._store._lend_reader(self._opened, self._released))
        return self._opened.result() if self._opened.done() else await asyncio.shield(self._opened)

    def close(self) -> None:
        self._released.set()


@asynccontextmanager
async def open_store(settings: Settings) -> AsyncIterator[Store]:
    """Open the store, migrating it if needed.

    A process can have only one open, since Tortoise binds its models globally.
    """
    location = Location.of(settings)
    with explained(location):
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if location.sqlite_file and not location.sqlite_file.exists():
            location.sqlite_file.touch(mode=0o600)
        forget_cached_sql()
        await migrate(location)
    async with TortoiseContext() as context:
        await init_for_all_tasks(context, location.tortoise_config())
        store = Store(settings, location, context)
        try:
            yield store
        finally:
            await store._drain()
            # SQLite moves its write-ahead log into the main file only when a closing connection sees no other open.
            # So they are closed one at a time.
            for connection in context.connections.all():
                await connection.close()
