"""The ledger's subjects, over a selection, in each session and over time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import date
from typing import NamedTuple

from turnlens.analysis.measures import Amount, SubjectFigures
from turnlens.analysis.profile.items import Item, items_of, timed_items
from turnlens.store.db.ids import number_sql, session_id_sql
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where, in_session
from turnlens.store.read.filters import SessionFilter
from turnlens.store.read.ledger import SUBJECT, Selection, add_up, days
from turnlens.store.tables.filing import filed_key
from turnlens.store.tables.ledger import SESSION
from turnlens.store.tables.rows import load_graph


class SubjectSum(SubjectFigures):
    """One subject's figures in a selection, or in one session of it."""

    subject_key: int = 0
    kind: str = ""
    subject_id: int = 0  # Of one of its rows in `subjects`, which has its name.
    session_count: int = 0
    unused_session_count: int = 0


class SubjectAmount(Amount):
    """The part of a `SubjectSum` that a tree needs. It takes half as long to add up."""

    time_ms: int = 0
    waiting_ms: int = 0
    subject_key: int = 0
    kind: str = ""
    subject_id: int = 0


async def subject_sums(db: Db, selection: Selection) -> list[SubjectSum]:
    """Every subject of a selection, in no order."""
    return list((await add_up(db, selection, SubjectSum, [SUBJECT])).values())


async def subject_amounts(db: Db, selection: Selection) -> list[SubjectAmount]:
    return list((await add_up(db, selection, SubjectAmount, [SUBJECT])).values())


async def sums_by_session(db: Db, selection: Selection, key: int) -> dict[int, SubjectSum]:
    return await add_up(db, selection, SubjectSum, [SESSION], Where(f"{SUBJECT} = ?", (key,)))


async def figures_of_sessions(db: Db, sessions: Sequence[SessionRow]) -> list[dict[int, SubjectFigures]]:
    """For each session, the figures of its subjects by their keys."""
    selection = Selection(SessionFilter(task_ids=[each.task_id for each in sessions]))
    found: defaultdict[int, dict[int, SubjectFigures]] = defaultdict(dict)
    for (session_id, key), figures in (await add_up(db, selection, SubjectFigures, [SESSION, SUBJECT])).items():
        found[session_id][key] = figures
    return [found[each.id] for each in sessions]


async def trends(
    db: Db, selection: Selection, first_day: Callable[[int], date], keys: Collection[int]
) -> defaultdict[int, dict[date, SubjectFigures]]:
    """Figures over time for the subjects with these keys. What has no time is left out."""
    by = [SUBJECT, await days(db, selection, first_day)]
    found: defaultdict[int, dict[date, SubjectFigures]] = defaultdict(dict)
    for (key, day), figures in (await add_up(db, selection, SubjectFigures, by, db.among(SUBJECT, keys))).items():
        if day is not None:
            found[key][date.fromordinal(day)] = figures
    return found


class SubjectName(NamedTuple):
    name: str
    repository: str | None


async def subject_names(db: Db, row_ids: Sequence[int]) -> list[SubjectName]:
    # Many subjects share a session, so the repositories are read by themselves and not in a join.
    where = db.among("id", row_ids)
    columns = f"id, name, CASE WHEN in_repository THEN {session_id_sql('id')} END"
    rows = await db.fetch(f"SELECT {columns} FROM subjects WHERE {where.sql}", where.params)
    where = db.among("id", {session_id for _, _, session_id in rows} - {None})
    sessions = await db.fetch(f"SELECT id, subfolder, repository FROM sessions WHERE {where.sql}", where.params)
    places = {session_id: (subfolder, repository) for session_id, subfolder, repository in sessions} | {
        None: ("", None)
    }
    found = {row_id: SubjectName(places[of][0] + name, places[of][1]) for row_id, name, of in rows}
    return [found[row_id] for row_id in row_ids]


async def subject_items(db: Db, selection: Selection, session: SessionRow, key: int, *, by_time: bool) -> list[Item]:
    where, graph = in_session(session.id) & selection.within_sessions(), await load_graph(db, session)
    cell_nos = {no for (no,) in await db.fetch(f"SELECT {number_sql('id')} FROM cells WHERE {where.sql}", where.params)}
    for subject in graph.subjects:
        subject.key = filed_key(subject, session)
    turn_nos = (await selection.edges(db)).chosen_turn_nos(session.id, graph, cell_nos)
    return list((timed_items if by_time else items_of)(graph, key, turn_nos))
