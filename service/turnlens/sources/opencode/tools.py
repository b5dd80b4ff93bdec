"""Tool calls, and the skills and subagents that they start. The generations differ only in where they keep them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from turnlens.sources.common.actions import first_text, timeout_of
from turnlens.sources.common.fields import Json, json_text, mappings, text
from turnlens.sources.common.patches import as_patch, unified_edits
from turnlens.sources.common.skill_versions import version_of_body
from turnlens.sources.opencode.conversation import Conversation
from turnlens.sources.opencode.subagents import DISPATCH_TOOLS, record_dispatch
from turnlens.subjects import Edit
from turnlens.transcript import (
    Category,
    Message,
    MessageRole,
    Part,
    PartKind,
    SkillEvent,
    SkillEventType,
    SkillTrigger,
    ToolCall,
    ToolCallState,
    ToolErrorKind,
    Turn,
    TurnKind,
)

_STATES = {"completed": ToolCallState.OK, "error": ToolCallState.ERROR}
_INVALID_CALL = "invalid"  # The tool that opencode runs, with success, when a name or its arguments are wrong.
_INTERRUPTED = "[Tool execution was interrupted]"
_DATA_URL = re.compile(r"data:[^,]*;base64,")


@dataclass(slots=True)
class ToolRecord:
    call: ToolCall
    status: str | None
    arguments: object
    metadata: Json
    output: list[Part]
    pruned_at: int | None = None


def add_tool_call(conversation: Conversation, turn: Turn, record: ToolRecord) -> Message:
    """Add a call to `turn`, and return what later requests hold as its result."""
    call = record.call
    turn.message.parts.append(Part(PartKind.TOOL_USE, json_text(record.arguments or {}), call.name))
    turn.tool_calls.append(call)
    call.state = _STATES.get(record.status or "", ToolCallState.UNFINISHED)
    if call.name == _INVALID_CALL and call.state is not ToolCallState.UNFINISHED:
        call.state, call.error_kind = ToolCallState.ERROR, ToolErrorKind.FORMAT
    code = record.metadata.get("exit")
    call.exit_code = code if type(code) is int and abs(code) < 2**31 else None
    if call.state is not ToolCallState.UNFINISHED:
        call.result = Message(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, record.output, call.name)
        if record.pruned_at:
            conversation.prune(call.result, record.pruned_at)
    arguments = record.arguments if isinstance(record.arguments, dict) else {}
    if call.state is ToolCallState.OK:
        call.patch = as_patch(_edits_in(record.metadata, first_text(arguments, "filePath", "path")))
    if call.name in ("bash", "shell"):
        call.longest_run_ms = timeout_of(arguments)
    elif call.name == "skill":
        _record_skill(turn, call, text(arguments.get("name")) or text(arguments.get("id")) or "unknown")
    elif call.name in DISPATCH_TOOLS:
        record_dispatch(conversation, turn, call, arguments, record.metadata)
    return call.result or Message.of(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, _INTERRUPTED, call.name)


def _edits_in(metadata: Json, path: str | None) -> Iterator[Edit]:
    """A patch lists its files, as does an edit in 2.x. An edit in 1.x has one diff."""
    for file in mappings(metadata.get("files")) or [metadata]:
        is_deleted = first_text(file, "type", "status") in ("delete", "deleted")
        for edit in unified_edits(first_text(file, "filePath", "file") or path, first_text(file, "patch", "diff")):
            yield edit._replace(deletes_file=is_deleted)


def _record_skill(turn: Turn, call: ToolCall, name: str) -> None:
    invoke = SkillEvent(name, SkillEventType.INVOKE, SkillTrigger.MODEL, at=call.started_at, tool_call=call)
    turn.skill_events.append(invoke)
    if call.result is None:
        return
    invoke.success = call.state is ToolCallState.OK
    if call.started_at and call.ended_at:
        invoke.duration_ms = max(0, call.ended_at - call.started_at)
    if invoke.success:
        call.result.category, call.result.label = Category.SKILL, name
        load = SkillEvent(name, SkillEventType.LOAD, SkillTrigger.MODEL, True, at=call.ended_at, tool_call=call)
        load.body, load.version = call.result, version_of_body(call.result.text)
        turn.skill_events.append(load)


def add_user_skill(conversation: Conversation, name: str, content: str, arguments: str | None = None) -> None:
    """A skill that the person asked for, whose body opencode put straight into the context."""
    body = Message.of(MessageRole.USER, Category.SKILL, content, name)
    version = version_of_body(content)
    conversation.add(TurnKind.CONTEXT, body, "skill").skill_events += [
        SkillEvent(name, SkillEventType.INVOKE, SkillTrigger.USER, True, arguments or None, at=conversation.at),
        SkillEvent(name, SkillEventType.LOAD, SkillTrigger.USER, True, None, version, conversation.at, body=body),
    ]
    conversation.send([body])


def media(media_type: object, url: object) -> Part:
    address = text(url) or ""
    prefix = _DATA_URL.match(address)
    return Part(PartKind.IMAGE, address[prefix.end() :] if prefix else "", text(media_type))
