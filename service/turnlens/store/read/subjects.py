"""Sums of subjects over a selection of sessions, a period and a model.

A session that lies wholly inside the period is added up in SQL, from the weekly sums where it can be. Only one that
lies across its edge has its series read.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import orjson

from turnlens.analysis.account import QUARTER_MS, places_of
from turnlens.analysis.graph import BucketRecord, Evidence
from turnlens.analysis.profile.items import Item, items_of
from turnlens.analysis.profile.series import ChosenBuckets, Figures, by_quarter
from turnlens.analysis.profile.subject_table import subject_key
from turnlens.analysis.text import storable
from turnlens.store.db.ids import session_id_sql, sibling_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where
from turnlens.store.read.filters import SessionFilter
from turnlens.store.read.lookups import MAX_RANGES, in_many_sessions, in_sessions, not_analysed_ids
from turnlens.store.read.usage import Selection
from turnlens.store.tables import weekly_sums
from turnlens.store.tables.rows import load_graph
from turnlens.store.tables.weekly_sums import ALL_FIGURES, COUNTS, KindCost, from_costs, from_weeks
from turnlens.subjects import NOT_ANALYSED

Span = TypeVar("Span", bound=Hashable)
Trends = defaultdict[Any, defaultdict[Span, Figures]]

NOT_ANALYSED_KEY = subject_key(NOT_ANALYSED)

_SUMS = ", ".join(["SUM(cost)", *(f"CAST(SUM({name}) AS BIGINT)" for name in COUNTS)])
_SESSION = session_id_sql("subject_costs.id")
_SUBJECT_ID = sibling_id_sql("subject_costs.id", "subject_no")
_SLICE_TOKENS = "input_tokens + cache_read_tokens + cache_write_tokens + output_tokens + COALESCE(reasoning_tokens, 0)"


@dataclass(slots=True)
class SubjectSum:
    """One subject's figures in a selection, or in one session of it."""

    key: int
    kind: str
    row_id: int | None  # Of one of its rows in `subjects`, which has its name. None for sessions not analysed yet.
    figures: Figures = field(default_factory=Figures)
    is_priced: bool = False
    session_count: int = 0
    startup_cost: float = 0
    inferred_cost: float = 0
    unused_cost: float = 0
    unused_tokens: int = 0
    unused_session_count: int = 0

    @property
    def cost(self) -> float | None:
        return self.figures.cost if self.is_priced else None

    @property
    def amount(self) -> SubjectAmount:
        return SubjectAmount(self.key, self.kind, self.row_id, self.cost, self.figures.tokens)


class SubjectAmount(NamedTuple):
    """The part of a `SubjectSum` that a tree needs."""

    key: int
    kind: str
    row_id: int | None
    cost: float | None
    tokens: int


class _Row(NamedTuple):
    """A row of `subject_costs`."""

    session_id: int
    key: int
    kind: str
    subject_id: int
    evidence: str
    unused: bool
    is_priced: bool
    series: Any
    figures: Figures


async def subject_sums(db: Db, selection: Selection) -> list[SubjectSum]:
    """Every subject of a selection, in no order."""
    return list((await _sums(db, selection, Where(), by_session=False)).values())


async def subject_amounts(db: Db, selection: Selection) -> list[SubjectAmount]:
    """Like `subject_sums`. Where SQL alone can add them up, the fewer figures take half as long."""
    if selection.has_period or selection.model is not None or await not_analysed_ids(db):
        return [each.amount for each in await subject_sums(db, selection)]
    rows = await _add_up_weeks(db, selection.sessions.where(), ("kind", "subject_id", "cost", "tokens"))
    return [SubjectAmount(key, kind, row_id, cost, tokens) for _, key, kind, row_id, cost, tokens in rows]


async def sums_by_session(db: Db, selection: Selection, key: int) -> dict[int, SubjectSum]:
    """One subject's figures in each session, by the session's id."""
    sums = await _sums(db, selection, Where("subject_key = ?", (key,)), by_session=True)
    return {session_id: each for (session_id, own_key), each in sums.items() if own_key == key}


