"""Dataloaders. Each is one or two statements for any number of keys, and lives for one result."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any, TypeVar

from strawberry.dataloader import DataLoader

from turnlens.analysis.views.prompts import Sizes
from turnlens.api.budget import Budget
from turnlens.store.db.database import Snapshot, Store
from turnlens.store.db.failures import explained
from turnlens.store.db.models import ExecutionRow, MessageRow
from turnlens.store.db.sql import Db, Row
from turnlens.store.encode.packing import MAX_BODY_BYTES
from turnlens.store.read import lookups, paging, tool_figures
from turnlens.store.read.lookups import Numbered
from turnlens.store.read.paging import Listing, Page, Window
from turnlens.store.tables.content import read_bodies
from turnlens.transcript import Part

Key = TypeVar("Key")
Value = TypeVar("Value")


class Loaders:
    """The dataloaders of one result. They read one snapshot, so a result never mixes two states of the store."""

    def __init__(self, store: Store) -> None:
        self.budget = Budget()
        self.sessions_read: set[int] = set()
        self._location = store.location
        self._snapshot = Snapshot(store)
        self._loaders: dict[Hashable, DataLoader[Any, Any]] = {}

    def close(self) -> None:
        self._snapshot.close()

    async def read(self, work: Callable[[Db], Awaitable[Value]]) -> Value:
        """Run a read without batching, for what is asked once at the root of a query."""
        with explained(self._location):
            return await work(await self._snapshot.open())

    def loader(
        self,
        name: Hashable,
        load: Callable[[Db, list[Key]], Awaitable[Sequence[Value]]],
        batch_size: int = lookups.MAX_KEYS,
    ) -> DataLoader[Key, Value]:
        if name not in self._loaders:

            async def load_batch(keys: list[Key]) -> Sequence[Value]:
                return await self.read(lambda db: load(db, keys))

            self._loaders[name] = DataLoader(load_batch, max_batch_size=batch_size)
        return self._loaders[name]

    def find(self, model: type[Row], column: str, key: object) -> Awaitable[Row | None]:
        return self._by_column(model, column).load(key)

    def row(self, model: type[Row], row_id: int) -> Awaitable[Row]:
        """Load a row that is known to exist, because another row refers to it."""
        return self._by_column(model, "id").load(row_id)

    async def rows(self, model: type[Row], row_ids: Sequence[int]) -> list[Row]:
        """Several rows that exist. A list is one key, since a future for each row would cost more than reading it."""

        async def load(db: Db, lists: list[tuple[int, ...]]) -> list[list[Row]]:
            found = await lookups.by_ids(db, model, {row_id for ids in lists for row_id in ids})
            return [[found[row_id] for row_id in ids] for ids in lists]

        return await self.loader((model, "lists"), load).load(tuple(row_ids)) if row_ids else []

    def of_session(self, model: type[Numbered], session_id: int) -> Awaitable[list[Numbered]]:
        """Load all of a session's rows in one of the short tables: executions, bridges or skill events."""

        async def load(db: Db, session_ids: list[int]) -> list[list[Numbered]]:
            return await lookups.of_sessions(db, model, session_ids)

        return self.loader((model, "session"), load, lookups.MAX_RANGES).load(session_id)

    def page(self, listing: Listing, window: Window) -> Awaitable[tuple[Page, list[Any]]]:
        async def load(db: Db, requests: list[tuple[Listing, Window]]) -> list[tuple[Page, list[Any]]]:
            self.budget.take_rows(0)
            pages = await paging.fetch_pages(db, requests)
            ids = [row_id for page in pages for _, row_id in page.positions]
            self.budget.take_rows(len(ids))
            found = await lookups.by_ids(db, listing.model, ids) if ids else {}
            return [(page, [found[row_id] for _, row_id in page.positions]) for page in pages]

        return self.loader((listing.model, "page"), load, paging.MAX_BATCH).load((listing, window))

    def count(self, listing: Listing) -> Awaitable[int]:
        return self.loader((listing.model, "count"), paging.count_rows, paging.MAX_BATCH).load(listing)

    def body(self, message: MessageRow) -> Awaitable[list[Part]]:
        """Load a message's stored text. Resolvers must not read it in any other way."""
        self.budget.take_text(min(message.byte_count, MAX_BODY_BYTES))
        self.sessions_read.add(message.session_id)
        return self.loader("body", read_bodies).load(message)

    def sizes(self, execution: ExecutionRow) -> Awaitable[Sizes]:
        return self.loader("sizes", lookups.message_sizes, lookups.MAX_RANGES).load(execution)

    def session_tools(self, session_id: int) -> Awaitable[list[tool_figures.ToolUse]]:
        return self.loader("session tools", tool_figures.tool_uses_of_sessions, lookups.MAX_RANGES).load(session_id)

    def execution_tools(self, execution_id: int) -> Awaitable[list[tool_figures.ToolUse]]:
        return self.loader("execution tools", tool_figures.tool_uses_of_executions, lookups.MAX_RANGES).load(
            execution_id
        )

    def _by_column(self, model: type[Row], column: str) -> DataLoader[Any, Any]:
        if loader := self._loaders.get((model, column)):
            return loader

        async def load(db: Db, keys: list[Any]) -> list[Row | None]:
            return await lookups.by_column(db, model, column, keys)

        return self.loader((model, column), load)
