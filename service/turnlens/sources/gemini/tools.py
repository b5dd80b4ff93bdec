"""One tool call, as successive records describe it, and the skill that it may load."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from turnlens.sources.common.fields import Json, json_text, mapping, text, timestamp
from turnlens.sources.common.patches import as_patch, unified_edits
from turnlens.sources.common.skill_versions import version_of_body
from turnlens.sources.gemini.content import Entity, user_pieces
from turnlens.transcript import (
    Category,
    Message,
    Part,
    PartKind,
    SkillEvent,
    SkillEventType,
    SkillTrigger,
    ToolCall,
    ToolCallState,
    Turn,
    TurnKind,
)

_SKILL_TOOL = "activate_skill"
_STATES = {"success": ToolCallState.OK, "error": ToolCallState.ERROR, "cancelled": ToolCallState.ERROR}
_MCP_SERVER = re.compile(r" \((.+) MCP Server\)$")
_EXIT_CODE = re.compile(r"^Exit Code: (-?\d{1,9})$", re.MULTILINE)
_ENDING_LENGTH = 1000  # The exit code follows a command's output.


def is_typed_skill(logged: Json) -> bool:
    """Whether the person ran this tool with `/name`. The log files it under the answer before."""
    return (text(logged.get("id")) or "").startswith(f"{_SKILL_TOOL}-")


@dataclass(slots=True, eq=False)
class Tool:
    call: ToolCall
    turn: Turn
    record_id: str  # The `gemini` record that lists it.
    arguments: Json
    status: str | None = None
    agent_id: str | None = None
    has_result_record: bool = False  # A `user` record holds its result. Release 0.36 writes none.
    stand_ins: list[Message] = field(default_factory=list)

    @classmethod
    def begin(cls, call_id: str, logged: Json, turn: Turn, record_id: str) -> Tool:
        """Add a tool call to a turn."""
        name, arguments = text(logged.get("name")) or "unknown", mapping(logged.get("args"))
        call = ToolCall(call_id, name)
        turn.tool_calls.append(call)
        turn.message.parts.append(Part(PartKind.TOOL_USE, json_text(arguments), name))
        return cls(call, turn, record_id, arguments)

    def update(self, logged: Json) -> None:
        """Take in one entry of `toolCalls`. Once the call has ended, later entries only repeat it."""
        call = self.call
        self.agent_id = text(logged.get("agentId")) or self.agent_id
        if server := _MCP_SERVER.search((text(logged.get("displayName")) or "")[:500]):
            call.mcp_server = server[1]
        if self.status not in _STATES:
            self.status = text(logged.get("status"))
            if self.status in _STATES:
                call.state, call.ended_at = _STATES[self.status], timestamp(logged.get("timestamp"))
                call.is_refused = self.status == "cancelled"
        if self.status == "success" and (diff := mapping(logged.get("resultDisplay")).get("fileDiff")):
            call.patch = as_patch(unified_edits(text(self.arguments.get("file_path")), diff))
        if call.result is None and self.status in _STATES:
            results = [piece for piece in user_pieces(logged.get("result")) if piece.kind is None]
            own = [piece for piece in results if piece.call_id == call.call_id]
            if own or len(results) == 1:
                call.result = (own or results)[0].message

    def take_result(self, piece: Entity, at: int | None, *, was_sent: bool) -> Message:
        """The message that a `user` record sends as this tool's result. `was_sent`: a call has already seen one."""
        call, message = self.call, piece.message
        if call.result is None or not (was_sent or self.has_result_record):
            call.result = message
        if call.state is ToolCallState.UNFINISHED:
            call.state, call.ended_at = ToolCallState.ERROR if piece.is_error else ToolCallState.OK, at
        self.has_result_record = True
        for earlier in (call.result, *self.stand_ins[-2:]):
            if earlier.parts == message.parts:
                return earlier
        message.stands_for = call.result
        self.stand_ins.append(message)
        return message

    def finish(self) -> None:
        """Read what the final result says."""
        call = self.call
        if call.name == _SKILL_TOOL:
            self._add_skill_events()
        elif call.name == "run_shell_command" and call.result:
            codes = _EXIT_CODE.findall(call.result.text[-_ENDING_LENGTH:])
            call.exit_code = int(codes[-1]) if codes else None

    def _add_skill_events(self) -> None:
        call, name = self.call, text(self.arguments.get("name")) or "unknown"
        trigger = SkillTrigger.USER if self.turn.kind is TurnKind.TOOL_RUN else SkillTrigger.MODEL
        invoke = SkillEvent(name, SkillEventType.INVOKE, trigger, at=call.started_at or call.ended_at, tool_call=call)
        self.turn.skill_events.append(invoke)
        if call.state is ToolCallState.UNFINISHED:
            return
        invoke.success = call.state is ToolCallState.OK
        if call.started_at and call.ended_at and call.ended_at >= call.started_at:
            invoke.duration_ms = call.ended_at - call.started_at
        if invoke.success and call.result:
            call.result.category, call.result.label = Category.SKILL, name
            invoke.version = version_of_body(call.result.text.partition("<available_resources>")[0])
            load = SkillEvent(name, SkillEventType.LOAD, trigger, True, version=invoke.version, at=call.ended_at)
            load.tool_call, load.body = call, call.result
            self.turn.skill_events.append(load)
