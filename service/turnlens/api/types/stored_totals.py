"""The totals that are stored with a session or an execution.

Those from 0.1.0 have no count of missing traces. The session's warnings and dispatches still show it.
"""

from collections.abc import Collection

from turnlens.analysis.certainty import Certainty, lacks_trace
from turnlens.analysis.totals import Totals, add_up
from turnlens.analysis.views.trajectory import subtree
from turnlens.api.context import Info
from turnlens.store.db.models import BridgeRow, ExecutionRow, SessionRow


async def session_totals(root: SessionRow, info: Info) -> Totals:
    totals = Totals(**root.totals)
    if "missing_trace_count" not in root.totals:
        totals.missing_trace_count = await _count_missing_traces(root, info)
    return totals


async def subtree_totals(root: ExecutionRow, info: Info) -> Totals:
    totals = Totals(**root.subtree_totals)
    if "missing_trace_count" not in root.subtree_totals:
        session = await info.context.loaders.row(SessionRow, root.session_id)
        totals.missing_trace_count = await _count_missing_traces(session, info, await _subtree_nos(root, info))
    return totals


async def subagent_totals(root: ExecutionRow, info: Info) -> Totals:
    executions = await info.context.loaders.of_session(ExecutionRow, root.session_id)
    totals = Totals(**add_up(each.subtree_totals for each in executions if each.parent_no == root.no))
    totals.missing_trace_count = (await subtree_totals(root, info)).missing_trace_count
    return totals


async def subagent_count_certainty(root: SessionRow | ExecutionRow, info: Info) -> Certainty:
    if isinstance(root, SessionRow):
        return (await session_totals(root, info)).coverage.of_subagent_count(root.subagent_count)
    executions = await info.context.loaders.of_session(ExecutionRow, root.session_id)
    child_count = sum(execution.parent_no == root.no for execution in executions)
    return (await subtree_totals(root, info)).coverage.of_subagent_count(child_count)


async def _subtree_nos(top: ExecutionRow, info: Info) -> set[int]:
    executions = await info.context.loaders.of_session(ExecutionRow, top.session_id)
    return set(subtree([execution.parent_no for execution in executions], top.no))


async def _count_missing_traces(session: SessionRow, info: Info, execution_nos: Collection[int] | None = None) -> int:
    if not any(warning["code"] == "MISSING_TRACE" for warning in session.warnings):
        return 0
    return sum(
        lacks_trace(bridge.status, bridge.background, bridge.response_execution_no)
        for bridge in await info.context.loaders.of_session(BridgeRow, session.id)
        if execution_nos is None or bridge.dispatch_execution_no in execution_nos
    )
