"""What resolvers are given."""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import strawberry

from turnlens.api.budget import Budget, FieldCounter
from turnlens.api.import_jobs import Jobs
from turnlens.api.loaders import Loaders
from turnlens.api.strawberry_internals import resolve_info
from turnlens.ingest.finding.survey import protect_store
from turnlens.ingest.watching.watch_status import WatchStatus
from turnlens.store.db.database import Store
from turnlens.store.upkeep.pruning import mark_used
from turnlens.store.write.author import Author

if TYPE_CHECKING:
    from turnlens.ingest.importing.importer import Importer

_USE_NOTED_EVERY_S = 60


@dataclass(slots=True)
class Service:
    """What all requests to one store share. Close it to stop the importer's workers."""

    store: Store
    offers_local_logs: bool = True  # False where the server's folders are not the caller's own.
    watch_status: WatchStatus = field(default_factory=WatchStatus)
    import_jobs: Jobs = field(default_factory=Jobs)
    # Told how many sessions of how many are replayed. Whoever watches can stop a replay, so it then has no limit.
    watch_replay: Callable[[int, int], None] | None = None
    _use_noted_at: dict[int, float] = field(default_factory=dict)
    _importer: Importer | None = None

    def __post_init__(self) -> None:
        protect_store(self.store.settings)

    @property
    def importer(self) -> Importer:
        """It is made on first use, because it is slow to load and reports never need it."""
        if self._importer is None:
            from turnlens.ingest.importing.importer import Importer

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


async def _never() -> bool:
    return False


class RequestContext:
    """What the resolvers of one request share. Close it when the request ends."""

    def __init__(
        self, service: Service, author: Author, login_has_ended: Callable[[], Awaitable[bool]] = _never
    ) -> None:
        self.service = service
        self.author = author
        self.login_has_ended = login_has_ended
        self.budget = Budget()
        self.loaders = Loaders(service.store, self.budget)
        self._counter: FieldCounter | None = None

    def refresh(self) -> None:
        """Drop the snapshot, so that later reads see the store as it is now. Mutations and events need that."""
        self.close()
        self.loaders = Loaders(self.service.store, self.budget)

    def next_event(self) -> None:
        """Each event of a subscription has a budget of its own. All the mutations of a request share one."""
        self.budget = Budget()
        self.refresh()

    def close(self) -> None:
        self.loaders.close()
        self.service.note_use(self.loaders.sessions_read)

    def take_objects(self, info: Info, count: int) -> None:
        """Charge the budget for a list of objects, before any of their fields is resolved."""
        raw = resolve_info(info)
        self._counter = self._counter or FieldCounter(raw.fragments)
        fields = sum(self._counter.measure(node.selection_set)[0] for node in raw.field_nodes)
        self.budget.take_objects(count)
        self.budget.take_values(count * fields)


Info = strawberry.Info[RequestContext, None]
