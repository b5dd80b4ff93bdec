"""What the types of a profile are resolved from. Each part is read once, and only if it is asked for."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from turnlens.analysis.certainty import Certainty
from turnlens.analysis.totals import Totals
from turnlens.api.loaders import Loaders
from turnlens.store.db.sql import Db
from turnlens.store.read import subjects, usage
from turnlens.store.read.subjects import SubjectName, SubjectSum
from turnlens.store.read.usage import Bill, Selection
from turnlens.subjects import NOT_ANALYSED, SubjectKind

Value = TypeVar("Value")


class ProfileRoot:
    def __init__(self, loaders: Loaders, selection: Selection) -> None:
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
        return await self.read(subjects.subject_sums)

    async def name_of(self, subject: SubjectSum) -> SubjectName:
        if subject.row_id is None:
            return SubjectName(NOT_ANALYSED.name, None)
        return await self.loaders.loader("subject names", subjects.subject_names).load(subject.row_id)


@dataclass(frozen=True, slots=True)
class Whole:
    """What a part's share is taken of."""

    cost: float | None
    tokens: int
    by_tokens: bool

    @classmethod
    def of(cls, totals: Totals | Bill) -> Whole:
        return cls(totals.cost, totals.total_tokens, totals.coverage.ranks_by_tokens)

    def share(self, cost: float | None, tokens: int) -> float | None:
        if self.by_tokens or not self.cost:
            return tokens / self.tokens if self.tokens else None
        return (cost or 0) / self.cost

    def rank(self, cost: float | None, tokens: int) -> tuple[float, float]:
        """Sorts the largest first."""
        return (-tokens, -(cost or 0)) if self.by_tokens else (-(cost or 0), -tokens)

    def part(self, cost: float | None, tokens: int) -> Whole:
        return Whole(cost, tokens, self.by_tokens)


def certainty_of(kind: str, cost: float | None, totals: Totals | Bill) -> Certainty:
    """A part is as certain as the bill that it is a part of. Only output suffers from a placeholder count."""
    if cost is None:
        return Certainty.UNKNOWN
    return totals.coverage.cost if kind == SubjectKind.OUTPUT else totals.coverage.prompt_cost
