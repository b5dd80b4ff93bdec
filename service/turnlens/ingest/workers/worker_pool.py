"""Worker processes, started on first need.

Each has pipes of its own, so a death fails one job alone. In a `ProcessPoolExecutor` it fails them all, and each end
would hold a second, pickled copy of a large session.
"""

from __future__ import annotations

import asyncio
import os
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen
from typing import Protocol, TypeVar

from turnlens.transcript import Problem

Result_co = TypeVar("Result_co", covariant=True)

# One writer keeps up with about three workers, and each takes some 80 MB.
WORKER_COUNT = min(os.cpu_count() or 1, 3)

_COMMAND = (sys.executable, "-P", "-m", "turnlens.ingest.workers.worker")  # -P: import nothing from the current folder.


class Work(Protocol[Result_co]):
    """It is pickled, and so is its result."""

    @property
    def name(self) -> str: ...

    @property
    def ends_worker(self) -> bool:
        """Whether it takes so much memory that its worker should end afterwards, to give that back."""

    def run(self) -> Result_co: ...


class WorkerPool:
    """Runs jobs in worker processes. One thread waits on each process."""

    def __init__(self, size: int = WORKER_COUNT) -> None:
        self._threads = ThreadPoolExecutor(size, "worker")
        self._own: dict[int, Popen[bytes]] = {}  # By thread.
        self._changing = threading.Lock()
        self._closed = False

    async def run(self, job: Work[Result_co]) -> Result_co | Problem:
        return await asyncio.wrap_future(self._threads.submit(self._run, job))

    def close(self) -> None:
        """Stop the workers at once. They store nothing, so a busy one need not be waited for."""
        with self._changing:
            self._closed = True
            for process in self._own.values():
                process.kill()
        self._threads.shutdown(cancel_futures=True)
        for thread in list(self._own):
            self._discard(thread)

    def _run(self, job: Work[Result_co]) -> Result_co | Problem:
        thread = threading.get_ident()
        for _ in range(2):
            try:
                result = _ask(self._process_of(thread), job)
            except (EOFError, OSError, pickle.UnpicklingError):
                self._discard(thread)
                continue
            if job.ends_worker:
                self._discard(thread)
            return result
        return Problem("WORKER_DIED", f"The process reading {job.name} was killed twice, likely for want of memory.")

    def _process_of(self, thread: int) -> Popen[bytes]:
        with self._changing:
            if self._closed:
                raise EOFError
            if thread not in self._own:
                # In a session of its own, Ctrl-C cannot reach it while it starts.
                self._own[thread] = Popen(_COMMAND, stdin=PIPE, stdout=PIPE, start_new_session=True)
            return self._own[thread]

    def _discard(self, thread: int) -> None:
        with self._changing:
            if thread in self._own:
                with suppress(OSError), self._own.pop(thread) as process:
                    process.kill()


async def run_on_thread(work: Callable[[], Result_co]) -> Result_co:
    """For work that stores nothing. Unlike `asyncio.to_thread`, it does not hold the process up after Ctrl-C."""
    done: Future[Result_co] = Future()

    def run() -> None:
        if done.set_running_or_notify_cancel():
            try:
                done.set_result(work())
            except BaseException as error:
                done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(done)


def _ask(process: Popen[bytes], job: Work[Result_co]) -> Result_co:
    assert process.stdin and process.stdout
    pickle.dump(job, process.stdin, pickle.HIGHEST_PROTOCOL)
    process.stdin.flush()
    result: Result_co = pickle.load(process.stdout)
    return result
