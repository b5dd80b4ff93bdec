"""Reads the table of `turnlens sessions` straight from the store.

Loading GraphQL takes longer than all the rest of that command. So this answers a part of the operation `CliSessions`
without it, by the same rules and in the same shape. `tests/cli/test_session_table.py` checks that the two agree.
"""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

from turnlens.analysis.graph import Status
from turnlens.api.times import format_time, parse_time
from turnlens.limits import check_search_length
from turnlens.reports.projects import resolve_project_among
from turnlens.store.db.models import BridgeRow, SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.read import derived, listings, lookups, paging
from turnlens.store.read.filters import SessionFilter
from turnlens.store.read.listings import SessionOrder
from turnlens.transcript import Source

Json = dict[str, Any]


class SessionTable(NamedTuple):
    sessions: list[Json]
    total_count: int  # Of all that match, also past the limit.
    stored_task_ids: list[str]  # Of the whole store, in which a shortened id has to be unique.


async def session_table(db: Db, chosen: Json, order: str, limit: int | None) -> SessionTable:
    """`chosen` is a `SessionFilter` and `order` a `SessionOrder`, both as the API takes them."""
    listing = listings.sessions(await _store_filter(db, chosen), SessionOrder[order].value, descending=True)
    [total_count] = await paging.count_rows(db, [listing])
    size = total_count if limit is None else min(limit, total_count)
    [page] = await paging.fetch_pages(db, [(listing, paging.Window(size))])
    session_ids = [session_id for _, session_id in page.positions]
    rows = await lookups.by_ids(db, SessionRow, session_ids)
    sessions = [await _as_json(db, rows[session_id]) for session_id in session_ids]
    return SessionTable(sessions, total_count, await lookups.stored_task_ids(db))


async def _store_filter(db: Db, chosen: Json) -> SessionFilter:
    if chosen.get("project") is not None:
        facets = await lookups.facets(db)
        chosen = resolve_project_among(chosen, facets.projects, [each._asdict() for each in facets.repositories])
    check_search_length(chosen.get("text", ""))
    conditions = dict(chosen)
    if "source" in chosen:
        conditions["source"] = Source[chosen["source"]]
    for name in chosen.keys() & {"since", "until"}:
        conditions[name] = parse_time(chosen[name])
    return SessionFilter(**conditions)


async def _as_json(db: Db, session: SessionRow) -> Json:
    totals = await derived.session_totals(session, partial(_bridges, db))
    return {
        "taskId": session.task_id,
        "label": derived.label(session),
        "model": session.model,
        "status": Status(derived.status(session)).name,
        "startTime": None if session.start_time is None else format_time(session.start_time),
        "durationMs": session.duration_ms,
        "totals": {
            "modelCallCount": derived.model_call_count(totals),
            "usage": {"total": totals.total_tokens},
            "cost": totals.cost,
            "certainty": {"tokens": totals.coverage.tokens.name, "cost": totals.coverage.cost.name},
        },
    }


async def _bridges(db: Db, session_id: int) -> list[BridgeRow]:
    return await db.rows(BridgeRow, in_session(session_id))
