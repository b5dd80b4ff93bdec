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

from turnlens.ingest.finding.batches import last_written
from turnlens.ingest.importing.importer import Destination
from turnlens.ingest.importing.options import ImportOptions
from turnlens.ingest.importing.receipt import Receipt, write_receipt
from turnlens.ingest.watching.changes import ChangeDetector
from turnlens.ingest.watching.finder import Finder, SessionKey, key_of
from turnlens.ingest.watching.watch_status import WatchStatus
from turnlens.sources.adapter import SessionRef
from turnlens.transcript import Problem, Source, TurnlensError
from turnlens.unicode import valid_unicode
from turnlens.wording import PLACE

# After an import it rests this many times as long as that took, so it never imports more than a third of the time.
_REST_FACTOR = 2
_LONGEST_REST_S = 30

# With no sign of a change it still searches again: seldom while all is well, and soon while something is not.
_SEARCH_EVERY_S = 30
_RETRY_S = 3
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
_PASSING_FAULTS = _BLOCKING_FAULTS | {"UNREADABLE", "DATABASE_LOCKED", "KEEPS_CHANGING"}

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
        self.wanted = wanted
        self.options = replace(options, retention=options.retention.unattended(), restore=False, force=False)
        self.status = status or WatchStatus()
        self.reported: set[Problem] = set()
        self._handled: dict[SessionKey, str] = {}
        self._changes = ChangeDetector(self.paths, importer.own_files)
        self._finder = Finder(source)
        self._import_took_s = 0.0

    async def receipts(self) -> AsyncGenerator[Receipt, None]:
        """Watch until cancelled, and yield a receipt for each round that imported something or met a new fault."""
        first_round = True
        try:
            while True:
                receipt, obstacles = await self._try_round(await self._changes.begin_round())
                self._keep_only_news(receipt, obstacles)
                self.status.set(obstacles)
                if receipt.imported_count or receipt.errors or receipt.warnings:
                    yield receipt
                if not first_round:  # The first round only catches up, so it does not show that a log is busy.
                    await asyncio.sleep(min(self._import_took_s * _REST_FACTOR, _LONGEST_REST_S))
                first_round = False
                await self._changes.wait(self._finder.seconds_to_search(self._search_interval_s()))
        finally:
            await self._changes.close()

    def skip(self, known: Sequence[Problem]) -> None:
        """Do not report these again."""
        self.reported.update(known, map(_kind_of, known))

    def _search_interval_s(self) -> float:
        return _RETRY_S if self.status.problems or self._changes.refusals else _SEARCH_EVERY_S

    def _keep_only_news(self, receipt: Receipt, obstacles: list[Problem]) -> None:
        """Remove from the receipt the faults that were already reported.

        A fault that blocked the watcher is reported again if it ends and comes back.
        """
        if self.status.problems and not obstacles:
            ended = _BLOCKING_FAULTS | {problem.code for problem in self.status.problems}
            self.reported = {problem for problem in self.reported if problem.code not in ended}
        receipt.errors = [error for error in receipt.errors if error not in self.reported]
        self.reported.update(receipt.errors)
        receipt.warnings = [warning for warning in receipt.warnings if _kind_of(warning) not in self.reported]
        self.reported.update(map(_kind_of, receipt.warnings))
        for folder, reason in self._changes.refusals.items():
            message = f"There are no file events for {folder} ({reason}). It is searched at intervals instead."
            if (notice := Problem("CANNOT_WATCH", valid_unicode(message))) not in self.reported:
                receipt.warnings.append(notice)
                self.reported.add(notice)

    async def _try_round(self, changed_paths: set[Path]) -> tuple[Receipt, list[Problem]]:
        """Run one round. Returns what was done, and what keeps the watcher from its work."""
        faults_by_path = {path: _why_unwatchable(path) for path in self.paths}
        lost = [fault for fault in faults_by_path.values() if fault]
        try:
            receipt = await self._round([path for path, fault in faults_by_path.items() if not fault], changed_paths)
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

    async def _round(self, roots: list[Path], changed_paths: set[Path]) -> Receipt:
        self._import_took_s = 0.0
        survey = await asyncio.to_thread(self._finder.find, roots, changed_paths, self._search_interval_s())
        self._changes.poll(self._finder.polled)
        self.status.failed_files = self._finder.failures
        changed = [
            session
            for session in survey.sessions
            if self._handled.get(key_of(session)) != session.fingerprint and self.wanted(session)
        ]
        survey.sessions, survey.shared, survey.ignored = changed, {}, {}
        if not changed:
            return write_receipt(survey, [])
        started = time.monotonic()
        options = replace(self.options, following=self._growing(changed))
        receipt = await self.importer.run(survey, changed, options, self.status.note_progress)
        self.status.note_results(receipt.results)
        self._import_took_s = time.monotonic() - started
        for result in receipt.results:
            if not result.error or result.error.code not in _PASSING_FAULTS:
                self._handled[key_of(result.session)] = result.session.fingerprint
        return receipt

    def _growing(self, changed: list[SessionRef]) -> frozenset[str]:
        """The sessions that changed while they were watched, and a few that were being written when first met."""
        again = [session for session in changed if key_of(session) in self._handled]
        newest = heapq.nlargest(_FIRST_MET_SESSIONS, changed, key=last_written)
        lately = [session for session in newest if time.time() - last_written(session) < _LATELY_S]
        return frozenset(session.task_id for session in (*again, *lately))


def _kind_of(warning: Problem) -> Problem:
    """A warning is told once for each session or file, though its counts rise as the log grows."""
    if warning.template is None:
        return warning
    names = [str(value) for value in warning.parameters.values() if isinstance(value, str) and not value[:1].isdigit()]
    return Problem(warning.template, " ".join([str(warning.parameters.get(PLACE)), *names]))


def _why_unwatchable(path: Path) -> Problem | None:
    try:
        if path.is_dir():
            os.scandir(path).close()
        else:
            path.stat()
    except OSError as error:
        return Problem.of("CANNOT_WATCH.path", path=valid_unicode(str(path)), cause=str(error.strerror))
    return None
