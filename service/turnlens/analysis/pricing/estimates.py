"""Estimate the prices of a model that no list has, from the agent's own total for it."""

from __future__ import annotations

import math

from turnlens.analysis.graph import MILLION, SessionGraph
from turnlens.analysis.pricing.agent_cost import decode_agent_cost
from turnlens.analysis.pricing.book import PriceBook, scaled
from turnlens.analysis.pricing.names import plain_name
from turnlens.analysis.pricing.price_list import Prices
from turnlens.transcript import ModelCost

# Only the ratios of the token prices matter: they share out a total whose parts are unknown.
USUAL_RATIOS = Prices(input=1, output=5, cache_read=0.1, cache_write=1.25, cache_write_1h=2, web_search=10)


def estimate_prices(graph: SessionGraph, model: str, book: PriceBook) -> Prices | None:
    """A total is one equation in five prices. So it can only confirm a known rate card, or scale the usual ratios."""
    total = decode_agent_cost(graph.session.agent_cost)
    if total is None or total.is_guess:
        return None
    parts = [part for part in total.models if plain_name(part.model) == plain_name(model)]
    paid = sum(part.cost - part.web_searches * USUAL_RATIOS.web_search / 1000 for part in parts)
    long_write_share = _long_write_share(graph, model)

    def cost_at(prices: Prices) -> float:
        return sum(_token_cost(part, prices, long_write_share) for part in parts)

    if paid <= 0 or not cost_at(USUAL_RATIOS):
        return None
    confirmed = (card for card in book.claude_rate_cards if math.isclose(cost_at(card), paid, rel_tol=1e-6))
    return next(confirmed, None) or scaled(USUAL_RATIOS, paid / cost_at(USUAL_RATIOS))


def _long_write_share(graph: SessionGraph, model: str) -> float:
    """The part of the model's logged cache writes that was kept for an hour. Older totals do not say."""
    calls = [turn for turn in graph.turns if turn.call.model == model]
    written = sum(turn.usage.cache_write for turn in calls)
    return sum(turn.usage.cache_write_1h for turn in calls) / written if written else 0


def _token_cost(part: ModelCost, prices: Prices, long_write_share: float) -> float:
    usage = part.usage
    long_writes = usage.cache_write_1h or usage.cache_write * long_write_share
    return (
        usage.input * prices.input
        + usage.output * prices.output
        + usage.cache_read * prices.cache_read
        + (usage.cache_write - long_writes) * prices.cache_write
        + long_writes * prices.cache_write_1h
    ) / MILLION
