"""Split text into search terms. It is done here, so that both databases match exactly the same things."""

from __future__ import annotations

import re
import string
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from turnlens.analysis.text import argument_values
from turnlens.transcript import Part, PartKind

_SHORTEST_PREFIX = 3
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003134f"
_EMOJI = r"\u2600-\u27bf\U0001f300-\U0001faff"
# ASCII and other letters never share a term, so that each can be split off by itself: "école" is "é" and "cole".
_PIECE = re.compile(rf"([{_UNSPACED}]+)|[a-z0-9]+|[^\W\x00-\x7f{_UNSPACED}]+|[{_EMOJI}]")
_ASCII_WORD_PART = re.compile("[a-z0-9]")
_ASCII_WORDS = bytes(
    ord("." if chr(byte) in string.punctuation else chr(byte).lower() if 32 < byte < 127 else " ")
    for byte in range(256)
)
_NOT_ASCII = bytes(byte if byte >= 128 else 32 for byte in range(256))


def searchable_text(parts: Sequence[Part]) -> str:
    return "\n".join(
        [
            f"{part.name} {argument_values(part.text)}" if part.kind == PartKind.TOOL_USE else part.text
            for part in parts
            if part.kind != PartKind.IMAGE
        ]
    )


def index_terms(text: str) -> bytes:
    """The terms in UTF-8: those in ASCII in order, then each of the others once.

    They are separated by spaces, and by a dot for each punctuation mark.
    Every byte of an import passes through here, so ASCII is split by a byte table and never meets the pattern.
    """
    data = text.encode()
    terms = data.translate(_ASCII_WORDS)
    if len(data) == len(text):
        return terms
    runs = b" ".join(dict.fromkeys(data.translate(_NOT_ASCII).split())).decode().casefold()
    if _ASCII_WORD_PART.search(runs):  # Some letters fold to ASCII, as ß does to ss.
        return index_terms(text.casefold())
    others: list[str] = []
    for piece in _PIECE.finditer(runs):
        # A script without spaces is found by its characters and their pairs.
        others += [*piece[1], *_pairs(piece[1])] if piece[1] else [piece[0]]
    return b"%s %s" % (terms, " ".join(others).encode())


def joints(words: Iterable[str]) -> set[str]:
    """The places where punctuation joins two terms, each as the letters around it: `ain.py` for `main.py`.

    An index with no word order can use them to tell a dotted name from a text that only holds its parts.
    `words` are the result of `index_terms`, split at its spaces.
    """
    return {
        f"{before[-3:]}.{after[:2]}"
        for word in words
        if "." in word
        for before, after in pairwise(filter(None, word.split(".")))
    }


class Phrase(NamedTuple):
    """Terms that the index has side by side."""

    terms: tuple[str, ...]
    open_ended: bool = False  # The last may be only the start of one.
    joints: frozenset[str] = frozenset()


def query_phrases(word: str) -> list[Phrase]:
    """The phrases to look up in the index to find every text that holds `word`. The word must be case-folded."""
    pieces = list(_PIECE.finditer(word))
    open_ended = bool(pieces) and pieces[-1].end() == len(word) and len(word) >= _SHORTEST_PREFIX
    if word.isascii():
        own_joints = frozenset(joints(index_terms(word).decode().split()))
        return [Phrase(tuple(piece[0] for piece in pieces), open_ended, own_joints)] if pieces else []
    phrases = []
    for piece in pieces:
        if run := piece[1]:
            phrases += [Phrase((term,)) for term in _pairs(run) or [run]]
        else:
            phrases.append(Phrase((piece[0],), open_ended and piece is pieces[-1]))
    return phrases


def word_pattern(word: str) -> re.Pattern[str]:
    """A pattern that finds `word` in case-folded text. It matches only where the index would, so the two agree."""
    literal = re.escape(word)
    opening = f"(?<![a-z0-9]{literal})" if _ASCII_WORD_PART.match(word[0]) else ""
    closing = "(?![a-z0-9])" if len(word) < _SHORTEST_PREFIX and _ASCII_WORD_PART.match(word[-1]) else ""
    return re.compile(literal + opening + closing)  # The literal goes first, since that is what `re` can skip to.


def _pairs(run: str) -> list[str]:
    return [run[index : index + 2] for index in range(len(run) - 1)]
