"""Share an instruction file's tokens among its Markdown headings."""

from __future__ import annotations

import re
from collections import Counter

from turnlens.analysis.profile.tokens import USUAL_WEIGHTS, estimate, features_of

_FENCE_OR_HEADING = re.compile(r"^(?:(```|~~~).*?(?:^\1|\Z)|#{1,2}[ \t]+([^\n]+))", re.MULTILINE | re.DOTALL)


def tokens_by_heading(text: str) -> Counter[str]:
    """A heading of the first two levels has all that follows it, up to the next. What comes before any is under ""."""
    tokens: Counter[str] = Counter()
    heading, start = "", 0
    for match in _FENCE_OR_HEADING.finditer(text):
        if match[2]:
            tokens[heading] += _size_of(text[start : match.start()])
            heading, start = match[2].strip(), match.start()
    tokens[heading] += _size_of(text[start:])
    return +tokens


def _size_of(text: str) -> int:
    return round(estimate(features_of(text), USUAL_WEIGHTS))
