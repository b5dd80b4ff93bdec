"""Each subject's figures, added up over all the sessions that began in one week. They make a large profile quick.

They only repeat what `subject_costs` holds, and a writer need not keep them right. A week is stored with a stamp of
the sessions that it was made from, and is used only for a selection that has exactly those sessions, unchanged.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import orjson

from turnlens.analysis.graph import Evidence
from turnlens.store.db.ids import session_id_sql, sibling_id_sql
from turnlens.store.db.sql import Db, Where, parse_integers

KindCost = tuple[str, int, float, int]
"""A kind of subject and a quarter of an hour, with their cost and tokens."""

WEEK_MS = 7 * 24 * 3600 * 1000
COUNTS = ("tokens", "added_tokens", "use_count", "read_count", "reread_count", "edit_count")

_SESSION = session_id_sql("subject_costs.id")
_UNUSED = "FILTER (WHERE unused)"
# The columns of `weekly_subjects`, with how each is made from the rows of `subject_costs` that have one key.
_FIGURES = {
    "kind": "MIN(kind)",
    "subject_id": f"MIN({sibling_id_sql('subject_costs.id', 'subject_no')})",
    "session_count": f"COUNT(DISTINCT {_SESSION})",
    "startup_cost": f"SUM(cost) FILTER (WHERE evidence = '{Evidence.STARTUP}')",
    "inferred_cost": f"SUM(cost) FILTER (WHERE evidence = '{Evidence.INFERRED}')",
    "unused_cost": f"SUM(cost) {_UNUSED}",
    "unused_tokens": f"CAST(SUM(tokens) {_UNUSED} AS BIGINT)",
    "unused_session_count": f"COUNT(DISTINCT {_SESSION}) {_UNUSED}",
    "cost": "SUM(cost)",
    **{name: f"CAST(SUM({name}) AS BIGINT)" for name in COUNTS},
}
ALL_FIGURES = tuple(_FIGURES)


def from_costs(figures: Sequence[str]) -> str:
    """The SQL that works out these figures for a group of rows of `subject_costs`."""
    return ", ".join(_FIGURES[name] for name in figures)


def from_weeks(figures: Sequence[str]) -> str:
    """The same for a group of rows of `weekly_subjects`."""
    return ", ".join(map(_merging, figures))


def _merging(column: str) -> str:
    if column in ("kind", "subject_id"):
        return f"MIN({column})"
    return f"SUM({column})" if column.endswith("cost") else f"CAST(SUM({column}) AS BIGINT)"


@dataclass(slots=True)
class Week:
    session_ids: list[int]
    stamp: int


async def weeks_of(db: Db, sessions: Where) -> dict[int | None, Week]:
    """These sessions by the number of the week in which each began. Those with no time are under None."""
    # The id counts too, since the sums point at the session's rows.
    stamp = "CAST(SUM(id + subjects_digest) AS BIGINT)"
    sql = f"SELECT start_time / {WEEK_MS}, {db.joined('id')}, {stamp} FROM sessions WHERE {sessions.sql} GROUP BY 1"
    return {number: Week(parse_integers(ids), stamp) for number, ids, stamp in await db.fetch(sql, sessions.params)}


async def stored_stamps(db: Db) -> dict[int, int]:
    return dict(map(tuple, await db.fetch("SELECT id, stamp FROM weeks")))


async def fitting(db: Db, sessions: Where) -> tuple[dict[int, Week], list[int]]:
    """The weeks whose sums can stand for their part of these sessions, and the ids of the other sessions."""
    stamps = await stored_stamps(db)
    weeks, other_ids = {}, []
    for number, week in (await weeks_of(db, sessions)).items():
        if number is not None and stamps.get(number) == week.stamp:
            weeks[number] = week
        else:
            other_ids += week.session_ids
    return weeks, other_ids


async def kind_costs(db: Db, numbers: Collection[int]) -> list[KindCost]:
    where = db.among("id", numbers)
    rows = await db.fetch(f"SELECT kinds FROM weeks WHERE {where.sql}", where.params)
    return [each for (kinds,) in rows for each in orjson.loads(kinds)]


async def add(db: Db, number: int, stamp: int, kinds: list[KindCost], costs: Where) -> None:
    """Store a week's sums. `costs` is the condition for its sessions' rows of `subject_costs`."""
    await db.insert("weeks", ("id", "stamp", "kinds"), [(number, stamp, orjson.dumps(kinds).decode())])
    await db.fetch(
        f"INSERT INTO weekly_subjects (week, subject_key, {', '.join(ALL_FIGURES)}) "
        f"SELECT {number:d}, subject_key, {from_costs(ALL_FIGURES)} FROM subject_costs "
        f"WHERE {costs.sql} GROUP BY 2",
        costs.params,
    )


async def remove(db: Db, numbers: Iterable[int]) -> None:
    rows = [(number,) for number in numbers]
    await db.execute_many("DELETE FROM weeks WHERE id = ?", rows)
    await db.execute_many("DELETE FROM weekly_subjects WHERE week = ?", rows)
