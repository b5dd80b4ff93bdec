"""Apply today's prices to stored calls. Nothing else changes a known price while its call's usage stays the same."""

from __future__ import annotations

from dataclasses import dataclass
from operator import attrgetter

from turnlens.analysis.account import account
from turnlens.analysis.graph import TurnRecord
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.pricing.calls import price_calls
from turnlens.analysis.pricing.windows import assign_windows
from turnlens.exported_keys import exported_key
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.tables.events import EventKind, announce
from turnlens.store.tables.rows import load_graph, replace_graph

_pricing_of = attrgetter("cost", "price_source", "long_context", "context_window")


@dataclass(frozen=True, slots=True)
class Repricing:
    task_id: str
    changed_call_count: int
    cost_before: float | None
    cost_after: float | None


async def reprice_session(db: Db, task_id: str, book: PriceBook, dry_run: bool) -> Repricing | None:
    """Price one session's calls again. None if nothing changes."""
    session = await db.select(SessionRow).get_or_none(task_id=task_id)
    if session is None:
        return None
    graph = await load_graph(db, session)
    before = list(map(_pricing_of, graph.turns))
    price_calls(graph, book, only=[turn for turn in graph.turns if not _has_only_exported_price(turn, session, book)])
    assign_windows(graph, book)
    after = list(map(_pricing_of, graph.turns))
    changed = sum(old != new for old, new in zip(before, after, strict=True))
    if not changed:
        return None
    account(graph)
    if not dry_run:
        await replace_graph(db, session, graph)
        await announce(db, EventKind.SESSION_UPDATED, task_id=task_id)
    return Repricing(task_id, changed, session.cost, graph.session.cost)


def _has_only_exported_price(turn: TurnRecord, session: SessionRow, book: PriceBook) -> bool:
    """Its price came with an export, and this store has none to put in its place."""
    is_exported = exported_key(session.source, turn.key) is not None
    return is_exported and turn.cost is not None and book.look_up(turn.call.model, turn.call.provider).source is None
