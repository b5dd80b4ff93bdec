"""Import sessions: skip what has not changed, run the rest, and tidy the store afterwards."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from turnlens.analysis.text import storable
from turnlens.ingest.finding.survey import Survey
from turnlens.ingest.importing.known_logs import fingerprint, joining_strays
from turnlens.ingest.importing.options import ImportOptions, Progress
from turnlens.ingest.importing.receipt import Outcome, Receipt, SessionResult, write_receipt
from turnlens.ingest.importing.run import Run
from turnlens.ingest.pricing.prices import load_prices
from turnlens.ingest.workers.following import Following
from turnlens.ingest.workers.job import Job
from turnlens.ingest.workers.worker_pool import WorkerPool
from turnlens.sources.adapter import SessionRef
from turnlens.status_inbox import Courier
from turnlens.store.db.database import Store
from turnlens.store.db.sql import Db
from turnlens.store.tables.status_readings import add_status_readings
from turnlens.store.upkeep.indexing import finish_index
from turnlens.store.upkeep.pruning import prune, restorable
from turnlens.store.upkeep.refiling import refile
from turnlens.store.upkeep.scrub import scrub
from turnlens.store.upkeep.weeks import roll_up_weeks
from turnlens.store.write.matching import Match, match_logs
from turnlens.store.write.unpriced import offer_prices, unpriced_models
from turnlens.transcript import PlanReading, TurnlensError
from turnlens.upgrade.doubles import remove_doubles

_SMALL_IMPORT_BYTES = 8 * 2**20  # Read on a thread in less time than a worker takes to start.
_LONE_SESSION_BYTES = 128 * 2**20  # A worker would only hold it a second time. Beyond this, it may run out of memory.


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

    `ends_soon` says that this process will end after the import, so that it need not give memory back. It
    also leaves the search index to the first search, since most people never search.
    """

    def __init__(self, store: Store, *, ends_soon: bool = False) -> None:
        self.store = store
        self.ends_soon = ends_soon
        self.pool = WorkerPool()
        self.following = Following()
        self._courier = Courier(store.settings.data_dir)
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
        results = list(skipped.values())
        if pending := [each for each in chosen if each not in skipped]:
            pool = self.pool if self._needs_workers(pending) else None
            results += await Run(self.store, pool, self.following, pending, options, prices, on_progress).run()
        for session, result in skipped.items():
            if result.outcome is Outcome.UNCHANGED and session.task_id in options.following:
                await self.following.read_ahead(Job(session, options.retention, prices, is_followed=True))
        receipt = write_receipt(survey, results)
        try:
            if options.author.name is None:  # Someone who uploads logs does not own this computer's status line.
                await self._courier.deliver(self._add_readings, options.user, (each.log_id for each in chosen))
            if self.store.settings.budgets:
                pruning = await prune(self.store, self.store.settings.budgets)
                receipt.evicted_bytes = pruning.bytes_before - pruning.bytes_after
            has_new = any(result.outcome is Outcome.IMPORTED for result in results)
            if has_new:
                await remove_doubles(self.store)
            if has_new or not pending or any(each.task_id not in options.following for each in pending):
                await refile(self.store)
                await roll_up_weeks(self.store)
            if not self.ends_soon:
                await finish_index(self.store)
            await scrub(self.store)
            await offer_prices(self.store, prices.book, prices.digest)
            async with self.store.read() as db:
                receipt.unpriced_models = await unpriced_models(db)
        except TurnlensError as error:
            receipt.errors.append(error.problem)
        return receipt

    async def _add_readings(self, readings: list[PlanReading], user: str | None) -> None:
        await self.store.write(lambda db: add_status_readings(db, readings, user))

    def _needs_workers(self, sessions: Sequence[SessionRef]) -> bool:
        is_lone = self.ends_soon and len(sessions) == 1
        return sum(each.size for each in sessions) > (_LONE_SESSION_BYTES if is_lone else _SMALL_IMPORT_BYTES)

    async def skipped(
        self, db: Db, sessions: Sequence[SessionRef], options: ImportOptions
    ) -> dict[SessionRef, SessionResult]:
        """The sessions that an import would not read, because they are unchanged or were deleted."""
        matches = await match_logs(db, sessions)
        task_ids = {match.session.task_id for match in matches if match.session} if options.restore else set()
        lacking_text = set(await restorable(db, self.store.settings.budgets, task_ids))
        skipped = {}
        for session, match in zip(sessions, matches, strict=True):
            if options.leaves_deleted(session, match):
                skipped[session] = SessionResult(session, Outcome.IGNORED)
            elif match.session and match.session.task_id not in lacking_text and _is_current(session, match, options):
                skipped[session] = SessionResult(session, Outcome.UNCHANGED, stored_id=match.session.task_id)
        return skipped


def _is_current(session: SessionRef, match: Match, options: ImportOptions) -> bool:
    stored, retention = match.session, options.retention
    if stored is None or options.force or options.user not in (None, stored.user_name):
        return False
    keeps_the_same = retention.drops_text(stored.metadata_only) == stored.metadata_only and retention.keep_secrets == (
        stored.masked_secret_count is None
    )
    has_strays = joining_strays(match, retention, options.author)
    return keeps_the_same and not has_strays and match.fingerprint == fingerprint(session)