async def _sums(
    db: Db, selection: Selection, narrowed: Where, *, by_session: bool
) -> dict[tuple[int, int], SubjectSum]:
    inside, across = _sessions_inside(selection), await _sessions_across(db, selection)
    if by_session or selection.model is not None:
        rows = await _add_up_costs(db, _of_model(selection) & narrowed & _in_sessions(inside), by_session=by_session)
    else:
        rows = await _add_up_weeks(db, inside, ALL_FIGURES)
    sums: dict[tuple[int, int], SubjectSum] = {}
    for group_id, key, kind, row_id, session_count, *rest in rows:
        startup_cost, inferred_cost, unused_cost, unused_tokens, unused_session_count, cost, *counts = rest
        sums[group_id, key] = SubjectSum(
            key,
            kind,
            row_id,
            Figures(cost or 0, *counts),
            cost is not None,
            session_count,
            startup_cost or 0,
            inferred_cost or 0,
            unused_cost or 0,
            unused_tokens or 0,
            unused_session_count,
        )

    counted: set[tuple[int, int]] = set()
    async for buckets, own_rows in _series(db, across, _of_model(selection) & narrowed):
        is_chosen = [selection.holds(bucket.quarter) for bucket in buckets]
        chosen = ChosenBuckets(buckets, is_chosen)
        for row in own_rows:
            if not (row.series or is_chosen[0]):
                continue
            if figures := chosen.add_up(row.series) if row.series else row.figures:
                place = (row.session_id if by_session else 0, row.key)
                whole = sums.setdefault(place, SubjectSum(row.key, row.kind, row.subject_id))
                _add(whole, row, figures, is_new_session=(row.session_id, row.key) not in counted)
                counted.add((row.session_id, row.key))

    for session_id, _, cost, tokens in await _not_analysed(db, selection, quarter="0"):
        place = (session_id if by_session else 0, NOT_ANALYSED_KEY)
        whole = sums.setdefault(place, SubjectSum(NOT_ANALYSED_KEY, NOT_ANALYSED.kind, None))
        whole.figures.add(Figures(cost or 0, tokens))
        whole.is_priced |= cost is not None
        whole.session_count += 1
    return sums


async def _add_up_costs(db: Db, where: Where, *, by_session: bool) -> Sequence[Any]:
    return await db.fetch(
        f"SELECT {_SESSION if by_session else 0}, subject_key, {from_costs(ALL_FIGURES)} FROM subject_costs "
        f"WHERE {where.sql} GROUP BY {'1, 2' if by_session else '2'}",
        where.params,
    )


async def _add_up_weeks(db: Db, sessions: Where, figures: Sequence[str]) -> Sequence[Any]:
    """Rows like those of `_add_up_costs`, with these figures, read from the weekly sums as far as they fit."""
    fitting, other_ids = await weekly_sums.fitting(db, sessions)
    weeks, others = db.among("week", fitting), in_many_sessions(db, other_ids)
    return await db.fetch(
        f"SELECT 0, subject_key, {from_weeks(figures)} FROM ("
        f"SELECT subject_key, {', '.join(figures)} FROM weekly_subjects WHERE {weeks.sql} UNION ALL "
        f"SELECT subject_key, {from_costs(figures)} FROM subject_costs WHERE {others.sql} GROUP BY 1"
        ") parts GROUP BY 2",
        weeks.params + others.params,
    )


def _add(whole: SubjectSum, row: _Row, figures: Figures, *, is_new_session: bool) -> None:
    whole.figures.add(figures)
    whole.is_priced |= row.is_priced
    whole.session_count += is_new_session
    if row.evidence == Evidence.STARTUP:
        whole.startup_cost += figures.cost
    elif row.evidence == Evidence.INFERRED:
        whole.inferred_cost += figures.cost
    if row.unused:
        whole.unused_cost += figures.cost
        whole.unused_tokens += figures.tokens
        whole.unused_session_count += is_new_session


async def trends(db: Db, selection: Selection, span_of: Callable[[int], Span], keys: Collection[int]) -> Trends[Span]:
    """Figures over time for the subjects with these keys.

    `span_of` gives the day, week or month of a quarter of an hour. What has no time is left out.
    """
    found = await _trends_of_sessions(db, selection, Where(), span_of, keys)
    if NOT_ANALYSED_KEY in keys:
        for quarter, figures in await _not_analysed_by_quarter(db, selection):
            found[NOT_ANALYSED_KEY][span_of(quarter)].add(figures)
    return found


