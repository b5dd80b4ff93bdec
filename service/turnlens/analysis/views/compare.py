"""The difference between two bills, and the factors that it came from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import permutations
from math import factorial, prod
from typing import NamedTuple

from turnlens.analysis.certainty import Certainty
from turnlens.analysis.measures import Totals


class Factor(StrEnum):
    SESSIONS = auto()
    CALLS_PER_SESSION = auto()
    PROMPT_SIZE = auto()
    TOKEN_PRICE = auto()
    REBUILDS = auto()


@dataclass(frozen=True, slots=True)
class Side:
    totals: Totals
    session_count: int  # Of the sessions that made a call with usage.

    @property
    def is_empty(self) -> bool:
        """Nothing was called, so it cost nothing. That is a figure, unlike a price that is unknown."""
        return not any(self.totals.coverage)

    @property
    def cost_certainty(self) -> Certainty:
        return Certainty.EXACT if self.is_empty else self.totals.coverage.cost

    @property
    def is_priced(self) -> bool:
        return self.cost_certainty is not Certainty.UNKNOWN and not self.totals.unpriced_call_count


class FactorChange(NamedTuple):
    factor: Factor
    a: float | None
    b: float | None
    cost_change: float | None
    prompt_token_change: float | None


@dataclass(frozen=True, slots=True)
class Difference:
    """From `a` to `b`."""

    a: Side
    b: Side

    @property
    def cost_certainty(self) -> Certainty:
        if not (self.a.is_priced and self.b.is_priced):
            return Certainty.UNKNOWN
        return _certainty_of_difference(self.a.cost_certainty, self.b.cost_certainty)

    @property
    def token_certainty(self) -> Certainty:
        return _certainty_of_difference(self.a.totals.coverage.tokens, self.b.totals.coverage.tokens)

    @property
    def ranks_by_tokens(self) -> bool:
        return self.cost_certainty is Certainty.UNKNOWN

    def of_costs(self, a: float | None, b: float | None) -> float | None:
        return None if self.cost_certainty is Certainty.UNKNOWN else (b or 0) - (a or 0)

    def of_tokens(self, a: int, b: int) -> int | None:
        return None if self.token_certainty is Certainty.UNKNOWN else b - a

    def factors(self) -> list[FactorChange]:
        """A bill is sessions * calls a session * prompt tokens a call * price of a token, plus what rebuilds added."""
        a, b = _terms(self.a), _terms(self.b)
        rebuilds_a, rebuilds_b = self.a.totals.rebuild_extra_cost, self.b.totals.rebuild_extra_cost
        costs = [*_shares_of_change(a, b), (rebuilds_b or 0) - (rebuilds_a or 0)]
        tokens = [*_shares_of_change(a[:3], b[:3]), 0, 0]
        values = zip([*a, self.a.totals.rebuild_count], [*b, self.b.totals.rebuild_count], strict=True)
        # A side that paid for no prompt token has no price of a token, so its cost is no such product.
        has_costs = not self.ranks_by_tokens and all(
            side.totals.prompt_tokens or not side.totals.cost for side in (self.a, self.b)
        )
        has_tokens = self.token_certainty is not Certainty.UNKNOWN
        return [
            FactorChange(factor, before, after, cost if has_costs else None, token_count if has_tokens else None)
            for factor, (before, after), cost, token_count in zip(Factor, values, costs, tokens, strict=True)
        ]


def _certainty_of_difference(a: Certainty, b: Certainty) -> Certainty:
    """One lower bound less another is no bound at all, so it is only an estimate."""
    if Certainty.UNKNOWN in (a, b):
        return Certainty.UNKNOWN
    return Certainty.EXACT if a is b is Certainty.EXACT else Certainty.ESTIMATED


def _terms(side: Side) -> list[float | None]:
    """The four factors that multiply. A ratio is None where there is nothing to divide by."""
    totals = side.totals
    calls, tokens = totals.llm_call_count, totals.prompt_tokens
    without_rebuilds = (totals.cost or 0) - (totals.rebuild_extra_cost or 0)
    return [
        side.session_count,
        calls / side.session_count if calls else None,
        tokens / calls if calls else None,
        without_rebuilds / tokens if tokens and side.is_priced else None,
    ]


def _shares_of_change(a: Sequence[float | None], b: Sequence[float | None]) -> list[float]:
    """Each term's part of the change in a product: its effect, averaged over every order of changing the terms.

    These are Shapley values, so they add up to the change. A term that one side lacks is taken not to have changed.
    """
    before = [(other if own is None else own) or 0 for own, other in zip(a, b, strict=True)]
    after = [(other if own is None else own) or 0 for own, other in zip(b, a, strict=True)]
    effects = [0.0] * len(before)
    for order in permutations(range(len(before))):
        terms = list(before)
        for index in order:
            product = prod(terms)
            terms[index] = after[index]
            effects[index] += prod(terms) - product
    return [effect / factorial(len(before)) for effect in effects]
