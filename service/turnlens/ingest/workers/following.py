"""Keep the sessions that are growing in one worker's memory, so that a new line costs little."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, replace

from turnlens.ingest.workers.follow_job import FollowJob
from turnlens.ingest.workers.job import Job
from turnlens.ingest.workers.worker_pool import WorkerPool
from turnlens.sources.following import Follower
from turnlens.sources.registry import adapter_for
from turnlens.store.encode.session import EncodedSession, Growth
from turnlens.store.write.session_data import LastWrite
from turnlens.transcript import Problem

SMALLEST_BYTES = 2**20  # A smaller log is read whole in a few hundredths of a second.
# A session takes about six times its logs' size in memory.
LARGEST_BYTES = 128 * 2**20
TOGETHER_BYTES = 64 * 2**20  # The session that grew last is always kept, and those before it while they fit in this.
_IDLE_S = 15 * 60  # With nothing to do for this long, the worker ends and gives its memory back.


@dataclass(slots=True)
class _Known:
    """This process's copy of what the worker remembers, so that the worker need only send changes."""

    size: int  # Of its logs.
    prepared: EncodedSession
    written: LastWrite | None = None  # Of the last save, which need not have been of `prepared`.
    is_saved: bool = False  # Whether `written` is of `prepared`.


class Following:
    """Prepares growing sessions for the importer, which tells it what was saved. Close it to stop its worker."""

    def __init__(self) -> None:
        self._pool = WorkerPool(1)
        self._known: dict[str, _Known] = {}  # By task id, the least recent first.
        self._one_at_a_time = asyncio.Lock()
        self._idle: asyncio.TimerHandle | None = None

    def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._pool.close()

    def takes(self, job: Job) -> bool:
        """Whether to `run` this job here. Dropping text is left to an ordinary `Job`."""
        is_plain = job.is_followed and not job.session.copies and not job.retention.drops_text(False)
        fits = SMALLEST_BYTES <= job.session.size <= LARGEST_BYTES
        return is_plain and fits and isinstance(adapter_for(job.session.source), Follower)

    async def read_ahead(self, job: Job) -> None:
        """Read a log that has not changed yet, so that its first new line costs little. Nothing is stored."""
        if self.takes(job) and job.session.task_id not in self._known:
            await self.run(job)

    async def run(self, job: Job) -> EncodedSession | Problem:
        async with self._one_at_a_time:
            if self._idle:
                self._idle.cancel()
            try:
                return await self._run(job)
            finally:
                self._idle = asyncio.get_running_loop().call_later(_IDLE_S, self._forget_all)

    def last_written(self, task_id: str) -> LastWrite | None:
        return self._known[task_id].written if task_id in self._known else None

    def note_saved(self, prepared: EncodedSession | None, written: LastWrite | None) -> None:
        """Call it once the transaction is committed."""
        known = self._known.get(prepared.task_id) if prepared else None
        if known and written and known.prepared is prepared:
            known.written, known.is_saved = written, True

    async def _run(self, job: Job) -> EncodedSession | Problem:
        task_id, size = job.session.task_id, job.session.size
        known = self._known.pop(task_id, None)
        while self._known and size + sum(each.size for each in self._known.values()) > TOGETHER_BYTES:
            del self._known[next(iter(self._known))]
        asked = FollowJob(job, frozenset(self._known), known.prepared.columns["digest"] if known else None)
        if known and known.written and known.is_saved:
            asked = replace(asked, settlement=known.written.settlement)
        result = await self._pool.run(asked)
        if isinstance(result, Growth):
            assert known
            result = result.applied_to(known.prepared)
        if not isinstance(result, Problem):
            self._known[task_id] = _Known(size, result, known.written if known else None)
        return result

    def _forget_all(self) -> None:
        self._known.clear()
        self._pool.close()
        self._pool = WorkerPool(1)
