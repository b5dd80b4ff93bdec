"""Stored calls that have no price, or only an estimate, take a real one as soon as it is known."""

from __future__ import annotations

import asyncio
from functools import partial

from turnlens.analysis.account import account
from turnlens.analysis.certainty import PriceSource
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.pricing.calls import price_calls
from turnlens.analysis.pricing.windows import assign_windows
from turnlens.store.db.database import Store
from turnlens.store.db.ids import session_id_sql
from turnlens.store.db.models import SessionRow, StateRow
from turnlens.store.db.sql import Db
from turnlens.store.tables.events import EventKind, announce
from turnlens.store.tables.rows import load_graph, replace_graph
from turnlens.store.tables.state import priced_with


async def offer_prices(store: Store, book: PriceBook, digest: str) -> int:
    """Price the stored calls that the book now has a price for.

    Returns how many calls took a price. While the book's `digest` stays the same, this is one small read.
    """
    async with store.read() as db:
        if await priced_with(db) == digest:
            return 0
        waiting = await db.fetch(
            f"SELECT DISTINCT {session_id_sql('id')}, model, provider FROM turns "
            "WHERE total_tokens IS NOT NULL AND (cost IS NULL OR price_source = ?)",
            (PriceSource.ESTIMATE.value,),
        )

    def sessions_with_a_new_price() -> set[int]:
        return {session_id for session_id, model, provider in waiting if book.look_up(model, provider).source}

    priced_count = 0
    for session_id in sorted(await asyncio.to_thread(sessions_with_a_new_price)):
        priced_count += await store.write(partial(_price_waiting_calls, session_id=session_id, book=book))
    await store.write(lambda db: db.select(StateRow).update(priced_with=digest))
    return priced_count


async def unpriced_models(db: Db) -> dict[str | None, int]:
    """How many calls to each model have no price, most first."""
    rows = await db.fetch(
        "SELECT model, SUM(unpriced_call_count) FROM cells WHERE unpriced_call_count > 0 "
        "GROUP BY model ORDER BY 2 DESC, 1"
    )
    return {model: int(count) for model, count in rows}


async def _price_waiting_calls(db: Db, session_id: int, book: PriceBook) -> int:
    session = await db.select(SessionRow).get_or_none(id=session_id)
    if session is None:
        return 0
    graph = await load_graph(db, session)
    waiting = [
        turn
        for turn in graph.turns
        if turn.price_source in (None, PriceSource.ESTIMATE)
        and book.look_up(turn.call.model, turn.call.provider).source
    ]
    price_calls(graph, book, only=waiting)
    assign_windows(graph, book)
    account(graph)
    await replace_graph(db, session, graph)
    await announce(db, EventKind.SESSION_UPDATED, task_id=session.task_id)
    return sum(turn.cost is not None and not turn.inherited for turn in waiting)
