"""Keep a call's first known price, in every session that has a copy of it. An estimate can still be replaced."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from turnlens.analysis.graph import PriceSource, SessionGraph
from turnlens.store.db.sql import Db
from turnlens.store.encode.codecs import decode_rates
from turnlens.store.encode.columns import Rows, pick

# A stored price is kept while these columns stay the same.
_PRICED_BY = (
    *("key", "model", "input_tokens", "output_tokens", "reasoning_tokens", "cache_read_tokens"),
    *("cache_write_tokens", "cache_write_1h_tokens", "prompt_tokens", "web_search_count", "logged_cost", "is_batch"),
)
_PRICE = ("cost", "rates", "price_source", "long_context")


class Price(NamedTuple):
    cost: float
    rates: str
    source: str
    long_context: bool


async def kept_prices(db: Db, new: Rows, stored: Rows, rival_turn_ids: Collection[int]) -> dict[int, Price]:
    """The prices that overrule those of `new`, by turn number: its stored copy's, or else another session's."""
    known = pick(stored, "turns", *_PRICE, *_PRICED_BY)
    if rival_turn_ids:
        selected, where = ", ".join(f'"{column}"' for column in (*_PRICE, *_PRICED_BY)), db.among("id", rival_turn_ids)
        rivals = await db.fetch(f"SELECT {selected} FROM turns WHERE {where.sql} ORDER BY inherited DESC", where.params)
        known = [*map(tuple, rivals), *known]
    prices = {row[len(_PRICE) :]: row for row in known if row[0] is not None}  # The last of each wins.
    kept = {}
    for no, turn in enumerate(pick(new, "turns", "cost", *_PRICED_BY) if prices else ()):
        if (row := prices.get(turn[1:])) and row[0] != turn[0]:
            price = Price(*row[: len(_PRICE)])
            if turn[0] is None or price.source != PriceSource.ESTIMATE:
                kept[no] = price
    return kept


def set_prices(graph: SessionGraph, prices: dict[int, Price]) -> None:
    for no, price in prices.items():
        turn = graph.turns[no]
        turn.cost, turn.rates, turn.price_source = price.cost, decode_rates(price.rates), price.source
        turn.long_context = bool(price.long_context)
