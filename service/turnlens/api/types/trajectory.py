"""A session as one ledger of turns and tool calls: all of it in outline, and its records a page at a time."""

import asyncio
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, Any

import strawberry

from turnlens.analysis.graph import (
    BridgeRecord,
    ExecutionRecord,
    MessageRecord,
    SkillEventRecord,
    ToolCallRecord,
    TurnRecord,
)
from turnlens.analysis.identity import format_id, parse_id
from turnlens.analysis.text import NOTE_LENGTH, storable
from turnlens.analysis.views.outline import outline
from turnlens.analysis.views.trajectory import Record, RecordFilter, RecordKind, RecordList, subtree
from turnlens.api.connections import After, Before, Connection, First, Last, Paged, page_of_positions, parse_window
from turnlens.api.context import Info
from turnlens.api.fields import argument, describe_enum, field, objects, optional
from turnlens.api.scalars import NumberSeries, TextSeries
from turnlens.api.types.refs import ExecutionRef, ToolCallRef, TurnRef
from turnlens.api.types.tool_call import find_tool_call, tool_call_id
from turnlens.limits import MAX_PAGE_SIZE, LimitExceeded, check_search_length
from turnlens.store.read.lookups import MAX_RANGES
from turnlens.store.read.trajectory import find_records, model_call_ids
from turnlens.transcript import TurnKind

_VALUES_PER_FIND = 50_000

describe_enum(
    RecordKind,
    "What a record of a trajectory is: one of the kinds of turn, or one of three kinds of tool call.",
    PROMPT="What the agent was asked.",
    MODEL_CALL="One model call.",
    CONTEXT="Text that the agent injected.",
    NOTIFICATION="A background job started a model call.",
    COMPACTION="The history was replaced by a summary.",
    LOCAL_COMMAND="A command that the agent ran without calling the model.",
    INTERRUPTION="The person stopped the agent.",
    NOTICE="Anything else that the agent noted.",
    ANSWER="A model's words that are no call of their own, such as a review's result.",
    TOOL_RUN="The agent's own code called tools, with no model call.",
    TOOL="A tool call that is neither of the next two.",
    SKILL="A tool call that asked for a skill, or loaded one.",
    DISPATCH="A tool call that started or resumed a subagent.",
)


@dataclass(slots=True)
class _Trajectory:
    ledger: RecordList
    executions: list[ExecutionRecord]


@strawberry.input(description="Narrows a trajectory. A record must meet every condition given.")
class TrajectoryFilter:
    execution_id: strawberry.ID | None = optional("Only this agent's own records.")
    kinds: list[RecordKind] | None = optional("Only records of these kinds. An empty list matches none.")
    tool_name: str | None = optional("Only the calls of this tool.")
    has_errors: bool | None = optional("Only the model calls, tool calls and dispatches that failed, or only the rest.")
    has_skills: bool | None = optional("Only the records that asked for a skill or loaded one, or only the rest.")


def _record_id(record: Record) -> str:
    turn_id = format_id(record.turn_public_id)
    return turn_id if record.position is None else f"{turn_id}.{record.position}"


def _column(description: str, value: Callable[[Record], object]) -> Any:
    return field(description, lambda root: list(map(value, root.ledger.records)))


def _certainty_column(figure: str) -> Any:
    return _column(
        f"The name of the `Certainty` of its {figure}. Null unless it is a model call or a dispatch.",
        lambda record: getattr(record.coverage, figure).name if record.coverage else None,
    )


def _execution_column(description: str, attribute: str) -> Any:
    def resolve(root: _Trajectory) -> list[int | None]:
        indexes = {execution.no: index for index, execution in enumerate(root.executions)}
        return [indexes.get(getattr(record, attribute)) for record in root.ledger.records]

    return field(description, resolve)


