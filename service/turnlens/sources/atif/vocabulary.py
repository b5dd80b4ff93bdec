"""What the tools of the agents that write ATIF act on."""

from __future__ import annotations

import re

from turnlens.sources.common import actions
from turnlens.sources.common.actions import first_text
from turnlens.sources.common.fields import Json
from turnlens.sources.common.jsonl import json_or_text
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.subjects import Access, Action

_SCRIPTED_COMMAND = re.compile(r'tools\.exec_command\(\s*\{\s*"?cmd"?\s*:\s*("(?:[^"\\]|\\.)*")')


class AtifVocabulary(UsualVocabulary):
    def action(self, tool: str, arguments: Json) -> Action | None:
        match tool:
            case "bash_command":  # Terminus types into a terminal.
                return actions.command_action((first_text(arguments, "keystrokes", "command") or "").strip())
            case "execute_bash" | "terminal":  # OpenHands
                return actions.command_action(arguments.get("command"))
            case "execute_ipython_cell":
                return actions.command_action("ipython")
            case "str_replace_editor" | "str_replace_based_edit_tool" | "file_editor":
                return _editor_action(arguments)
            case "exec":  # Codex runs a script, which calls the real tools.
                return _script_action(first_text(arguments, "input") or "")
        return super().action(tool, arguments)


def _editor_action(arguments: Json) -> Action | None:
    path = first_text(arguments, "path")
    match arguments.get("command"):
        case "view":
            return actions.read_action(path)
        case "create":
            return actions.write_action(path, first_text(arguments, "file_text"))
    return actions.edit_action(path, [arguments], "old_str", "new_str")


def _script_action(script: str) -> Action | None:
    commands = (actions.command_action(json_or_text(quoted)) for quoted in _SCRIPTED_COMMAND.findall(script))
    subjects = dict.fromkeys(subject for command in commands if command for subject in command.subjects)
    return Action(tuple(subjects), Access.RUN) if subjects else None
