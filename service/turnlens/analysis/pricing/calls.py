"""Price each call: from the user's price file, else the log's own figure, else the list price, else an estimate."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache, partial

from turnlens.analysis.certainty import PriceSource
from turnlens.analysis.graph import MILLION, Rates, SessionGraph, TurnRecord
from turnlens.analysis.pricing.book import ModelPricing, PriceBook, scaled
from turnlens.analysis.pricing.estimates import USUAL_RATIOS, estimate_prices
from turnlens.analysis.pricing.price_file import PriceRule
from turnlens.analysis.pricing.price_list import Prices
from turnlens.transcript import CallFacts

_RATIOS_WITHOUT_FEES = replace(USUAL_RATIOS, web_search=0)


def price_calls(graph: SessionGraph, book: PriceBook, only: Iterable[TurnRecord] | None = None) -> None:
    estimate_for = cache(partial(estimate_prices, graph, book=book))
    for turn in graph.turns if only is None else only:
        if turn.prompt_tokens is None:
            continue
        known = book.look_up(turn.call.model, turn.call.provider)
        prices = known.prices(turn.created_at or turn.completed_at, turn.single_prompt_tokens, turn.call.speed)
        if turn.call.logged_cost is not None and known.source is not PriceSource.PRICE_FILE:
            _scale_to_cost(turn, turn.call.logged_cost, prices or _RATIOS_WITHOUT_FEES, known.rule, PriceSource.LOG)
        elif prices:
            is_assumed = known.source is PriceSource.LIST and _rests_on_assumption(turn, prices, known)
            _charge(turn, prices, known.rule, PriceSource.ASSUMED if is_assumed else known.source)
        elif turn.call.fallback_cost is not None:
            _scale_to_cost(turn, turn.call.fallback_cost, _RATIOS_WITHOUT_FEES, known.rule, PriceSource.ESTIMATE)
        elif turn.call.model and (estimate := estimate_for(turn.call.model)):
            # The agent's total already holds any surcharge, so no multiplier applies.
            _charge(turn, estimate, PriceRule(), PriceSource.ESTIMATE)
        else:
            turn.cost = turn.rates = turn.price_source = None
            turn.long_context = False


def _rests_on_assumption(turn: TurnRecord, prices: Prices, known: ModelPricing) -> bool:
    """Whether its region is a guess, or it ran in a tier whose rates are unknown, and takes the standard ones."""
    rule = known.rule
    return (
        known.region_is_assumed
        or (turn.call.speed not in (None, "standard") and not prices.of_speed)
        or (turn.call.region == "us" and rule.us_multiplier is None)
        or (turn.call.is_batch and rule.batch_multiplier is None)
    )


def _charge(turn: TurnRecord, prices: Prices, rule: PriceRule, source: PriceSource | None) -> None:
    prices = billed_prices(turn.call, turn.single_prompt_tokens, prices, rule)
    turn.rates = _rates(turn, prices)
    turn.cost = _token_cost(turn, turn.rates) + turn.call.web_searches * prices.web_search / 1000
    turn.price_source = source
    turn.long_context = prices.long_context


def _scale_to_cost(turn: TurnRecord, logged: float, prices: Prices, rule: PriceRule, source: PriceSource) -> None:
    """Scale the rates so that they add up to the logged cost."""
    _charge(turn, prices, rule, source)
    if not turn.cost:
        _charge(turn, _RATIOS_WITHOUT_FEES, rule, source)
    factor = logged / turn.cost if turn.cost else 0
    turn.rates = turn.rates and Rates(*(rate * factor for rate in turn.rates))
    turn.cost = logged


def billed_prices(call: CallFacts, prompt_tokens: int, prices: Prices, rule: PriceRule) -> Prices:
    """With the rule's multipliers: for a region, for a batch, and for a long prompt unless the prices have tiers."""
    if call.region == "us" and rule.us_multiplier is not None:
        prices = scaled(prices, rule.us_multiplier)
    if call.is_batch and rule.batch_multiplier is not None:
        prices = scaled(prices, rule.batch_multiplier)
    if (tier := rule.long_context) and not prices.tiered and prompt_tokens > tier.above:
        output = prices.output * tier.output_multiplier
        prices = replace(scaled(prices, tier.input_multiplier), output=output, long_context=True)
    return prices


def _rates(turn: TurnRecord, prices: Prices) -> Rates:
    """Both kinds of cache write are blended into one rate."""
    write = prices.cache_write
    if turn.usage.cache_write_1h:
        write += (prices.cache_write_1h - write) * turn.usage.cache_write_1h / turn.usage.cache_write
    return Rates(float(prices.cache_read), float(write), float(prices.input), float(prices.output))


def _token_cost(turn: TurnRecord, rates: Rates) -> float:
    return (
        turn.usage.cache_read * rates.cache_read
        + turn.usage.cache_write * rates.cache_write
        + turn.usage.input * rates.input
        + (turn.usage.output + (turn.usage.reasoning or 0)) * rates.output
    ) / MILLION
