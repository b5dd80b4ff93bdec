"""Whose text Kun's injected context carries. Its tools have the usual names."""

from __future__ import annotations

import re
from collections.abc import Iterator

from turnlens.sources.common.actions import headed_spans
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.subjects import Span, Subject, SubjectKind
from turnlens.transcript import Category

SKILL_HEADING = re.compile(r"^Active Skill: [^\n]{0,200} \(([^()\n]+)\)$", re.MULTILINE)

_INSTRUCTION_FILE = re.compile(r'^<source scope="[^"\n]*" path="([^\n]+)">$', re.MULTILINE)
_OTHER_CONTEXT = Subject(SubjectKind.CONVERSATION, "model context")
_BLOCK_START, _BLOCK_END = "<kun_context_update ", "</kun_context_update>"
_INSTRUCTIONS_START, _INSTRUCTIONS_END = "<kun_agents_instructions>", "</kun_agents_instructions>"


class KunVocabulary(UsualVocabulary):
    def spans(self, said: str, category: str, label: str | None) -> list[Span]:
        if category not in (Category.SYSTEM, Category.INJECTED, Category.SKILL):
            return []
        named: list[Span] = []
        for start, end in _stretches(said, _INSTRUCTIONS_START, _INSTRUCTIONS_END):
            named += headed_spans(said, _INSTRUCTION_FILE, SubjectKind.INSTRUCTIONS, start, end)
        for start, end in _stretches(said, _BLOCK_START, _BLOCK_END):
            if 'kind="skill-instruction"' in said[start:end].partition("\n")[0]:
                named += headed_spans(said, SKILL_HEADING, SubjectKind.SKILL, start, end)

        spans, position = [], 0
        # An update that is mostly a skill has the skill's category, but its other blocks are not the skill's.
        names_the_rest = category == Category.SKILL and bool(named)
        for span in sorted(named):
            if span.start < position:  # One text quotes the other.
                continue
            if names_the_rest and position < span.start:
                spans.append(Span(position, span.start, _OTHER_CONTEXT))
            spans.append(span)
            position = span.end
        if names_the_rest and position < len(said):
            spans.append(Span(position, len(said), _OTHER_CONTEXT))
        return spans


def _stretches(said: str, opening: str, closing: str) -> Iterator[tuple[int, int]]:
    """From each opening to its closing, or to the end of a text that was cut short."""
    start = said.find(opening)
    while start >= 0:
        end = said.find(closing, start)
        end = len(said) if end < 0 else end
        yield start, end
        start = said.find(opening, end)
