"""One import: workers prepare several sessions at once, and the writer commits each whole or not at all."""

from __future__ import annotations

import asyncio
import time
import uuid
from collections.abc import Callable
from dataclasses import asdict, replace

from turnlens.ingest.finding.batches import in_batches
from turnlens.ingest.importing.known_logs import fingerprint, with_stored
from turnlens.ingest.importing.options import ImportOptions, Progress
from turnlens.ingest.importing.receipt import Outcome, SessionResult
from turnlens.ingest.pricing.prices import PriceInputs
from turnlens.ingest.workers.following import Following
from turnlens.ingest.workers.job import Job
from turnlens.ingest.workers.worker_pool import WORKER_COUNT, WorkerPool, run_on_thread
from turnlens.sources.adapter import SessionRef
from turnlens.store.db.database import Store
from turnlens.store.db.failures import StoreError
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.session import Proposal
from turnlens.store.tables.events import EventKind, announce, forget_old_events
from turnlens.store.tables.rows import read_log_contents
from turnlens.store.write.matching import Match, Relation, match_logs
from turnlens.store.write.writer import Change, Save, Saved, save_session
from turnlens.transcript import Problem
from turnlens.upgrade.gateway_keys import has_unmarked_calls, mark_stored_copies

_BATCH_BYTES, _BATCH_SESSIONS = 6 * 2**20, 50  # A commit costs as much as writing a small session, so they share one.
_PROGRESS_INTERVAL_S = 0.25
_OUTCOMES = {
    Change.ADDED: Outcome.IMPORTED,
    Change.UPDATED: Outcome.UPDATED,
    Change.UNCHANGED: Outcome.UNCHANGED,
}
_MOST_TRIES = 200  # A try is lost only to another writer that got through.
_KEEPS_CHANGING = Problem("KEEPS_CHANGING", "Another process kept changing the stored session. Try again later.")
# Such a fingerprint matches no log. So the next ordinary import reads the session whole, and has the last word.
_READ_IN_PARTS = "followed:"


