"""What a query means: which texts match it, how closely, and where."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import IntEnum

from turnlens.store.encode.terms import Phrase, query_phrases, word_pattern

# Only quotation marks with a space or nothing outside them make a phrase, so `"name":` and `f("x")` stay as written.
_PHRASE_OR_WORD = re.compile(r'["“]([^"“”\s][^"“”]*)["”](?!\S)|(\S+)')
_WORD_CHARACTER = re.compile("[a-z0-9]")
_BEFORE, _AFTER = 60, 140
_ASCII = bytes(range(128))


def case_folded(text: str) -> str:
    """The same as `text.casefold()`, three times faster where all but ASCII is unchanged by it, as arrows are."""
    if not text.isascii():
        data = text.encode()
        others = data.translate(None, _ASCII).decode()
        if others.casefold() == others:
            return data.lower().decode()
    return text.casefold()


@dataclass(frozen=True, slots=True)
class Snippet:
    text: str
    match_start: int
    match_end: int


class Closeness(IntEnum):
    """How well a text has the words of a query."""

    WORD_STARTS = 0
    WHOLE_WORDS = 1
    PHRASE_START = 2  # They are side by side, and the last goes on.
    PHRASE = 3


class Query:
    """The words and quoted phrases of a search. Each `folded` argument is a case-folded text."""

    def __init__(self, text: str) -> None:
        typed = text.casefold().split()
        parts = _PHRASE_OR_WORD.findall(" ".join(typed))
        self.words: list[str] = [each for phrase, word in parts for each in (phrase or word).split()]
        self._parts = [
            _phrase_pattern(phrase.split()) if phrase else word_pattern(word)
            for phrase, word in sorted(parts, key=lambda part: -len("".join(part)))
        ]
        # Quotation marks may also be part of what is looked for, as they are in code.
        self._as_typed = [word_pattern(word) for word in sorted(typed, key=len, reverse=True)]
        self._exact = _phrase_pattern(self.words)
        self._together = _phrase_pattern(self.words, whole=False)
        self._whole_words = [_phrase_pattern([word]) for word in self.words]
        # The index holds no punctuation, so these find the candidates of both readings.
        self.index_phrases = list(dict.fromkeys(phrase for word in typed for phrase in query_phrases(word)))

    @property
    def is_ascii(self) -> bool:
        """Only then does the index find every text that has the words side by side, or whole."""
        return all(word.isascii() for word in self.words)

    @property
    def closenesses(self) -> list[Closeness]:
        """Those that a matching text can have, best first."""
        of_phrases = [Closeness.PHRASE, Closeness.PHRASE_START] if len(self.words) > 1 else []
        may_go_on = any(phrase.open_ended for phrase in self.index_phrases)
        return [*of_phrases, Closeness.WHOLE_WORDS, *([Closeness.WORD_STARTS] if may_go_on else [])]

    def index_phrases_for(self, closeness: Closeness) -> list[Phrase]:
        """What to look up to find every text that is so close. The start of a word is slow to look up."""
        if closeness is Closeness.WORD_STARTS or not self.is_ascii:
            return self.index_phrases
        phrases = self.index_phrases if closeness is Closeness.WHOLE_WORDS else query_phrases(" ".join(self.words))
        return phrases if closeness is Closeness.PHRASE_START else [each._replace(open_ended=False) for each in phrases]

    def matches(self, folded: str) -> bool:
        if all(pattern.search(folded) for pattern in self._parts):
            return True
        return self._as_typed != self._parts and all(pattern.search(folded) for pattern in self._as_typed)

    def is_as_close(self, closeness: Closeness, folded: str) -> bool:
        """Of a text that matches."""
        patterns = {
            Closeness.PHRASE: [self._exact],
            Closeness.PHRASE_START: [self._together],
            Closeness.WHOLE_WORDS: self._whole_words if Closeness.WORD_STARTS in self.closenesses else [],
        }
        return all(pattern.search(folded) for pattern in patterns.get(closeness, []))

    def snippet(self, text: str, folded: str) -> Snippet:
        """Show a matching text at the words together if they occur so, or else at the longest word or phrase."""
        patterns = (self._exact, self._together, *self._parts, *self._as_typed)
        start, end = next(found.span() for pattern in patterns if (found := pattern.search(folded)))
        if len(folded) != len(text):  # Some letters fold to several, as ß does.
            start, end = _unfolded(text, start), _unfolded(text, end)
        before = ("…" if start > _BEFORE else "") + _one_line(text[max(start - _BEFORE, 0) : start]).lstrip()
        match = _one_line(text[start:end])
        after = _one_line(text[end : end + _AFTER]).rstrip() + ("…" if end + _AFTER < len(text) else "")
        return Snippet(before + match + after, len(before), len(before) + len(match))


def _phrase_pattern(words: list[str], *, whole: bool = True) -> re.Pattern[str]:
    """Finds the words in order, with any white space between them. Unless `whole`, the last may go on."""
    if not words:
        return re.compile("")
    first, *rest = map(re.escape, words)
    opening = f"(?<![a-z0-9]{first})" if _WORD_CHARACTER.match(words[0][0]) else ""
    closing = "(?![a-z0-9])" if whole and _WORD_CHARACTER.match(words[-1][-1]) else ""
    return re.compile(r"\s+".join([first + opening, *rest]) + closing)


def _unfolded(text: str, folded_position: int) -> int:
    position = min(folded_position, len(text))
    while (excess := len(text[:position].casefold()) - folded_position) > 0:
        position -= max(excess // 3, 1)
    return position


def _one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)
