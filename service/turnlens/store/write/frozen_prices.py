"""Keep a call's first known price, in every session that has a copy of it. An estimate can still be replaced."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from turnlens.analysis.graph import PriceSource
from turnlens.store.db.sql import Db
from turnlens.store.encode.columns import Row, picker
from turnlens.store.encode.overruled import Price

# A stored price is kept while these columns stay the same.
_PRICED_BY = (
    *("key", "model", "input_tokens", "output_tokens", "reasoning_tokens", "cache_read_tokens"),
    *("cache_write_tokens", "cache_write_1h_tokens", "prompt_tokens", "web_search_count", "logged_cost", "is_batch"),
)
_PRICE = ("cost", "rates", "price_source", "long_context")


async def kept_prices(
    db: Db, new: Mapping[int, Row], stored: Mapping[int, Row], rival_turn_ids: Collection[int]
) -> dict[int, Price]:
    """The prices that overrule those of some `new` turns, by number: a stored copy's, or else another session's."""
    known = list(map(picker("turns", *_PRICE, *_PRICED_BY), stored.values()))
    if rival_turn_ids:
        selected, where = ", ".join(f'"{column}"' for column in (*_PRICE, *_PRICED_BY)), db.among("id", rival_turn_ids)
        rivals = await db.fetch(f"SELECT {selected} FROM turns WHERE {where.sql} ORDER BY inherited DESC", where.params)
        known = [*map(tuple, rivals), *known]
    prices = {row[len(_PRICE) :]: row for row in known if row[0] is not None}  # The last of each wins.
    kept = {}
    for no, turn in zip(new, map(picker("turns", "cost", *_PRICED_BY), new.values()), strict=True) if prices else ():
        if (row := prices.get(turn[1:])) and row[0] != turn[0]:
            price = Price(*row[: len(_PRICE)])
            if turn[0] is None or price.source != PriceSource.ESTIMATE:
                kept[no] = price
    return kept
