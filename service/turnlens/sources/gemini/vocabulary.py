"""What Gemini CLI's tools act on, and whose text its messages carry."""

from __future__ import annotations

import re

from turnlens.sources.common import actions
from turnlens.sources.common.actions import first_text, headed_spans
from turnlens.sources.common.fields import Json, texts
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.sources.gemini.content import REFERENCED_FILES
from turnlens.subjects import Access, Action, Span, Subject, SubjectKind
from turnlens.transcript import Category

_INSTRUCTION_FILE = re.compile(r"^--- Context from: (.+) ---$", re.MULTILINE)
_ATTACHED_FILE = re.compile(r"^Content from @(.+):$", re.MULTILINE)
_URL = re.compile(r"https?://[^\s<>\"')]+")
_DISCOVERED = "\n--- Newly Discovered Project Context ---\n"


class GeminiVocabulary(UsualVocabulary):
    def action(self, tool: str, arguments: Json) -> Action | None:
        if tool == "web_fetch":  # Its addresses are somewhere in a prompt.
            url = _URL.search(first_text(arguments, "url", "prompt") or "")
            return actions.fetch_action(url[0].rstrip(".,;") if url else None)
        if tool == "read_many_files":
            paths = dict.fromkeys(texts(arguments.get("include")) + texts(arguments.get("paths")))
            if not paths or any("*" in path for path in paths):
                return None
            return Action(tuple(Subject(SubjectKind.FILE, path) for path in paths), Access.READ)
        return super().action(tool, arguments)

    def spans(self, said: str, category: str, label: str | None) -> list[Span]:
        if category == Category.INJECTED:
            return _instruction_files(said, 0)
        if category == Category.TOOL_RESULT and (start := said.rfind(_DISCOVERED)) >= 0:
            return _instruction_files(said, start)
        if category == Category.USER and (start := said.find(REFERENCED_FILES)) >= 0:
            end = said.rfind("\n--- End of content ---", start)
            return headed_spans(said, _ATTACHED_FILE, SubjectKind.FILE, start, end if end >= 0 else None)
        return []


def _instruction_files(said: str, start: int) -> list[Span]:
    """Each GEMINI.md, from its heading to its closing line."""
    spans = []
    for span in headed_spans(said, _INSTRUCTION_FILE, SubjectKind.INSTRUCTIONS, start):
        closing = f"--- End of Context from: {span.subject.name} ---"
        end = said.find(closing, span.start, span.end)
        spans.append(span._replace(end=end + len(closing)) if end >= 0 else span)
    return spans
