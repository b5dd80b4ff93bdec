"""What keeps a watcher from its work, for the terminal and the web client to show."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator

from turnlens.transcript import Problem


class WatchStatus:
    """The watcher's current problems. They are kept in memory, because the store may be what cannot be written."""

    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.first_round_ended = asyncio.Event()
        self._changed = asyncio.Event()

    def set(self, problems: list[Problem]) -> None:
        """Note how a round of importing ended."""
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
