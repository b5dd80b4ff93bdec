"""Worker processes, started on first need."""

from __future__ import annotations

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from turnlens.ingest.job import Job, run_job
from turnlens.store.prepared import PreparedSession
from turnlens.transcript import Problem

# One writer keeps up with about three workers, and each takes some 80 MB.
WORKER_COUNT = min(os.cpu_count() or 1, 3)


class Workers:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._alone = asyncio.Lock()

    async def run(self, job: Job) -> PreparedSession | Problem:
        pool = self._pool = self._pool or _new_pool(WORKER_COUNT)
        try:
            return await _submit(pool, job)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
        # A death fails every job in the pool. Running each again by itself spares all but the one that caused it.
        async with self._alone:
            pool = _new_pool(1)
            try:
                return await _submit(pool, job)
            except BrokenProcessPool:
                name = job.session.files[0].name
                return Problem(
                    "WORKER_DIED", f"The process reading {name} was killed twice, likely for want of memory."
                )
            finally:
                _stop(pool)

    def close(self) -> None:
        if self._pool:
            _stop(self._pool)
            self._pool = None


def _new_pool(size: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker)


def _submit(pool: ProcessPoolExecutor, job: Job) -> asyncio.Future[PreparedSession | Problem]:
    """This may start a worker, which inherits the blocked signal and so cannot meet Ctrl-C before it ignores it."""
    if sys.platform == "win32":
        return asyncio.wrap_future(pool.submit(run_job, job))
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return asyncio.wrap_future(pool.submit(run_job, job))
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _stop(pool: ProcessPoolExecutor) -> None:
    """Workers write nothing, so one that is still busy need not be waited for."""
    for process in list((pool._processes or {}).values()):
        process.kill()
    pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    # A session is millions of small objects that live and die together; the collector would rescan them for nothing.
    gc.freeze()
    gc.set_threshold(200_000, 10, 10)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
