"""Gather today's prices: the user's price file, and any price list that was fetched."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from turnlens.analysis.pricing.book import PriceBook, corrections_text
from turnlens.analysis.pricing.price_file import PriceRules, parse_price_file
from turnlens.analysis.pricing.price_list import installed_version
from turnlens.ingest.pricing.fetched_prices import FetchedList, find_fetched_list, load_price_lists
from turnlens.settings import Settings
from turnlens.transcript import TurnlensError

PRICING_VERSION = 2  # Raise it when the same prices would now reach more calls.


@dataclass(frozen=True, slots=True)
class PriceInputs:
    """What a price book is made from. It is small, so that each job can take it to a worker."""

    user_rules: PriceRules = ()
    fetched_list: FetchedList | None = None

    @property
    def book(self) -> PriceBook:
        return _open_book(self)

    @property
    def digest(self) -> str:
        """A value that changes whenever a model may have gained a price. Computing it loads no price list."""
        parts = (PRICING_VERSION, installed_version(), corrections_text(), self.user_rules, self.fetched_list)
        return xxh3_128_hexdigest(repr(parts).encode())


def load_prices(settings: Settings) -> PriceInputs:
    prices = unchecked_prices(settings)
    for pattern, name in prices.book.unknown_same_as:
        message = (
            f"Cannot use the price file {price_file_of(settings)}: {pattern}.same_as is {name!r}, which no price list "
            "has. Check the spelling, run `turnlens prices --update`, or give `input` and `output` in its place."
        )
        raise TurnlensError("BAD_PRICE_FILE", message)
    return prices


def unchecked_prices(settings: Settings) -> PriceInputs:
    """A `same_as` that no list has gives no price here. Checking that is slow, and must not keep a store shut."""
    return PriceInputs(_load_user_rules(settings), find_fetched_list(settings))


def price_file_of(settings: Settings) -> Path:
    return settings.price_file or settings.data_dir / "prices.toml"


@lru_cache(maxsize=2)
def _open_book(inputs: PriceInputs) -> PriceBook:
    return PriceBook(inputs.user_rules, partial(load_price_lists, inputs.fetched_list))


def _load_user_rules(settings: Settings) -> PriceRules:
    file = price_file_of(settings)
    if settings.price_file is None and not file.exists():
        return ()
    try:
        return parse_price_file(file.read_text("utf-8-sig"), str(file))
    except (OSError, UnicodeDecodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
        raise TurnlensError("BAD_PRICE_FILE", f"Cannot read the price file {file}: {reason}.") from None
