"""Look a model up in everything that has prices: the user's price file, the price lists, and our corrections."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from turnlens.analysis.certainty import PriceSource
from turnlens.analysis.pricing.names import (
    is_local,
    is_regional_bedrock,
    leaves_region_open,
    plain_name,
    with_dotted_version,
)
from turnlens.analysis.pricing.price_file import PriceRule, PriceRules, parse_price_file, rule_for
from turnlens.analysis.pricing.price_list import FAST, ListedModel, PriceList, Prices, installed_list

CORRECTED_ON = "2026-12-31"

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
    region_is_assumed: bool = False
    named_speed: str | None = None  # The tier that the model's name asks for.
    overrules_fast_prices: bool = False  # The user has set `fast_multiplier`.

    @property
    def source(self) -> PriceSource | None:
        if self.rule.input is not None:
            return PriceSource.PRICE_FILE
        return PriceSource.LIST if self.listed or self.corrected else None

    def prices(self, at: int | None, prompt_tokens: int = 0, speed: str | None = None) -> Prices | None:
        speed = self.named_speed or speed
        prices = _prices_of(self.rule) or self._list_prices(at, prompt_tokens, speed)
        if prices and speed == FAST and not prices.of_speed and self.rule.fast_multiplier is not None:
            return replace(scaled(prices, self.rule.fast_multiplier), of_speed=True)
        return prices

    def _list_prices(self, at: int | None, prompt_tokens: int, speed: str | None) -> Prices | None:
        listed_speed = None if speed == FAST and self.overrules_fast_prices else speed
        listed = self.listed.prices(at, prompt_tokens, listed_speed) if self.listed else self.corrected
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

    @cached_property
    def unknown_same_as(self) -> list[tuple[str, str]]:
        """The user's patterns whose `same_as` no seller lists, each with that name."""
        aliases = [(pattern, rule.same_as) for pattern, rule in self._user_rules if rule.same_as is not None]
        return [(pattern, name) for pattern, name in aliases if not self._is_listed(name)]

    def _is_listed(self, model: str) -> bool:
        sellers = ((each, seller.id) for each in self._lists for seller in each.snapshot.providers)
        is_corrected = rule_for(plain_name(model), _corrections()).input is not None
        return is_corrected or any(price_list.find(model, seller) for price_list, seller in sellers)

    def _look_up(self, model: str | None, provider: str | None) -> ModelPricing:
        if model is None:
            return ModelPricing(PriceRule())
        own = rule_for(model, self._user_rules)
        if own.same_as:
            model, provider = own.same_as, None if is_local(model, provider) else provider
        known = self._pricing(model, provider, own)
        if known.source is None and (dotted := with_dotted_version(model)) != model:
            known = self._pricing(dotted, provider, own)
        if known.source is None and (usual := model.removesuffix(f"-{FAST}")) != model:
            # Only where there is such a tier. Otherwise the ending names another model, as in `grok-4-fast`.
            fast = replace(self._pricing(usual, provider, own), named_speed=FAST)
            if (prices := fast.prices(None)) and prices.of_speed:
                known = fast
        return replace(known, overrules_fast_prices=own.fast_multiplier is not None)

    def _pricing(self, model: str, provider: str | None, own: PriceRule) -> ModelPricing:
        correction = PriceRule() if is_local(model, provider) else rule_for(plain_name(model), _corrections())
        # The corrections mend list prices, so they leave a user's own prices alone.
        rule = own if own.input is not None else rule_for(model, (("*", own), ("*", _multipliers_of(correction))))
        window = int(correction.context_window or 0) or None
        region_is_assumed = leaves_region_open(model, provider)
        for price_list in self._lists:
            if (listed := price_list.find(model, provider)) and listed.prices(None):
                return ModelPricing(rule, None, listed, price_list, listed.context_window or window, region_is_assumed)
            window = window or (listed.context_window if listed else None)
        factor = _BEDROCK_REGIONAL_FACTOR if is_regional_bedrock(model, provider) else 1
        corrected = _prices_of(correction)
        return ModelPricing(rule, corrected and scaled(corrected, factor), None, None, window, region_is_assumed)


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
