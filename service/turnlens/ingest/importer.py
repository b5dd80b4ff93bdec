"""Import sessions: workers prepare several at once, and the writer commits each whole or not at all."""

from __future__ import annotations

import asyncio
import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Protocol

from turnlens.analysis.text import storable
from turnlens.ingest.batches import in_batches
from turnlens.ingest.following import Following
from turnlens.ingest.job import Job, run_job
from turnlens.ingest.prices import PriceInputs, load_prices
from turnlens.ingest.receipt import Outcome, Receipt, SessionResult, write_receipt
from turnlens.ingest.retention import Retention, fingerprint
from turnlens.ingest.survey import Survey
from turnlens.ingest.worker_pool import WORKER_COUNT, WorkerPool, run_on_thread
from turnlens.sources.adapter import SessionRef
from turnlens.store.db.database import Store
from turnlens.store.db.failures import StoreError
from turnlens.store.db.sql import Db
from turnlens.store.encode.prepared import PreparedSession
from turnlens.store.read.lookups import Stored, stored_by_log_id, stored_copy
from turnlens.store.tables.deletions import deleted_task_ids
from turnlens.store.tables.events import EventKind, announce, forget_old_events
from turnlens.store.upkeep.pruning import prune, restorable
from turnlens.store.upkeep.scrub import scrub
from turnlens.store.upkeep.summing import sum_weeks
from turnlens.store.write.author import Author
from turnlens.store.write.replacement_checks import NeedsMerge
from turnlens.store.write.unpriced import offer_prices, unpriced_models
from turnlens.store.write.writer import Change, Saved, SaveOptions, StoredUnder, save_session
from turnlens.transcript import Problem, TurnlensError

_SMALL_IMPORT_BYTES = 8 * 2**20  # Read on a thread in less time than a worker takes to start.
_LONE_SESSION_BYTES = 128 * 2**20  # A worker would only hold it a second time. Beyond this, it may run out of memory.
_BATCH_BYTES, _BATCH_SESSIONS = 6 * 2**20, 50  # A commit costs as much as writing a small session, so they share one.
_PROGRESS_INTERVAL_S = 0.25
_OUTCOMES = {
    Change.ADDED: Outcome.IMPORTED,
    Change.UPDATED: Outcome.UPDATED,
    Change.UNCHANGED: Outcome.UNCHANGED,
    Change.LEFT_DELETED: Outcome.IGNORED,
}


@dataclass(frozen=True, slots=True)
class ImportOptions:
    retention: Retention = field(default_factory=Retention)
    user: str | None = None
    author: Author = field(default_factory=Author)
    force: bool = False  # Read even what is unchanged, and replace even if turns are lost.
    restore: bool = True  # Read an unchanged session again if some of its text was evicted.
    following: frozenset[str] = frozenset()  # The sessions whose logs have just changed, and likely will again.
    named: frozenset[str] = frozenset()  # The sessions asked for by name, which come back if they were deleted.


@dataclass(slots=True)
class Progress:
    """How far an import has come, counting only the sessions that have to be read."""

    import_id: str
    session_count: int
    byte_count: int
    done_session_count: int = 0
    done_byte_count: int = 0
    finished: bool = False


class Destination(Protocol):
    """Where sessions go: this computer's store, or a server's."""

    own_files: tuple[str, ...]  # What the paths that it writes begin with. A change to one is no news of a log.

    async def run(
        self,
        survey: Survey,
        chosen: Sequence[SessionRef],
        options: ImportOptions,
        on_progress: Callable[[Progress], None] = ...,
    ) -> Receipt: ...


