"""Look a model up in everything that has prices: the user's price file, the price lists, and our corrections."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from turnlens.analysis.graph import PriceSource
from turnlens.analysis.pricing.names import is_local, is_regional_bedrock, plain_name
from turnlens.analysis.pricing.price_file import PriceRule, PriceRules, parse_price_file, rule_for
from turnlens.analysis.pricing.price_list import ListedModel, PriceList, Prices, installed_list

CORRECTED_ON = "2026-12-26"

_BEDROCK_REGIONAL_FACTOR = 1.1
_ADJUSTABLE = ("cache_read", "cache_write", "cache_write_1h", "web_search")


@dataclass(frozen=True, slots=True)
class ModelPricing:
    """All that is known of one model's prices."""

    rule: PriceRule  # The user's settings, over the corrections' multipliers.
    corrected: Prices | None = None  # Our own list prices, for a model that no list has.
    listed: ListedModel | None = None
    listed_in: PriceList | None = None
    list_window: int | None = None

    @property
    def source(self) -> PriceSource | None:
        if self.rule.input is not None:
            return PriceSource.PRICE_FILE
        return PriceSource.LIST if self.listed or self.corrected else None

    def prices(self, at: int | None, prompt_tokens: int = 0, fast: bool = False) -> Prices | None:
        if own := _prices_of(self.rule):
            return own
        listed = self.listed.prices(at, prompt_tokens, fast) if self.listed else self.corrected
        adjusted = {name: value for name in _ADJUSTABLE if (value := getattr(self.rule, name)) is not None}
        return replace(listed, **adjusted) if listed and adjusted else listed


class PriceBook:
    """`load_lists` gives the price lists, newest first. It is called only once a price is needed."""

    def __init__(
        self, user_rules: PriceRules = (), load_lists: Callable[[], Sequence[PriceList]] = lambda: [installed_list()]
    ) -> None:
        self._user_rules = user_rules
        self._load_lists = load_lists
        self.look_up = lru_cache(maxsize=1024)(self._look_up)

    @cached_property
    def _lists(self) -> Sequence[PriceList]:
        return self._load_lists()

    @cached_property
    def claude_rate_cards(self) -> list[Prices]:
        """Today's prices of every known Claude model. A new model often takes those of an old one."""
        listed = [model.prices(None) for each in self._lists for model in each.sold_by("anthropic")]
        corrected = [_prices_of(rule) for _, rule in _corrections()]
        return [prices for prices in (*corrected, *listed) if prices]

    def _look_up(self, model: str | None, provider: str | None) -> ModelPricing:
        if model is None:
            return ModelPricing(PriceRule())
        own = rule_for(model, self._user_rules)
        if own.same_as:
            model, provider = own.same_as, None if is_local(model, provider) else provider
        correction = PriceRule() if is_local(model, provider) else rule_for(plain_name(model), _corrections())
        # The corrections mend list prices, so they leave a user's own prices alone.
        rule = own if own.input is not None else rule_for(model, (("*", own), ("*", _multipliers_of(correction))))
        window = int(correction.context_window or 0) or None
        for price_list in self._lists:
            if (listed := price_list.find(model, provider)) and listed.prices(None):
                return ModelPricing(rule, None, listed, price_list, listed.context_window or window)
            window = window or (listed.context_window if listed else None)
        factor = _BEDROCK_REGIONAL_FACTOR if is_regional_bedrock(model, provider) else 1
        corrected = _prices_of(correction)
        return ModelPricing(rule, corrected and scaled(corrected, factor), list_window=window)


def scaled(prices: Prices, factor: float) -> Prices:
    """With the price of each kind of token multiplied, and fees unchanged."""
    return replace(
        prices,
        input=prices.input * factor,
        output=prices.output * factor,
        cache_read=prices.cache_read * factor,
        cache_write=prices.cache_write * factor,
        cache_write_1h=prices.cache_write_1h * factor,
    )


@cache
def corrections_text() -> str:
    return files("turnlens.analysis.pricing").joinpath("corrections.toml").read_text("utf-8")


@cache
def _corrections() -> PriceRules:
    return parse_price_file(corrections_text(), "corrections.toml")


def _multipliers_of(rule: PriceRule) -> PriceRule:
    return PriceRule(
        fast_multiplier=rule.fast_multiplier,
        us_multiplier=rule.us_multiplier,
        batch_multiplier=rule.batch_multiplier,
        long_context=rule.long_context,
    )


def _prices_of(rule: PriceRule) -> Prices | None:
    if rule.input is None or rule.output is None:
        return None
    write = rule.input if rule.cache_write is None else rule.cache_write
    return Prices(
        input=rule.input,
        output=rule.output,
        cache_read=rule.input if rule.cache_read is None else rule.cache_read,
        cache_write=write,
        cache_write_1h=write if rule.cache_write_1h is None else rule.cache_write_1h,
        web_search=rule.web_search or 0,
    )
