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
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import PIPE, Popen

from turnlens.ingest.job import Job
from turnlens.ingest.reanalysis_job import ReanalysisJob
from turnlens.store.encode.prepared import PreparedSession
from turnlens.transcript import Problem

# One writer keeps up with about three workers, and each takes some 80 MB.
WORKER_COUNT = min(os.cpu_count() or 1, 3)

_LARGE_SESSION_BYTES = 32 * 2**20
_LARGE_FOLLOWED_BYTES = 128 * 2**20  # Its worker is soon needed again, so it is kept for longer.
_COMMAND = (sys.executable, "-P", "-m", "turnlens.ingest.worker")  # -P: import nothing from the current folder.


class WorkerPool:
    """Runs jobs in worker processes. One thread waits on each process."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(WORKER_COUNT, "worker")
        self._own: dict[int, Popen[bytes]] = {}  # By thread.
        self._changing = threading.Lock()
        self._closed = False

    async def run(self, job: Job | ReanalysisJob) -> PreparedSession | Problem:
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

    def _run(self, job: Job | ReanalysisJob) -> PreparedSession | Problem:
        thread = threading.get_ident()
        for _ in range(2):
            try:
                result = _ask(self._process_of(thread), job)
            except (EOFError, OSError, pickle.UnpicklingError):
                self._discard(thread)
                continue
            is_followed = isinstance(job, Job) and job.is_followed
            if job.size > (_LARGE_FOLLOWED_BYTES if is_followed else _LARGE_SESSION_BYTES):
                self._discard(thread)  # Only by ending does it give the memory back.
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


def _ask(process: Popen[bytes], job: Job | ReanalysisJob) -> PreparedSession | Problem:
    assert process.stdin and process.stdout
    pickle.dump(job, process.stdin, pickle.HIGHEST_PROTOCOL)
    process.stdin.flush()
    result: PreparedSession | Problem = pickle.load(process.stdout)
    return result
