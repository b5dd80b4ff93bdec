"""The ledger's measures in SQL, and its roll-ups, which repeat its tables in fewer rows.

A query calls the table that it sums `facts`. A writer keeps the roll-ups right, so a reader may use any that it finds.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from turnlens.analysis.measures import Amount, SubjectFigures, ToolSums, Totals
from turnlens.store.db.ids import id_range, session_id_sql, sibling_id_sql
from turnlens.store.db.sql import Db, Where, parse_integers

WEEK_MS = 7 * 24 * 3600 * 1000
WEEK = f"start_time / {WEEK_MS}"
SESSION = session_id_sql("facts.id")

_TOKENS = ("input_tokens", "cache_read_tokens", "cache_write_tokens", "output_tokens")
# The measures that are not the sum of a column of their name, in each table that lacks one.
_WORKED_OUT = {
    "cells": {
        "tokens": f"SUM({' + '.join(f'facts.{name}' for name in _TOKENS)} + COALESCE(facts.reasoning_tokens, 0))",
        "session_count": f"COUNT(DISTINCT {SESSION})",
    },
    "subject_entries": {
        "subject_id": f"MIN({sibling_id_sql('facts.id', 'facts.subject_no')})",
        "session_count": f"COUNT(DISTINCT {SESSION})",
        "unused_session_count": f"COUNT(DISTINCT {SESSION}) FILTER (WHERE facts.unused_tokens <> 0)",
    },
}
_NAMES = ("subject_key", "kind", "subject_id")  # Not sums: they say what was added up.
_MAY_BE_UNKNOWN = ("reasoning_tokens", "run_ms")
_SUBJECT_SUM = ("kind", "subject_id", *SubjectFigures.__struct_fields__, "session_count", "unused_session_count")


class RollUp(NamedTuple):
    """One session's rows of a table, added up by fewer of its dimensions."""

    source: str
    dimensions: tuple[str, ...]
    measures: tuple[str, ...]
    lists: tuple[str, ...] = ()  # Columns of integers joined by commas.


ROLL_UPS = {
    "session_totals": RollUp("cells", ("model", "subagent_type"), Totals.__struct_fields__),
    "session_subjects": RollUp("subject_entries", ("subject_key",), _SUBJECT_SUM),
    "cell_kinds": RollUp("subject_entries", ("cell_no", "kind"), Amount.__struct_fields__),
    "session_tools": RollUp(
        "tool_entries", ("tool_name", "mcp_server"), ToolSums.__struct_fields__, ("durations", "run_times")
    ),
}


def measures_sql(table: str, names: Iterable[str]) -> str:
    """The SQL that adds up a group of a table's rows, with a result for each name."""

    def measure(name: str) -> str:
        sql = _WORKED_OUT.get(table, {}).get(name) or f"{'MIN' if name in _NAMES else 'SUM'}(facts.{name})"
        if name in _NAMES or name.endswith("cost"):
            return sql
        return f"CAST({sql if name in _MAY_BE_UNKNOWN else f'COALESCE({sql}, 0)'} AS BIGINT)"

    return ", ".join(f"{measure(name)} AS {name}" for name in names)


async def roll_up_session(db: Db, session_id: int, changed_table: str, *, is_new: bool = False) -> None:
    """Call it after any change to a session's rows. Each row of a roll-up takes the id of the first that it sums."""
    own = [id_range(session_id)]
    for table, (source, dimensions, measures, lists) in ROLL_UPS.items():
        if source != changed_table:
            continue
        if not is_new:
            await db.execute_many(f"DELETE FROM {table} WHERE id BETWEEN ? AND ?", own)
        columns = ", ".join([*dimensions, *measures, *lists])
        values = ", ".join([*dimensions, measures_sql(source, measures), *map(db.joined, lists)])
        await db.execute_many(
            f"INSERT INTO {table} (id, {columns}) SELECT MIN(id), {values} FROM {source} facts "
            f"WHERE id BETWEEN ? AND ? GROUP BY {', '.join(dimensions)}",
            own,
        )


async def forget_weeks(db: Db, start_times: Collection[int | None]) -> None:
    """Call it when a session that begins, or began, at one of these times is written or removed."""
    weeks = {(start_time // WEEK_MS,) for start_time in start_times if start_time is not None}
    await db.execute_many("DELETE FROM week_subjects WHERE week = ?", sorted(weeks))


async def weeks_of(db: Db, chosen: Where) -> Sequence[tuple[int | None, int, str | None, bool]]:
    """Each week's number, count of sessions, chosen ids for `parse_integers`, and whether it is summed."""
    weeks = f"SELECT {WEEK} AS week, COUNT(*) AS n, {db.joined('id')} FILTER (WHERE {chosen.sql}) AS ids FROM sessions"
    is_summed = "EXISTS (SELECT 1 FROM week_subjects WHERE week_subjects.week = weeks.week)"
    return await db.fetch(f"SELECT week, n, ids, {is_summed} FROM ({weeks} GROUP BY 1) weeks", chosen.params)


async def summed_weeks(db: Db, chosen: Where) -> tuple[list[int], list[int]]:
    """The weeks that are rolled up and whose sessions are all chosen, and the ids of the other chosen sessions."""
    weeks, other_ids = [], []
    for week, session_count, joined_ids, is_summed in await weeks_of(db, chosen):
        ids = parse_integers(joined_ids)
        if is_summed and week is not None and len(ids) == session_count:
            weeks.append(week)
        else:
            other_ids += ids
    return weeks, other_ids


async def roll_up_week(db: Db, week: int, sessions: Where) -> None:
    """`sessions` is the condition for the rows of all that began in it."""
    await db.fetch(
        f"INSERT INTO week_subjects (id, week, subject_key, {', '.join(_SUBJECT_SUM)}) "
        f"SELECT MIN(id), {week:d}, subject_key, {measures_sql('session_subjects', _SUBJECT_SUM)} "
        f"FROM session_subjects facts WHERE {sessions.sql} GROUP BY subject_key",
        sessions.params,
    )
