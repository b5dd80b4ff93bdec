"""Published prices and context windows, from genai-prices: the data that it ships with, or data fetched for it."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from functools import cache
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from turnlens.analysis.pricing.names import bare_name, is_local, matches_whole_name

if TYPE_CHECKING:  # genai-prices is slow to load, and most commands need no price.
    from genai_prices.data_snapshot import DataSnapshot
    from genai_prices.types import ModelInfo

FAST = "fast"

_TOKEN_RATES = ("input", "output", "cache_read", "cache_write", "cache_write_1h")
_FAST_VARIANTS = ({"speed": FAST}, {"service_tier": FAST}, {"service_tier": "priority"})
_QUARTER_MS = 15 * 60_000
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
    long_context: bool = False  # They are those of a tier above the first.
    of_speed: bool = False  # They are already those of the speed or service tier that was asked for.


class ListedModel:
    """One model's entry in a price list."""

    def __init__(self, info: ModelInfo) -> None:
        self._info = info
        self._tiers_by_time: dict[tuple[int, str | None], list[tuple[int, Prices]]] = {}
        self.context_window = info.context_window

    @property
    def varies_within_a_day(self) -> bool:
        """As with off-peak hours."""
        conditional = self._info.prices if isinstance(self._info.prices, list) else ()
        return any(hasattr(each.constraint, "start_time") for each in conditional)

    def prices(self, at: int | None, prompt_tokens: int = 0, speed: str | None = None) -> Prices | None:
        # No price changes within a quarter of an hour.
        key = ((time.time_ns() // 10**6 if at is None else at) // _QUARTER_MS, speed)
        if key not in self._tiers_by_time:
            self._tiers_by_time[key] = self._tiers(*key)
        return next((prices for above, prices in self._tiers_by_time[key] if prompt_tokens > above), None)

    def _tiers(self, quarter: int, speed: str | None) -> list[tuple[int, Prices]]:
        """The prices for a prompt above each size, largest first."""
        moment = datetime.fromtimestamp(quarter * _QUARTER_MS / 1000, UTC)
        context, listed_since = self._variant_for(speed)
        # A tier is older than its entry in the list. Until then, it had the same ratio to the standard price.
        listed_at = max(moment, listed_since)
        listed = vars(self._info.get_prices(listed_at, context))
        if listed.get("input_mtok") is None and listed.get("output_mtok") is None:
            return []
        standards = [vars(self._info.get_prices(each)) for each in (listed_at, moment)]
        sizes = {-1, *(tier.start for value in listed.values() for tier in getattr(value, "tiers", ()))}
        tiers = []
        for size in sorted(sizes, reverse=True):
            prices = _prices(listed, size + 1)
            if listed_at != moment:
                prices = _moved_along(prices, *(_prices(each, size + 1) for each in standards))
            tiers.append((size, replace(prices, of_speed=context is not None, long_context=size > 0)))
        return tiers

    def _variant_for(self, speed: str | None) -> tuple[dict[str, str] | None, datetime]:
        """What the list calls a speed for this model, and the first day for which it has its prices."""
        for context in _FAST_VARIANTS if speed == FAST else ({"service_tier": speed or ""},):
            if variants := [each for each in self._info.price_variants or () if each.when == context]:
                day = min(getattr(each.constraint, "start_date", date.min) for each in variants)
                return context, datetime(day.year, day.month, day.day, tzinfo=UTC)
        return None, datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class PriceList:
    snapshot: DataSnapshot
    fetched_at: int | None = None  # None for the list that is installed.

    def find(self, model: str, provider: str | None) -> ListedModel | None:
        if is_local(model, provider):
            return None
        for name, seller in _candidates(bare_name(model), provider):
            for info in self._models_of(name, seller):
                if matches_whole_name(info.match, name):
                    return ListedModel(info)
        return None

    def sold_by(self, seller: str) -> list[ListedModel]:
        return [ListedModel(info) for each in self.snapshot.providers if each.id == seller for info in each.models]

    def _models_of(self, name: str, seller: str | None) -> list[ModelInfo]:
        """The models of the seller, or else of the name's maker, and then those that it resells."""
        try:
            provider = self.snapshot.find_provider(name, seller, None)
        except LookupError:
            return []
        resold = [each for each in self.snapshot.providers if each.id in (provider.fallback_model_providers or ())]
        return [info for each in (provider, *resold) for info in each.models]


@cache
def installed_version() -> str:
    return version("genai-prices")


@cache
def installed_list() -> PriceList:
    from genai_prices.data_snapshot import get_snapshot

    return PriceList(get_snapshot())


def parse_price_list(published: Any, fetched_at: int) -> PriceList:
    """Read the JSON that genai-prices publishes. Raises ValueError for anything else."""
    from genai_prices.data_snapshot import DataSnapshot
    from genai_prices.types import _providers_from_raw  # Its only public way in downloads the data each time.
    from genai_prices.units import UnitRegistry

    try:
        if isinstance(published, dict):
            providers = _providers_from_raw(published["providers"], UnitRegistry(published["units"]))
        else:
            providers = _providers_from_raw(published)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError("it is not a price list") from error
    if not any(provider.models for provider in providers):
        raise ValueError("it has no models")
    return PriceList(DataSnapshot(providers, from_auto_update=True), fetched_at)


def _prices(listed: dict[str, Any], prompt_tokens: int) -> Prices:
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
    )


def _moved_along(prices: Prices, before: Prices, after: Prices) -> Prices:
    """With each rate changed in the proportion of `after` to `before`."""
    rates = (name for name in _TOKEN_RATES if getattr(before, name))
    moved = {name: getattr(prices, name) * getattr(after, name) / getattr(before, name) for name in rates}
    return replace(prices, **moved)


def _candidates(model: str, provider: str | None) -> Iterator[tuple[str, str | None]]:
    """The seller that the log names, then the model's maker, then a reseller."""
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
