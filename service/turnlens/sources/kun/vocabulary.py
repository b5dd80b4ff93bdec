"""Whose text Kun's injected context carries. Its tools have the usual names."""

from __future__ import annotations

import re

from turnlens.sources.common.actions import headed_spans
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.subjects import Span, SubjectKind
from turnlens.transcript import Category

_OPENING, _CLOSING = "<kun_agents_instructions>", "</kun_agents_instructions>"
_INSTRUCTION_FILE = re.compile(r'^<source scope="[^"\n]*" path="([^\n]+)">$', re.MULTILINE)


class KunVocabulary(UsualVocabulary):
    def spans(self, said: str, category: str, label: str | None) -> list[Span]:
        start = said.find(_OPENING) if category in (Category.SYSTEM, Category.INJECTED) else -1
        if start < 0:
            return []
        end = said.find(_CLOSING, start)
        return headed_spans(said, _INSTRUCTION_FILE, SubjectKind.INSTRUCTIONS, start, end if end >= 0 else None)
