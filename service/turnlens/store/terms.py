"""Split text into search terms. It is done here, so that both databases match exactly the same things."""

from __future__ import annotations

import re
from collections.abc import Sequence

from turnlens.analysis.text import argument_values
from turnlens.transcript import Part, PartKind

_LONGEST_TERM = 24  # Longer words are mostly hashes and base64, and their start finds them.
_SHORTEST_PREFIX = 3
_UNSPACED = r"\u0e00-\u0e7f\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003134f"
_PIECE = re.compile(rf"([{_UNSPACED}]+)|[^\W_{_UNSPACED}]+|[\u2600-\u27bf\U0001f300-\U0001faff]")
# Lowers ASCII letters, keeps digits and all that is not ASCII, and turns the rest into spaces.
_WORD_BYTES = bytes(
    byte if byte > 127 else ord(chr(byte).lower()) if chr(byte).isalnum() else 32 for byte in range(256)
)


def searchable_text(parts: Sequence[Part]) -> str:
    return "\n".join(
        [
            f"{part.name} {argument_values(part.text)}" if part.kind == PartKind.TOOL_USE else part.text
            for part in parts
            if part.kind != PartKind.IMAGE
        ]
    )


def index_terms(text: str) -> str:
    """Each different term once, separated by spaces.

    This is the hottest loop of an import, so ASCII words are split by `bytes` methods and never meet the pattern.
    """
    words = dict.fromkeys(text.encode(errors="replace").translate(_WORD_BYTES).split())
    if text.isascii():
        if words and max(map(len, words)) > _LONGEST_TERM:
            return b" ".join([word[:_LONGEST_TERM] for word in words]).decode()
        return b" ".join(words).decode()
    others: dict[str, None] = {}
    for piece in _PIECE.finditer(b" ".join([word for word in words if not word.isascii()]).decode().casefold()):
        if run := piece[1]:  # A script without spaces is found by its characters and their pairs.
            others |= dict.fromkeys([*run, *_pairs(run)])
        else:
            others[piece[0][:_LONGEST_TERM]] = None
    return b" ".join([word[:_LONGEST_TERM] for word in words if word.isascii()]).decode() + " " + " ".join(others)


def query_terms(word: str) -> list[tuple[str, bool]]:
    """The terms that a text holding `word` has, each with whether it may be only the start of one."""
    word = word.casefold()
    terms: list[tuple[str, bool]] = []
    for piece in _PIECE.finditer(word):
        if run := piece[1]:
            terms += [(term, False) for term in _pairs(run) or [run]]
        else:
            terms.append((piece[0][:_LONGEST_TERM], piece.end() == len(word) and len(word) >= _SHORTEST_PREFIX))
    return terms


def _pairs(run: str) -> list[str]:
    return [run[index : index + 2] for index in range(len(run) - 1)]
