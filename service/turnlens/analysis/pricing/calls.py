"""Price each call: from the user's price file, else the log's own figure, else the list price at the call's date."""

from __future__ import annotations

from functools import cache, lru_cache
from importlib.resources import files

from turnlens.analysis.graph import MILLION, PriceSource, Rates, SessionGraph, TurnRecord
from turnlens.analysis.pricing.price_file import PriceRule, PriceRules, parse_price_file, rule_for
from turnlens.analysis.pricing.price_list import Prices, list_prices, list_window

# Only their ratios matter: they share out a logged cost when the model has no list price.
_USUAL_RATIOS = Prices(input=1, output=5, cache_read=0.1, cache_write=1.25, cache_write_1h=2, web_search=0)
_NO_RULE = PriceRule()
_LARGER_WINDOWS = (200_000, 1_000_000, 2_000_000, 10_000_000)


def price_calls(graph: SessionGraph, user_rules: PriceRules) -> None:
    for turn in graph.turns:
        if turn.prompt_tokens is not None:
            _price(turn, user_rules)


def assign_windows(graph: SessionGraph, user_rules: PriceRules) -> None:
    """A prompt over the listed window proves that the whole execution ran with a larger one."""
    largest: dict[tuple[int, str | None], int] = {}
    for turn in graph.turns:
        key = (turn.execution_no, turn.model)
        largest[key] = max(largest.get(key, 0), turn.prompt_tokens or 0)
    for turn in graph.turns:
        rule = _rule(turn.model, user_rules) if turn.model else _NO_RULE
        turn.context_window = int(rule.context_window or 0) or turn.logged_context_window
        if turn.context_window is None and turn.model:
            window = list_window(rule.same_as or turn.model, turn.provider, turn.created_at)
            prompt = largest[turn.execution_no, turn.model]
            larger = (size for size in _LARGER_WINDOWS if size >= prompt)
            turn.context_window = window if window is None or prompt <= window else next(larger, None)


@cache
def _corrections() -> PriceRules:
    name = "corrections.toml"
    return parse_price_file(files("turnlens.analysis.pricing").joinpath(name).read_text("utf-8"), name)


@lru_cache(maxsize=1024)
def _rule(model: str, user_rules: PriceRules) -> PriceRule:
    """The corrections mend list prices, so they leave a user's own prices alone."""
    own = rule_for(model, user_rules)
    if own.input is not None:
        return own
    return rule_for(own.same_as or model, (("*", own), *_corrections()))


def _price(turn: TurnRecord, user_rules: PriceRules) -> None:
    rule = _rule(turn.model, user_rules) if turn.model else _NO_RULE
    prices, source = _prices(turn, rule), PriceSource.LIST if rule.input is None else PriceSource.PRICE_FILE
    logged = turn.logged_cost if source is PriceSource.LIST else None
    if prices is None and logged is None:
        turn.cost = turn.rates = turn.price_source = None
        return
    rates = _rates(turn, prices or _USUAL_RATIOS, rule)
    fees = turn.web_search_count * (prices.web_search if prices else 0) / 1000
    cost = _token_cost(turn, rates) + fees
    if logged is not None:
        if not cost:
            rates = _rates(turn, _USUAL_RATIOS, rule)
            cost = _token_cost(turn, rates)
        rates = Rates(*(rate * logged / cost if cost else 0 for rate in rates))
        cost, source = logged, PriceSource.LOG
    turn.cost, turn.rates, turn.price_source = cost, rates, source


def _prices(turn: TurnRecord, rule: PriceRule) -> Prices | None:
    if rule.input is not None and rule.output is not None:
        base = Prices(rule.input, rule.output, rule.input, rule.input, rule.input, 0)
    elif turn.model:
        model, moment = rule.same_as or turn.model, turn.created_at or turn.completed_at
        listed = list_prices(model, turn.provider, moment, turn.prompt_tokens or 0, turn.speed == "fast")
        if listed is None or (rule.cache_read, rule.cache_write, rule.cache_write_1h, rule.web_search) == (None,) * 4:
            return listed
        base = listed
    else:
        return None
    write = base.cache_write if rule.cache_write is None else rule.cache_write
    long_write = base.cache_write_1h if rule.input is None else write
    return Prices(
        input=base.input,
        output=base.output,
        cache_read=base.cache_read if rule.cache_read is None else rule.cache_read,
        cache_write=write,
        cache_write_1h=long_write if rule.cache_write_1h is None else rule.cache_write_1h,
        web_search=base.web_search if rule.web_search is None else rule.web_search,
        tiered=base.tiered,
        fast=base.fast,
    )


def _rates(turn: TurnRecord, prices: Prices, rule: PriceRule) -> Rates:
    """The rates of cache reads, cache writes, fresh input and output, with both kinds of write blended."""
    write = prices.cache_write
    if turn.cache_write_1h_tokens:
        write += (prices.cache_write_1h - write) * turn.cache_write_1h_tokens / turn.cache_write_tokens
    prompt_factor = output_factor = 1.0
    if rule.long_context and not prices.tiered and (turn.prompt_tokens or 0) > rule.long_context.above:
        prompt_factor, output_factor = rule.long_context.input_multiplier, rule.long_context.output_multiplier
    factor = 1.0
    if turn.speed == "fast" and not prices.fast and rule.fast_multiplier is not None:
        factor *= rule.fast_multiplier
    if turn.region == "us" and rule.us_multiplier is not None:
        factor *= rule.us_multiplier
    prompt_factor *= factor
    return Rates(
        prices.cache_read * prompt_factor,
        write * prompt_factor,
        prices.input * prompt_factor,
        prices.output * output_factor * factor,
    )


def _token_cost(turn: TurnRecord, rates: Rates) -> float:
    output = turn.output_tokens + (turn.reasoning_tokens or 0)
    counts = (turn.cache_read_tokens, turn.cache_write_tokens, turn.input_tokens, output)
    return sum(count * rate for count, rate in zip(counts, rates, strict=True)) / MILLION
