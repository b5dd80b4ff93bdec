"""Published prices and context windows, from the data that genai-prices ships with. It is never updated online."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo

_QUARTER_MS = 15 * 60_000
# genai-prices dates its prices and not its windows. These models' long context was an extra until it lost its premium.
_OPT_IN_BEFORE = re.compile(r"claude-(opus|sonnet)-4[-.]6")
_MILLION_WINDOW_SINCE_MS = datetime(2026, 3, 13, tzinfo=UTC).timestamp() * 1000
# Models that genai-prices finds only when it is told who sells them.
_SELLERS = {"anthropic.": "aws", "glm-": "zai"}


@dataclass(frozen=True, slots=True)
class Prices:
    """US dollars per million tokens, and per thousand web searches."""

    input: float
    output: float
    cache_read: float
    cache_write: float
    cache_write_1h: float
    web_search: float
    tiered: bool = False  # They already depend on the size of the prompt.
    fast: bool = False  # They are already those of fast mode.


def list_window(model: str, provider: str | None, at: int | None) -> int | None:
    info = _find(model, provider)
    if info and at is not None and at < _MILLION_WINDOW_SINCE_MS and _OPT_IN_BEFORE.search(info.id):
        return 200_000
    return info.context_window if info else None


def list_prices(model: str, provider: str | None, at: int | None, prompt_tokens: int, fast: bool) -> Prices | None:
    quarter = (time.time_ns() // 10**6 if at is None else at) // _QUARTER_MS
    tiers = _tiers(model, provider, quarter, fast)
    return next((prices for above, prices in tiers if prompt_tokens > above), None)


@lru_cache(maxsize=1024)
def _tiers(model: str, provider: str | None, quarter: int, fast: bool) -> list[tuple[int, Prices]]:
    """The prices for a prompt above each size, largest first. No price changes within a quarter of an hour."""
    info = _find(model, provider)
    if info is None:
        return []
    moment = datetime.fromtimestamp(quarter * _QUARTER_MS / 1000, UTC)
    standard = vars(info.get_prices(moment))
    listed = vars(info.get_prices(moment, {"speed": "fast"})) if fast else standard
    if listed.get("input_mtok") is None and listed.get("output_mtok") is None:
        return []
    sizes = {-1, *(tier.start for value in listed.values() for tier in getattr(value, "tiers", ()))}
    return [(size, _prices(listed, size + 1, listed != standard)) for size in sorted(sizes, reverse=True)]


def _prices(listed: dict[str, Any], prompt_tokens: int, fast: bool) -> Prices:
    def price(name: str, otherwise: float) -> float:
        value: Any = listed.get(name)
        if hasattr(value, "tiers"):
            value = next((tier.price for tier in reversed(value.tiers) if prompt_tokens > tier.start), value.base)
        return otherwise if value is None else float(value)

    fresh = price("input_mtok", 0)
    write = price("cache_write_mtok", fresh)
    return Prices(
        input=fresh,
        output=price("output_mtok", 0),
        cache_read=price("cache_read_mtok", fresh),
        cache_write=write,
        cache_write_1h=price("cache_write_1h_mtok", write),
        web_search=price("web_searches_kcount", 0),
        tiered=hasattr(listed.get("input_mtok"), "tiers"),
        fast=fast,
    )


@lru_cache(maxsize=1024)
def _find(model: str, provider: str | None) -> ModelInfo | None:
    from genai_prices.data_snapshot import get_snapshot  # Slow to load, and most commands need no price.

    for name, seller in _candidates(model.lower().removesuffix("[1m]"), provider):
        try:
            return get_snapshot().find_provider_model(name, None, seller, None)[1]
        except LookupError:
            continue
    return None


def _candidates(model: str, provider: str | None) -> Iterator[tuple[str, str | None]]:
    """The seller that the log names, then the model's maker, then a reseller."""
    if provider in ("ollama", "lmstudio", "llama.cpp"):
        return  # It ran on the person's own hardware, where no list price applies.
    if provider:
        yield model, provider
    for mark, seller in _SELLERS.items():
        if mark in model:
            yield model, seller
    yield model, None
    maker, _, name = model.rpartition("/")
    if maker:
        yield name, maker
        yield name, None
    yield f"qwen/{model}" if model.startswith("qwen") and not maker else model, "openrouter"
