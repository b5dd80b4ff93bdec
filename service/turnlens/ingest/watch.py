"""Keep the store current while logs grow."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import replace
from pathlib import Path

import watchfiles

from turnlens.ingest.importer import Destination, ImportOptions
from turnlens.ingest.receipt import Outcome, Receipt, write_receipt
from turnlens.ingest.survey import Survey
from turnlens.sources.adapter import SessionRef
from turnlens.transcript import Problem, Source, TurnlensError

# After a round it rests this many times as long as the round took, so it never works more than a third of the time.
_REST_FACTOR = 2
_LONGEST_REST_S = 30
_RETRY_S = 5
_PASSING_FAULTS = {"STORE_UNAVAILABLE", "STORE_BUSY", "DISK_FULL", "BAD_PRICE_FILE", "SERVER_UNREACHABLE"}


class Watcher:
    def __init__(
        self,
        importer: Destination,
        paths: Sequence[Path],
        source: Source | None,
        wanted: Callable[[SessionRef], bool],
        options: ImportOptions,
    ) -> None:
        self.importer = importer
        self.paths = [path.absolute() for path in paths]
        self.source = source
        self.wanted = wanted
        self.options = replace(options, restore=False, force=False)
        self.changed = asyncio.Event()
        self.handled: dict[tuple[Source, str], str] = {}
        self.reported: set[Problem] = set()
        self.listeners: dict[tuple[Path, bool], asyncio.Task[None]] = {}
        self.stopping = asyncio.Event()

    async def receipts(self) -> AsyncGenerator[Receipt, None]:
        """One for each round that imported something or met a new fault. It runs until it is cancelled."""
        first_round = True
        try:
            while True:
                await self._listen()
                self.changed.clear()
                started = time.monotonic()
                receipt = await self._round()
                took = time.monotonic() - started
                if any(error.code in _PASSING_FAULTS for error in receipt.errors):
                    asyncio.get_running_loop().call_later(_RETRY_S, self.changed.set)
                receipt.errors = [error for error in receipt.errors if error not in self.reported]
                self.reported.update(receipt.errors)
                if receipt.imported_count or receipt.errors:
                    yield receipt
                if not first_round:  # Catching up is no sign of a busy log.
                    await asyncio.sleep(min(took * _REST_FACTOR, _LONGEST_REST_S))
                first_round = False
                await self.changed.wait()
        finally:
            self.stopping.set()
            await asyncio.gather(*self.listeners.values(), return_exceptions=True)

    async def _round(self) -> Receipt:
        survey = await asyncio.to_thread(self._survey)
        changed = [
            session
            for session in survey.sessions
            if self.wanted(session) and self.handled.get((session.source, session.task_id)) != session.fingerprint
        ]
        survey.sessions, survey.shared, survey.ignored = changed, {}, {}
        if not changed:
            return write_receipt(survey, [])
        try:
            receipt = await self.importer.run(survey, changed, self.options)
        except TurnlensError as error:
            return Receipt([], [], [error.problem], [])
        for result in receipt.results:
            if result.outcome is not Outcome.FAILED or (result.error and result.error.code not in _PASSING_FAULTS):
                self.handled[result.session.source, result.session.task_id] = result.session.fingerprint
        return receipt

    def _survey(self) -> Survey:
        survey = Survey()
        for path in self.paths:
            if path.exists():
                survey.add(path, self.source)
        survey.finish("", self.source)
        survey.errors = []  # There may be no session yet.
        return survey

    async def _listen(self) -> None:
        """A file's companions lie beside it, or in a folder with its name, which may appear later."""
        for place, listener in list(self.listeners.items()):
            if listener.done():
                del self.listeners[place]
                listener.result()
        for path in self.paths:
            places = [(path, True)] if path.is_dir() else [(path.parent, False), (path.with_suffix(""), True)]
            for folder, recursive in places:
                if folder.is_dir() and (folder, recursive) not in self.listeners:
                    self.listeners[folder, recursive] = asyncio.create_task(self._notice_changes(folder, recursive))
        await asyncio.sleep(0)  # They are listening before the logs are read, so no write falls in between.

    async def _notice_changes(self, folder: Path, recursive: bool) -> None:
        def matters(_: watchfiles.Change, path: str) -> bool:
            # Reading a database touches its -shm file, and must not count as a change.
            return not path.startswith(self.importer.own_files) and not path.endswith("-shm")

        try:
            async for _ in watchfiles.awatch(
                folder,
                watch_filter=matters,
                debounce=300,
                step=100,
                recursive=recursive,
                ignore_permission_denied=True,
                stop_event=self.stopping,
            ):
                self.changed.set()
        except (OSError, RuntimeError) as error:
            self.changed.set()
            message = f"Cannot watch {folder}: {error}. Set WATCHFILES_FORCE_POLLING=1, or watch a smaller folder."
            raise TurnlensError("CANNOT_WATCH", message) from None
