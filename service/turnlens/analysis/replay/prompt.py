"""One call's prompt as places in it, which every change moves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from turnlens.analysis.graph import MILLION, Rates, TurnRecord


@dataclass(slots=True)
class Prompt:
    """Each figure but `output` counts tokens from its start. It is read, then written, then paid for as fresh input."""

    read: float
    cached: float  # Read or written.
    size: float
    startup: float
    output: float

    @classmethod
    def as_billed(cls, turn: TurnRecord) -> Prompt:
        usage = turn.usage
        cached, output = usage.cache_read + usage.cache_write, usage.output + (usage.reasoning or 0)
        return cls(usage.cache_read, cached, cached + usage.input, turn.whole_startup_tokens, output)

    def copy(self) -> Prompt:
        return Prompt(self.read, self.cached, self.size, self.startup, self.output)

    def move(self, new_place_of: Callable[[float], float]) -> None:
        self.read, self.cached = new_place_of(self.read), new_place_of(self.cached)
        self.size, self.startup = new_place_of(self.size), new_place_of(self.startup)

    def cost(self, rates: Rates) -> float:
        read, write, fresh, output = rates
        prompt = self.read * read + (self.cached - self.read) * write + (self.size - self.cached) * fresh
        return (prompt + self.output * output) / MILLION
