"""A turn. The root is a `TurnRecord`."""

import strawberry

from turnlens import runs, transcript
from turnlens.analysis.certainty import PriceSource
from turnlens.analysis.graph import (
    BridgeRecord,
    ExecutionRecord,
    MessageRecord,
    RebuildCause,
    RebuildPlace,
    SkillEventRecord,
    ToolCallRecord,
    TurnRecord,
)
from turnlens.analysis.measures import TimeSpent, Totals
from turnlens.analysis.profile import rebuild_causes
from turnlens.analysis.records import elapsed
from turnlens.analysis.text import SUMMARY_LENGTH
from turnlens.analysis.totals import add_usage, coverage_of
from turnlens.api.connections import Connection
from turnlens.api.context import Info
from turnlens.api.fields import attribute, edge, field, objects, public_id, referrers, session_edge
from turnlens.api.scalars import JSON, BigInt, DateTime
from turnlens.api.types import request
from turnlens.api.types.arrival import Arrival, arrivals_in_prompt
from turnlens.api.types.certainty import Certainties
from turnlens.api.types.message import TurnContent
from turnlens.api.types.problem import ContextNote
from turnlens.api.types.redundancy import RedundantTokens, of_call
from turnlens.api.types.refs import BridgeRef, ExecutionRef, MessageRef, SessionRef, ToolCallRef, TurnRef
from turnlens.api.types.skill_event import SkillEvent
from turnlens.api.types.time import TimeBreakdown
from turnlens.api.types.totals import TokenShare, Usage
from turnlens.api.types.trajectory import call_number
from turnlens.marked_keys import without_mark
from turnlens.store.read import lookups
from turnlens.transcript import AttemptStatus, CallPurpose, ContentState, Provenance, TurnKind, TurnRole


@strawberry.type(description="One try at a model call.")
class Attempt:
    status: AttemptStatus = field("How it ended.")
    reason: str | None = field("Why it was made, in the agent's words. Null if the log does not say.")
    http_status: int | None = field("Null if there was no response, or the log does not say.")
    error: str | None = field("The failure's message. Null if there was none.")
    started_at: DateTime | None = field("Null if the log does not say.")
    ended_at: DateTime | None = field("Null if the log does not say.")
    duration_ms: BigInt | None = field(
        "Milliseconds. Null if either end is unknown.", lambda root: elapsed(root.started_at, root.ended_at)
    )


@strawberry.type(description="A call paying again for a prefix that the previous call had cached.")
class CacheRebuild:
    rebuild_tokens: BigInt = field("Tokens that were cached and still in the context, and not read.", name="tokens")
    rebuild_extra_cost: float | None = field(
        "US dollars over what reading them would have cost. Null if the call is unpriced.", name="extraCost"
    )
    rebuild_cause: RebuildCause = field("The provider's own reason if it gave one, or the likely cause.", name="cause")
    is_inferred: bool = field(
        "The cause was worked out from the two calls. False if the provider stated it, or if it is UNKNOWN.",
        lambda root: rebuild_causes.is_inferred(root.rebuild_cause, root.call.cache_miss_reason),
    )
    provider_reason: str | None = attribute("In the provider's words. Null if not logged.", "call.cache_miss_reason")
    rebuild_place: RebuildPlace | None = field("Where the read from the cache ended.", name="place")
    message: MessageRef | None = edge(
        "The first message that was not read. Null unless `place` is MESSAGE.", MessageRecord, "rebuild_message_no"
    )


@strawberry.type(description="The rates that one call was priced at, in US dollars per million tokens.")
class Rates:
    cache_read: float = field("For `cacheRead`.")
    cache_write: float = field("For `cacheWrite`, with the five-minute and one-hour rates averaged.")
    input: float = field("For `input`.")
    output: float = field("For `output` and `reasoning`.")


def _usage(root: TurnRecord) -> Totals | None:
    if root.prompt_tokens is None:
        return None
    totals = Totals(lower_bound_call_count=root.usage.output_is_lower_bound)
    add_usage(totals, root)
    return totals


