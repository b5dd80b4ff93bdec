"""Skills: who asked for them, and the messages that hold their bodies."""

from __future__ import annotations

import re

from turnlens.sources.claude_code.markup import command_of
from turnlens.sources.claude_code.thread import ToolUse
from turnlens.sources.fields import text
from turnlens.transcript import Category, SkillEvent, SkillEventType, SkillTrigger, ToolCallState, Turn

BODY_OPENING = "Base directory for this skill"
_PLUGIN_VERSION = re.compile(r"/plugins/cache/[^/]+/[^/]+/([^/]+)/")


def skill_name(use: ToolUse) -> str:
    return (text(use.arguments.get("skill")) or text(use.arguments.get("command")) or "unknown").removeprefix("/")


def note_tool_invocation(use: ToolUse) -> None:
    tool = use.call
    event = SkillEvent(skill_name(use), SkillEventType.INVOKE, SkillTrigger.MODEL, at=tool.started_at, tool_call=tool)
    event.arguments = text(use.arguments.get("args"))
    if tool.state is not ToolCallState.UNFINISHED:
        event.success = tool.state is ToolCallState.OK
    if tool.started_at is not None and tool.ended_at is not None and tool.ended_at >= tool.started_at:
        event.duration_ms = tool.ended_at - tool.started_at
    use.turn.skill_events.append(event)


def note_body(body: Turn, use: ToolUse | None = None, command: Turn | None = None) -> None:
    """Mark a turn as a skill's body, asked for by a tool call, by a slash command, or by neither."""
    opening = body.message.text.lstrip().partition("\n")[0]
    folder = opening.replace("\\", "/").rstrip("/ \r") if opening.startswith(BODY_OPENING) else ""
    version = found[1] if (found := _PLUGIN_VERSION.search(folder)) else None
    if use:
        name, trigger = skill_name(use), SkillTrigger.MODEL
    elif command:
        (name, arguments), trigger = command_of(command.message.text), SkillTrigger.USER
        invocation = SkillEvent(name, SkillEventType.INVOKE, trigger, True, arguments, version, command.created_at)
        command.skill_events.append(invocation)
    else:
        name, trigger = folder.rpartition("/")[2], SkillTrigger.AGENT
    note_load(body, [name], trigger)
    body.skill_events[-1].version = version
    body.skill_events[-1].tool_call = use.call if use else None


def note_load(turn: Turn, names: list[str], trigger: SkillTrigger) -> None:
    """A message that brings several skills back is the body of the first alone, so that it is counted once."""
    turn.message.category, turn.message.label = Category.SKILL, ", ".join(names)
    for number, name in enumerate(names):
        body = None if number else turn.message
        turn.skill_events.append(SkillEvent(name, SkillEventType.LOAD, trigger, True, at=turn.created_at, body=body))
