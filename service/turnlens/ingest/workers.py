"""Worker processes, started on first need.

Each has a pipe of its own, so a death fails one job alone. In a `ProcessPoolExecutor` it fails them all, and one that
comes while another worker is starting can hang the pool.
"""

from __future__ import annotations

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from turnlens.ingest.job import Job, run_job
from turnlens.store.prepared import PreparedSession
from turnlens.transcript import Problem

# One writer keeps up with about three workers, and each takes some 80 MB.
WORKER_COUNT = min(os.cpu_count() or 1, 3)

_SPAWN = multiprocessing.get_context("spawn")


class Workers:
    """A thread waits on each process."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(WORKER_COUNT, "worker")
        self._own: dict[int, tuple[BaseProcess, Connection]] = {}  # By thread.
        self._changing = threading.Lock()
        self._closed = False

    async def run(self, job: Job) -> PreparedSession | Problem:
        return await asyncio.wrap_future(self._threads.submit(self._run, job))

    def close(self) -> None:
        """Workers write nothing, so one that is still busy need not be waited for."""
        with self._changing:
            self._closed = True
            for process, _ in self._own.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for thread in list(self._own):
            self._discard(thread)

    def _run(self, job: Job) -> PreparedSession | Problem:
        thread = threading.get_ident()
        for _ in range(2):
            try:
                pipe = self._pipe_of(thread)
                pipe.send(job)
                result: PreparedSession | Problem = pipe.recv()
                return result
            except (EOFError, OSError):
                self._discard(thread)
        name = job.session.files[0].name
        return Problem("WORKER_DIED", f"The process reading {name} was killed twice, likely for want of memory.")

    def _pipe_of(self, thread: int) -> Connection:
        with self._changing:
            if self._closed:
                raise EOFError
            if thread not in self._own:
                self._own[thread] = _start_process()
            return self._own[thread][1]

    def _discard(self, thread: int) -> None:
        with self._changing:
            if thread in self._own:
                process, pipe = self._own.pop(thread)
                process.kill()
                process.join()
                pipe.close()


def _start_process() -> tuple[BaseProcess, Connection]:
    if sys.platform != "win32":
        # The worker inherits this thread's blocked signal, and so cannot meet Ctrl-C before it ignores it.
        resource_tracker.ensure_running()  # Starting this would unblock it.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    ours, theirs = _SPAWN.Pipe()
    with theirs:
        process = _SPAWN.Process(target=_work, args=(theirs,), daemon=True)
        process.start()
    return process, ours


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    # A session is millions of small objects that live and die together; the collector would rescan them for nothing.
    gc.freeze()
    gc.set_threshold(200_000, 10, 10)
    with suppress(EOFError, OSError):
        while True:
            pipe.send(run_job(pipe.recv()))


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
