"""A worker process: pickled jobs come on standard input, and their results go to standard output.

It writes nothing else, and ends when either pipe does, so it cannot outlive its parent by more than one job.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress

import turnlens.ingest.workers.job  # noqa: F401  (Loaded before the collector is frozen.)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    jobs, results = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    # A session is millions of small objects that live and die together; the collector would rescan them for nothing.
    gc.freeze()
    gc.disable()
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            pickle.dump(pickle.load(jobs).run(), results, pickle.HIGHEST_PROTOCOL)
            results.flush()
            # Only this job's objects. A followed session outlives it, so with a cycle it would never be freed.
            gc.collect(generation=0)
    os._exit(0)  # An ordinary exit would try to flush the broken pipe again.


if __name__ == "__main__":
    main()
