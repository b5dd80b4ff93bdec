"""Skills: who asked for them, and the messages that hold their bodies."""

from __future__ import annotations

import re

from turnlens.sources.claude_code.markup import command_of
from turnlens.sources.claude_code.thread import ToolUse
from turnlens.sources.claude_code.vocabulary import LISTED_SKILL, REATTACHED_SKILL
from turnlens.sources.common.fields import Json, text
from turnlens.sources.common.skill_versions import sections_of_body, version_of_body
from turnlens.transcript import Category, Execution, SkillEvent, SkillEventType, SkillTrigger, ToolCallState, Turn

BODY_OPENING = "Base directory for this skill"
LISTING = "skill_listing"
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
    plugin = _PLUGIN_VERSION.search(folder)
    if use:
        name, arguments, trigger = skill_name(use), text(use.arguments.get("args")), SkillTrigger.MODEL
    elif command:
        (name, arguments), trigger = command_of(command.message.text), SkillTrigger.USER
    else:
        name, arguments, trigger = folder.rpartition("/")[2], None, SkillTrigger.AGENT
    version = plugin[1] if plugin else version_of_body(body.message.text, arguments)
    if command and not use:
        invocation = SkillEvent(name, SkillEventType.INVOKE, trigger, True, arguments, version, command.created_at)
        command.skill_events.append(invocation)

    body.message.category, body.message.label = Category.SKILL, name
    load = SkillEvent(name, SkillEventType.LOAD, trigger, True, None, version, body.created_at, body=body.message)
    load.tool_call = use.call if use else None
    load.sections = None if plugin else sections_of_body(body.message.text, arguments)
    body.skill_events.append(load)


def reattached_text(skills: list[Json]) -> str:
    """The skills of an `invoked_skills` attachment, laid out as they are sent."""
    return "\n\n---\n\n".join(
        "### Skill: {}\nPath: {}\n\n{}".format(*(text(skill.get(key)) or "" for key in ("name", "path", "content")))
        for skill in skills
    )


def note_reattached(turn: Turn, names: list[str]) -> None:
    """Mark the one message that brings skills back after a compaction. Each has the share that its text takes."""
    said = turn.message.text
    starts = {found[1]: found.start() for found in REATTACHED_SKILL.finditer(said) if found[1] in names}
    edges = [*sorted(starts.values()), len(said)]
    lengths = {name: edges[edges.index(start) + 1] - start for name, start in starts.items()}
    turn.message.category, turn.message.label = Category.SKILL, ", ".join(names)
    for name in names:
        load = SkillEvent(name, SkillEventType.LOAD, SkillTrigger.COMPACTION, True, at=turn.created_at)
        load.body = turn.message
        load.body_share = lengths[name] / sum(lengths.values()) if len(lengths) == len(names) else 1 / len(names)
        turn.skill_events.append(load)


def offered_skills(root: Execution) -> list[str] | None:
    """The skills that any agent of a session was shown in a listing. None if no listing is logged."""
    turns = (turn for execution in root.walk() for turn in execution.turns)
    listings = [turn.message.text for turn in turns if turn.message.label == LISTING]
    return sorted({name for listing in listings for name in LISTED_SKILL.findall(listing)}) if listings else None
