"""The prices that a call would have paid on any model, at any size of prompt."""

from __future__ import annotations

from turnlens.analysis.graph import QUARTER_MS, Rates, TurnRecord
from turnlens.analysis.pricing.book import ModelPricing, PriceBook
from turnlens.analysis.pricing.calls import billed_prices
from turnlens.transcript import CallFacts

_DAY_MS = 86_400_000
_TIER_STEP = 1000  # No tier begins between two of these.


class RateCard:
    """One model's prices at one time."""

    def __init__(self, known: ModelPricing, call: CallFacts, at: int | None) -> None:
        self._known, self._call, self._at = known, call, at
        self._by_size: dict[int, tuple[Rates, Rates]] = {}  # With writes for five minutes, and for an hour.
        self._base = known.prices(at, 0, call.speed)
        self.is_known = self._base is not None
        self._is_flat = not (known.rule.long_context or (self._base and self._base.tiered))
        self.varies_within_a_day = bool(known.listed and known.listed.varies_within_a_day)
        self.window = int(known.rule.context_window or 0) or known.list_window
        self.charges_for_writes = bool(self._base and self._base.cache_write > self._base.input)
        self.sells_lifetimes = bool(self._base and self._base.cache_write_1h > self._base.cache_write)

    def rates(self, prompt_tokens: float, hour_share: float) -> Rates:
        """`hour_share` is the part of the cache writes that is kept for an hour."""
        step = 0 if self._is_flat else int(prompt_tokens - 1) // _TIER_STEP
        if step not in self._by_size:
            size = max(step * _TIER_STEP + 1, 0)
            prices = self._known.prices(self._at, size, self._call.speed)
            assert prices, "Only a card that is known is asked for prices."
            prices = billed_prices(self._call, size, prices, self._known.rule)
            usual = Rates(prices.cache_read, prices.cache_write, prices.input, prices.output)
            self._by_size[step] = usual, usual._replace(cache_write=prices.cache_write_1h)
        usual, longer = self._by_size[step]
        if hour_share in (0, 1):
            return longer if hour_share else usual
        return usual._replace(cache_write=usual.cache_write + (longer.cache_write - usual.cache_write) * hour_share)


class RateCards:
    def __init__(self, book: PriceBook) -> None:
        self._book = book
        self._cards: dict[tuple[object, ...], RateCard] = {}

    def knows(self, model: str) -> bool:
        return self._book.look_up(model, None).source is not None

    def card_for(self, turn: TurnRecord, model: str | None) -> RateCard:
        """Another model is bought from the same seller, if that one has it."""
        daily = self._card(turn, model, _DAY_MS)
        return self._card(turn, model, QUARTER_MS) if daily.varies_within_a_day else daily

    def _card(self, turn: TurnRecord, model: str | None, lasts_ms: int) -> RateCard:
        call, moment = turn.call, turn.created_at or turn.completed_at
        start = moment and moment - moment % lasts_ms
        key = (model, call.provider, call.speed, call.region, call.is_batch, start)
        if key not in self._cards:
            known = self._book.look_up(model, call.provider)
            if model != call.model and not known.source:
                known = self._book.look_up(model, None)
            self._cards[key] = RateCard(known, call, start)
        return self._cards[key]
