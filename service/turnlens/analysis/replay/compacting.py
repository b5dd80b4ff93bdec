"""Compact one agent's history before its prompt would pass a size."""

from __future__ import annotations

from turnlens.analysis.replay.guesses import Guesses
from turnlens.analysis.replay.prompt import Prompt
from turnlens.analysis.replay.recording import Call


class History:
    """How much shorter an agent's replayed history is than its real one."""

    def __init__(self, guesses: Guesses) -> None:
        self._guesses = guesses
        self._removed = 0.0
        self._least = 0.0  # What the last added compaction left beyond start-up.
        self._last_size: float | None = None

    def shorten(self, call: Call, prompt: Prompt) -> None:
        """Take out what added compactions have removed. A real compaction starts afresh."""
        if call.turn.follows_compaction:
            self._removed, self._last_size = 0, None
        if not self._removed or call.previous is None:
            return
        startup, removed = prompt.startup, min(self._removed, max(prompt.size - prompt.startup - self._least, 0))
        prompt.move(lambda place: place if place <= startup else max(place - removed, startup))
        if call.is_step:
            self._removed = removed  # Less, if the real history has shrunk too.

    def compact(self, prompt: Prompt, limit: float, cached_startup: float | None) -> Prompt | None:
        """Compact before this step if it is due and would help. Returns the call that writes the summary."""
        guesses, last_size = self._guesses, self._last_size
        self._last_size = prompt.size
        if prompt.size <= limit or last_size is None:
            return None
        left = guesses.summary + guesses.read_again
        size = prompt.startup + left + max(prompt.size - last_size, guesses.brought_back)
        if size >= prompt.size:
            return None
        summary_call = Prompt(prompt.read, prompt.read, prompt.size, prompt.startup, guesses.summary)
        if cached_startup is None:
            cached_startup = prompt.startup * (100 if guesses.cached_percent is None else guesses.cached_percent) / 100
        removed = prompt.size - size
        self._removed, self._least, self._last_size = self._removed + removed, left, size
        writes = prompt.cached > prompt.read
        prompt.read = min(prompt.read, cached_startup)
        prompt.cached, prompt.size = max(prompt.cached - removed, prompt.read) if writes else prompt.read, size
        return summary_call
