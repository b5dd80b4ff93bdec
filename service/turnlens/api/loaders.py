"""Dataloaders. Each is one or two statements for any number of keys, and lives for one result."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from strawberry.dataloader import DataLoader

from turnlens.analysis.graph import (
    RECORDS,
    ExecutionRecord,
    MessageRecord,
    Numbered,
    ToolCallRecord,
    TurnRecord,
)
from turnlens.analysis.views.prompts import Sizes
from turnlens.api.budget import Budget
from turnlens.store.db.database import Snapshot, Store
from turnlens.store.db.failures import explained
from turnlens.store.db.ids import number_of
from turnlens.store.db.models import SessionRow, ToolCallRow, TurnRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.packing import MAX_BODY_BYTES
from turnlens.store.read import lookups, paging, tool_figures
from turnlens.store.read.paging import Listing, Page, Window
from turnlens.store.tables.content import read_bodies
from turnlens.store.tables.records import RecordReader, records_in, records_of_sessions
from turnlens.transcript import Part

Record = TypeVar("Record", bound=Numbered)
Key = TypeVar("Key")
Value = TypeVar("Value")

_LISTED_RECORDS: dict[type, type[Numbered]] = {TurnRow: TurnRecord, ToolCallRow: ToolCallRecord}


class Loaders:
    """The dataloaders of one result. They read one snapshot, so a result never mixes two states of the store."""

    def __init__(self, store: Store, budget: Budget) -> None:
        self.budget = budget
        self.sessions_read: set[int] = set()
        self._location = store.location
        self._snapshot = Snapshot(store)
        self._records = RecordReader()
        self._loaders: dict[object, DataLoader[Any, Any]] = {}

    def close(self) -> None:
        self._snapshot.close()

    async def read(self, work: Callable[[Db], Awaitable[Value]]) -> Value:
        """Run a read without batching, for what is asked once at the root of a query."""
        with explained(self._location):
            db = await self._snapshot.open()
            self.budget.check()
            return await work(db)

    def loader(
        self,
        name: object,
        load: Callable[[Db, list[Key]], Awaitable[Sequence[Value]]],
        batch_size: int = lookups.MAX_KEYS,
    ) -> DataLoader[Key, Value]:
        if name not in self._loaders:

            async def load_batch(keys: list[Key]) -> Sequence[Value]:
                return await self.read(lambda db: load(db, keys))

            self._loaders[name] = DataLoader(load_batch, max_batch_size=batch_size)
        return self._loaders[name]

    def session(self, session_id: int) -> Awaitable[SessionRow]:
        return self._sessions_by("id").load(session_id)

    def session_named(self, task_id: str) -> Awaitable[SessionRow | None]:
        return self._sessions_by("task_id").load(task_id)

    def record(self, kind: type[Record], record_id: int) -> Awaitable[Record]:
        """Load a record that is known to exist, because another refers to it."""
        return self._records_by_id(kind).load(record_id)

    def find(self, kind: type[Record], record_id: int) -> Awaitable[Record | None]:
        return self._records_by_id(kind).load(record_id)

    async def find_public(self, kind: type[Record], public_id: int) -> Record | None:
        async def load(db: Db, public_ids: list[int]) -> list[int | None]:
            return await lookups.ids_of(db, RECORDS[kind], public_ids)

        record_id = await self.loader((kind, "public"), load).load(public_id)
        return None if record_id is None else await self.record(kind, record_id)

    async def records(self, kind: type[Record], record_ids: Sequence[int]) -> list[Record]:
        """Several records that exist. A list is one key, since a future for each would cost more than reading it."""

        async def load(db: Db, lists: list[tuple[int, ...]]) -> list[list[Record]]:
            found = await self._records.by_ids(db, kind, {record_id for ids in lists for record_id in ids})
            return [[found[record_id] for record_id in ids] for ids in lists]

        return await self.loader((kind, "lists"), load).load(tuple(record_ids)) if record_ids else []

    def of_session(self, kind: type[Record], session_id: int) -> Awaitable[list[Record]]:
        """Load all of a session's records of one kind. Call `take_session` first if they can be many."""

        async def load(db: Db, session_ids: list[int]) -> list[list[Record]]:
            return await records_of_sessions(db, kind, session_ids)

        return self.loader((kind, "session"), load, lookups.MAX_RANGES).load(session_id)

    def page(self, listing: Listing, window: Window) -> Awaitable[tuple[Page, list[Any]]]:
        async def load(db: Db, requests: list[tuple[Listing, Window]]) -> list[tuple[Page, list[Any]]]:
            pages = await paging.fetch_pages(db, requests)
            ids = [row_id for page in pages for _, row_id in page.positions]
            self.budget.take_rows(len(ids))
            found: dict[int, Any] = {}
            if kind := _LISTED_RECORDS.get(listing.model):
                found = await self._records.by_ids(db, kind, ids)
            elif ids:
                found = await lookups.by_ids(db, listing.model, ids)
            return [(page, [found[row_id] for _, row_id in page.positions]) for page in pages]

        return self.loader((listing.model, "page"), load, paging.MAX_BATCH).load((listing, window))

    def count(self, listing: Listing) -> Awaitable[int]:
        return self.loader((listing.model, "count"), paging.count_rows, paging.MAX_BATCH).load(listing)

    def body(self, message: MessageRecord) -> Awaitable[list[Part]]:
        """Load a message's stored text. Resolvers must not read it in any other way."""
        self.budget.take_text(min(message.byte_count, MAX_BODY_BYTES))
        self.sessions_read.add(message.session_id)
        return self.loader("body", read_bodies).load(message)

    async def take_session(self, session_id: int, *kinds: type[Numbered]) -> None:
        """Charge for a session's records of these kinds. Call it before reading them whole."""
        counts = await self.loader("row counts", lookups.row_counts).load(session_id)
        self.budget.take_session_rows(sum(counts[RECORDS[kind]] for kind in kinds))

    def sizes(self, execution: ExecutionRecord) -> Awaitable[Sizes]:
        """It is charged once, because every call of the execution shares it. Charge for each use as well."""

        async def load(db: Db, spans: list[range]) -> list[Sizes]:
            self.budget.take_session_rows(sum(map(len, spans)))
            found = await records_in(db, MessageRecord, spans)
            return [Sizes(number_of(span.start), messages) for span, messages in zip(spans, found, strict=True)]

        span = range(execution.id_of(execution.first_message_no), execution.id_of(execution.end_message_no))
        return self.loader("sizes", load, lookups.MAX_RANGES).load(span)

    def session_tools(self, session_id: int) -> Awaitable[list[tool_figures.ToolUse]]:
        return self.loader("session tools", tool_figures.tool_uses_of_sessions, lookups.MAX_RANGES).load(session_id)

    def _records_by_id(self, kind: type[Record]) -> DataLoader[int, Any]:
        async def load(db: Db, record_ids: list[int]) -> list[Record | None]:
            return list(map((await self._records.by_ids(db, kind, record_ids)).get, record_ids))

        return self.loader((kind, "id"), load)

    def _sessions_by(self, column: str) -> DataLoader[Any, Any]:
        return self.loader(("sessions", column), lambda db, keys: lookups.sessions_by(db, column, keys))
