"""What the ledger adds up. Every field is a sum, so any grouping of a store adds up to its whole."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Self, TypeVar

from msgspec import structs

from turnlens.analysis.certainty import Coverage
from turnlens.transcript import Value

Number = TypeVar("Number", int, float)


def add_known(first: Number | None, second: Number | None) -> Number | None:
    """A sum over what is known, which is unknown only if both terms are."""
    return first if second is None else (first or 0) + second


class Measures(Value):
    @classmethod
    def sum(cls, parts: Iterable[Self]) -> Self:
        """A field that is None in every part stays so."""
        columns = zip(*map(structs.astuple, (cls(), *parts)), strict=True)
        return cls(*(sum(known) if (known := [each for each in one if each is not None]) else None for one in columns))


class Activity(StrEnum):
    """What an agent's time went on. Each has a field in `TimeSpent`."""

    MODEL = auto()
    RETRY = auto()
    TOOL = auto()
    RUNNING_OR_WAITING = auto()
    WAITING = auto()
    INFERRED_WAITING = auto()
    HOOK = auto()
    SUBAGENT = auto()
    UNKNOWN = auto()
    IDLE = auto()


class TimeSpent(Measures):
    """An agent's wall time in milliseconds, in parts that never overlap. Those of several agents do."""

    model_ms: int = 0
    retry_ms: int = 0
    tool_ms: int = 0
    running_or_waiting_ms: int = 0
    waiting_ms: int = 0
    inferred_waiting_ms: int = 0
    hook_ms: int = 0
    subagent_ms: int = 0
    unknown_ms: int = 0
    idle_ms: int = 0
    untimed_call_count: int = 0

    def parts(self) -> dict[Activity, int]:
        return {activity: getattr(self, f"{activity}_ms") for activity in Activity}

    @property
    def all_waiting_ms(self) -> int:
        return self.waiting_ms + self.inferred_waiting_ms

    @property
    def working_ms(self) -> int:
        return sum(self.parts().values()) - self.all_waiting_ms - self.unknown_ms - self.idle_ms


class Totals(TimeSpent):
    """Sums over turns."""

    input_tokens: int = 0
    output_tokens: int = 0
    reasoning_tokens: int | None = None
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cache_write_1h_tokens: int = 0
    cost: float | None = None
    turn_count: int = 0
    prompt_count: int = 0
    llm_call_count: int = 0
    lower_bound_call_count: int = 0
    unpriced_call_count: int = 0
    failed_call_count: int = 0
    retry_count: int = 0
    tool_call_count: int = 0
    tool_error_count: int = 0
    tool_failure_count: int = 0
    tool_refusal_count: int = 0
    skill_use_count: int = 0
    rebuild_count: int = 0
    rebuild_tokens: int = 0
    rebuild_extra_cost: float | None = None
    first_token_ms: int = 0
    first_token_count: int = 0
    generated_tokens: int = 0
    generating_ms: int = 0
    estimated_call_count: int = 0
    no_usage_call_count: int = 0
    missing_trace_count: int = 0
    gap_count: int = 0
    remainder_count: int = 0
    long_context_call_count: int = 0
    compaction_count: int = 0
    # Parts of the prompts, and what they cost. See `Redundancy`.
    startup_tokens: int = 0
    duplicate_tokens: int = 0
    superseded_tokens: int = 0
    changed_since_tokens: int = 0
    duplicate_cost: float = 0
    superseded_cost: float = 0
    changed_since_cost: float = 0
    # An estimate of the output that placeholder counts leave out. It is in none of the figures above.
    uncounted_output_tokens: int = 0
    uncounted_output_cost: float | None = None

    @property
    def prompt_tokens(self) -> int:
        return self.input_tokens + self.cache_read_tokens + self.cache_write_tokens

    @property
    def total_tokens(self) -> int:
        return self.prompt_tokens + self.output_tokens + (self.reasoning_tokens or 0)

    @property
    def output_is_lower_bound(self) -> bool:
        return self.lower_bound_call_count > 0

    @property
    def coverage(self) -> Coverage:
        return Coverage(
            with_usage=self.llm_call_count,
            unpriced=self.unpriced_call_count,
            estimated=self.estimated_call_count,
            placeholder_output=self.lower_bound_call_count,
            without_usage=self.no_usage_call_count,
            missing_traces=self.missing_trace_count,
            gaps=self.gap_count,
            remainders=self.remainder_count,
        )

    @property
    def model_call_count(self) -> int:
        return self.llm_call_count + self.no_usage_call_count


class Amount(Measures):
    """What a part of a bill came to."""

    cost: float | None = None  # None: no call that it is a part of has a price.
    tokens: int = 0  # Counted once for each call that was sent them.


class SubjectFigures(Amount):
    """Sums over the calls that carried a subject, and the tool calls that acted on it."""

    added_tokens: int = 0  # Counted once, when they entered a context.
    use_count: int = 0
    read_count: int = 0
    reread_count: int = 0
    edit_count: int = 0
    startup_cost: float = 0
    inferred_cost: float = 0
    # The part that fell in sessions which were offered it, and never used it.
    unused_cost: float = 0
    unused_tokens: int = 0
    time_ms: int = 0  # See `ledger/subject_times.py`.
    run_ms: int | None = None  # The part of it in which tools and hooks are known to have run.
    waiting_ms: int = 0
    failure_count: int = 0


class ToolSums(Measures):
    """Sums over tool calls and hooks, as in `ToolEntry`."""

    call_count: int = 0
    failure_count: int = 0
    refusal_count: int = 0
    result_tokens: int = 0
    carrying_cost: float | None = None
    run_ms: int | None = None
    running_or_waiting_ms: int = 0
    waiting_ms: int = 0
    unclear_count: int = 0
    failure_cost: float | None = None
    failure_ms: int = 0
