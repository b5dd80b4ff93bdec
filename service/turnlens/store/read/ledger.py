"""Add up the ledger over a selection, in any groups. Every sum of calls or subjects across sessions comes from here.

A dimension is an SQL expression on `cells`, on `sessions`, or on the rows that are summed, which are called `facts`.
A measure is a field of the class that is asked for: see `tables/ledger.py`.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, TypeVar

from turnlens.analysis.graph import QUARTER_MS
from turnlens.analysis.measures import Measures
from turnlens.store.db.ids import session_id_of, session_id_sql, sibling_id_sql
from turnlens.store.db.sql import Db, Where, one_of, parse_integers
from turnlens.store.read.calendar import first_day_sql
from turnlens.store.read.edges import Edges, find_edges
from turnlens.store.read.filters import SessionFilter
from turnlens.store.read.lookups import in_many_sessions
from turnlens.store.tables.ledger import ROLL_UPS, SESSION, measures_sql, summed_weeks

Sums = TypeVar("Sums", bound=Measures)
Part = tuple[str, Where]
"""A table, and which of its rows to sum."""

SUBJECT, KIND = "facts.subject_key", "facts.kind"
_ANY = Where()
_HAS_ENTRIES = (
    "llm_call_count + no_usage_call_count + failed_call_count + output_tokens + tool_call_count + skill_use_count > 0"
)


@dataclass(frozen=True, slots=True)
class Selection:
    """Some sessions, and of them only what happened in a period."""

    sessions: SessionFilter
    since: int | None = None
    until: int | None = None
    models: tuple[str, ...] | None = None  # Only their calls.

    def of_sessions(self, row_id: str) -> Where:
        chosen = self.sessions.where()
        if chosen == Where():
            return chosen
        return Where(f"{session_id_sql(row_id)} IN (SELECT id FROM sessions WHERE {chosen.sql})", chosen.params)

    def during(self, time: str) -> Where:
        """For a column of milliseconds. What has no time is in no period."""
        where = Where() if self.since is None else Where(f"{time} >= ?", (self.since,))
        return where if self.until is None else where & Where(f"{time} < ?", (self.until,))

    def in_period(self, quarter: str) -> Where:
        """The quarters of an hour that the period touches. `edges` has its part of those that it cuts through."""
        where = Where()
        if self.since is not None:
            where &= Where(f"{quarter} >= ?", (self.since // QUARTER_MS,))
        if self.until is not None:
            where &= Where(f"{quarter} < ?", (math.ceil(self.until / QUARTER_MS),))
        return where

    def within_sessions(self) -> Where:
        """Which of a chosen session's cells are chosen."""
        where = self.in_period("cells.quarter") & self.sessions.of_cells()
        if self.models is None:
            return where
        # A subagent with no trace has no known model, so it may have run on any that its session used.
        on_model = one_of("cells.model", self.models)
        untraced = Where("cells.missing_trace_count > 0") & Selection(SessionFilter(models=self.models)).of_sessions(
            "cells.id"
        )
        return where & Where(f"{on_model.sql} OR {untraced.sql}", on_model.params + untraced.params)

    def in_cells(self, cell_id: str) -> Where:
        """For the figures of tools and skills, which have times of their own."""
        chosen = replace(self, since=None, until=None).within_sessions()
        return (
            chosen
            if chosen == Where()
            else Where(f"{cell_id} IN (SELECT id FROM cells WHERE {chosen.sql})", chosen.params)
        )

    def of_cells(self) -> Where:
        return self.of_sessions("cells.id") & self.within_sessions()

    async def edges(self, db: Db) -> Edges:
        return await find_edges(db, self.since, self.until, self.of_cells())


