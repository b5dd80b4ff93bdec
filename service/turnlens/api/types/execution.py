"""One agent's run. The root is an `ExecutionRecord`."""

import strawberry

from turnlens.analysis import measures
from turnlens.analysis.certainty import Certainty
from turnlens.analysis.graph import BridgeRecord, ExecutionRecord, Status, TurnRecord
from turnlens.api.connections import Connection
from turnlens.api.context import Info
from turnlens.api.fields import edge, field, objects, public_id, referrers, session_edge
from turnlens.api.scalars import BigInt, DateTime
from turnlens.api.types import scope
from turnlens.api.types.context_series import ContextSeries, context_series
from turnlens.api.types.refs import BridgeRef, ExecutionRef, MessageRef, SessionRef, ToolCallRef, TurnRef
from turnlens.api.types.skill_event import SkillEvent
from turnlens.api.types.stats import SkillStats, ToolStats
from turnlens.api.types.text import text_at
from turnlens.api.types.time import TimeBreakdown
from turnlens.api.types.totals import CostShare, Totals
from turnlens.store.read import derived


async def _children(root: ExecutionRecord, info: Info) -> list[ExecutionRecord]:
    executions = await info.context.loaders.of_session(ExecutionRecord, root.session_id)
    return [execution for execution in executions if execution.parent_no == root.no]


async def _ancestors(root: ExecutionRecord, info: Info) -> list[ExecutionRecord]:
    executions = await info.context.loaders.of_session(ExecutionRecord, root.session_id)
    line = [root]
    while (parent_no := line[-1].parent_no) is not None:
        line.append(executions[parent_no])
    return line[:0:-1]


async def _subagent_totals(root: ExecutionRecord, info: Info) -> measures.Totals:
    totals = measures.Totals.sum(child.subtree_totals for child in await _children(root, info))
    totals.missing_trace_count = root.subtree_totals.missing_trace_count
    return totals


async def _subagent_count_certainty(root: ExecutionRecord, info: Info) -> Certainty:
    return root.subtree_totals.coverage.of_subagent_count(len(await _children(root, info)))


@strawberry.type(description="One agent's run: the main agent's, or a subagent's at any depth.")
class Execution:
    id: strawberry.ID = public_id()
    session: SessionRef = session_edge("The session that it is in.")
    name: str | None = field("What its dispatcher called it. Null if nothing.")
    agent_id: str | None = field("The agent's own id for it. Null if the log has none.")
    is_subagent: bool = field("False only for the root.", lambda root: root.parent_no is not None)
    subagent_type: str | None = field("Null for the root, and where the log does not say.")
    depth: int = field("0 for the root.")
    parent: ExecutionRef | None = edge("Null for the root.", ExecutionRecord, "parent_no")
    ancestors: list[ExecutionRef] = objects("From the root down to its parent.", _ancestors)
    children: list[ExecutionRef] = objects("The subagents that it started.", _children)
    model: str | None = field("The model of most of its calls. Null if it made none.")
    status: Status = field("How its own turns end.", derived.status)
    start_time: DateTime | None = field("Its first timestamp that is not inherited. Null if it has none.")
    end_time: DateTime | None = field("Its last timestamp, or its subagents'. Null if it has none.")
    duration_ms: BigInt | None = field("Milliseconds from start to end, idle time included.")
    time: TimeBreakdown | None = field("Where the time went. Null with no timestamps.", name="timeBreakdown")
    totals: Totals = field("Its own turns.")
    subtree_totals: Totals = field("With all the subagents below it.")
    subagent_totals: Totals = field("Of the subagents below it, without its own turns.", _subagent_totals)
    subagent_count_certainty: Certainty = field("Of the number of subagents below it.", _subagent_count_certainty)
    largest_call: TurnRef | None = edge(
        "Its own call with the most tokens. Null if none.", TurnRecord, "largest_call_no"
    )
    final_result: str | None = text_at("The last prose that its model wrote. Null if none is kept.", "result_no")
    turns: Connection[TurnRef] = field("Its own turns.", scope.turns)
    tool_calls: Connection[ToolCallRef] = field("Its own tool calls.", scope.tool_calls)
    tools: list[ToolStats] = objects("Its own use of each tool, most expensive first.", scope.tools)
    skill_events: list[SkillEvent] = objects("Its own skill events, in order.", scope.skill_events)
    skills: list[SkillStats] = objects("Its own use of each skill, most used first.", scope.skills)
    outgoing_bridges: list[BridgeRef] = referrers("The dispatches that it made.", BridgeRecord, "dispatch_execution_no")
    incoming_bridges: list[BridgeRef] = referrers(
        "The dispatches that started or resumed it.", BridgeRecord, "response_execution_no"
    )
    cost_breakdown: list[CostShare] = objects(
        "It adds up to `totals.cost`; most expensive first.", scope.cost_breakdown
    )
    context_items: Connection[MessageRef] = field(
        "What its own calls carried, most expensive first.", scope.context_items
    )
    context_series: ContextSeries = field("Its prompts by category over its calls.", context_series)
