"""Sums over turns. Everything here can be added up, so any grouping of a store adds up to its whole."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Protocol

from turnlens.analysis.certainty import Coverage, call_coverage
from turnlens.analysis.graph import MILLION, Json, PriceSource, TurnRecord
from turnlens.transcript import CallPurpose, TurnKind


@dataclass
class Totals:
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
    long_context_call_count: int = 0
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
        )

    def add_turn(self, turn: TurnRecord, message_tokens: int, pays_remainder: bool) -> None:
        """`message_tokens` is the size of what the turn said. `pays_remainder` is about the turn's session."""
        self.turn_count += 1
        self.prompt_count += turn.kind == TurnKind.PROMPT
        self.tool_call_count += turn.tool_call_count
        self.tool_error_count += turn.tool_error_count
        self.skill_use_count += turn.skill_use_count
        self.failed_call_count += turn.error is not None
        if turn.attempts:
            self.retry_count += len(turn.attempts) - 1
        if turn.time_to_first_token_ms is not None:
            self.first_token_ms += turn.time_to_first_token_ms
            self.first_token_count += 1
        lacks_output = turn.output_is_lower_bound and not (turn.output_in_remainder and pays_remainder)
        is_only_output = not turn.prompt_tokens and turn.purpose == CallPurpose.REMAINDER  # Of calls counted already.
        if turn.kind == TurnKind.MODEL_CALL and not is_only_output:
            self._add_coverage(coverage_of(turn), lacks_output)
        if turn.prompt_tokens is not None:
            self._add_usage(turn)
        if lacks_output:
            self._add_uncounted_output(turn, message_tokens)

    def _add_coverage(self, call: Coverage, lacks_output: bool) -> None:
        self.llm_call_count += call.with_usage
        self.unpriced_call_count += call.unpriced
        self.estimated_call_count += call.estimated
        self.lower_bound_call_count += call.placeholder_output if lacks_output else 0
        self.no_usage_call_count += call.without_usage

    def _add_uncounted_output(self, turn: TurnRecord, message_tokens: int) -> None:
        likely = turn.corrected_output_tokens or message_tokens
        uncounted = max(likely - turn.output_tokens - (turn.reasoning_tokens or 0), 0)
        self.uncounted_output_tokens += uncounted
        # A cost that comes from the agent does not follow from our count.
        if turn.rates and turn.price_source not in (PriceSource.LOG, PriceSource.ESTIMATE):
            self.uncounted_output_cost = add_known(self.uncounted_output_cost, uncounted * turn.rates.output / MILLION)

    def _add_usage(self, turn: TurnRecord) -> None:
        self.long_context_call_count += turn.long_context
        self.input_tokens += turn.input_tokens
        self.output_tokens += turn.output_tokens
        self.cache_read_tokens += turn.cache_read_tokens
        self.cache_write_tokens += turn.cache_write_tokens
        self.cache_write_1h_tokens += turn.cache_write_1h_tokens
        if turn.reasoning_tokens is not None:
            self.reasoning_tokens = (self.reasoning_tokens or 0) + turn.reasoning_tokens
        self.cost = add_known(self.cost, turn.cost)
        if turn.rebuild_tokens:
            self.rebuild_count += 1
            self.rebuild_tokens += turn.rebuild_tokens
            self.rebuild_extra_cost = add_known(self.rebuild_extra_cost, turn.rebuild_extra_cost)
        if turn.latency_ms and turn.time_to_first_token_ms is not None and not turn.output_is_lower_bound:
            last_attempt = turn.attempts[-1] if turn.attempts else {}
            # Time to first token is counted from the attempt that answered, not from the failed ones before it.
            started_at = last_attempt.get("started_at") or turn.created_at or 0
            generating_ms = (turn.completed_at or 0) - started_at - turn.time_to_first_token_ms
            if generating_ms > 0:
                self.generating_ms += generating_ms
                self.generated_tokens += turn.output_tokens + (turn.reasoning_tokens or 0)


TOTALS_FIELDS = tuple(field.name for field in fields(Totals))


class CountedCall(Protocol):
    """A turn's record, or its row."""

    @property
    def cost(self) -> float | None: ...

    prompt_tokens: int | None
    error: str | None
    price_source: str | None

    @property
    def output_is_lower_bound(self) -> bool: ...


def coverage_of(call: CountedCall) -> Coverage:
    return call_coverage(
        has_usage=call.prompt_tokens is not None,
        failed=call.error is not None,
        has_cost=call.cost is not None,
        price_source=call.price_source,
        output_is_lower_bound=call.output_is_lower_bound,
    )


def add_known(first: float | None, second: float | None) -> float | None:
    """A sum over what is known, which is unknown only if both terms are."""
    return first if second is None else (first or 0) + second


def add_up(parts: Iterable[Json]) -> Json:
    whole = vars(Totals())
    for part in parts:
        for name, value in part.items():
            if value is not None:
                whole[name] = (whole[name] or 0) + value
    return whole


def without_defaults(totals: Json) -> Json:
    """The shorter form that is stored. The count of missing traces stays, since only rows from 0.1.0 lack it."""
    defaults = vars(Totals())
    return {name: value for name, value in totals.items() if value != defaults[name] or name == "missing_trace_count"}