class Run:
    def __init__(
        self,
        store: Store,
        pool: WorkerPool | None,
        following: Following,
        sessions: list[SessionRef],
        options: ImportOptions,
        prices: PriceInputs,
        on_progress: Callable[[Progress], None],
    ) -> None:
        self.store, self.pool, self.following = store, pool, following
        self.options = options
        self.prices = prices
        self.on_progress = on_progress
        self.progress = Progress(uuid.uuid4().hex, len(sessions), sum(each.size for each in sessions))
        self.batches = in_batches(sessions, _BATCH_BYTES, _BATCH_SESSIONS)
        self.results: list[SessionResult] = []
        self.withheld: set[SessionRef] = set()  # Forks of sessions that are metadata only.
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
        for batch in self.batches:
            if self.options.is_cancelled():
                self.results += [SessionResult(each, Outcome.IGNORED, is_cancelled=True) for each in batch]
                continue
            waiting, fruitless_tries = batch, 0
            while waiting and fruitless_tries < _MOST_TRIES:
                before, waiting = waiting, await self._import(waiting)
                fruitless_tries += len(waiting) == len(before)
            self.results += [SessionResult(each, Outcome.FAILED, _KEEPS_CHANGING) for each in waiting]
            self.progress.done_session_count += len(batch)
            self.progress.done_byte_count += sum(session.size for session in batch)
            self.on_progress(self.progress)

    async def _import(self, sessions: list[SessionRef]) -> list[SessionRef]:
        """Import sessions in one transaction. Returns those that another writer got ahead of."""
        results: dict[SessionRef, SessionResult] = {}
        try:
            if self.store_error:
                raise self.store_error
            prepared = await self._prepare(sessions)
            results = {each.session: each for each in prepared if isinstance(each, SessionResult)}
            saves = [each for each in prepared if isinstance(each, Save)]
            outcomes = await self.store.write(lambda db: self._save(db, saves)) if saves else []
        except StoreError as error:
            self.store_error = error
            self.results += [results.get(each, SessionResult(each, Outcome.FAILED, error.problem)) for each in sessions]
            return []
        for save, saved in zip(saves, outcomes, strict=True):
            if saved.change is Change.WITHHELD:
                self.withheld.add(save.log)
            elif saved.change is not Change.STALE:
                results[save.log] = _result(save, saved)
                if save.log in self.withheld:
                    results[save.log].warnings.append(Problem.of("TEXT_WITHHELD"))
                self.following.note_saved(save.proposal.session, saved.written)
        self.results += results.values()
        return [each for each in sessions if each not in results]

    async def _prepare(self, sessions: list[SessionRef]) -> list[Save | SessionResult]:
        options = self.options
        async with self.store.read() as db:
            matches = await match_logs(db, sessions)
        prepared: list[Save | SessionResult] = []
        jobs: list[tuple[Job, Match]] = []
        taken: set[int] = set()
        for session, match in zip(sessions, matches, strict=True):
            if match.session:
                if match.session.id in taken:
                    continue  # It waits for the next round, since this one's other log would make it stale.
                taken.add(match.session.id)
            is_followed = session.task_id in options.following
            retention = (
                replace(options.retention, metadata_only=True) if session in self.withheld else options.retention
            )
            job = Job(
                session, retention, self.prices, force=options.force, is_local=options.is_local, is_followed=is_followed
            )
            if not match.was_deleted and (followed := await self._follow(job, match)):
                prepared.append(followed)
            elif match.session or match.strays or match.deleted_part_ids:
                jobs.append(await with_stored(self.store, job, options.author))
            else:
                jobs.append((job, match))
        if self.pool:
            outputs = await asyncio.gather(*(self.pool.run(job) for job, _ in jobs))
        else:
            outputs = await run_on_thread(lambda: [job.run() for job, _ in jobs])
        for (job, match), output in zip(jobs, outputs, strict=True):
            if options.leaves_deleted(job.session, match):
                prepared.append(SessionResult(job.session, Outcome.IGNORED))
            elif isinstance(output, Problem):
                prepared.append(SessionResult(job.session, Outcome.FAILED, output))
            else:
                prepared.append(self._save_of(job.session, match, output))
        return prepared

    async def _follow(self, job: Job, match: Match) -> Save | None:
        """Read only the new lines of a log that grows. None if it needs an ordinary job, as for a merge."""
        stored = match.session
        is_plain = match.relation in (Relation.NONE, Relation.MAIN_LOG) and not (match.strays or match.deleted_part_ids)
        if not (is_plain and self.following.takes(job)) or (stored and not _keeps_all(stored, job)):
            return None
        is_known = self.following.last_written(job.session.task_id) is not None
        prepared = await self.following.run(job)
        if isinstance(prepared, Problem):
            return None
        if stored:
            async with self.store.read() as db:
                is_whole = prepared.log_contents.covers(await read_log_contents(db, stored.id))
            is_whole &= bool(prepared.columns["checkout"] or not stored.checkout)
            if not is_whole or any(warning["code"] == "OUTPUT_STREAM" for warning in prepared.columns["warnings"]):
                return None
        save = self._save_of(job.session, match, Proposal(prepared))
        return replace(save, fingerprint=_READ_IN_PARTS + save.fingerprint) if is_known else save

    def _save_of(self, session: SessionRef, match: Match, proposal: Proposal) -> Save:
        options = self.options
        return Save(
            session,
            fingerprint(session),
            match,
            proposal,
            user=options.user,
            author=options.author,
            force=options.force,
            adds_text=options.retention.add_text,
            last=self.following.last_written(session.task_id),
        )

    async def _save(self, db: Db, saves: list[Save]) -> list[Saved]:
        if await has_unmarked_calls(db):
            for session in filter(None, (save.proposal.session for save in saves)):
                await mark_stored_copies(db, session)
        outcomes = [await save_session(db, save) for save in saves]
        if time.monotonic() - self.announced_at > _PROGRESS_INTERVAL_S:
            await self._announce(db)
        return outcomes

    async def _announce(self, db: Db) -> None:
        self.announced_at = time.monotonic()
        await announce(db, EventKind.IMPORT_PROGRESS, **asdict(self.progress))
        await forget_old_events(db)


def _keeps_all(stored: SessionRow, job: Job) -> bool:
    """Whether the session is stored as following would store it."""
    is_alike = job.retention.keep_secrets == (stored.masked_secret_count is None)
    return is_alike and stored.task_id == job.session.task_id and not stored.metadata_only


def _result(save: Save, saved: Saved) -> SessionResult:
    if saved.refusal:
        return SessionResult(save.log, Outcome.FAILED, saved.refusal)
    result = SessionResult(save.log, _OUTCOMES[saved.change])
    if prepared := save.proposal.session:
        result.stored_id = prepared.task_id
        result.warnings = [Problem.from_stored(warning) for warning in prepared.columns["warnings"]]
        result.skipped_lines = prepared.columns["skipped_lines"]
        result.masked_secrets = prepared.columns["masked_secret_count"] or 0
    elif save.match.session:
        result.stored_id = save.match.session.task_id
    if saved.change is not Change.UNCHANGED or not prepared:
        result.warnings[:0] = save.proposal.warnings
    return result