async def add_up(
    db: Db, selection: Selection, measures: type[Sums], by: Sequence[str] = (), narrowed: Where = _ANY
) -> dict[Any, Sums]:
    """The sums of each group, under its value in the one dimension or its values in several. With none, under ()."""
    names, named = measures.__struct_fields__, " ".join([*by, narrowed.sql])
    parts, edges = await _parts(db, selection, named), await selection.edges(db)
    keys = [f"{dimension} AS key{place}" for place, dimension in enumerate(by)]
    selects: list[str] = []
    params: list[object] = []
    for table, where in parts:
        where &= narrowed
        is_summed_later = len(parts) > 1 and table != "subject_entries"  # A roll-up has a column for every measure.
        sums = ", ".join(f"facts.{name}" for name in names) if is_summed_later else measures_sql(table, names)
        is_rolled_up = table == "cells" and _session_totals_serve(f"{named} {where.sql}")
        source, source_params = edges.exact(db, "session_totals" if is_rolled_up else table)
        sql = f"SELECT {', '.join([*keys, sums])} FROM {source} {'cells' if table == 'cells' else 'facts'}"
        if "cells." in f"{named} {where.sql}" and table != "cells":
            sql += f" JOIN cells ON cells.id = {sibling_id_sql('facts.id', 'facts.cell_no')}"
        if "sessions." in named:
            sql += f" JOIN sessions ON sessions.id = {SESSION}"
        sql += f" WHERE {where.sql}{'' if is_summed_later else _grouping(by)}"
        selects.append(sql.replace("facts.", "cells.") if table == "cells" else sql)
        params += [*source_params, *where.params]
    sql = " UNION ALL ".join(selects)
    if len(parts) > 1:
        keys = [f"key{place}" for place in range(len(by))]
        sql = f"SELECT {', '.join([*keys, measures_sql('', names)])} FROM ({sql}) facts{_grouping(by)}"
    rows = await db.fetch(sql, params)
    if len(by) == 1:
        return {row[0]: measures(*row[1:]) for row in rows}
    return {tuple(row[: len(by)]): measures(*row[len(by) :]) for row in rows}


async def days(db: Db, selection: Selection, first_day: Callable[[int], date]) -> str:
    """The dimension of days, weeks or months. Its values are the ordinals of their first days."""
    return first_day_sql("cells.quarter", await quarters_of(db, selection), first_day)


async def quarters_of(db: Db, selection: Selection) -> list[int]:
    where = selection.of_cells() & Where("quarter IS NOT NULL")
    found = await db.fetch(f"SELECT DISTINCT quarter FROM cells WHERE {where.sql}", where.params)
    return [quarter for (quarter,) in found]


def _session_totals_serve(sql: str) -> bool:
    """Whether that roll-up has every column of `cells` that some SQL names."""
    return set(re.findall(r"\bcells\.(\w+)", sql)) <= set(ROLL_UPS["session_totals"].dimensions)


def _grouping(by: Sequence[str]) -> str:
    return f" GROUP BY {', '.join(map(str, range(1, len(by) + 1)))}" if by else ""


async def _parts(db: Db, selection: Selection, named: str) -> list[Part]:
    """The fewest rows that hold a selection, and that still have the dimensions in `named`."""
    if SUBJECT not in named:
        table = "cell_kinds" if KIND in named else "cells"
        return [(table, selection.of_sessions("facts.id") & selection.within_sessions())]
    whole, partial = await _whole_and_partial(db, selection)
    weeks: list[int] = []
    if "cells." in named or SESSION in named or selection.sessions.task_ids:
        joined_ids = await db.value(f"SELECT {db.joined('id')} FROM sessions WHERE {whole.sql}", whole.params)
        other_ids = parse_integers(joined_ids)
    else:
        weeks, other_ids = await summed_weeks(db, whole)
    if "cells." in named:
        return [_entries(db, selection, [*other_ids, *partial])]
    parts = [("session_subjects", in_many_sessions(db, other_ids, "facts.id"))]
    parts += [("week_subjects", db.among("week", weeks))] if weeks else []
    return [*parts, _entries(db, selection, partial)] if partial else parts


def _entries(db: Db, selection: Selection, session_ids: list[int]) -> Part:
    return "subject_entries", in_many_sessions(db, session_ids, "facts.id") & selection.within_sessions()


async def _whole_and_partial(db: Db, selection: Selection) -> tuple[Where, list[int]]:
    """The condition for the sessions whose entries are all chosen, and the ids of those of which only some are."""
    chosen, sessions = selection.within_sessions(), selection.of_sessions("cells.id")
    if chosen == Where():
        return selection.sessions.where(), []
    counts = await db.fetch(
        f"SELECT {session_id_sql('id')}, COUNT(*) FILTER (WHERE {chosen.sql}), COUNT(*) FROM cells "
        f"WHERE {sessions.sql} AND {_HAS_ENTRIES} GROUP BY 1",
        chosen.params + sessions.params,
    )
    cut = set(map(session_id_of, (await selection.edges(db)).cell_ids))
    whole = {session_id for session_id, own, count in counts if own == count} - cut
    return db.among("id", whole), [session_id for session_id, own, _ in counts if own and session_id not in whole]
