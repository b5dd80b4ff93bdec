"""What resolvers are given."""

from __future__ import annotations

import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import strawberry

from turnlens.api.budget import FieldCounter
from turnlens.api.loaders import Loaders
from turnlens.api.strawberry_internals import resolve_info
from turnlens.ingest.survey import protect_store
from turnlens.ingest.watch_status import WatchStatus
from turnlens.store.db.database import Store
from turnlens.store.upkeep.pruning import mark_used
from turnlens.store.write.author import Author

if TYPE_CHECKING:
    from turnlens.ingest.importer import Importer

_USE_NOTED_EVERY_S = 60


@dataclass(slots=True)
class Service:
    """What all requests to one store share. Close it to stop the importer's workers."""

    store: Store
    offers_local_logs: bool = True  # False where the server's folders are not the caller's own.
    watch_status: WatchStatus = field(default_factory=WatchStatus)
    _use_noted_at: dict[int, float] = field(default_factory=dict)
    _importer: Importer | None = None

    def __post_init__(self) -> None:
        protect_store(self.store.settings)

    @property
    def importer(self) -> Importer:
        """It is made on first use, because it is slow to load and reports never need it."""
        if self._importer is None:
            from turnlens.ingest.importer import Importer

            self._importer = Importer(self.store)
        return self._importer

    def close(self) -> None:
        if self._importer:
            self._importer.close()

    def note_use(self, session_ids: set[int]) -> None:
        """Record in the background that these sessions were read, since pruning evicts the least recently read."""
        now = time.monotonic()
        due = {each for each in session_ids if each not in self._use_noted_at or now > self._use_noted_at[each]}
        if due:
            self._use_noted_at |= dict.fromkeys(due, now + _USE_NOTED_EVERY_S)
            self.store.queue_write(lambda db: mark_used(db, due))


class RequestContext:
    """What the resolvers of one request share. Close it when the request ends."""

    def __init__(self, service: Service, author: Author) -> None:
        self.service = service
        self.author = author
        self.loaders = Loaders(service.store)
        self._counter: FieldCounter | None = None

    def refresh(self) -> None:
        """Drop the snapshot, so that later reads see the store as it is now. Mutations and events need that."""
        self.close()
        self.loaders = Loaders(self.service.store)

    def close(self) -> None:
        self.loaders.close()
        self.service.note_use(self.loaders.sessions_read)

    def take_objects(self, info: Info, count: int) -> None:
        """Charge the budget for a list of objects, before any of their fields is resolved."""
        raw = resolve_info(info)
        self._counter = self._counter or FieldCounter(raw.fragments)
        fields = sum(self._counter.measure(node.selection_set)[0] for node in raw.field_nodes)
        self.loaders.budget.take_objects(count)
        self.loaders.budget.take_values(count * fields)


Info = strawberry.Info[RequestContext, None]