@strawberry.type(description="Every record of a trajectory, without its text. Each series has an entry for each.")
class TrajectorySeries:
    ids: TextSeries = _column("The `id` of the turn or tool call.", _record_id)
    kinds: TextSeries = _column("The name of its `RecordKind`.", lambda record: record.kind.upper())
    execution_indexes: NumberSeries = _execution_column("Its agent's place in `executions`.", "execution_no")
    subagent_indexes: NumberSeries = _execution_column(
        "The place in `executions` of the subagent that a dispatch started. Null if there is none.", "subagent_no"
    )
    exchange_indexes: NumberSeries = field(
        "Its place in the trajectory's `exchanges`. A subagent's record is in the exchange that was then under way.",
        lambda root: root.ledger.exchange_indexes,
    )
    call_numbers: NumberSeries = _column(
        "`Turn.callNumber`. Null unless it is a model call.", attrgetter("call_number")
    )
    names: TextSeries = _column("The model or the tool. Null on other records.", attrgetter("name"))
    skill_names: TextSeries = _column("The skill that it asked for or loaded. Null if none.", attrgetter("skill_name"))
    start_times: NumberSeries = _column(
        "Milliseconds since the Unix epoch. Null if the log does not say.", attrgetter("started_at")
    )
    durations_ms: NumberSeries = _column(
        "Milliseconds that a call took, or from a dispatch to its answer. Null on other records, and if unknown.",
        attrgetter("duration_ms"),
    )
    times_to_first_token_ms: NumberSeries = _column(
        "Milliseconds. Null unless it is a model call whose log says.", attrgetter("first_token_ms")
    )
    timings: TextSeries = _column("`ToolCall.timing`.", lambda record: record.timing and record.timing.upper())
    run_times_ms: NumberSeries = _column(
        "`ToolCall.runMs`, or the most that it can be where the timing is UNCLEAR.", attrgetter("run_ms")
    )
    waits_ms: NumberSeries = _column("`ToolCall.waitingMs`.", attrgetter("waiting_ms"))
    tokens: NumberSeries = _column(
        "A model call's `usage.total`, a tool's `resultTokens`, or a dispatched run's total. Null if there are none.",
        attrgetter("tokens"),
    )
    costs: NumberSeries = _column(
        "US dollars of a model call or of a dispatched run. Null on other records, and if unpriced.", attrgetter("cost")
    )
    token_certainties: TextSeries = _certainty_column("tokens")
    cost_certainties: TextSeries = _certainty_column("cost")
    failed: NumberSeries = _column("1 if it failed, else 0.", lambda record: int(record.failed))
    inherited: NumberSeries = _column("1 if another session paid for it, else 0.", lambda record: int(record.inherited))
    nested: NumberSeries = _column(
        "1 if it is a tool call that another call's script made, else 0.", lambda record: int(record.is_nested)
    )
    has_text: NumberSeries = _column(
        "1 if it is a turn with stored prose, else 0.", lambda record: int(record.has_text)
    )


@strawberry.type(description="The top agent's exchanges, whatever the filter. Each series has an entry for each.")
class ExchangeSeries:
    costs: NumberSeries = field(
        "US dollars, subagents included and inherited calls left out. Null with no priced call.",
        lambda root: [exchange.cost for exchange in root],
    )
    cost_certainties: TextSeries = field(
        "The name of the `Certainty` of its cost.", lambda root: [exchange.coverage.cost.name for exchange in root]
    )
    durations_ms: NumberSeries = field(
        "Milliseconds from its first record's start to its last one's end. Null with no timestamps.",
        lambda root: [exchange.duration_ms for exchange in root],
    )


def _count(description: str, counts: Callable[[Record], bool]) -> Any:
    return field(description, lambda root: sum(map(counts, root.records)))


@strawberry.type(
    description="Counts of the records that meet the filter. Unlike `Totals`, they include inherited ones."
)
class TrajectorySummary:
    record_count: int = field("Turns and tool calls.", lambda root: len(root.records))
    model_call_count: int = _count(
        "Model calls, those without usage included.", lambda record: record.call_number is not None
    )
    tool_call_count: int = _count(
        "Tool calls of all three kinds, nested ones included.", lambda record: record.position is not None
    )
    failure_count: int = _count("Model calls, tool calls and dispatches that failed.", attrgetter("failed"))
    inherited_count: int = _count("Records that another session paid for.", attrgetter("inherited"))
    unfiltered_count: int = field("How many records there are with no filter.")
    tool_names: list[str] = field(
        "Every tool called, whatever the filter, sorted.", lambda root: sorted(root.tool_names)
    )


@strawberry.type(description="One line of a trajectory. Exactly one of `turn` and `toolCall` is set.")
class TrajectoryRecord:
    id: strawberry.ID = field(
        "The `id` of the turn or tool call.",
        lambda root: format_id(root.public_id) if isinstance(root, TurnRecord) else tool_call_id(root),
    )
    turn: TurnRef | None = field("Null on a tool call.", lambda root: root if isinstance(root, TurnRecord) else None)
    tool_call: ToolCallRef | None = field(
        "Null on a turn.", lambda root: None if isinstance(root, TurnRecord) else root
    )


async def _page(
    root: _Trajectory, info: Info, first: First = None, after: After = None, last: Last = None, before: Before = None
) -> Paged:
    listed, loaders = root.ledger.records, info.context.loaders
    shown, page = page_of_positions(len(listed), parse_window("records", first, after, last, before))
    info.context.take_objects(info, len(shown))
    loaders.budget.take_rows(len(shown))
    rows = await asyncio.gather(
        *(
            loaders.record(TurnRecord if record.position is None else ToolCallRecord, record.row_id)
            for record in listed[shown.start : shown.stop]
        )
    )
    return Paged(rows, page, "records", lambda: len(listed))


