"""Add up a session's tool calls, so that figures across sessions need not read every call."""

from __future__ import annotations

from collections.abc import Iterable

from turnlens.analysis.graph import ToolCallRecord, ToolSumRecord
from turnlens.analysis.totals import add_known
from turnlens.transcript import ToolCallState


def add_up_tools(calls: Iterable[ToolCallRecord], quarter_ms: int) -> list[ToolSumRecord]:
    """One record for each tool and quarter of an hour. `store/read/tool_figures.py` has the same rules in SQL.

    An inherited call is not counted again, but carrying its result is this session's own cost. A script's tokens
    and cost are counted for the tools that it ran.
    """
    sums: dict[tuple[int | None, str, str | None], ToolSumRecord] = {}
    for call in calls:
        if call.inherited and call.carrying_cost is None:
            continue
        moment = call.ended_at if call.started_at is None else call.started_at
        key = (None if moment is None else moment // quarter_ms, call.tool_name, call.mcp_server)
        if key not in sums:
            sums[key] = ToolSumRecord(*key)
        _add(sums[key], call)
    return list(sums.values())


def _add(whole: ToolSumRecord, call: ToolCallRecord) -> None:
    if not call.nested_count:
        whole.carrying_cost = add_known(whole.carrying_cost, call.carrying_cost)
    if call.inherited:
        return
    whole.call_count += 1
    whole.failure_count += call.state == ToolCallState.ERROR
    if not call.nested_count:
        whole.result_tokens += call.result_tokens or 0
    if call.duration_ms is not None:
        whole.durations = f"{whole.durations},{call.duration_ms}" if whole.durations else str(call.duration_ms)
