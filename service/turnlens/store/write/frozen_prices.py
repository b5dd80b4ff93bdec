"""Keep a call's first known price, in every session that has a copy of it. An estimate can still be replaced."""

from __future__ import annotations

from typing import Any, NamedTuple

from turnlens.analysis.account import account
from turnlens.analysis.graph import PriceSource
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where
from turnlens.store.encode.codecs import decode_rates
from turnlens.store.encode.columns import Rows, pick
from turnlens.store.tables.rows import load_graph, replace_graph

# A stored price is kept while these columns stay the same.
_PRICED_BY = (
    *("key", "model", "input_tokens", "output_tokens", "reasoning_tokens", "cache_read_tokens"),
    *("cache_write_tokens", "cache_write_1h_tokens", "prompt_tokens", "web_search_count", "logged_cost", "is_batch"),
)


class _Price(NamedTuple):
    cost: float
    rates: str
    source: str
    long_context: bool


StoredPrices = dict[tuple[Any, ...], _Price]


async def stored_prices(db: Db, turns: Where) -> StoredPrices:
    selected = ", ".join(f'"{column}"' for column in _PRICED_BY)
    rows = await db.fetch(
        f"SELECT cost, rates, price_source, long_context, {selected} FROM turns "
        f"WHERE cost IS NOT NULL AND {turns.sql} ORDER BY inherited DESC",  # An owner's price wins.
        turns.params,
    )
    return {tuple(row[4:]): _Price(*row[:4]) for row in rows}


async def keep_prices(db: Db, session_id: int, written: Rows, stored: StoredPrices) -> None:
    kept = {
        no: price
        for no, turn in enumerate(pick(written, "turns", "cost", *_PRICED_BY))
        if (price := stored.get(turn[1:])) and _overrules(price, new_cost=turn[0])
    }
    if kept:
        graph = await load_graph(db, await db.select(SessionRow).get(id=session_id))
        for no, price in kept.items():
            turn = graph.turns[no]
            turn.cost, turn.rates, turn.price_source = price.cost, decode_rates(price.rates), price.source
            turn.long_context = bool(price.long_context)
        account(graph)
        await replace_graph(db, session_id, graph)


def _overrules(stored: _Price, new_cost: float | None) -> bool:
    return new_cost is None if stored.source == PriceSource.ESTIMATE else new_cost != stored.cost