def _context_window_pct(root: TurnRecord) -> float | None:
    if root.prompt_tokens is None or not root.context_window:
        return None
    return 100 * root.prompt_tokens / max(root.call.request_count, 1) / root.context_window


async def _attempts(root: TurnRecord, info: Info) -> list[transcript.Attempt]:
    return root.call.attempts


async def _tool_calls(root: TurnRecord, info: Info) -> list[ToolCallRecord]:
    first_id = root.id_of(root.first_tool_call_no)
    return await info.context.loaders.records(ToolCallRecord, range(first_id, first_id + root.tool_call_count))


async def _exchange_time(root: TurnRecord, info: Info) -> TimeSpent:
    await info.context.loaders.take_session(root.session_id, TurnRecord)
    turns = await info.context.loaders.of_session(TurnRecord, root.session_id)
    own = (each for each in turns if each.execution_no == root.execution_no)
    return TimeSpent.sum(each.time for each in own if each.time and each.exchange_index == root.exchange_index)


async def _inherited_from(root: TurnRecord, info: Info) -> TurnRecord | None:
    loaders = info.context.loaders
    owner_id = await loaders.loader("owner", lookups.owning_turn_ids).load(root.shared_key) if root.inherited else None
    return None if owner_id is None else await loaders.record(TurnRecord, owner_id)


