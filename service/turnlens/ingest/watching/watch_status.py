"""What keeps a watcher from its work, and what it has yet to import, for people and agents to be told."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator, Iterable
from typing import TYPE_CHECKING

from turnlens.transcript import Problem

if TYPE_CHECKING:
    from turnlens.ingest.importing.options import Progress
    from turnlens.ingest.importing.receipt import SessionResult


class WatchStatus:
    """The watcher's current problems. They are kept in memory, because the store may be what cannot be written."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.waiting_count = 0  # Sessions that this round has yet to import.
        self.failed_sessions: dict[str, Problem] = {}
        self.failed_files: list[Problem] = []
        self.unmatched: list[Problem] = []  # About sessions that were asked for by name.
        self.first_round_ended = asyncio.Event()
        self._changed = asyncio.Event()

    def begin(self) -> None:
        """Note that a new watcher starts."""
        self.problems = []
        self.first_round_ended.clear()

    def note_progress(self, progress: Progress) -> None:
        self.waiting_count = progress.session_count - progress.done_session_count

    def note_results(self, results: Iterable[SessionResult]) -> None:
        for result in results:
            if result.error:
                self.failed_sessions[result.session.task_id] = result.error
            else:
                self.failed_sessions.pop(result.session.task_id, None)

    def set(self, problems: list[Problem]) -> None:
        """Note how a round of importing ended."""
        self.waiting_count = 0
        self.first_round_ended.set()
        if problems != self.problems:
            self.problems = problems
            self._changed.set()
            self._changed = asyncio.Event()

    async def changes(self, seen: list[Problem]) -> AsyncGenerator[list[Problem], None]:
        """The problems, each time that they differ from those last seen."""
        while True:
            while self.problems == seen:
                await self._changed.wait()
            seen = self.problems
            yield seen
