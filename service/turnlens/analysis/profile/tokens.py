"""Estimate how many tokens a text takes, from counts of a few classes of characters.

No provider's tokenizer is at hand. So the usual weights are fitted to the steps of a session whose sizes were reported.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from operator import add, mul, sub, truediv
from statistics import median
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
    wide_characters: float = 0  # Three bytes each: Chinese, Japanese, Korean.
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
    wide_characters=0.85,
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
    wide_characters=0.25,
    other_characters=0.8,
    messages=1,
    images=0.5,
)
# A tokenizer that knows Chinese takes 0.5 to 1 token for a character. One that does not spells out its bytes.
_LEAST_FOR_BYTES, _SPREAD_FOR_BYTES = 1.5, 1.5

_SAMPLES, _SAMPLE_LENGTH = 8, 256  # A longer text is counted in this many stretches, spread evenly.
_SHORT_LENGTH = 48
_STEP_ERROR, _STEP_ERROR_TOKENS = 0.04, 15  # How far a step may stray from the best weights.
_USUAL_SURPRISE = 10  # So many of those errors can be the usual weights' fault.
_LEAST_FACTOR = 0.1


# A text is counted as one long number, with a byte for each character and a bit for each class that it is in.
# Counting bits takes half the time of counting bytes.
_LETTER, _CAPITAL, _DIGIT, _PUNCTUATION, _QUOTE, _LINE_END, _WIDE, _OTHER = (1 << bit for bit in range(8))
# Arrows, ticks, box drawing and emoji begin with these. A log is full of them, and they say nothing about Chinese.
_SYMBOL_BYTES = (0xE2, 0xF0)


def _classes_of(first_byte: int) -> int:
    if first_byte in _SYMBOL_BYTES:
        return _PUNCTUATION
    if first_byte >= 0x80:
        return _WIDE if first_byte >= 0xE0 else _OTHER
    character = chr(first_byte)
    if character.isalnum():
        return _LETTER | _CAPITAL if character.isupper() else _LETTER if character.isalpha() else _DIGIT
    if character.isspace():
        return _LINE_END if character in "\n\t" else 0
    return _PUNCTUATION | _QUOTE if character in '"\\' else _PUNCTUATION


_CLASSES = bytes(map(_classes_of, range(256)))
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))
_DIGIT_THEN_LETTER, _TWO_SPACES = bytes([_DIGIT, _LETTER]), bytes(2)
_IN_EVERY_BYTE = [int.from_bytes(bytes([1 << bit]) * _SAMPLES * _SAMPLE_LENGTH) for bit in range(8)]


def features_of(text: str, messages: float = 0) -> Features:
    if len(text) <= _SHORT_LENGTH and text.isascii():
        return _features_of_short(len(text), messages)
    if len(text) <= _SAMPLES * _SAMPLE_LENGTH:
        return Features(*_count(text), messages)
    stride = len(text) // _SAMPLES
    starts = range((stride - _SAMPLE_LENGTH) // 2, len(text), stride)[:_SAMPLES]
    sample = "".join([text[start : start + _SAMPLE_LENGTH] for start in starts])
    scale = len(text) / len(sample)
    return Features._make([*(scale * count for count in _count(sample)), messages, 0])


@cache
def _features_of_short(length: int, messages: float) -> Features:
    """Many pieces are this short, and a few tokens more or less in one change nothing."""
    return Features(words=length / 6, punctuation_runs=length / 12, letters=length * 0.7, messages=messages)


def _count(text: str) -> tuple[int, int, int, int, int, int, int, int, int, int, int, int, int]:
    """In the order of `Features`."""
    classes = text.encode().translate(_CLASSES, _CONTINUATION_BYTES)
    bits = int.from_bytes(classes, "little")
    letters, capitals, digits, punctuation, quotes, line_ends, wide, other = map(bits.__and__, _IN_EVERY_BYTE)
    return (
        _run_count(letters),
        _run_count(digits),
        _run_count(punctuation),
        letters.bit_count(),
        capitals.bit_count(),
        digits.bit_count(),
        digits and classes.count(_DIGIT_THEN_LETTER),
        punctuation.bit_count(),
        quotes.bit_count(),
        line_ends.bit_count(),
        classes.count(_TWO_SPACES),
        wide.bit_count(),
        other.bit_count(),
    )


def _run_count(of_one_class: int) -> int:
    """A run has two ends, and at each the bit differs from that of the byte before."""
    return (of_one_class ^ (of_one_class << 8)).bit_count() // 2


def add_features(many: Sequence[Features]) -> Features:
    return many[0] if len(many) == 1 else Features(*map(sum, zip(*many, strict=True)))


def estimate(features: Features, weights: Features) -> float:
    return _dot(features, weights)


def fit_weights(steps: Sequence[tuple[Features, int]]) -> Features:
    """The weights that best explain some steps' sizes, while staying near the usual ones.

    It is a ridge regression of each weight's relative change. A step that is far from the session's typical ratio of
    size to estimate probably held text that the log lacks, and counts for less.
    """
    if not steps:
        return USUAL_WEIGHTS
    usual = [list(map(mul, features, USUAL_WEIGHTS)) for features, _ in steps]
    sizes, estimates = [tokens for _, tokens in steps], list(map(sum, usual))
    typical_ratio = median(map(truediv, sizes, estimates))
    trust = [_trust(tokens, typical_ratio * estimated) for tokens, estimated in zip(sizes, estimates, strict=True)]
    shortfalls = list(map(sub, sizes, estimates))

    columns = list(zip(*usual, strict=True))
    matrix, wanted = [], []
    for at, column in enumerate(columns):
        trusted = list(map(mul, column, trust))
        matrix.append([_dot(trusted, other) for other in columns[: at + 1]])
        wanted.append(_dot(trusted, shortfalls))
    # Left free, the weight of Chinese would take up every error of a step in which Chinese meets other text.
    free = _weights(matrix, wanted, _PRIOR_FOR_BYTES)
    return free if free.wide_characters >= _LEAST_FOR_BYTES else _weights(matrix, wanted, _PRIOR)


def _weights(matrix: list[list[float]], wanted: list[float], prior: list[list[float]]) -> Features:
    with_prior = [list(map(add, *rows)) for rows in zip(matrix, prior, strict=True)]
    factors = (max(1 + change, _LEAST_FACTOR) for change in _solve(with_prior, wanted))
    return Features(*map(mul, USUAL_WEIGHTS, factors))


def _trust(tokens: int, expected: float) -> float:
    error = _STEP_ERROR * tokens + _STEP_ERROR_TOKENS
    surprise = (tokens - expected) / (_USUAL_SURPRISE * error)
    return 1 / (error**2 * (1 + surprise**4))


def _prior(own_spread: Features) -> list[list[float]]:
    """The lower half of the inverse of the changes' covariance. Each is a change common to all, plus its own.

    Chinese has no part in the common one: a tokenizer that counts a third more for English may count no more for it.
    """
    own, common = [spread**-2 for spread in own_spread], _COMMON_SPREAD**2
    tied = Features(*own)._replace(wide_characters=0)
    shared = common / (1 + common * sum(tied))
    return [
        [(row == column) * own[row] - shared * tied[row] * tied[column] for column in range(row + 1)]
        for row in range(len(own))
    ]


_PRIOR = _prior(_OWN_SPREAD)
_PRIOR_FOR_BYTES = _prior(_OWN_SPREAD._replace(wide_characters=_SPREAD_FOR_BYTES))


def _solve(lower_half: list[list[float]], wanted: list[float]) -> list[float]:
    """Solve a symmetric, positive definite system, by Cholesky's method."""
    factor: list[list[float]] = []
    forward: list[float] = []
    for row, value in zip(lower_half, wanted, strict=True):
        own: list[float] = []
        for entry, above in zip(row, factor, strict=False):
            own.append((entry - _dot(own, above)) / above[-1])
        diagonal = math.sqrt(row[-1] - _dot(own, own))
        forward.append((value - _dot(own, forward)) / diagonal)
        factor.append([*own, diagonal])
    solution: list[float] = []  # From the last unknown to the first.
    for at in reversed(range(len(factor))):
        below = [row[at] for row in factor[:at:-1]]
        solution.append((forward[at] - _dot(below, solution)) / factor[at][at])
    return solution[::-1]


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    """Over the length of the shorter."""
    total: float = sum(map(mul, first, second))
    return total
