"""What Codex's tools act on, and whose text its injected messages carry."""

from __future__ import annotations

import re
from dataclasses import replace

from turnlens.sources.codex.shell_reads import files_printed
from turnlens.sources.common import actions
from turnlens.sources.common.fields import Json, text, texts
from turnlens.sources.common.jsonl import json_or_text
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.subjects import Access, Action, Span, Subject, SubjectKind, listing_of
from turnlens.transcript import Category

INSTRUCTIONS_LABEL = "agents_md"

_SHELL_TOOLS = ("exec_command", "shell", "shell_command", "local_shell", "container.exec")
_INSTRUCTIONS_FOLDER = re.compile(r"# AGENTS\.md instructions for (.+)")
_SKILLS_SECTION = re.compile(r"^## Skills\n", re.MULTILINE)
_SKILL_LIST = re.compile(r"^### Available skills\n((?:- .*\n?)+)", re.MULTILINE)
_LISTED_SKILL = re.compile(r"^- (\S+?):(?: .*)?$", re.MULTILINE)
_WHOLE_PATH = re.compile(r"[/\\~]|[A-Za-z]:")

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`"""
_SCRIPT_COMMAND = re.compile(rf"""\bcmd["']?\s*:\s*({_STRING})""")
_SCRIPT_PATCH = re.compile(r"\*\*\* Begin Patch.*?\*\*\* End Patch", re.DOTALL)
_SCRIPT_MCP_CALL = re.compile(r"\btools\.mcp__(\w+?)__\w+\(")


class CodexVocabulary(UsualVocabulary):
    def action(self, tool: str, arguments: Json) -> Action | None:
        if tool in _SHELL_TOOLS:
            return _shell_action(arguments.get("cmd") or arguments.get("command"), text(arguments.get("workdir")))
        if tool == "exec":
            return _script_action(text(arguments.get("input")) or "")
        return super().action(tool, arguments)

    def spans(self, said: str, category: str, label: str | None) -> list[Span]:
        if category != Category.INJECTED:
            return []
        listings = [Span(*found.span(), listing_of(found[1])) for found in listed_skills(said)]
        if label != INSTRUCTIONS_LABEL:
            return listings
        # Older releases add their own text about skills to the end of the person's instructions.
        sections = list(_SKILLS_SECTION.finditer(said, 0, listings[0].start)) if listings else []
        end = sections[-1].start() if sections else listings[0].start if listings else len(said)
        folder = _INSTRUCTIONS_FOLDER.match(said)
        path = _inside(folder[1].strip() if folder else None, "AGENTS.md")
        has_own_text = not said[:end].rstrip().endswith("<INSTRUCTIONS>")
        return [Span(0, end, Subject(SubjectKind.INSTRUCTIONS, path)), *listings] if has_own_text else listings


def listed_skills(said: str) -> list[re.Match[str]]:
    """The lines that offer a skill. The first group of each is its name."""
    listing = _SKILL_LIST.search(said) if "### Available skills" in said else None
    return list(_LISTED_SKILL.finditer(said, *listing.span(1))) if listing else []


def _shell_action(command: object, folder: str | None) -> Action | None:
    words = texts(command)
    line = text(command) or (words[-1] if words else "")
    if "*** Begin Patch" in line and (words[:1] == ["apply_patch"] or line.lstrip().startswith("apply_patch")):
        return actions.patch_action(line)
    if files := files_printed(line):
        return Action(tuple(Subject(SubjectKind.FILE, _inside(folder, file)) for file in files), Access.READ)
    return actions.command_action(command)


def _script_action(script: str) -> Action | None:
    """What a script spells out that it will do. Some releases log nothing of the tools that it then runs."""
    found = [_shell_action(_string_value(literal), None) for literal in _SCRIPT_COMMAND.findall(script)]
    if patch := _SCRIPT_PATCH.search(script):
        found.append(actions.patch_action(patch[0] if "\n" in patch[0] else _string_value(f'"{patch[0]}"')))
    found += [Action((Subject(SubjectKind.MCP_SERVER, server),)) for server in _SCRIPT_MCP_CALL.findall(script)]
    known = [action for action in found if action]
    if len(known) < 2:
        return known[0] if known else None
    subjects = dict.fromkeys(subject for action in known for subject in action.subjects)
    merged = Action(tuple(subjects), edits=tuple(edit for action in known for edit in action.edits))
    return replace(merged, access=known[0].access) if len({action.access for action in known}) == 1 else merged


def _string_value(literal: str) -> str:
    value = json_or_text(literal)
    return value if isinstance(value, str) and value != literal else literal[1:-1].replace("\\n", "\n")


def _inside(folder: str | None, path: str) -> str:
    if not folder or _WHOLE_PATH.match(path):
        return path
    separator = "\\" if "\\" in folder else "/"
    return folder.rstrip(separator) + separator + path.removeprefix("./")
