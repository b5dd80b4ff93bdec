"""The fields of a line that are read. The decoder skips all others, which are about half of a log's bytes.

A field that is `UNSET` is missing from the line, where that means something else than a null.
"""

from __future__ import annotations

from typing import Annotated, Any, Literal, TypedDict

import msgspec
from msgspec import UNSET, Struct, field

from turnlens.sources.common.fields import Json, struct_of

RowType = Literal["user", "assistant", "attachment", "system", "progress"]


class LoggedMessage(Struct, frozen=True, gc=False):
    model: str | None = None
    id: str | None = None
    content: object = None
    stop_reason: str | None = None
    usage: Json | None = None
    diagnostics: object = None


class Outcome(TypedDict, total=False):
    """What a tool's result says of a subagent, a search or an edit. The model saw none of it."""

    agentId: object
    agent_id: object
    agentType: object
    runId: object
    taskId: object
    status: object
    content: object
    usage: object
    task: object
    searchCount: object
    filePath: object
    structuredPatch: object


class Progress(Struct, rename="camel", gc=False):
    agent_id: str | None = None
    message: object = None  # A row of that subagent's.
    type: object = None
    elapsed_time_seconds: object = None
    elapsed_time_ms: object = None


class Record(Struct, rename="camel", kw_only=True, gc=False):
    """The first fields are in the order of the log, in which the decoder finds them fastest."""

    parent_uuid: str | None = ""  # Only a null begins a conversation.
    is_sidechain: object = None
    cwd: str | None = None
    session_id: object = UNSET
    version: str | None = None
    git_branch: str | None = None
    agent_id: str | None = None
    message: LoggedMessage = LoggedMessage()
    request_id: object = None
    type: str = ""
    uuid: str = ""
    timestamp: object = None
    session_kind: str | None = None
    request_session_id: object = UNSET
    forked_from: object = None

    # Of `assistant` lines.
    request_ref: object = UNSET
    effort: str | None = None
    is_api_error_message: object = None
    api_error_status: object = None
    is_aborted_mid_stream: object = None
    quota_limits: object = None
    attribution_skill: object = None

    # Of `user` lines.
    origin: object = None
    prompt_source: object = None
    thinking_metadata: object = None
    is_meta: object = None
    is_compact_summary: object = None
    source_tool_use_id: object = field(default=UNSET, name="sourceToolUseID")
    tool_use_result: Outcome | str | list[Any] | None = None
    permission_mode: object = None
    permission_decision: object = None
    tool_denial_by_person: object = None
    tool_call_ended: object = None

    # Of `attachment` lines.
    attachment: object = None
    rendered: object = None
    rendered_role: object = None

    # Of `system` lines.
    subtype: str | None = None
    level: object = None
    content: object = None
    error: object = None
    retry_in_ms: object = None
    logical_parent_uuid: str | None = None
    compact_metadata: object = None
    microcompact_metadata: object = None
    hook_infos: object = None

    # Of `progress` lines.
    data: Progress | None = None
    parent_tool_use_id: str | None = field(default=None, name="parentToolUseID")

    # Of `api-request` lines.
    base: str | None = None
    keep: object = 0
    tail: object = None
    params: object = None
    shape_hash: str | None = None

    # Of the `result` lines of printed output, as `stream.py` reshapes them.
    answers: list[str | None] | None = None
    model_usage: object = None
    earlier_totals: object = None
    model_usage_since_last_result: object = field(default=None, name="model_usage_since_last_result")


class _UsualRecord(Record, kw_only=True):
    type: RowType
    uuid: Annotated[str, msgspec.Meta(min_length=1)]


decode_usual = msgspec.json.Decoder(_UsualRecord).decode
"""Reads a row of the conversation that has an id, and fields of the right types. It refuses any other line."""


def record_of(line: Json, uuid: str) -> Record:
    """Read a line that `decode_usual` refused."""
    message = line.get("message")
    fields = message if isinstance(message, dict) else {"content": message}
    return struct_of(Record, line | {"uuid": uuid, "message": struct_of(LoggedMessage, fields)})