@strawberry.type(
    description="A prompt, a model call or a system event. Tool results belong to their tool call. "
    "The fields that describe a call are null on other turns, and wherever the log does not say."
)
class Turn:
    id: strawberry.ID = public_id()
    log_id: str = field("What identifies it in the log. Copies in forks share it.", lambda root: without_mark(root.key))
    turn_index: int = field("Dense from 0 within its execution.")
    exchange_index: int = field("Which prompt of its execution it follows, from 0.")
    role: TurnRole = attribute("Who it comes from.", "kind.role")
    kind: TurnKind = field("What it is.")
    session: SessionRef = session_edge("The session that it is in.")
    execution: ExecutionRef = edge("The agent whose turn it is.", ExecutionRecord, "execution_no")
    inherited: bool = field("A copy made by a fork or resume. Another session paid for it, so totals leave it out.")
    inherited_from: TurnRef | None = field("The copy that was paid for. Null unless inherited.", _inherited_from)
    branch: str | None = field("The git branch, where the log has one for each turn. `HEAD` is none.")
    undone: bool = field("The person took it back. What it cost still counts.")
    created_at: DateTime | None = field("When it was logged; for a call, when its request was sent.")
    completed_at: DateTime | None = field("When a call's answer ended, before its tools ran.")
    content_summary: str = field(f"The first {SUMMARY_LENGTH} characters of `content.text`.")
    typed_text: str | None = attribute(
        "What the person typed, where the content wraps it in the agent's markup.", "typed"
    )
    content: TurnContent = edge("What it said. Read only when selected.", MessageRecord, "message_no")
    message: MessageRef = edge(
        "Its content as a piece of later contexts, with size and cost.", MessageRecord, "message_no"
    )

    call_number: int | None = field("Its place among the model calls of its execution, from 1.", call_number)
    purpose: CallPurpose | None = attribute("Why the model was called.", "call.purpose")
    response_id: str | None = attribute(
        "The provider's message id. Null for what the agent made up itself.", "call.response_id"
    )
    model: str | None = attribute("As logged.", "call.model")
    provider: str | None = attribute("As logged.", "call.provider")
    temperature: float | None = attribute("As requested.", "call.temperature")
    max_tokens: BigInt | None = attribute("The limit on output that was requested.", "call.max_tokens")
    speed: str | None = attribute('The speed tier. "fast" has rates of its own.', "call.speed")
    effort: str | None = attribute(
        "The reasoning effort that was asked for. Null if the log does not say.", "call.effort"
    )
    finish_reason: str | None = attribute("Why the answer ended, in the provider's words.", "call.finish_reason")
    error: str | None = attribute("Why the call finally failed. Null if it did not.", "call.error")
    latency_ms: BigInt | None = field("Milliseconds from `createdAt` to `completedAt`.")
    time: TimeBreakdown | None = field(
        "Its part of its agent's time, with its tools and the pause after them. Null if none.", name="timeBreakdown"
    )
    exchange_time: TimeBreakdown = field("The sum of `timeBreakdown` over its exchange.", _exchange_time)
    time_to_first_token_ms: BigInt | None = attribute(
        "Milliseconds from the request to the first token.", "call.time_to_first_token_ms"
    )
    attempts: list[Attempt] = objects("Every try, the last included. Empty where the log has none.", _attempts)
    usage: Usage | None = field("Null for a refused or aborted call that logged none.", _usage)
    corrected_output_tokens: BigInt | None = attribute(
        "The true output count, where `usage` has a placeholder and another record has the figure. It is not priced.",
        "call.corrected_output",
    )
    web_search_count: BigInt | None = field(
        "Searches that the provider ran and billed for. Null with no `usage`.",
        lambda root: None if root.prompt_tokens is None else root.call.web_searches,
    )
    cost: float | None = field("US dollars, frozen once a price is known. Null with no usage, or no known price.")
    certainty: Certainties | None = field(
        "How far `usage` and `cost` can be trusted.",
        lambda root: coverage_of(root) if root.kind == TurnKind.MODEL_CALL else None,
    )
    price_source: PriceSource | None = field("Where the price came from.")
    rates: Rates | None = field("The rates behind `cost`. For a logged cost they are scaled to add up to it.")
    cache_rebuild: CacheRebuild | None = field(
        "Null unless it paid again for something cached.", lambda root: root if root.rebuild_tokens else None
    )

    input_messages_count: int | None = field(
        "How many messages it was sent.", lambda root: None if root.runs is None else runs.length(runs.input_runs(root))
    )
    prompt_tokens: BigInt | None = field("The prompt size that the provider reported.", name="inputMessagesTokens")
    context_window: BigInt | None = field("The model's window in tokens. A larger prompt proves a larger window.")
    context_window_pct: float | None = field(
        "The prompt as a percentage of the window. It can pass 100.", _context_window_pct
    )
    context_provenance: Provenance | None = field("How its input is known.")
    context_notes: list[ContextNote] = field("Why the input is less exact than it could be.")
    capture_state: ContentState | None = field(
        "What became of the agent's own capture of the request, if it makes one."
    )
    input_messages: Connection[MessageRef] = field(
        "What it was sent, in order, opening with the system prompt where that is known. Read only when selected.",
        request.input_messages,
    )
    redundancy: list[RedundantTokens] = field("What its input held that was out of date or already there.", of_call)
    context_breakdown: list[TokenShare] = objects(
        "The prompt by category. It adds up exactly to `usage.prompt`; empty with no usage.", request.context_breakdown
    )
    arrivals: list[Arrival] = objects(
        'The items of the "later arrivals" part of UNLOGGED in `contextBreakdown`, largest first.', arrivals_in_prompt
    )
    previous_call: TurnRef | None = edge(
        "The execution's last conversation call with usage before this one.", TurnRecord, "previous_call_no"
    )
    input_diff: request.InputDiff | None = field("What changed. Null if its input is unknown.", request.input_diff)
    system_prompt: MessageRef | None = edge("Null unless the log holds it.", MessageRecord, "system_no")
    tool_schemas: list[request.ToolSchema] | None = objects(
        "The tools that it was offered. Null unless their definitions are logged and kept.", request.tool_schemas
    )
    mcp_server_schemas: list[request.McpServerSchemas] | None = objects(
        "`toolSchemas` added up by MCP server.", request.mcp_server_schemas
    )
    options: JSON | None = field("The request's other parameters. Null unless logged and kept.", request.options)

    tool_call_count: int = field("How many tools it called.")
    tool_error_count: int = field("How many of them are in the state ERROR.")
    tool_failure_count: int = field("How many of them have the outcome FAILED.")
    tool_calls: list[ToolCallRef] = objects("In the order asked for.", _tool_calls)
    skill_events: list[SkillEvent] = referrers("What happened to skills at this turn.", SkillEventRecord, "turn_no")
    received_bridges: list[BridgeRef] = referrers(
        "The dispatches whose answers it was the first to be sent.", BridgeRecord, "receiving_turn_no"
    )