class Importer:
    """Imports sessions into this store. Close it to stop its workers.

    `ends_soon` says that this process will end after the import, so that it need not give memory back.
    """

    def __init__(self, store: Store, *, ends_soon: bool = False) -> None:
        self.store = store
        self.ends_soon = ends_soon
        self.pool = WorkerPool()
        self.following = Following()
        self.own_files: tuple[str, ...] = (str(store.settings.data_dir / "staging"), str(store.location))

    def close(self) -> None:
        self.pool.close()
        self.following.close()

    async def run(
        self,
        survey: Survey,
        chosen: Sequence[SessionRef],
        options: ImportOptions,
        on_progress: Callable[[Progress], None] = lambda _: None,
    ) -> Receipt:
        options = replace(options, user=storable(options.user))
        prices = load_prices(self.store.settings)
        async with self.store.read() as db:
            skipped = await self.skipped(db, chosen, options)
        results = [SessionResult(each, outcome) for each, outcome in skipped.items()]
        if pending := [each for each in chosen if each not in skipped]:
            results += await _Run(self, pending, options, prices, on_progress).run()
        for session, outcome in skipped.items():
            if outcome is Outcome.UNCHANGED and session.task_id in options.following:
                await self.following.read_ahead(Job(session, options.retention, prices, is_followed=True))
        receipt = write_receipt(survey, results)
        try:
            if self.store.settings.budgets:
                pruning = await prune(self.store, self.store.settings.budgets)
                receipt.evicted_bytes = pruning.bytes_before - pruning.bytes_after
            if not pending or any(each.task_id not in options.following for each in pending):
                await sum_weeks(self.store)
            await scrub(self.store)
            await offer_prices(self.store, prices.book, prices.digest)
            async with self.store.read() as db:
                receipt.unpriced_models = await unpriced_models(db)
        except TurnlensError as error:
            receipt.errors.append(error.problem)
        return receipt

    async def skipped(
        self, db: Db, sessions: Sequence[SessionRef], options: ImportOptions
    ) -> dict[SessionRef, Outcome]:
        """The sessions that an import would not read, because they are unchanged or were deleted."""
        stored = await stored_by_log_id(db, (each.task_id for each in sessions))
        if options.restore:
            task_ids = {stored[each.task_id].task_id for each in sessions if each.task_id in stored}
            evicted = set(await restorable(db, self.store.settings.budgets, task_ids))
            stored = {log_id: each for log_id, each in stored.items() if each.task_id not in evicted}
        deleted = await deleted_task_ids(db) - options.named
        return {
            each: Outcome.IGNORED if each.task_id in deleted else Outcome.UNCHANGED
            for each in sessions
            if each.task_id in deleted or _is_current(each, stored.get(each.task_id), options)
        }


def _is_current(session: SessionRef, stored: Stored | None, options: ImportOptions) -> bool:
    if stored is None or options.force or options.user not in (None, stored.user_name):
        return False
    return stored.fingerprint == fingerprint(session, options.retention)


