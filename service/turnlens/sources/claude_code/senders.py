"""Tell text that Claude Code or another agent wrote from what the person typed. All of it is logged as `user`."""

from __future__ import annotations

import re

from turnlens.sources.common.fields import mapping, text

_JOB_TAGS = ("<task-notification>", "<bash-notification>", "<agent-notification>")
_WAKE_UPS = ("[Cross-session idle notice]", "Your claude.ai usage limit has reset.")
_AGENT_ORIGINS = ("peer", "coordinator")
# The tag must open the text or follow a banner, since a person may quote one.
_AGENT_MESSAGE = re.compile(
    r"(?:[^\n]{0,80} sent a message[^\n]{0,80}:\s*)?<(?:teammate|agent|cross-session)-message[\s>]"
    r"|Another Claude session sent a message[^\n]{0,80}:\n"
)
_HOOK_OUTPUT = re.compile(
    r"Operation stopped by hook(?::|$)"
    r"|[A-Z]\w+ operation blocked by hook:"
    r"|(?:Stop|SubagentStop|TeammateIdle|TaskCreated|TaskCompleted|(?:Pre|Post)ToolUse\S*) hook feedback:"
    r"|<(?:user-prompt-submit|session-start|post-tool-use)-hook>"
)


def is_from_person(origin: object) -> bool:
    """Whether the log marks this text as the person's own. Only recent versions do."""
    return _kind_of(origin) == "human"


def is_notification(said: str, origin: object, prompt_source: object, *, in_subagent: bool) -> bool:
    """Whether a background job, another agent or Claude Code itself woke the model."""
    if is_from_person(origin):
        return False
    if _kind_of(origin) == "task-notification" or said.startswith(_JOB_TAGS + _WAKE_UPS):
        return True
    if in_subagent:
        return False  # A message from another agent is how it is briefed.
    return _kind_of(origin) in _AGENT_ORIGINS or prompt_source == "system" or bool(_AGENT_MESSAGE.match(said))


def is_hook_output(said: str, origin: object) -> bool:
    return not is_from_person(origin) and bool(_HOOK_OUTPUT.match(said))


def _kind_of(origin: object) -> str | None:
    return text(mapping(origin).get("kind"))
