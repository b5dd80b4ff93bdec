"""The totals that are stored with a session or an execution."""

from turnlens.analysis.certainty import Certainty
from turnlens.analysis.totals import Totals, add_up
from turnlens.analysis.views.trajectory import subtree
from turnlens.api.context import Info
from turnlens.store.db.models import BridgeRow, ExecutionRow, SessionRow
from turnlens.store.read import derived


async def session_totals(root: SessionRow, info: Info) -> Totals:
    return await derived.session_totals(root, _bridge_loader(info))


async def subtree_totals(root: ExecutionRow, info: Info) -> Totals:
    totals = Totals(**root.subtree_totals)
    if "missing_trace_count" not in root.subtree_totals:
        session = await info.context.loaders.row(SessionRow, root.session_id)
        execution_nos = await _subtree_nos(root, info)
        totals.missing_trace_count = await derived.count_missing_traces(session, _bridge_loader(info), execution_nos)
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


def _bridge_loader(info: Info) -> derived.LoadBridges:
    return lambda session_id: info.context.loaders.of_session(BridgeRow, session_id)
