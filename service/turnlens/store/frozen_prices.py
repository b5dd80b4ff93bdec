"""A call keeps the price that it was first stored with, in every session that has a copy of it."""

from __future__ import annotations

from typing import Any

from turnlens.analysis.account import account
from turnlens.store.flat import Rows, pick
from turnlens.store.models import SessionRow
from turnlens.store.rows import decode_rates, load_graph, replace_graph
from turnlens.store.sql import Db, Where

# A price stands as long as these do.
_PRICED_BY = (
    *("key", "model", "input_tokens", "output_tokens", "reasoning_tokens", "cache_read_tokens"),
    *("cache_write_tokens", "cache_write_1h_tokens", "prompt_tokens", "web_search_count", "logged_cost"),
)

StoredPrices = dict[tuple[Any, ...], tuple[Any, ...]]


async def stored_prices(db: Db, turns: Where) -> StoredPrices:
    selected = ", ".join(f'"{column}"' for column in _PRICED_BY)
    sql = f"SELECT cost, rates, price_source, {selected} FROM turns WHERE {turns.sql} ORDER BY inherited DESC"
    return {tuple(row[3:]): tuple(row[:3]) for row in await db.fetch(sql, turns.params)}  # An owner's price wins.


async def keep_prices(db: Db, session_id: int, written: Rows, stored: StoredPrices) -> None:
    differing = {
        no: price
        for no, turn in enumerate(pick(written, "turns", "cost", *_PRICED_BY))
        if (price := stored.get(turn[1:])) and price[0] != turn[0]
    }
    if differing:
        graph = await load_graph(db, await db.select(SessionRow).get(id=session_id))
        for no, (cost, rates, source) in differing.items():
            turn = graph.turns[no]
            turn.cost, turn.rates, turn.price_source = cost, rates and decode_rates(rates), source
        account(graph)
        await replace_graph(db, session_id, graph)
