"""How far a figure can be trusted. This is the only place that decides it: screens print what it says."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cache
from operator import add
from typing import NamedTuple

from turnlens.transcript import BridgeStatus, Problem
from turnlens.wording import GAPS


class PriceSource(StrEnum):
    PRICE_FILE = auto()
    LOG = auto()
    LIST = auto()
    ASSUMED = auto()  # A list price, where the log or the list does not say which of several applies.
    ESTIMATE = auto()  # No list has the model, so its rates were worked out from the agent's own total.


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
    gaps: int = 0  # Parts of it that are from a log which lacks some calls: see `wording.GAPS`.
    remainders: int = 0  # Calls that each stand for an unknown number of them.

    def plus(self, other: Coverage) -> Coverage:
        return Coverage(*map(add, self, other))

    @property
    def lacks_calls(self) -> bool:
        """Whether whole calls are left out, which can be of any size."""
        return bool(self.missing_traces or self.gaps)

    @property
    def calls(self) -> Certainty:
        return Certainty.AT_LEAST if self.lacks_calls or self.remainders else Certainty.EXACT

    @property
    def prompt_tokens(self) -> Certainty:
        if not (self.without_usage or self.lacks_calls):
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
        if self.unpriced or self.without_usage or self.lacks_calls:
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
    *, has_usage: bool, failed: bool, has_cost: bool, price_source: PriceSource | None, output_is_lower_bound: bool
) -> Coverage:
    """The coverage of one model call. A call that failed and logged no usage is taken to be free."""
    if not has_usage:
        return Coverage(without_usage=int(not failed))
    return Coverage(
        with_usage=1,
        unpriced=int(not has_cost),
        estimated=int(price_source in (PriceSource.ESTIMATE, PriceSource.ASSUMED)),
        placeholder_output=int(output_is_lower_bound),
    )


def lacks_trace(status: BridgeStatus, background: bool, subagent_no: int | None) -> bool:
    """Whether a dispatch started a subagent whose log is absent. One that was refused started none."""
    refused = not background and status in (BridgeStatus.FAILED, BridgeStatus.CANCELLED)
    return subagent_no is None and not refused


def is_gap(warning: Problem) -> bool:
    """Whether it tells of missing calls. One that is only a sentence goes by its code."""
    if warning.template is None:
        return any(key.partition(".")[0] == warning.code for key in GAPS)
    return warning.template in GAPS


def has_gap(warnings: Iterable[Problem], traces_are_counted: bool) -> bool:
    """A missing trace is counted at its dispatch instead, if it has one."""
    codes = {warning.code for warning in warnings if is_gap(warning)}
    return bool(codes - {"MISSING_TRACE"} if traces_are_counted else codes)
