"""Tell a credential from what often stands in its place: a variable, a path, a word or a placeholder."""

from __future__ import annotations

import re

MASK = "[masked]"

_BLANK = re.compile(rb"(?i)x{6}|\*{3}|\.{3}|\$\{|\{\{|" + re.escape(MASK.encode()))
_PLACEHOLDER_WORD = re.compile(rb"(?i)your|token|secret|key|example|change|replace|placeholder|redacted|env|config")
_SEGMENT = re.compile(rb"[A-Za-z0-9]+")
_CAPITALS = re.compile(rb"[A-Z]{2,}")
_CAMEL_WORD = re.compile(rb"[A-Z][a-z]{2,}|[a-z]{3,}|^[a-z]{2}$")
_UNPRONOUNCEABLE = re.compile(rb"(?i)[^aeiouy]{6}|^[^aeiouy]{5}|.{25}")
_RARE_LETTER = re.compile(rb"[jz]|q(?!u)|(?<![aeio])x")
_DIGITS_INSIDE_WORD = re.compile(rb"[A-Za-z][0-9]+(?=[A-Za-z])")


def is_blanked(value: bytes) -> bool:
    """Whether it is a template, or was already hidden by someone."""
    return bool(_BLANK.search(value))


def is_placeholder(value: bytes) -> bool:
    """Whether it only says where a credential goes, as `your-token-here` and `settings.api_key` do."""
    return is_blanked(value) or (reads_as_words(value) and bool(_PLACEHOLDER_WORD.search(value)))


def reads_as_words(value: bytes) -> bool:
    """Whether it is a name, a path or a phrase, rather than random characters.

    Random text changes case and slips in digits too often to form words, has few vowels, and is rich in j, q, x and z.
    """
    segments = _SEGMENT.findall(value)
    words = [
        word
        for segment in segments
        for word in (_CAPITALS if segment.isupper() else _CAMEL_WORD).findall(segment)
        if not _UNPRONOUNCEABLE.search(word)
    ]
    letters = b"".join(words).lower()
    return (
        len(letters) >= 0.65 * sum(map(len, segments))
        and len(_DIGITS_INSIDE_WORD.findall(value)) <= 1
        and sum(map(letters.count, b"aeiouy")) >= 0.2 * len(letters)
        and len(_RARE_LETTER.findall(letters)) <= max(1, 0.1 * len(letters))
    )
