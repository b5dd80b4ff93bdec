"""A dispatch to a subagent and its answer. The root is a `BridgeRecord`."""

import strawberry

from turnlens.analysis.graph import BridgeRecord, ExecutionRecord, MessageRecord, ToolCallRecord, TurnRecord
from turnlens.api.context import Info
from turnlens.api.fields import edge, field, public_id, session_edge
from turnlens.api.scalars import BigInt, DateTime
from turnlens.api.types.refs import ExecutionRef, SessionRef, ToolCallRef, TurnRef
from turnlens.api.types.text import text_at
from turnlens.api.types.totals import Totals
from turnlens.transcript import BridgeStatus, ContentState


async def _dispatch_state(root: BridgeRecord, info: Info) -> str | None:
    if root.dispatch_no is None:
        return None
    return (await info.context.loaders.record(MessageRecord, root.id_of(root.dispatch_no))).state


@strawberry.type(description="One dispatch to a subagent, and its answer. A resumed subagent has several.")
class InteractionBridge:
    id: strawberry.ID = public_id()
    session: SessionRef = session_edge("The session that it is in.")
    status: BridgeStatus = field("How it stands.")
    subagent_type: str | None = field("The type that was asked for. Null if none was.")
    description: str | None = field("The dispatcher's short name for the job. Null if it gave none.")
    background: bool = field("The dispatcher went on without waiting.")
    inherited: bool = field("A fork copied it from another session, which has its subagent.")
    is_untraced: bool = field("This session started a subagent, whose log is absent.", name="traceIsMissing")
    dispatch_execution: ExecutionRef = edge("The agent that asked.", ExecutionRecord, "dispatch_execution_no")
    dispatch_turn: TurnRef | None = edge(
        "The turn that asked. Null if it is not logged.", TurnRecord, "dispatch_turn_no"
    )
    dispatch_tool_call: ToolCallRef | None = edge("Null if there is no tool record.", ToolCallRecord, "tool_call_no")
    dispatch_preview: str | None = field("The start of `dispatchContent`, which needs no read of the content store.")
    dispatch_content: str | None = text_at("What the subagent was asked. Null if not logged or kept.", "dispatch_no")
    dispatch_state: ContentState | None = field("Whether the brief can be read. Null if not logged.", _dispatch_state)
    dispatched_at: DateTime | None = field("Null if the log does not say.")
    response_execution: ExecutionRef | None = edge(
        "The subagent. Null if none started, or its trace is not here.", ExecutionRecord, "response_execution_no"
    )
    response_first_turn: TurnRef | None = edge("The subagent's first turn on this job.", TurnRecord, "first_turn_no")
    response_last_turn: TurnRef | None = edge("The subagent's last turn on this job.", TurnRecord, "last_turn_no")
    response_preview: str | None = field("The start of `responseContent`, which needs no read of the content store.")
    response_content: str | None = text_at("What it answered. Null if it has not, or that is not kept.", "response_no")
    responded_at: DateTime | None = field("Null if it has not answered, or the log does not say.")
    receiving_turn: TurnRef | None = edge(
        "The dispatcher's first call that was sent the answer. Null if none was.", TurnRecord, "receiving_turn_no"
    )
    latency_ms: BigInt | None = field("Milliseconds from dispatch to answer. Null if either is unknown.")
    totals: Totals | None = field(
        "What the subagent and its own subagents spent on this job. Null if the trace is missing: unknown, not zero."
    )
