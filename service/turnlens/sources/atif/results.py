"""Read how a tool call ended. ATIF has no field for it, so each converter keeps what its agent said."""

from __future__ import annotations

import re

from turnlens.sources.atif.vocabulary import AtifVocabulary
from turnlens.sources.common.fields import Json, mapping, text
from turnlens.sources.common.patches import as_patch, structured_edits
from turnlens.subjects import Access
from turnlens.transcript import ToolCall, ToolCallState

_ERROR_KEYS = ("tool_result_is_error", "is_error", "error")
# In turn: Claude Code, Codex and Gemini CLI; Codex; OpenHands; mini-swe-agent.
_EXIT_CODE = re.compile(
    r"^(?:Exit [Cc]ode:?|Process exited with code|\[(?:The c|C)ommand \w+ with exit code|<returncode>) ?(\d{1,9})\b",
    re.MULTILINE,
)
_END_LENGTH = 300


def claude_metadata(result: Json) -> Json:
    return mapping(mapping(result.get("extra")).get("tool_result_metadata"))


def note_ending(call: ToolCall, arguments: Json, result: Json) -> None:
    """`call` has its result's message already."""
    extra = mapping(result.get("extra"))
    call.state = ToolCallState.ERROR if any(extra.get(key) for key in _ERROR_KEYS) else ToolCallState.OK
    code = extra.get("exit_code", extra.get("exitCode"))
    call.exit_code = code if type(code) is int else _printed_exit_code(call, arguments)
    outcome = mapping(claude_metadata(result).get("tool_use_result"))
    call.patch = as_patch(structured_edits(text(arguments.get("file_path")), outcome.get("structuredPatch")))


def _printed_exit_code(call: ToolCall, arguments: Json) -> int | None:
    """Agents put it before or after a command's output."""
    said = call.result.text if call.result else ""
    found = _EXIT_CODE.search(said, 0, _END_LENGTH) or _EXIT_CODE.search(said, max(len(said) - _END_LENGTH, 0))
    action = AtifVocabulary().action(call.name, arguments) if found else None
    return int(found[1]) if found and action and action.access is Access.RUN else None
