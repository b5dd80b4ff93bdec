"""What Claude Code's tools act on, and whose text its reminders carry."""

from __future__ import annotations

import re

from turnlens.sources.common import actions
from turnlens.sources.common.actions import first_text, headed_spans
from turnlens.sources.common.fields import Json
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.subjects import REMINDERS, Action, Span, Subject, SubjectKind, listing_of, mcp_server
from turnlens.transcript import Category

REATTACHED_SKILL = re.compile(r"^### Skill: (.+)\nPath: ", re.MULTILINE)
LISTED_SKILL = re.compile(r"^- (\S+?)(?:: .*|:?)$", re.MULTILINE)  # A plugin's skill has a colon in its name.

_OPENING, _CLOSING = "<system-reminder>", "</system-reminder>"
_INSTRUCTION_FILE = re.compile(r"^Contents of ((?:[/~\\]|[A-Za-z]:)[^\n]*?)(?: \([^()\n]*\))?:$", re.MULTILINE)
_ATTACHED_FILE = re.compile(r'Called the Read tool with the following input: \{"file_path":"((?:[^"\\]|\\.)+)"')
_CHANGED_FILE = re.compile(r"Note: (\S[^\n]*?) was modified")
_PATH_LINE = re.compile(r"(?:/|[A-Za-z]:[\\/])[^\n]*")
_TOOL_REFERENCE = re.compile(r'\{"type":"tool_reference","tool_name":"([^"]+)"')
_MCP_TOOL_LINE = re.compile(r"^mcp__(\S+?)__\S+$", re.MULTILINE)
_MCP_HEADING = re.compile(r"^## (\S+|claude\.ai .+|.+(?=\n\S))$", re.MULTILINE)
_RESOURCE_TOOLS = ("ListMcpResourcesTool", "ReadMcpResourceTool")
_FILE_ATTACHMENTS = ("file", "edited_text_file", "edited_image_file", "pdf_reference")


class ClaudeCodeVocabulary(UsualVocabulary):
    def action(self, tool: str, arguments: Json) -> Action | None:
        if tool == "NotebookEdit":
            return actions.edit_action(first_text(arguments, "notebook_path"), [arguments], "old_source", "new_source")
        if tool in _RESOURCE_TOOLS and (server := first_text(arguments, "server")):
            return Action((mcp_server(server),))
        return super().action(tool, arguments)

    def spans(self, said: str, category: str, label: str | None) -> list[Span]:
        if category == Category.TOOL_RESULT:
            reference = _TOOL_REFERENCE.match(said)  # It stands for the schema, which is paid for from here on.
            owner = reference and self.schema_owner(reference[1], "")
            return [Span(0, len(said), owner)] if owner else _reminders_in(said)
        if category == Category.USER:
            return _reminders_in(said)
        if category == Category.SKILL:
            return headed_spans(said, REATTACHED_SKILL, SubjectKind.SKILL)
        return _attachment_spans(said, label) if category == Category.INJECTED else []

    def schema_owner(self, tool: str, definition: str) -> Subject | None:
        return None if '"defer_loading":true' in definition else super().schema_owner(tool, definition)


def _reminders_in(said: str) -> list[Span]:
    """A reminder that is folded into a result or a prompt starts a line. One that a file quotes follows a number."""
    spans, start = [], said.find(_OPENING)
    while start >= 0 and (close := said.find(_CLOSING, start)) >= 0:
        end = close + len(_CLOSING)
        if start == 0 or said[start - 1] == "\n":
            instructions = headed_spans(said, _INSTRUCTION_FILE, SubjectKind.INSTRUCTIONS, start, close)
            spans += instructions or [Span(start, end, REMINDERS)]
        start = said.find(_OPENING, end)
    return spans


def _attachment_spans(said: str, label: str | None) -> list[Span]:
    if label == "skill_listing":
        return [Span(*found.span(), listing_of(found[1])) for found in LISTED_SKILL.finditer(said)]
    if label == "deferred_tools_delta":
        lines = _MCP_TOOL_LINE.finditer(said)
        return [Span(*found.span(), Subject(SubjectKind.MCP_SERVER, found[1])) for found in lines]
    if label == "mcp_instructions_delta":
        headed = headed_spans(said, _MCP_HEADING, SubjectKind.MCP_SERVER)
        return [span._replace(subject=mcp_server(span.subject.name)) for span in headed]
    if label in _FILE_ATTACHMENTS:
        path = _attached_path(said)
        return [Span(0, len(said), Subject(SubjectKind.FILE, path))] if path else []
    instructions = headed_spans(said, _INSTRUCTION_FILE, SubjectKind.INSTRUCTIONS)
    if label == "nested_memory" and not instructions:  # The text does not always name its file.
        return [Span(0, len(said), Subject(SubjectKind.INSTRUCTIONS, "nested CLAUDE.md"))]
    return instructions


def _attached_path(said: str) -> str | None:
    if found := _ATTACHED_FILE.search(said, 0, 1000):
        return found[1].replace("\\\\", "\\")
    if found := _CHANGED_FILE.search(said, 0, 1000):
        return found[1]
    return found[0] if (found := _PATH_LINE.match(said)) else None  # Where the wording is not logged.
