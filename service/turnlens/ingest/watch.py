"""Keep the store current while logs grow."""

from __future__ import annotations

import asyncio
import heapq
import logging
import os
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import replace
from pathlib import Path

from turnlens.ingest.batches import last_written
from turnlens.ingest.changes import ChangeDetector
from turnlens.ingest.importer import Destination, ImportOptions
from turnlens.ingest.receipt import Receipt, write_receipt
from turnlens.ingest.survey import Survey
from turnlens.ingest.watch_status import WatchStatus
from turnlens.sources.adapter import SessionRef, printable
from turnlens.sources.listing import one_search
from turnlens.transcript import Problem, Source, TurnlensError

# After a round it rests this many times as long as the round took, so it never works more than a third of the time.
_REST_FACTOR = 2
_LONGEST_REST_S = 30

# With no sign of a change it still searches again: seldom while all is well, and soon while something is not.
_SEARCH_EVERY_S = 30
_RETRY_S = 3
_SEARCH_REST_FACTOR = 20
_POLLED_SESSIONS = 20
_FIRST_MET_SESSIONS, _LATELY_S = 3, 10 * 60

# Nothing can be imported while one of these lasts.
_BLOCKING_FAULTS = {
    "STORE_UNAVAILABLE",
    "STORE_BUSY",
    "STORE_DAMAGED",
    "DISK_FULL",
    "STAGING_FAILED",
    "BAD_PRICE_FILE",
    "SERVER_UNREACHABLE",
    "UNAUTHENTICATED",
}
# A session that failed for one of these may import later, though its files stay the same.
_PASSING_FAULTS = _BLOCKING_FAULTS | {"UNREADABLE", "DATABASE_LOCKED"}

_log = logging.getLogger(__name__)


class Watcher:
    def __init__(
        self,
        importer: Destination,
        paths: Sequence[Path],
        source: Source | None,
        wanted: Callable[[SessionRef], bool],
        options: ImportOptions,
        status: WatchStatus | None = None,
    ) -> None:
        self.importer = importer
        self.paths = [path.absolute() for path in paths]
        self.source = source
        self.wanted = wanted
        self.options = replace(options, restore=False, force=False)
        self.status = status or WatchStatus()
        self.reported: set[Problem] = set()
        self._handled: dict[tuple[Source, str], str] = {}
        self._changes = ChangeDetector(self.paths, importer.own_files)
        self._search_took_s = 0.0

    async def receipts(self) -> AsyncGenerator[Receipt, None]:
        """Watch until cancelled, and yield a receipt for each round that imported something or met a new fault."""
        first_round = True
        try:
            while True:
                await self._changes.begin_round()
                started = time.monotonic()
                receipt, obstacles = await self._try_round()
                took = time.monotonic() - started
                self._keep_only_news(receipt, obstacles)
                self.status.set(obstacles)
                if receipt.imported_count or receipt.errors or receipt.warnings:
                    yield receipt
                if not first_round:  # The first round only catches up, so it does not show that a log is busy.
                    await asyncio.sleep(min(took * _REST_FACTOR, _LONGEST_REST_S))
                first_round = False
                interval = _RETRY_S if obstacles or self._changes.refusals else _SEARCH_EVERY_S
                await self._changes.wait(max(interval, self._search_took_s * _SEARCH_REST_FACTOR))
        finally:
            await self._changes.close()

    def _keep_only_news(self, receipt: Receipt, obstacles: list[Problem]) -> None:
        """Remove from the receipt the faults that were already reported.

        A fault that blocked the watcher is reported again if it ends and comes back.
        """
        if self.status.problems and not obstacles:
            ended = _BLOCKING_FAULTS | {problem.code for problem in self.status.problems}
            self.reported = {problem for problem in self.reported if problem.code not in ended}
        receipt.errors = [error for error in receipt.errors if error not in self.reported]
        self.reported.update(receipt.errors)
        if not receipt.imported_count:
            receipt.warnings = []
        for folder, reason in self._changes.refusals.items():
            message = f"There are no file events for {folder} ({reason}). It is searched at intervals instead."
            if (notice := Problem("CANNOT_WATCH", printable(message))) not in self.reported:
                receipt.warnings.append(notice)
                self.reported.add(notice)

    async def _try_round(self) -> tuple[Receipt, list[Problem]]:
        """Run one round. Returns what was done, and what keeps the watcher from its work."""
        lost = [problem for path in self.paths if (problem := _why_unwatchable(path))]
        try:
            receipt = await self._round()
        except TurnlensError as error:
            faults = [error.problem]
        except Exception as error:
            message = f"Watching met a fault in turnlens ({type(error).__name__}). Please report it."
            faults = [Problem("INTERNAL", message)]
            if faults[0] not in self.reported:
                _log.exception("Watching failed")
        else:
            # A session's own error comes first, because the receipt's copy of it also names the session.
            causes: dict[str, Problem] = {}
            for cause in (*(result.error for result in receipt.results), *receipt.errors):
                if cause and cause.code in _BLOCKING_FAULTS:
                    causes.setdefault(cause.code, cause)
            receipt.errors += lost
            return receipt, [*lost, *causes.values()]
        return Receipt([], [], [*lost, *faults], []), [*lost, *faults]

    async def _round(self) -> Receipt:
        survey, polled = await asyncio.to_thread(self._search)
        self._changes.poll(polled)
        changed = [
            session
            for session in survey.sessions
            if self.wanted(session) and self._handled.get((session.source, session.task_id)) != session.fingerprint
        ]
        survey.sessions, survey.shared, survey.ignored = changed, {}, {}
        if not changed:
            return write_receipt(survey, [])
        following = self._growing(changed)
        receipt = await self.importer.run(survey, changed, replace(self.options, following=following))
        for result in receipt.results:
            if not result.error or result.error.code not in _PASSING_FAULTS:
                self._handled[result.session.source, result.session.task_id] = result.session.fingerprint
        return receipt

    def _growing(self, changed: list[SessionRef]) -> frozenset[str]:
        """The sessions that changed while they were watched, and a few that were being written when first met."""
        again = [session for session in changed if (session.source, session.task_id) in self._handled]
        newest = heapq.nlargest(_FIRST_MET_SESSIONS, changed, key=last_written)
        lately = [session for session in newest if time.time() - last_written(session) < _LATELY_S]
        return frozenset(session.task_id for session in (*again, *lately))

    def _search(self) -> tuple[Survey, list[Path]]:
        """The sessions, and the files to poll: macOS sends no events for a file that its writer holds open."""
        started, survey = time.monotonic(), Survey()
        with one_search():
            for path in self.paths:
                if not _why_unwatchable(path):
                    survey.add(path, self.source)
        survey.finish("", self.source)
        survey.errors = []  # There may be no session yet.
        in_files = (session for session in survey.sessions if not session.needs_choice)
        polled = [session.files[0] for session in heapq.nlargest(_POLLED_SESSIONS, in_files, key=last_written)]
        for database in survey.databases:
            polled += [database, Path(f"{os.path.realpath(database)}-wal")]
        self._search_took_s = time.monotonic() - started
        return survey, polled


def _why_unwatchable(path: Path) -> Problem | None:
    try:
        if path.is_dir():
            os.scandir(path).close()
        else:
            path.stat()
    except OSError as error:
        message = f"Cannot watch {path}: {error.strerror}. Watching goes on as soon as it can be read."
        return Problem("CANNOT_WATCH", printable(message))
    return None