async def _find(
    root: _Trajectory, info: Info, text: Annotated[str, argument("Words, all of which must occur, in any case.")]
) -> list[str]:
    check_search_length(text)
    loaders = info.context.loaders
    loaders.budget.take_values(_VALUES_PER_FIND)
    session_id = root.executions[0].session_id
    turns, calls = (
        await loaders.of_session(TurnRecord, session_id),
        await loaders.of_session(ToolCallRecord, session_id),
    )
    messages = await loaders.of_session(MessageRecord, session_id)
    found = await loaders.read(lambda db: find_records(db, session_id, storable(text), turns, calls, messages))
    return [_record_id(record) for record in root.ledger.records if (record.turn_public_id, record.position) in found]


async def _executions(root: _Trajectory, info: Info) -> list[ExecutionRecord]:
    return root.executions


@strawberry.type(description="An agent's turns and its subagents' in the order they happened, with their tool calls.")
class Trajectory:
    executions: list[ExecutionRef] = objects("The top agent, then all below it, whatever the filter.", _executions)
    summary: TrajectorySummary = field("What it holds.", lambda root: root.ledger)
    series: TrajectorySeries = field("All its records in outline, for charts.", lambda root: root)
    exchanges: ExchangeSeries = field("What each prompt led to.", lambda root: root.ledger.exchanges)
    records: Connection[TrajectoryRecord] = field("Each turn is followed by its tool calls.", _page)
    find: list[strawberry.ID] = field(
        "The ids of the records that hold some text, in order: anywhere in a preview, or in a body as `search` "
        "finds it. Only the last 1,000 matching bodies count.",
        _find,
    )


async def trajectory(
    info: Info,
    task_id: Annotated[str, argument("The session's whole `taskId`.")],
    execution_id: Annotated[strawberry.ID | None, argument("The top agent. By default, the session's root.")] = None,
    filter: Annotated[TrajectoryFilter | None, argument("Which records.")] = None,
) -> _Trajectory | None:
    loaders = info.context.loaders
    session = await loaders.session_named(storable(task_id))
    if session is None:
        return None
    executions = await loaders.of_session(ExecutionRecord, session.id)
    nos = {format_id(execution.public_id): execution.no for execution in executions}
    top_no = 0 if execution_id is None else nos.get(execution_id)
    if top_no is None:
        return None
    await loaders.take_session(session.id, TurnRecord, ToolCallRecord)
    records = outline(
        await loaders.of_session(TurnRecord, session.id),
        await loaders.of_session(ToolCallRecord, session.id),
        await loaders.of_session(SkillEventRecord, session.id),
        await loaders.of_session(BridgeRecord, session.id),
    )
    members = subtree([execution.parent_no for execution in executions], top_no)
    narrowed = RecordFilter()
    if filter:
        narrowed = RecordFilter(
            execution_no=None if filter.execution_id is None else nos.get(filter.execution_id, -1),
            kinds=filter.kinds and frozenset(filter.kinds),
            tool_name=storable(filter.tool_name, NOTE_LENGTH),
            failed=filter.has_errors,
            has_skill=filter.has_skills,
        )
    return _Trajectory(RecordList(records, top_no, set(members), narrowed), [executions[no] for no in members])


async def trajectory_records(
    info: Info, ids: Annotated[list[strawberry.ID], argument(f"Of turns and tool calls: {MAX_PAGE_SIZE} at most.")]
) -> list[TurnRecord | ToolCallRecord | None]:
    if len(ids) > MAX_PAGE_SIZE:
        raise LimitExceeded(f"The limit for `ids` is {MAX_PAGE_SIZE} items. Ask for the rest in another request.")
    info.context.loaders.budget.take_rows(len(ids))

    async def record(wanted: str) -> TurnRecord | ToolCallRecord | None:
        if "." in wanted:
            return await find_tool_call(info, wanted)
        return await info.context.loaders.find_public(TurnRecord, parse_id(wanted) or 0)

    return await asyncio.gather(*map(record, ids))


async def call_number(root: TurnRecord, info: Info) -> int | None:
    if root.kind != TurnKind.MODEL_CALL:
        return None
    loaders = info.context.loaders
    execution = await loaders.record(ExecutionRecord, root.id_of(root.execution_no))
    return bisect_right(await loaders.loader("call ids", model_call_ids, MAX_RANGES).load(execution), root.id)
