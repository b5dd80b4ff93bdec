"""Bring stored sessions up to today's analysis. Each is replaced in one transaction, so it can stop at any moment."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from turnlens.analysis.version import ANALYSIS_VERSION
from turnlens.ingest.pricing.prices import unchecked_prices
from turnlens.ingest.workers.reanalysis_job import ReanalysisJob
from turnlens.ingest.workers.worker_pool import WORKER_COUNT, WorkerPool
from turnlens.store.db.database import Store
from turnlens.store.db.failures import StoreError
from turnlens.store.read.lookups import session_named
from turnlens.store.read.whole import stored_copy
from turnlens.store.upkeep.scrub import scrub
from turnlens.store.upkeep.weeks import roll_up_weeks
from turnlens.store.write.reanalysed import compressed_sizes, save_reanalysed
from turnlens.transcript import Problem, TurnlensError

_SMALL_STORE_BYTES = 2 * 2**20  # Compressed. A thread does this much in less time than a worker takes to start.
_MOST_TRIES = 3


@dataclass(slots=True)
class Reanalysis:
    reanalysed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # Another process deleted them, or brought them up to date.
    failed: dict[str, Problem] = field(default_factory=dict)  # They stay as they were.


async def reanalyse(
    store: Store, task_ids: Sequence[str] | None = None, on_progress: Callable[[int, int], None] = lambda *_: None
) -> Reanalysis:
    """Analyse these sessions again, or else those that are out of date. A failing store raises `StoreError`."""
    async with store.read() as db:
        sizes = await compressed_sizes(db, ANALYSIS_VERSION if task_ids is None else None)
    chosen = list(dict.fromkeys(sizes if task_ids is None else task_ids))
    result = Reanalysis()
    if not chosen:
        return result
    is_large = sum(sizes.get(task_id, 0) for task_id in chosen) > _SMALL_STORE_BYTES
    waiting = iter(chosen)

    async def lane(run: _Run) -> None:
        for task_id in waiting:
            try:
                (result.reanalysed if await run.reanalyse(task_id) else result.skipped).append(task_id)
            except StoreError:
                raise
            except TurnlensError as error:
                result.failed[task_id] = error.problem
            on_progress(len(result.reanalysed) + len(result.skipped) + len(result.failed), len(chosen))

    with closing(WorkerPool()) as pool:
        run = _Run(store, pool if is_large else None, only_outdated=task_ids is None)
        try:
            async with asyncio.TaskGroup() as lanes:
                for _ in range(WORKER_COUNT + 1 if is_large else 1):  # One more keeps the writer busy too.
                    lanes.create_task(lane(run))
        except ExceptionGroup as errors:
            raise errors.exceptions[0] from None
    await roll_up_weeks(store)
    await scrub(store)
    return result


class _Run:
    def __init__(self, store: Store, pool: WorkerPool | None, only_outdated: bool) -> None:
        self.store = store
        self.pool = pool
        self.only_outdated = only_outdated
        self.prices = unchecked_prices(store.settings)

    async def reanalyse(self, task_id: str) -> bool:
        """False if there was nothing left to do."""
        for _ in range(_MOST_TRIES):
            job = await self._load(task_id)
            if job is None:
                return False
            prepared = await (self.pool.run(job) if self.pool else asyncio.to_thread(job.run))
            if isinstance(prepared, Problem):
                raise TurnlensError(prepared.code, prepared.message)
            if await self.store.write(partial(save_reanalysed, new=prepared, made_from=job.stored.columns["digest"])):
                return True
        raise TurnlensError("KEEPS_CHANGING", "Another process kept changing it. Try again later.")

    async def _load(self, task_id: str) -> ReanalysisJob | None:
        async with self.store.read() as db:
            row = await session_named(db, task_id)
            if row is None or (self.only_outdated and row.analysis_version >= ANALYSIS_VERSION):
                return None
            return ReanalysisJob(await stored_copy(db, row), self.prices)
