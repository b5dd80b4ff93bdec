"""Correct the prices that release 0.1.0 gave to free and local models. Every other stored price stays."""

from __future__ import annotations

from turnlens.analysis.certainty import PriceSource
from turnlens.analysis.graph import SessionGraph, TurnRecord
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.pricing.calls import price_calls
from turnlens.analysis.pricing.names import is_local


def correct_prices(graph: SessionGraph, book: PriceBook) -> None:
    price_calls(graph, book, only=[turn for turn in graph.turns if _took_another_models_price(turn, book)])


def _took_another_models_price(turn: TurnRecord, book: PriceBook) -> bool:
    """That release took any name that began like a listed one, such as `glm-4.6-free` or `qwen3:14b`, for that one."""
    model, provider = turn.call.model or "", turn.call.provider
    if turn.price_source is not PriceSource.LIST or not turn.cost:
        return False
    is_free = model.lower().endswith(("-free", ":free"))
    return is_free or is_local(model, provider) or (":" in model and book.look_up(model, provider).source is None)
