"""Keep the ids of bridges stored by release 0.1.0, which named each by its position and not by its tool call."""

from __future__ import annotations

from collections import Counter

from turnlens.analysis.identity import derive_id
from turnlens.store.db.models import BridgeRow, ExecutionRow, ToolCallRow
from turnlens.store.db.sql import Db
from turnlens.store.encode.columns import Rows, pick
from turnlens.store.read.lookups import by_ids, of_sessions

Origin = tuple[str | None, str | None]
"""The id of the tool call that made a dispatch, and the key of the execution that it started."""


async def positional_bridge_ids(db: Db, session_id: int, stored: Rows) -> list[tuple[Origin, int]]:
    listed = pick(stored, "bridges", "public_id", "dispatch_execution_no")
    execution_ids = pick(stored, "executions", "public_id")
    positional = {
        derive_id(*execution_ids[execution_no], "bridge", position)
        for execution_no, count in Counter(execution_no for _, execution_no in listed).items()
        for position in range(count)
    }
    if not any(public_id in positional for public_id, _ in listed):
        return []
    bridges = await _bridges(db, session_id)
    return [(origin, bridge.public_id) for origin, bridge in bridges if bridge.public_id in positional]


async def keep_bridge_ids(db: Db, session_id: int, earlier: list[tuple[Origin, int]]) -> None:
    """Give the bridges that were just written the ids that they had."""
    if not earlier:
        return
    unclaimed = await _bridges(db, session_id)
    updates = []
    for (call_id, child_key), public_id in earlier:
        # The subagent's trace may have arrived since.
        same = (each for each in unclaimed if each[0][0] == call_id and child_key in (None, each[0][1]))
        if found := next(same, None):
            unclaimed.remove(found)
            updates.append((public_id, found[1].id))
    await db.execute_many("UPDATE bridges SET public_id = ? WHERE id = ?", updates)


async def _bridges(db: Db, session_id: int) -> list[tuple[Origin, BridgeRow]]:
    [bridges] = await of_sessions(db, BridgeRow, [session_id])
    [executions] = await of_sessions(db, ExecutionRow, [session_id])
    call_ids = [bridge.id_of(bridge.tool_call_no) for bridge in bridges if bridge.tool_call_no is not None]
    calls = await by_ids(db, ToolCallRow, call_ids)

    def origin(bridge: BridgeRow) -> Origin:
        call_no, child_no = bridge.tool_call_no, bridge.response_execution_no
        call_id = None if call_no is None else calls[bridge.id_of(call_no)].tool_call_id
        return call_id, None if child_no is None else executions[child_no].key

    return [(origin(bridge), bridge) for bridge in bridges]
