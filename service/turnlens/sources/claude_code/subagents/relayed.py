"""Read a subagent whose file is gone from the `progress` lines in which its parent's log repeats its rows.

Those lines have its brief, its tool calls and their results. They lack its prose, and so its last call.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from turnlens.sources.claude_code.files.log import Log, Row, add_rows
from turnlens.sources.claude_code.thread import Index, Thread
from turnlens.sources.common.fields import Json, mapping
from turnlens.transcript import Execution

_OF_THE_OUTER_ROW = {"sessionId": "session_id", "forkedFrom": "forked_from", "gitBranch": "git_branch", "cwd": "cwd"}


def relayed_agent(row: Row) -> str | None:
    """The subagent whose row this one repeats."""
    progress = row.record.data
    is_relay = progress is not None and mapping(progress.message).get("type") in ("user", "assistant")
    return progress.agent_id if progress and is_relay else None


def relayed_traces(log: Log, logged: Collection[str | None], index: Index) -> list[Thread]:
    """`logged` are the subagents that have rows of their own."""
    lines: defaultdict[str, list[Json]] = defaultdict(list)
    for row in log.rows:
        if row.record.data and (agent_id := relayed_agent(row)) and agent_id not in logged:
            outer = {key: getattr(row.record, name) for key, name in _OF_THE_OUTER_ROW.items()}
            known = {key: value for key, value in outer.items() if value}
            lines[agent_id].append(known | mapping(row.record.data.message))
    traces = []
    for agent_id, own_lines in lines.items():
        own = Log(log.path)
        add_rows(own, own_lines)
        index.record_ids[agent_id] = own.record_ids  # As its file's would be, so that the two can be compared.
        traces.append(Thread(log, own.rows, Execution(f"agent:{agent_id}", agent_id, is_partial=True)))
    return traces
