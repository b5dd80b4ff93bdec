"""Figures for each tool, MCP server, command and hook."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from turnlens.analysis.graph import ExecutionRecord
from turnlens.analysis.measures import ToolSums
from turnlens.analysis.text import storable
from turnlens.store.db.ids import session_id_sql, sibling_id_sql
from turnlens.store.db.sql import Db, Where, parse_integers
from turnlens.store.read.edges import Source, exact_tool_entries
from turnlens.store.read.ledger import Selection
from turnlens.store.read.lookups import in_sessions
from turnlens.store.tables.ledger import measures_sql

_SESSION = session_id_sql("id")
_ENTRIES: Source = ("tool_entries", ())
_ROLLED_UP: Source = ("session_tools", ())


class Named(Enum):
    """What a row stands for. Each value is the SQL for its name and its kind."""

    TOOL = "tool_name", "'tool'"
    MCP_SERVER = "mcp_server", "'mcp_server'"
    ACTION = "action", "kind"


class Failure(NamedTuple):
    message: str | None
    times: int
    tool_call_id: int | None  # One of them.


@dataclass(slots=True)
class ToolUse:
    name: str
    kind: str
    mcp_server: str | None = None
    sums: ToolSums = field(default_factory=ToolSums)
    session_ids: set[int] = field(default_factory=set)
    durations: list[int] = field(default_factory=list)
    run_times: list[int] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


async def selected_tool_uses(db: Db, selection: Selection, named: Named) -> list[ToolUse]:
    entries = await _entries(db, selection)
    is_rolled_up = named is not Named.ACTION and selection.within_sessions() == Where()
    return (await _uses(db, named, _chosen(selection), entries, summed=_ROLLED_UP if is_rolled_up else entries))[0]


async def tool_by_session(db: Db, selection: Selection, named: Named, name: str) -> dict[int, ToolUse]:
    """One of the rows of `selected_tool_uses`, for each session in it."""
    where = _chosen(selection) & Where(f"{named.value[0]} = ?", (storable(name),))
    uses = await _uses(db, named, where, await _entries(db, selection), owner=_SESSION)
    return {session_id: use for session_id, [use] in uses.items()}


async def tool_uses_of_sessions(db: Db, session_ids: Sequence[int]) -> list[list[ToolUse]]:
    found = await _uses(db, Named.TOOL, in_sessions(session_ids), owner=_SESSION)
    return [found[each] for each in session_ids]


async def tool_uses_of_executions(db: Db, executions: Sequence[ExecutionRecord]) -> list[list[ToolUse]]:
    where = in_sessions(list({each.session_id for each in executions}))
    found = await _uses(db, Named.TOOL, where, owner=sibling_id_sql("id", "execution_no"))
    return [found[each.id] for each in executions]


def commonest_first(failures: Iterable[Failure]) -> list[Failure]:
    return sorted(failures, key=lambda failure: (-failure.times, failure.message or ""))


def _chosen(selection: Selection) -> Where:
    cell_id = sibling_id_sql("id", "cell_no")
    return selection.of_sessions("id") & selection.in_period("quarter") & selection.in_cells(cell_id)


async def _entries(db: Db, selection: Selection) -> Source:
    return await exact_tool_entries(db, selection.since, selection.until, _chosen(selection))


async def _uses(
    db: Db, named: Named, where: Where, entries: Source = _ENTRIES, owner: str = "0", summed: Source | None = None
) -> defaultdict[int, list[ToolUse]]:
    """By the value of `owner`, the most expensive first. `summed` holds the sums of `entries`, without the messages."""
    name_sql, kind_sql = named.value
    key, where = f"{name_sql}, {kind_sql}, {owner}", where & Where(f"{name_sql} IS NOT NULL")

    source, source_params = summed or entries
    rows = await db.fetch(
        # COUNT(DISTINCT) would sort all the rows again.
        f"SELECT {key}, MAX(mcp_server), {db.joined(f'({_SESSION})')} FILTER (WHERE call_count > 0), "
        f"{db.joined('durations')}, {db.joined('run_times')}, {measures_sql('', ToolSums.__struct_fields__)} "
        f"FROM {source} facts WHERE {where.sql} GROUP BY 1, 2, 3",
        source_params + where.params,
    )
    uses: dict[tuple[str, str, int], ToolUse] = {}
    for name, kind, owner_id, mcp_server, session_ids, durations, run_times, *figures in rows:
        use = uses[name, kind, owner_id] = ToolUse(name, kind, mcp_server, ToolSums(*figures))
        use.session_ids = set(parse_integers(session_ids))
        use.durations, use.run_times = parse_integers(durations), parse_integers(run_times)

    source, source_params = entries
    rows = await db.fetch(
        f"SELECT {key}, failure, {measures_sql('', ['failure_count'])}, MAX({sibling_id_sql('id', 'last_failed_no')}) "
        f"FROM {source} facts WHERE failure_count > 0 AND {where.sql} GROUP BY 1, 2, 3, 4",
        source_params + where.params,
    )
    for name, kind, owner_id, *failure in rows:
        uses[name, kind, owner_id].failures.append(Failure(*failure))

    found: defaultdict[int, list[ToolUse]] = defaultdict(list)
    for (_, _, owner_id), use in sorted(uses.items(), key=lambda each: _rank(each[1])):
        found[owner_id].append(use)
    return found


def _rank(use: ToolUse) -> tuple[float, int, str, str]:
    return -(use.sums.carrying_cost or 0), -use.sums.call_count, use.name, use.kind
