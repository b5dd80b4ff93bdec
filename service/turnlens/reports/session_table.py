"""Reads the table of `turnlens sessions` straight from the store, since loading GraphQL takes longer than the rest."""

from __future__ import annotations

from turnlens.analysis.graph import Status
from turnlens.api.times import parse_time
from turnlens.limits import check_search_length
from turnlens.reports.operations import Json
from turnlens.reports.projects import resolve_project_among
from turnlens.reports.sessions import sessions_table, short_ids
from turnlens.reports.tables import Row, Table
from turnlens.reports.units import dollars, tokens
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db
from turnlens.store.read import derived, listings, lookups, paging, skills
from turnlens.store.read.filters import SessionFilter
from turnlens.store.read.listings import SessionOrder
from turnlens.transcript import Source


async def session_table(db: Db, chosen: Json, order: str, limit: int | None) -> Table:
    """`chosen` is a `SessionFilter` and `order` a `SessionOrder`, both as the API takes them."""
    listing = listings.sessions(await _store_filter(db, chosen), SessionOrder[order].value, descending=True)
    [total_count] = await paging.count_rows(db, [listing])
    size = total_count if limit is None else min(limit, total_count)
    [page] = await paging.fetch_pages(db, [(listing, paging.Window(size))])
    session_ids = [session_id for _, session_id in page.positions]
    sessions = await lookups.by_ids(db, SessionRow, session_ids)
    ids = short_ids(await lookups.stored_task_ids(db))
    return sessions_table([_row(sessions[each], ids) for each in session_ids], total_count)


async def _store_filter(db: Db, chosen: Json) -> SessionFilter:
    if "projects" in chosen:
        facets = await lookups.facets(db)
        chosen = resolve_project_among(chosen, facets.projects, [each._asdict() for each in facets.repositories])
    check_search_length(chosen.get("text", ""))
    conditions = dict(chosen)
    conditions["pull_requests"] = conditions.pop("pullRequests", None)
    for key, name in (("skills", "skills"), ("withoutSkills", "without_skills")):
        if key in chosen:
            conditions[name] = await skills.with_every_body(db, conditions.pop(key))
    if "sources" in chosen:
        conditions["sources"] = [Source[name] for name in chosen["sources"]]
    for name in chosen.keys() & {"since", "until"}:
        conditions[name] = parse_time(chosen[name])
    return SessionFilter(**conditions)


def _row(session: SessionRow, ids: dict[str, str]) -> Row:
    totals = derived.totals(session)
    label, status = derived.label(session), derived.status(session)
    flag = f"[{status}] " if status in (Status.RUNNING, Status.FAILED) else ""
    return {
        "shortId": ids[session.task_id],
        "startTime": session.start_time,
        "model": session.model,
        "durationMs": session.duration_ms,
        "modelCallCount": totals.model_call_count,
        "tokens": tokens(totals.total_tokens, totals.coverage.tokens.name),
        "cost": dollars(totals.cost, totals.coverage.cost.name),
        "description": flag + ("(no prompt)" if label == session.task_id else label),
    }
