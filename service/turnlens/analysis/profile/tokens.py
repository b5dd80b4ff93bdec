"""Estimate how many tokens a text takes, from counts of a few classes of characters.

No provider's tokenizer is at hand. So the usual weights are fitted to the steps of a session whose sizes were reported.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple


class Features(NamedTuple):
    """Counts in a text, or the tokens that one of each takes."""

    # Every tokenizer first cuts a text into such runs, so they say more than the characters in them.
    words: float = 0
    numbers: float = 0
    punctuation_runs: float = 0
    letters: float = 0
    capitals: float = 0
    digits: float = 0
    letters_after_digits: float = 0  # Hashes and ids break into many tokens.
    punctuation: float = 0
    quotes_and_escapes: float = 0  # Some tokenizers have tokens for JSON's syntax, and some do not.
    line_ends_and_tabs: float = 0
    double_spaces: float = 0
    wide_characters: float = 0  # Three or four bytes each: Chinese, Japanese, emoji.
    other_characters: float = 0  # Two bytes each: accents, Greek, Cyrillic.
    messages: float = 0  # Role markers and ids go with each.
    images: float = 0


# Near what two open tokenizers give on real tool results and answers.
USUAL_WEIGHTS = Features(
    words=0.8,
    numbers=0.7,
    punctuation_runs=1.2,
    letters=0.04,
    capitals=0.35,
    digits=0.4,
    letters_after_digits=0.5,
    punctuation=0.15,
    quotes_and_escapes=0.1,
    line_ends_and_tabs=0.7,
    double_spaces=0.2,
    wide_characters=1.2,
    other_characters=0.6,
    messages=8,
    images=1500,  # Providers scale an image down to about this many.
)
# How far tokenizers differ from those, as a fraction: all together, and in each weight by itself.
_COMMON_SPREAD = 0.2
_OWN_SPREAD = Features(
    words=0.15,
    numbers=0.3,
    punctuation_runs=0.3,
    letters=0.5,
    capitals=0.3,
    digits=0.6,
    letters_after_digits=2,
    punctuation=1.5,
    quotes_and_escapes=4,
    line_ends_and_tabs=0.4,
    double_spaces=3,
    wide_characters=0.8,
    other_characters=0.8,
    messages=1,
    images=0.5,
)

_SAMPLES, _SAMPLE_LENGTH = 8, 256  # A longer text is counted in this many stretches, spread evenly.
_STEP_ERROR, _STEP_ERROR_TOKENS = 0.04, 15  # How far a step may stray from the best weights.
_LEAST_FACTOR = 0.1


def _class_of(byte: int) -> str:
    if byte >= 0x80:
        return "w" if byte >= 0xE0 else "o"
    character = chr(byte)
    if character.isalnum():
        return "A" if character.isupper() else "a" if character.isalpha() else "0"
    if character in '"\\':
        return "q"
    return "\n" if character in "\n\t" else " " if character.isspace() else "."


def _keeping(classes: bytes) -> bytes:
    """A table that turns these classes into `x`, and all others into spaces."""
    return bytes(ord("x" if byte in classes else " ") for byte in range(256))


_CLASSES = "".join(map(_class_of, range(256))).encode()
_LETTERS, _DIGITS, _PUNCTUATION = _keeping(b"aA"), _keeping(b"0"), _keeping(b".q")
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


def features_of(text: str, messages: float = 0) -> Features:
    sample = text
    if len(text) > _SAMPLES * _SAMPLE_LENGTH:
        stride = len(text) // _SAMPLES
        starts = range((stride - _SAMPLE_LENGTH) // 2, len(text), stride)[:_SAMPLES]
        sample = "".join([text[start : start + _SAMPLE_LENGTH] for start in starts])
    scale = len(text) / (len(sample) or 1)
    classes = b"^" + sample.encode(errors="replace").translate(_CLASSES, _CONTINUATION_BYTES)  # So no run is first.
    count, is_ascii = classes.count, sample.isascii()
    capitals, quotes = count(b"A"), count(b"q")
    return Features(
        scale * classes.translate(_LETTERS).count(b" x"),
        scale * classes.translate(_DIGITS).count(b" x"),
        scale * classes.translate(_PUNCTUATION).count(b" x"),
        scale * (count(b"a") + capitals),
        scale * capitals,
        scale * count(b"0"),
        scale * count(b"0a"),
        scale * (count(b".") + quotes),
        scale * quotes,
        scale * count(b"\n"),
        scale * count(b"  "),
        0 if is_ascii else scale * count(b"w"),
        0 if is_ascii else scale * count(b"o"),
        messages,
    )


def add_features(many: Sequence[Features]) -> Features:
    return many[0] if len(many) == 1 else Features(*map(sum, zip(*many, strict=True)))


def estimate(features: Features, weights: Features) -> float:
    total: float = sum(map(mul, features, weights))
    return total


def fit_weights(steps: Sequence[tuple[Features, int]]) -> Features:
    """The weights that best explain some steps' sizes, while staying near the usual ones.

    It is a ridge regression of each weight's relative change. Steps that the first fit explains badly held text that
    the log lacks, and count for less in the second.
    """
    weights = USUAL_WEIGHTS
    if not steps:
        return weights
    usual = [list(map(mul, features, USUAL_WEIGHTS)) for features, _ in steps]
    for tolerance in (10, 3):
        matrix, wanted = _prior(), [0.0] * len(USUAL_WEIGHTS)
        for parts, (features, tokens) in zip(usual, steps, strict=True):
            error = _STEP_ERROR * tokens + _STEP_ERROR_TOKENS
            surprise = (tokens - estimate(features, weights)) / (tolerance * error)
            trust, shortfall = 1 / (error**2 * (1 + surprise**2)), tokens - sum(parts)
            for row, part in enumerate(parts):
                if weighted := trust * part:
                    wanted[row] += weighted * shortfall
                    matrix[row] = [value + weighted * other for value, other in zip(matrix[row], parts, strict=True)]
        changes = _solve(matrix, wanted)
        weights = Features(
            *(w * max(1 + change, _LEAST_FACTOR) for w, change in zip(USUAL_WEIGHTS, changes, strict=True))
        )
    return weights


def _prior() -> list[list[float]]:
    """The inverse of the changes' covariance, when each is a change common to all plus one of its own."""
    own, common = [spread**-2 for spread in _OWN_SPREAD], _COMMON_SPREAD**2
    shared = common / (1 + common * sum(own))
    return [
        [(row == column) * own[row] - shared * own[row] * own[column] for column in range(len(own))]
        for row in range(len(own))
    ]


def _solve(matrix: list[list[float]], wanted: list[float]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so no pivot is zero."""
    rows = [[*row, value] for row, value in zip(matrix, wanted, strict=True)]
    for at in range(len(rows)):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[value - row[at] * each for value, each in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[-1] for row in rows]
