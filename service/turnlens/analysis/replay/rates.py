"""The prices that a call would have paid on any model, at any size of prompt."""

from __future__ import annotations

from turnlens.analysis.graph import Rates, TurnRecord
from turnlens.analysis.pricing.book import ModelPricing, PriceBook
from turnlens.analysis.pricing.calls import billed_prices
from turnlens.transcript import CallFacts

_DAY_MS = 86_400_000
_TIER_STEP = 1000  # No tier begins between two of these.


class RateCard:
    """One model's prices on one day."""

    def __init__(self, known: ModelPricing, call: CallFacts, at: int | None) -> None:
        self._known, self._call, self._at = known, call, at
        self._by_size: dict[int, tuple[Rates, Rates]] = {}  # With writes for five minutes, and for an hour.
        self._base = known.prices(at, 0, call.speed)
        self.is_known = self._base is not None
        self._is_flat = not (known.rule.long_context or (self._base and self._base.tiered))
        self.window = int(known.rule.context_window or 0) or known.list_window
        self.charges_for_writes = bool(self._base and self._base.cache_write > self._base.input)
        self.sells_lifetimes = bool(self._base and self._base.cache_write_1h > self._base.cache_write)

    def rates(self, prompt_tokens: float, for_an_hour: bool) -> Rates:
        step = 0 if self._is_flat else int(prompt_tokens - 1) // _TIER_STEP
        if step not in self._by_size:
            size = max(step * _TIER_STEP + 1, 0)
            prices = self._known.prices(self._at, size, self._call.speed)
            assert prices, "Only a card that is known is asked for prices."
            prices = billed_prices(self._call, size, prices, self._known.rule)
            usual = Rates(prices.cache_read, prices.cache_write, prices.input, prices.output)
            self._by_size[step] = usual, usual._replace(cache_write=prices.cache_write_1h)
        return self._by_size[step][for_an_hour]


class RateCards:
    def __init__(self, book: PriceBook) -> None:
        self._book = book
        self._cards: dict[tuple[object, ...], RateCard] = {}

    def knows(self, model: str) -> bool:
        return self._book.look_up(model, None).source is not None

    def card_for(self, turn: TurnRecord, model: str | None) -> RateCard:
        """Another model is bought from the same seller, if that one has it."""
        call, moment = turn.call, turn.created_at or turn.completed_at
        day = moment and moment - moment % _DAY_MS
        key = (model, call.provider, call.speed, call.region, call.is_batch, day)
        if key not in self._cards:
            known = self._book.look_up(model, call.provider)
            if model != call.model and not known.source:
                known = self._book.look_up(model, None)
            self._cards[key] = RateCard(known, call, day)
        return self._cards[key]
