"""The vocabulary of an agent whose tools have the usual names, or of one that is not known."""

from __future__ import annotations

import re

from turnlens.sources.common import actions
from turnlens.sources.common.actions import first_text, headed_spans
from turnlens.sources.common.fields import Json, mappings
from turnlens.subjects import Action, Span, Subject, SubjectKind, schema_of
from turnlens.transcript import Category

_INSTRUCTION_FILE = re.compile(r"^Instructions from: (.+)$", re.MULTILINE)
_OLD_TEXT_KEYS = {"old_string": "new_string", "oldString": "newString", "oldText": "newText", "old_str": "new_str"}


class UsualVocabulary:
    """A source with tools or wording of its own extends it."""

    def action(self, tool: str, arguments: Json) -> Action | None:
        path = first_text(arguments, "file_path", "filePath", "path", "absolute_path", "notebook_path")
        match tool.lower().replace("_", ""):
            case "read" | "readfile" | "viewimage" | "notebookread":
                return actions.read_action(path)
            case "write" | "writefile":
                return actions.write_action(path, first_text(arguments, "content"))
            case "edit" | "multiedit" | "editfile" | "replace":
                changes = mappings(arguments.get("edits")) or [arguments]
                old_key = next((key for key in _OLD_TEXT_KEYS if key in changes[0]), "old_string")
                return actions.edit_action(path, changes, old_key, _OLD_TEXT_KEYS[old_key])
            case "patch" | "applypatch":
                return actions.patch_action(first_text(arguments, "input", "patch", "patchText"))
            case "bash" | "shell" | "powershell" | "shellcommand" | "runshellcommand" | "execcommand":
                return actions.command_action(arguments.get("command") or arguments.get("cmd"))
            case "webfetch":
                return actions.fetch_action(first_text(arguments, "url"))
            case "websearch" | "googlewebsearch":
                return actions.WEB_SEARCH
        return None

    def spans(self, said: str, category: str, label: str | None) -> list[Span]:
        if category == Category.TOOL_RESULT:  # An instruction file beside the file that was read comes with it.
            start = said.rfind("<system-reminder>\nInstructions from: ")
            return headed_spans(said, _INSTRUCTION_FILE, SubjectKind.INSTRUCTIONS, start) if start >= 0 else []
        is_injected = category in (Category.SYSTEM, Category.INJECTED)
        return headed_spans(said, _INSTRUCTION_FILE, SubjectKind.INSTRUCTIONS) if is_injected else []

    def schema_owner(self, tool: str, definition: str) -> Subject | None:
        return Subject(SubjectKind.MCP_SERVER, tool.split("__")[1]) if tool.startswith("mcp__") else schema_of(tool)
