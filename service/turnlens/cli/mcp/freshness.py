"""Tells an agent what the store still lacks of the logs that are watched."""

from __future__ import annotations

import asyncio
from collections import Counter
from contextlib import suppress

from turnlens.ingest.watching.watch_status import WatchStatus
from turnlens.reports.units import counted

_FIRST_IMPORT_WAIT_S = 5  # Enough to catch up on a day's logs, and far less than agents wait for a tool.
_LONGEST_MESSAGE = 200


async def what_is_missing(status: WatchStatus) -> str:
    """Empty if the store has everything."""
    with suppress(TimeoutError):
        await asyncio.wait_for(status.first_round_ended.wait(), _FIRST_IMPORT_WAIT_S)
    notes = []
    if status.waiting_count:
        notes.append(f"Still importing {counted(status.waiting_count, 'session')}. Ask again soon.")
    elif not status.first_round_ended.is_set():
        notes.append("Still reading the logs. Ask again soon.")
    if problem := next(iter([*status.problems, *status.unmatched]), None):
        notes.append(f"Not being imported: {problem.message[:_LONGEST_MESSAGE]}")
    if codes := Counter(each.code for each in (*status.failed_sessions.values(), *status.failed_files)):
        # Codes alone, because a message can quote a log that was never masked.
        causes = ", ".join(code for code, _ in codes.most_common(3))
        notes.append(f"Left out: {counted(codes.total(), 'log')} ({causes}). `turnlens import` says more.")
    return " ".join(["This answer may be incomplete.", *notes]) if notes else ""
