"""Price each call: from the user's price file, else the log's own figure, else the list price, else an estimate."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial

from turnlens.analysis.graph import MILLION, PriceSource, Rates, SessionGraph, TurnRecord
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.pricing.estimates import USUAL_RATIOS, estimate_prices
from turnlens.analysis.pricing.price_file import LongContext, PriceRule
from turnlens.analysis.pricing.price_list import Prices

_RATIOS_WITHOUT_FEES = replace(USUAL_RATIOS, web_search=0)


def price_calls(graph: SessionGraph, book: PriceBook, only: Iterable[TurnRecord] | None = None) -> None:
    estimate_for = cache(partial(estimate_prices, graph, book=book))
    for turn in graph.turns if only is None else only:
        if turn.prompt_tokens is None:
            continue
        known = book.look_up(turn.model, turn.provider)
        prices = known.prices(turn.created_at or turn.completed_at, turn.single_prompt_tokens, turn.speed == "fast")
        if turn.logged_cost is not None and known.source is not PriceSource.PRICE_FILE:
            _scale_to_cost(turn, turn.logged_cost, prices or _RATIOS_WITHOUT_FEES, known.rule, PriceSource.LOG)
        elif prices:
            _charge(turn, prices, known.rule, known.source)
        elif turn.fallback_cost is not None:
            _scale_to_cost(turn, turn.fallback_cost, _RATIOS_WITHOUT_FEES, known.rule, PriceSource.ESTIMATE)
        elif turn.model and (estimate := estimate_for(turn.model)):
            # The agent's total already holds any surcharge, so no multiplier applies.
            _charge(turn, estimate, PriceRule(), PriceSource.ESTIMATE)
        else:
            turn.cost = turn.rates = turn.price_source = None
            turn.long_context = False


def _charge(turn: TurnRecord, prices: Prices, rule: PriceRule, source: PriceSource | None) -> None:
    turn.rates = _rates(turn, prices, rule)
    turn.cost = _token_cost(turn, turn.rates) + turn.web_search_count * prices.web_search / 1000
    turn.price_source = source
    turn.long_context = prices.long_context or _long_context_of(turn, prices, rule) is not None


def _scale_to_cost(turn: TurnRecord, logged: float, prices: Prices, rule: PriceRule, source: PriceSource) -> None:
    """Scale the rates so that they add up to the logged cost."""
    _charge(turn, prices, rule, source)
    if not turn.cost:
        _charge(turn, _RATIOS_WITHOUT_FEES, rule, source)
    factor = logged / turn.cost if turn.cost else 0
    turn.rates = turn.rates and Rates(*(rate * factor for rate in turn.rates))
    turn.cost = logged


def _long_context_of(turn: TurnRecord, prices: Prices, rule: PriceRule) -> LongContext | None:
    """The rule's long-context tier, if the call is in it and the prices have no tiers of their own."""
    tier = rule.long_context
    return tier if tier and not prices.tiered and turn.single_prompt_tokens > tier.above else None


def _rates(turn: TurnRecord, prices: Prices, rule: PriceRule) -> Rates:
    """Both kinds of cache write are blended into one rate."""
    write = prices.cache_write
    if turn.cache_write_1h_tokens:
        write += (prices.cache_write_1h - write) * turn.cache_write_1h_tokens / turn.cache_write_tokens
    factor = 1.0
    if turn.speed == "fast" and not prices.fast and rule.fast_multiplier is not None:
        factor *= rule.fast_multiplier
    if turn.region == "us" and rule.us_multiplier is not None:
        factor *= rule.us_multiplier
    if turn.is_batch and rule.batch_multiplier is not None:
        factor *= rule.batch_multiplier
    prompt_factor = output_factor = factor
    if tier := _long_context_of(turn, prices, rule):
        prompt_factor, output_factor = factor * tier.input_multiplier, factor * tier.output_multiplier
    return Rates(
        cache_read=prices.cache_read * prompt_factor,
        cache_write=write * prompt_factor,
        input=prices.input * prompt_factor,
        output=prices.output * output_factor,
    )


def _token_cost(turn: TurnRecord, rates: Rates) -> float:
    return (
        turn.cache_read_tokens * rates.cache_read
        + turn.cache_write_tokens * rates.cache_write
        + turn.input_tokens * rates.input
        + (turn.output_tokens + (turn.reasoning_tokens or 0)) * rates.output
    ) / MILLION
