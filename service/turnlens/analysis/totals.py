"""Add up turns."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import astuple

from turnlens.analysis.certainty import Coverage, PriceSource, call_coverage
from turnlens.analysis.graph import MILLION, SessionGraph, TurnRecord
from turnlens.analysis.measures import TimeSpent, Totals, add_known
from turnlens.transcript import CallPurpose, TurnKind


def coverage_of(turn: TurnRecord) -> Coverage:
    return call_coverage(
        has_usage=turn.prompt_tokens is not None,
        failed=turn.call.error is not None,
        has_cost=turn.cost is not None,
        price_source=turn.price_source,
        output_is_lower_bound=turn.usage.output_is_lower_bound,
    )


def total_turns(graph: SessionGraph, turns: Iterable[TurnRecord], pays_remainder: bool) -> Totals:
    """`pays_remainder` says that the session pays for the output that its printed calls lack."""
    turns = list(turns)
    totals = Totals(*astuple(TimeSpent.sum(turn.time for turn in turns if turn.time)))
    for turn in turns:
        totals.turn_count += 1
        totals.prompt_count += turn.kind is TurnKind.PROMPT
        totals.tool_call_count += turn.tool_call_count
        totals.tool_error_count += turn.tool_error_count
        totals.tool_failure_count += turn.tool_failure_count
        totals.tool_refusal_count += turn.tool_refusal_count
        totals.skill_use_count += turn.skill_use_count
        if turn.kind is TurnKind.MODEL_CALL:
            lacks_output = turn.usage.output_is_lower_bound and not (turn.call.output_in_remainder and pays_remainder)
            _add_call(totals, turn, lacks_output)
            if lacks_output:
                _add_uncounted_output(totals, turn, graph.messages[turn.message_no].token_count)
    return totals


def _add_call(totals: Totals, turn: TurnRecord, lacks_output: bool) -> None:
    call = turn.call
    totals.failed_call_count += call.error is not None
    if call.attempts:
        totals.retry_count += len(call.attempts) - 1
    if call.time_to_first_token_ms is not None:
        _add_speed(totals, turn, call.time_to_first_token_ms)
    is_remainder = call.purpose is CallPurpose.REMAINDER
    if turn.prompt_tokens or not is_remainder:  # Otherwise it is only the output of calls that are counted already.
        coverage = coverage_of(turn)
        totals.llm_call_count += coverage.with_usage
        totals.unpriced_call_count += coverage.unpriced
        totals.estimated_call_count += coverage.estimated
        totals.lower_bound_call_count += lacks_output
        totals.no_usage_call_count += coverage.without_usage
        totals.remainder_count += is_remainder
    if call.usage:
        add_usage(totals, turn)
        totals.long_context_call_count += turn.long_context
        totals.compaction_count += turn.follows_compaction
        totals.startup_tokens += turn.whole_startup_tokens
        totals.cost = add_known(totals.cost, turn.cost)
    if turn.rebuild_tokens:
        totals.rebuild_count += 1
        totals.rebuild_tokens += turn.rebuild_tokens
        totals.rebuild_extra_cost = add_known(totals.rebuild_extra_cost, turn.rebuild_extra_cost)


def add_usage(totals: Totals, turn: TurnRecord) -> None:
    usage = turn.usage
    totals.input_tokens += usage.input
    totals.output_tokens += usage.output
    totals.cache_read_tokens += usage.cache_read
    totals.cache_write_tokens += usage.cache_write
    totals.cache_write_1h_tokens += usage.cache_write_1h
    if usage.reasoning is not None:
        totals.reasoning_tokens = (totals.reasoning_tokens or 0) + usage.reasoning


def _add_speed(totals: Totals, turn: TurnRecord, first_token_ms: int) -> None:
    totals.first_token_ms += first_token_ms
    totals.first_token_count += 1
    if turn.call.usage and turn.latency_ms and not turn.usage.output_is_lower_bound:
        # Time to first token is counted from the attempt that answered, not from the failed ones before it.
        started_at = (turn.call.attempts[-1].started_at if turn.call.attempts else None) or turn.created_at or 0
        if (generating_ms := (turn.completed_at or 0) - started_at - first_token_ms) > 0:
            totals.generating_ms += generating_ms
            totals.generated_tokens += turn.usage.output + (turn.usage.reasoning or 0)


def _add_uncounted_output(totals: Totals, turn: TurnRecord, message_tokens: int) -> None:
    likely = turn.call.corrected_output or message_tokens
    uncounted = max(likely - turn.usage.output - (turn.usage.reasoning or 0), 0)
    totals.uncounted_output_tokens += uncounted
    # A cost that comes from the agent does not follow from our count.
    if turn.rates and turn.price_source not in (PriceSource.LOG, PriceSource.ESTIMATE):
        totals.uncounted_output_cost = add_known(totals.uncounted_output_cost, uncounted * turn.rates.output / MILLION)