async def kind_trends(db: Db, selection: Selection, span_of: Callable[[int], Span]) -> Trends[Span]:
    """Like `trends`, for each kind of subject. Only cost and tokens are complete."""
    weeks = (await weekly_sums.fitting(db, _sessions_inside(selection)))[0] if selection.model is None else {}
    summed = db.among(f"start_time / {weekly_sums.WEEK_MS}", weeks) & _sessions_inside(selection)
    found = await _trends_of_sessions(db, selection, Where(f"({summed.sql}) IS NOT TRUE", summed.params), span_of, None)
    for kind, quarter, cost, tokens in await weekly_sums.kind_costs(db, weeks):
        step = found[kind][span_of(quarter)]
        step.cost += cost
        step.tokens += tokens
    for quarter, figures in await _not_analysed_by_quarter(db, selection):
        found[NOT_ANALYSED.kind][span_of(quarter)].add(figures)
    return found


async def kinds_by_quarter(db: Db, session_ids: Sequence[int]) -> list[KindCost]:
    """What the weekly sums keep for `kind_trends`."""
    everything, sessions = Selection(SessionFilter()), db.among("id", session_ids)
    found = await _trends_of_sessions(db, everything, sessions, lambda quarter: quarter, None)
    return [(kind, quarter, own.cost, own.tokens) for kind, steps in found.items() for quarter, own in steps.items()]


async def _trends_of_sessions(
    db: Db, selection: Selection, sessions: Where, span_of: Callable[[int], Span], keys: Collection[int] | None
) -> Trends[Span]:
    """From the rows of those selected sessions that also meet a condition. With no keys, it goes by kind."""
    column = "kind" if keys is None else "subject_key"
    narrowed = _of_model(selection) & (Where() if keys is None else db.among("subject_key", keys))
    chosen = selection.sessions.where() & _overlapping(selection) & sessions & Where("start_time IS NOT NULL")
    in_one_span: dict[int, Span] = {}
    others = []
    for session_id, start, end in await db.fetch(
        f"SELECT id, start_time, end_time FROM sessions WHERE {chosen.sql}", chosen.params
    ):
        first, last = start // QUARTER_MS, end // QUARTER_MS
        if selection.holds(first) and selection.holds(last) and span_of(first) == span_of(last):
            in_one_span[session_id] = span_of(first)
        else:
            others.append(session_id)

    found: Trends[Span] = defaultdict(lambda: defaultdict(Figures))
    where = narrowed & in_many_sessions(db, list(in_one_span))
    sql = f"SELECT {_SESSION}, {column}, {_SUMS} FROM subject_costs WHERE {where.sql} GROUP BY 1, 2"
    for session_id, name, cost, *counts in await db.fetch(sql, where.params):
        found[name][in_one_span[session_id]].add(Figures(cost or 0, *counts))
    async for buckets, rows in _series(db, others, narrowed):
        for row in rows:
            for quarter, figures in (
                by_quarter(buckets, row.series) if row.series else [(buckets[0].quarter, row.figures)]
            ):
                if quarter is not None and selection.holds(quarter):
                    found[row.kind if keys is None else row.key][span_of(quarter)].add(figures)
    return found


async def _not_analysed_by_quarter(db: Db, selection: Selection) -> list[tuple[int, Figures]]:
    rows = await _not_analysed(db, selection, quarter="quarter")
    return [(quarter, Figures(cost or 0, tokens)) for _, quarter, cost, tokens in rows if quarter is not None]


def _of_model(selection: Selection) -> Where:
    return Where() if selection.model is None else Where("model = ?", (storable(selection.model),))


def _in_sessions(sessions: Where) -> Where:
    if sessions == Where():
        return sessions
    return Where(f"{_SESSION} IN (SELECT id FROM sessions WHERE {sessions.sql})", sessions.params)


def _edges(selection: Selection) -> tuple[int, int]:
    """The period in milliseconds, widened to whole quarters of an hour."""
    since = 0 if selection.since is None else selection.since // QUARTER_MS * QUARTER_MS
    return since, 2**62 if selection.until is None else math.ceil(selection.until / QUARTER_MS) * QUARTER_MS


