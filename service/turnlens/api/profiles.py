"""What the types of a profile are resolved from. Each part is read once, and only if it is asked for."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, TypeVar

from turnlens.analysis.certainty import Certainty
from turnlens.analysis.measures import Totals
from turnlens.api.loaders import Loaders
from turnlens.store.db.sql import Db
from turnlens.store.read import subjects, usage
from turnlens.store.read.ledger import Selection
from turnlens.store.read.subjects import SubjectAmount, SubjectName, SubjectSum
from turnlens.subjects import SubjectKind

Value = TypeVar("Value")
Summed = TypeVar("Summed", SubjectSum, SubjectAmount)


class Measure(Enum):
    COST = auto()
    TOKENS = auto()
    TIME = auto()


class ProfileRoot:
    def __init__(self, loaders: Loaders, selection: Selection, measure: Measure = Measure.COST) -> None:
        self.measure = measure
        self.loaders = loaders
        self.selection = selection
        self._reads: dict[Callable[..., object], asyncio.Future[Any]] = {}

    def read(self, query: Callable[[Db, Selection], Awaitable[Value]]) -> Awaitable[Value]:
        if query not in self._reads:
            self._reads[query] = asyncio.ensure_future(self.loaders.read(lambda db: query(db, self.selection)))
        return self._reads[query]

    async def totals(self) -> Totals:
        return await self.read(usage.total)

    async def subjects(self) -> list[SubjectSum]:
        """In no order."""
        return self.measured(await self.read(subjects.subject_sums))

    def measured(self, found: list[Summed]) -> list[Summed]:
        """Those that the measure applies to."""
        if self.measure is Measure.TIME:
            return [each for each in found if each.time_ms or each.waiting_ms]
        return [each for each in found if each.kind != SubjectKind.HOOK]

    async def whole(self, parts: Sequence[SubjectSum | SubjectAmount]) -> Whole:
        """`parts` are all its subjects."""
        whole = Whole.of(await self.totals())
        if self.measure is Measure.TIME:
            return replace(whole, time_ms=sum(each.time_ms for each in parts))
        return replace(whole, by_tokens=True) if self.measure is Measure.TOKENS else whole

    async def name_of(self, subject: SubjectSum) -> SubjectName:
        return await self.loaders.loader("subject names", subjects.subject_names).load(subject.subject_id)


@dataclass(frozen=True, slots=True)
class Whole:
    """What a part's share is taken of."""

    cost: float | None
    tokens: int
    by_tokens: bool
    time_ms: int | None = None  # If it is set, parts go by their time.

    @classmethod
    def of(cls, totals: Totals) -> Whole:
        return cls(totals.cost, totals.total_tokens, totals.coverage.ranks_by_tokens)

    def share(self, cost: float | None, tokens: int, time_ms: int = 0) -> float | None:
        if self.time_ms is not None:
            return time_ms / self.time_ms if self.time_ms else None
        if self.by_tokens or not self.cost:
            return tokens / self.tokens if self.tokens else None
        return (cost or 0) / self.cost

    def rank(self, cost: float | None, tokens: int, time_ms: int = 0) -> tuple[float, float]:
        """Sorts the largest first."""
        if self.time_ms is not None:
            return -time_ms, -(cost or 0)
        sign = 1 if self.tokens < 0 else -1  # What is unexplained can be negative, and so are its largest parts.
        return (sign * tokens, sign * (cost or 0)) if self.by_tokens else (sign * (cost or 0), sign * tokens)

    def part(self, cost: float | None, tokens: int, time_ms: int) -> Whole:
        return Whole(cost, tokens, self.by_tokens, None if self.time_ms is None else time_ms)


def certainty_of(kind: str, cost: float | None, totals: Totals) -> Certainty:
    """A part is as certain as the bill that it is a part of. Only output suffers from a placeholder count."""
    if cost is None:
        return Certainty.UNKNOWN
    if kind == SubjectKind.UNEXPLAINED and totals.coverage.prompt_cost is Certainty.AT_LEAST:
        return Certainty.ESTIMATED  # Calls that a log lacks could move it either way.
    return totals.coverage.cost if kind == SubjectKind.OUTPUT else totals.coverage.prompt_cost
