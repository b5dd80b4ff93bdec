"""Say how long work is going, in a way that suits a terminal, a server's log and an MCP client alike."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable

_EVERY_S = 2

_log = logging.getLogger(__name__)


def logged_progress(work: str) -> Callable[[int, int], None]:
    """A function to call with the number of sessions that are done, and of all. Work that is quick says nothing."""
    said_at = time.monotonic()

    def note(done: int, count: int) -> None:
        nonlocal said_at
        if time.monotonic() - said_at >= _EVERY_S:
            said_at = time.monotonic()
            _log.warning("%s: %s of %s sessions.", work, f"{done:,}", f"{count:,}")

    return note