def _sessions_inside(selection: Selection) -> Where:
    where = selection.sessions.where()
    return where & Where("start_time >= ? AND end_time < ?", _edges(selection)) if selection.has_period else where


def _overlapping(selection: Selection) -> Where:
    return Where("end_time >= ? AND start_time < ?", _edges(selection))


async def _sessions_across(db: Db, selection: Selection) -> list[int]:
    if not selection.has_period:
        return []
    where = (
        selection.sessions.where()
        & _overlapping(selection)
        & Where("start_time < ? OR end_time >= ?", _edges(selection))
    )
    return [session_id for (session_id,) in await db.fetch(f"SELECT id FROM sessions WHERE {where.sql}", where.params)]


async def _series(
    db: Db, session_ids: Sequence[int], narrowed: Where
) -> AsyncIterator[tuple[list[BucketRecord], list[_Row]]]:
    """Each session's buckets, with its rows."""
    for start in range(0, len(session_ids), MAX_RANGES):
        own = in_sessions(session_ids[start : start + MAX_RANGES])
        buckets: defaultdict[int, list[BucketRecord]] = defaultdict(list)
        columns = f"{session_id_sql('id')}, lane, quarter, token_price, call_count"
        sql = f"SELECT {columns} FROM buckets WHERE {own.sql} ORDER BY id"
        for session_id, *bucket in await db.fetch(sql, own.params):
            buckets[session_id].append(BucketRecord(*bucket))
        rows: defaultdict[int, list[_Row]] = defaultdict(list)
        where = own & narrowed
        for session_id, key, kind, subject_id, evidence, unused, series, cost, *counts in await db.fetch(
            f"SELECT {_SESSION}, subject_key, kind, {_SUBJECT_ID}, evidence, unused, series, cost, "
            f"{', '.join(COUNTS)} FROM subject_costs WHERE {where.sql}",
            where.params,
        ):
            changes, figures = series and orjson.loads(series), Figures(cost or 0, *counts)
            rows[session_id].append(
                _Row(session_id, key, kind, subject_id, evidence, unused, cost is not None, changes, figures)
            )
        for session_id, own_rows in rows.items():
            yield buckets[session_id], own_rows


async def _not_analysed(db: Db, selection: Selection, quarter: str) -> Sequence[Any]:
    """The cost and tokens of sessions that have no subjects yet, by session and by the value of `quarter`."""
    pending = await not_analysed_ids(db)
    if not pending:
        return []
    where = selection.where("slices", "quarter") & db.among(session_id_sql("slices.id"), pending)
    return await db.fetch(
        f"SELECT {session_id_sql('slices.id')}, {quarter} + 0, SUM(cost), CAST(SUM({_SLICE_TOKENS}) AS BIGINT) "
        f"FROM slices WHERE {where.sql} GROUP BY 1, 2 HAVING SUM(llm_call_count) > 0",
        where.params,
    )


class SubjectName(NamedTuple):
    name: str
    repository: str | None


async def subject_names(db: Db, row_ids: Sequence[int]) -> list[SubjectName]:
    # Many subjects share a session, so the repositories are read by themselves and not in a join.
    where = db.among("id", row_ids)
    columns = f"id, name, CASE WHEN in_repository THEN {session_id_sql('id')} END"
    rows = await db.fetch(f"SELECT {columns} FROM subjects WHERE {where.sql}", where.params)
    where = db.among("id", {session_id for _, _, session_id in rows} - {None})
    repositories = dict(await db.fetch(f"SELECT id, repository FROM sessions WHERE {where.sql}", where.params))
    found = {row_id: SubjectName(name, repositories.get(session_id)) for row_id, name, session_id in rows}
    return [found[row_id] for row_id in row_ids]


async def subject_items(db: Db, selection: Selection, session: SessionRow, key: int) -> list[Item]:
    graph = await load_graph(db, session)
    model = storable(selection.model)
    places = enumerate(places_of(graph))
    return items_of(graph, key, {no for no, place in places if selection.holds(place[0]) and model in (None, place[1])})


async def count_not_analysed(db: Db, selection: Selection) -> int:
    where = selection.sessions.where() & Where("analysis_version = 0")
    where &= _overlapping(selection) if selection.has_period else Where()
    return int(await db.value(f"SELECT COUNT(*) FROM sessions WHERE {where.sql}", where.params))
