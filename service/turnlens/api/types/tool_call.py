"""A tool call. The root is a `ToolCallRecord`."""

from typing import Any

import strawberry

from turnlens.analysis.graph import (
    BridgeRecord,
    ExecutionRecord,
    MessageRecord,
    Timing,
    ToolCallRecord,
    ToolOutcome,
    TurnRecord,
)
from turnlens.analysis.identity import format_id, parse_id
from turnlens.analysis.text import PREVIEW_LENGTH, parse_arguments, text_of
from turnlens.api.context import Info
from turnlens.api.fields import attribute, edge, field, objects
from turnlens.api.scalars import JSON, BigInt, DateTime
from turnlens.api.types.action import CallSubject, FileEdit, call_edits, call_subjects, written_arguments
from turnlens.api.types.refs import BridgeRef, ExecutionRef, MessageRef, ToolCallRef, TurnRef
from turnlens.api.types.request import ToolSchema, tool_schemas
from turnlens.api.types.text import body_at, text_at
from turnlens.subjects import Access
from turnlens.transcript import ContentState, PartKind, ToolCallState, ToolErrorKind


def tool_call_id(root: ToolCallRecord) -> str:
    return f"{format_id(root.turn_public_id)}.{root.position}"


async def find_tool_call(info: Info, wanted: str) -> ToolCallRecord | None:
    turn_id, _, position = wanted.partition(".")
    turn = await info.context.loaders.find_public(TurnRecord, parse_id(turn_id) or 0)
    if turn is None or position not in map(str, range(turn.tool_call_count + turn.nested_call_count)):
        return None
    return await info.context.loaders.record(ToolCallRecord, turn.id_of(turn.first_tool_call_no + int(position)))


async def _nested(root: ToolCallRecord, info: Info) -> list[ToolCallRecord]:
    if not root.nested_count:
        return []
    turn = await info.context.loaders.record(TurnRecord, root.id_of(root.turn_no))
    first_id = turn.id_of(turn.first_tool_call_no + turn.tool_call_count)
    calls = await info.context.loaders.records(ToolCallRecord, range(first_id, first_id + turn.nested_call_count))
    return [call for call in calls if call.parent_no == root.no]


async def _args(root: ToolCallRecord, info: Info) -> Any:
    written = await written_arguments(root, info)
    return None if written is None else parse_arguments(written)


async def _result_preview(root: ToolCallRecord, info: Info) -> str | None:
    if root.result_no is None:
        return None
    result = await info.context.loaders.record(MessageRecord, root.id_of(root.result_no))
    return None if result.state == ContentState.NOT_CAPTURED and not result.preview else result.preview


async def _result_length(root: ToolCallRecord, info: Info) -> int | None:
    parts = await body_at(root, root.result_no, info)
    return None if parts is None else len(text_of(parts, PartKind.TEXT))


async def _schema(root: ToolCallRecord, info: Info) -> Any:
    turn = await info.context.loaders.record(TurnRecord, root.id_of(root.turn_no))
    return next((tool for tool in await tool_schemas(turn, info) or () if tool.name == root.name), None)


@strawberry.type(description="One use of a tool by the model.")
class ToolCall:
    id: strawberry.ID = field("Derived from the log, so it survives a re-import.", tool_call_id)
    call_id: str = field("The provider's id for it. Copies in forks share it.", name="toolCallId")
    name: str = field("As the model named it.", name="toolName")
    mcp_server: str | None = field("The MCP server that provides the tool. Null for the agent's own tools.")
    state: ToolCallState = field("What the model was told.")
    outcome: ToolOutcome = field("How it ended.")
    error_kind: ToolErrorKind | None = field("Null unless the state is ERROR.")
    exit_code: int | None = field("A command's exit status. Null if the log does not say.")
    started_at: DateTime | None = field("Null if the log does not say.")
    ended_at: DateTime | None = field("Null if it is unfinished, or the log does not say.")
    duration_ms: BigInt | None = field(
        "From `startedAt`, which can be before a wait for permission. Null if either end is unknown."
    )
    timing: Timing | None = field("How `runMs` and `waitingMs` are known. Null for a dispatch, and with no duration.")
    run_ms: BigInt | None = attribute("Running, without waiting. Null if unclear, or if it never ran.", "known_run_ms")
    running_or_waiting_ms: BigInt = field("Its agent's time in which it was running or waiting, and nothing else ran.")
    waiting_ms: BigInt = field("Its agent's time in which it waited for a person, and nothing else ran.")
    failure: str | None = field("The line of its result that says what went wrong. Null if none, or not kept.")
    inherited: bool = field("Its turn is a copy that another session paid for.")
    args_preview: str = field(f"The main argument, up to {PREVIEW_LENGTH} characters.")
    args: JSON | None = field("Read only when selected. A string if they were not whole JSON; null if not kept.", _args)
    subjects: list[CallSubject] = objects("What it acts on.", call_subjects)
    access: Access | None = field("What it does with `subjects`. Null unless they are files or a command.")
    edits: list[FileEdit] | None = objects(
        "The changes in the patch that the log holds, or else those that it asks for. Null if their text is not kept.",
        call_edits,
    )
    result_preview: str | None = field(
        f"The first {PREVIEW_LENGTH} characters of the result, after any header on the run. Null if there is none.",
        _result_preview,
    )
    result: str | None = text_at(
        "As the model received it. Read only when selected. Null if there is none, or it is not kept.", "result_no"
    )
    result_length: int | None = field("The length of the whole of `result`, in Unicode characters.", _result_length)
    result_message: MessageRef | None = edge("The result, with its images and its state.", MessageRecord, "result_no")
    result_tokens: BigInt | None = field("The size of the result in tokens. Null if there is none.")
    carrying_cost: float | None = field(
        "US dollars that later calls paid to carry the result. Null if none has a price."
    )
    schema: ToolSchema | None = field("The tool's definition. Null unless the request was captured.", _schema)
    bridge: BridgeRef | None = edge("The dispatch that it made, if it started a subagent.", BridgeRecord, "bridge_no")
    nested: list[ToolCallRef] = objects("The tools that its script ran. Their output is in its result.", _nested)
    parent: ToolCallRef | None = edge(
        "The call whose script ran this one. Null if the model called it. A nested call's `resultTokens` and "
        "`carryingCost` are its share of its parent's.",
        ToolCallRecord,
        "parent_no",
    )
    turn: TurnRef = edge("The turn that asked for it.", TurnRecord, "turn_no")
    execution: ExecutionRef = edge("The agent that ran it.", ExecutionRecord, "execution_no")