class _Run:
    def __init__(
        self,
        importer: Importer,
        sessions: list[SessionRef],
        options: ImportOptions,
        prices: PriceInputs,
        on_progress: Callable[[Progress], None],
    ) -> None:
        self.store = importer.store
        self.following = importer.following
        self.options = options
        self.prices = prices
        self.on_progress = on_progress
        self.progress = Progress(uuid.uuid4().hex, len(sessions), sum(each.size for each in sessions))
        is_lone = importer.ends_soon and len(sessions) == 1
        needs_workers = self.progress.byte_count > (_LONE_SESSION_BYTES if is_lone else _SMALL_IMPORT_BYTES)
        self.pool = importer.pool if needs_workers else None
        self.batches = in_batches(sessions, _BATCH_BYTES, _BATCH_SESSIONS)
        self.results: list[SessionResult] = []
        self.store_error: StoreError | None = None
        self.announced_at = 0.0

    async def run(self) -> list[SessionResult]:
        self.on_progress(self.progress)
        await self.store.write(self._announce)
        # Two lanes for each worker keep it busy while the writer works, and bound what waits in memory.
        async with asyncio.TaskGroup() as lanes:
            for _ in range(2 * WORKER_COUNT if self.pool else 1):
                lanes.create_task(self._lane())
        self.progress.finished = True
        self.on_progress(self.progress)
        if self.store_error is None:
            await self.store.write(self._announce)
        return self.results

    async def _lane(self) -> None:
        options = self.options
        for batch in self.batches:
            jobs = [
                Job(session, options.retention, self.prices, is_followed=session.task_id in options.following)
                for session in batch
            ]
            self.results += await self._import(jobs)
            self.progress.done_session_count += len(batch)
            self.progress.done_byte_count += sum(session.size for session in batch)
            self.on_progress(self.progress)

    async def _import(self, jobs: list[Job]) -> list[SessionResult]:
        if self.store_error:
            return [_failed(job, self.store_error.problem) for job in jobs]
        done = await self._prepare(jobs)
        ready = [(job, output) for job, output in done if not isinstance(output, Problem)]
        return [_failed(job, output) for job, output in done if isinstance(output, Problem)] + await self._store(ready)

    async def _prepare(self, jobs: list[Job]) -> list[tuple[Job, PreparedSession | Problem]]:
        followed = [job for job in jobs if self.following.takes(job)]
        others = [job for job in jobs if not self.following.takes(job)]
        if self.pool:
            outputs = await asyncio.gather(*map(self.pool.run, others))
        else:
            outputs = await run_on_thread(lambda: list(map(run_job, others)))
        return [*zip(others, outputs, strict=True), *[(job, await self.following.run(job)) for job in followed]]

    async def _store(self, ready: list[tuple[Job, PreparedSession]]) -> list[SessionResult]:
        """Save a batch in one transaction. If a session is refused, that is undone and each is saved alone."""
        try:
            saves = await self.store.write(lambda db: self._save(db, ready)) if ready else []
        except StoreError as error:
            self.store_error = error
            return [_failed(job, error.problem) for job, _ in ready]
        except (TurnlensError, NeedsMerge, StoredUnder) as error:
            if len(ready) > 1:
                return [result for each in ready for result in await self._store([each])]
            [(job, prepared)] = ready
            if isinstance(error, TurnlensError):
                return [_failed(job, error.problem)]
            if isinstance(error, StoredUnder):
                return await self._import([replace(job, stored_under=error.task_id)])
            async with self.store.read() as db:
                stored = await stored_copy(db, prepared.task_id)
            return await self._import([replace(job, stored=stored)])
        for (_, prepared), saved in zip(ready, saves, strict=True):
            self.following.note_saved(prepared, saved.written)
        return [_stored(job, prepared, saved) for (job, prepared), saved in zip(ready, saves, strict=True)]

    async def _save(self, db: Db, ready: list[tuple[Job, PreparedSession]]) -> list[Saved]:
        saves = []
        for job, prepared in ready:
            options = self.options
            saving = SaveOptions(
                options.user,
                options.author,
                options.force,
                named=job.session.task_id in options.named,
                log_id=job.session.task_id if job.stored_under else None,
                file_stem=job.session.files[0].stem,
                last_written=self.following.last_written(prepared.task_id),
            )
            saves.append(await save_session(db, prepared, saving))
        if time.monotonic() - self.announced_at > _PROGRESS_INTERVAL_S:
            await self._announce(db)
        return saves

    async def _announce(self, db: Db) -> None:
        self.announced_at = time.monotonic()
        await announce(db, EventKind.IMPORT_PROGRESS, **asdict(self.progress))
        await forget_old_events(db)


def _failed(job: Job, problem: Problem) -> SessionResult:
    return SessionResult(job.session, Outcome.FAILED, problem)


def _stored(job: Job, prepared: PreparedSession, saved: Saved) -> SessionResult:
    return SessionResult(
        job.session,
        _OUTCOMES[saved.change],
        warnings=[*saved.warnings, *(Problem.from_stored(warning) for warning in prepared.columns["warnings"])],
        skipped_lines=prepared.columns["skipped_lines"],
        masked_secrets=prepared.columns["masked_secret_count"] or 0,
    )
