"""Figures for each tool and MCP server. Across sessions they come from `tool_sums`, and within one from its calls."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from turnlens.analysis.account import QUARTER_MS
from turnlens.analysis.text import storable
from turnlens.store.db.ids import session_id_of, session_id_sql, sibling_id_sql
from turnlens.store.db.sql import Db, Where, parse_integers
from turnlens.store.encode.columns import COLUMNS
from turnlens.store.read.lookups import in_sessions, not_analysed_ids
from turnlens.store.read.usage import Selection
from turnlens.transcript import ToolCallState

_SESSION = session_id_sql("id")
_SUM_COLUMNS = ", ".join(("id", *COLUMNS["tool_sums"]))

# Each call in the form of a row of `tool_sums`, by the rules of `analysis/tool_sums.py`.
_CALLS = f"""(
    SELECT id, execution_no, COALESCE(started_at, ended_at) / {QUARTER_MS} AS quarter, tool_name, mcp_server,
        CASE WHEN inherited THEN 0 ELSE 1 END AS call_count,
        CASE WHEN NOT inherited AND state = '{ToolCallState.ERROR}' THEN 1 ELSE 0 END AS failure_count,
        CASE WHEN NOT inherited AND nested_count = 0 THEN COALESCE(result_tokens, 0) ELSE 0 END AS result_tokens,
        CASE WHEN nested_count = 0 THEN carrying_cost END AS carrying_cost,
        CASE WHEN NOT inherited THEN CAST(duration_ms AS TEXT) END AS durations
    FROM tool_calls WHERE NOT inherited OR carrying_cost IS NOT NULL
) calls"""


@dataclass(slots=True)
class ToolUse:
    durations: list[int]  # Sorted.
    session_count: int
    name: str
    mcp_server: str | None
    call_count: int
    failure_count: int
    result_tokens: int
    carrying_cost: float | None

    @property
    def median_ms(self) -> float | None:
        return median(self.durations) if self.durations else None

    @property
    def p95_ms(self) -> int | None:
        """The 95th percentile of the durations. It goes by nearest rank, so it is a duration that occurred."""
        return self.durations[math.ceil(0.95 * len(self.durations)) - 1] if self.durations else None


async def selected_tool_uses(db: Db, selection: Selection, *, by_server: bool) -> list[ToolUse]:
    return (await _selected(db, selection, Where(), "mcp_server" if by_server else "tool_name", owner=None))[0]


async def tool_by_session(db: Db, selection: Selection, name: str, *, by_server: bool) -> dict[int, ToolUse]:
    """One of the rows of `selected_tool_uses`, for each session in it."""
    column = "mcp_server" if by_server else "tool_name"
    found = await _selected(db, selection, Where(f"{column} = ?", (storable(name),)), column, owner=_SESSION)
    return {session_id: use for session_id, [use] in found.items()}


async def tool_uses_of_sessions(db: Db, session_ids: Sequence[int]) -> list[list[ToolUse]]:
    found = await _tool_uses(db, _CALLS, in_sessions(session_ids), "tool_name", owner=_SESSION)
    return [found[session_id] for session_id in session_ids]


async def tool_uses_of_executions(db: Db, execution_ids: Sequence[int]) -> list[list[ToolUse]]:
    where = in_sessions(list({session_id_of(each) for each in execution_ids}))
    found = await _tool_uses(db, _CALLS, where, "tool_name", owner=sibling_id_sql("id", "execution_no"))
    return [found[execution_id] for execution_id in execution_ids]


async def _selected(
    db: Db, selection: Selection, narrowed: Where, name: str, owner: str | None
) -> defaultdict[int, list[ToolUse]]:
    """A session that 0.1.0 stored has no sums until it is analysed again, so its calls stand in for them."""
    where = selection.where("sums", "quarter") & narrowed
    table = "tool_sums sums"
    if pending := await not_analysed_ids(db):
        old = db.among(_SESSION, pending)
        calls = f"SELECT {_SUM_COLUMNS} FROM {_CALLS} WHERE {old.sql}"
        table = f"(SELECT {_SUM_COLUMNS} FROM tool_sums UNION ALL {calls}) sums"
        where = Where(where.sql, old.params + where.params)
    return await _tool_uses(db, table, where, name, owner)


async def _tool_uses(db: Db, table: str, where: Where, name: str, owner: str | None) -> defaultdict[int, list[ToolUse]]:
    """The figures for each tool, most expensive first, by the value of `owner`. With no owner, all are under 0."""
    counts = ", ".join(f"CAST(SUM({each}) AS BIGINT)" for each in ("call_count", "failure_count", "result_tokens"))
    rows = await db.fetch(
        f"SELECT {owner or 0}, {name}, MAX(mcp_server), {counts}, SUM(carrying_cost), "
        f"{db.joined(f'({_SESSION})')} FILTER (WHERE call_count > 0), {db.joined('durations')} "
        f"FROM {table} WHERE {where.sql} AND {name} IS NOT NULL GROUP BY {'1, 2' if owner else '2'}",
        where.params,
    )
    uses: defaultdict[int, list[ToolUse]] = defaultdict(list)
    for owner_id, *figures, session_ids, durations in rows:
        session_count = len(set(parse_integers(session_ids)))  # COUNT(DISTINCT) would sort all the rows again.
        uses[owner_id].append(ToolUse(sorted(parse_integers(durations)), session_count, *figures))
    for listed in uses.values():
        listed.sort(key=lambda use: (-(use.carrying_cost or 0), -use.call_count, use.name))
    return uses
