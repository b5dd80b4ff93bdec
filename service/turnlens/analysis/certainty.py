"""How far a figure can be trusted. This is the only place that decides it: screens print what it says."""

from __future__ import annotations

from enum import StrEnum, auto
from functools import cache
from operator import add
from typing import NamedTuple

from turnlens.analysis.graph import Choice, PriceSource
from turnlens.transcript import BridgeStatus


class Certainty(StrEnum):
    EXACT = auto()
    AT_LEAST = auto()
    ESTIMATED = auto()
    UNKNOWN = auto()


class Coverage(NamedTuple):
    """What a sum was made from, and what it lacks. Counts add up, so the rules hold for any group of calls."""

    with_usage: int = 0
    unpriced: int = 0
    estimated: int = 0
    placeholder_output: int = 0
    without_usage: int = 0
    missing_traces: int = 0

    def plus(self, other: Coverage) -> Coverage:
        return Coverage(*map(add, self, other))

    @property
    def prompt_tokens(self) -> Certainty:
        if not (self.without_usage or self.missing_traces):
            return Certainty.EXACT
        return Certainty.AT_LEAST if self.with_usage else Certainty.UNKNOWN

    @property
    def tokens(self) -> Certainty:
        return self._with_output(self.prompt_tokens)

    @property
    def prompt_cost(self) -> Certainty:
        """Whole calls that are left out can be of any size, so they outweigh an estimate."""
        if self.unpriced == self.with_usage:
            return Certainty.UNKNOWN
        if self.unpriced or self.without_usage or self.missing_traces:
            return Certainty.AT_LEAST
        return Certainty.ESTIMATED if self.estimated else Certainty.EXACT

    @property
    def cost(self) -> Certainty:
        return self._with_output(self.prompt_cost)

    @property
    def ranks_by_tokens(self) -> bool:
        """A ranking by cost would put an unpriced call last, however large it is."""
        return self.unpriced > 0

    def of_subagent_count(self, found: int) -> Certainty:
        if not self.missing_traces:
            return Certainty.EXACT
        return Certainty.AT_LEAST if found else Certainty.UNKNOWN

    def _with_output(self, of_prompt: Certainty) -> Certainty:
        return Certainty.AT_LEAST if of_prompt is Certainty.EXACT and self.placeholder_output else of_prompt


MISSING_TRACE = Coverage(missing_traces=1)


@cache
def call_coverage(
    *, has_usage: bool, failed: bool, has_cost: bool, price_source: Choice | None, output_is_lower_bound: bool
) -> Coverage:
    """The coverage of one model call. A call that failed and logged no usage is taken to be free."""
    if not has_usage:
        return Coverage(without_usage=int(not failed))
    return Coverage(
        with_usage=1,
        unpriced=int(not has_cost),
        estimated=int(price_source == PriceSource.ESTIMATE),
        placeholder_output=int(output_is_lower_bound),
    )


def lacks_trace(status: Choice, background: bool, subagent_no: int | None) -> bool:
    """Whether a dispatch started a subagent whose log is absent. One that was refused started none."""
    refused = not background and status in (BridgeStatus.FAILED, BridgeStatus.CANCELLED)
    return subagent_no is None and not refused
