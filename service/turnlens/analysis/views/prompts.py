"""What one call's prompt was made of, and how it differs from another's."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

from turnlens import runs
from turnlens.analysis.graph import MessageRecord
from turnlens.transcript import Category, Runs

Share = tuple[str, str | None]
"""A category, and within it a tool, a skill or a kind of injected context."""


class Sizes:
    """The sizes of one execution's messages, with running sums so that a call takes time in its runs alone."""

    def __init__(self, first_no: int, messages: Sequence[MessageRecord]) -> None:
        self.first_no = first_no
        self.messages = messages
        self._sums: dict[str, list[int]] = {}

    def __getitem__(self, no: int) -> MessageRecord:
        return self.messages[no - self.first_no]

    def by_category(self, held: Runs) -> dict[str, int]:
        first = self.first_no
        return {
            category: sum(sums[end - first] - sums[start - first] for start, end in held)
            for category, sums in self._running_sums().items()
        }

    def by_share(self, held: Runs) -> dict[Share, int]:
        tokens: Counter[Share] = Counter()
        for start, end in held:
            for message in self.messages[start - self.first_no : end - self.first_no]:
                tokens[message.category, message.label] += message.token_count - message.reasoning_tokens
                if message.reasoning_tokens:
                    tokens[Category.REASONING, None] += message.reasoning_tokens
        return tokens

    def arrived_tokens(self, held: Runs) -> int:
        """What came unlogged with these messages."""
        return sum(self[no].arrived_tokens for no in runs.numbers(held))

    def _running_sums(self) -> dict[str, list[int]]:
        if not self._sums:
            sizes: defaultdict[str, list[int]] = defaultdict(lambda: [0] * (len(self.messages) + 1))
            for index, message in enumerate(self.messages, 1):
                sizes[message.category][index] = message.token_count - message.reasoning_tokens
                sizes[Category.REASONING][index] = message.reasoning_tokens
            self._sums = {category: list(accumulate(each)) for category, each in sizes.items()}
        return self._sums


@dataclass(slots=True)
class Changes:
    """Message numbers: `added` are the later call's, `dropped` the earlier one's."""

    added: list[int]
    dropped: list[int]
    altered: list[tuple[int, int]]
    kept_count: int


def compare(before: Runs, before_sizes: Sizes, after: Runs, after_sizes: Sizes) -> Changes:
    """Within an execution a message is itself wherever it stands. Between two, only its content can match."""
    if before_sizes is after_sizes:
        dropped = list(runs.numbers(runs.without(before, after)))
        added = list(runs.numbers(runs.without(after, before)))
    else:
        dropped, added = list(runs.numbers(before)), list(runs.numbers(after))
    old, new = [before_sizes[no].digest for no in dropped], [after_sizes[no].digest for no in added]
    for first_old, first_new, size in reversed(SequenceMatcher(None, old, new).get_matching_blocks()):
        del dropped[first_old : first_old + size], added[first_new : first_new + size]

    altered = []
    if before_sizes is after_sizes:
        replaced = {_origin(no, before_sizes): no for no in dropped}
        altered = [(replaced.pop(origin), no) for no in added if (origin := _origin(no, after_sizes)) in replaced]
        paired = {no for pair in altered for no in pair}
        dropped, added = [no for no in dropped if no not in paired], [no for no in added if no not in paired]
    return Changes(added, dropped, altered, runs.length(after) - len(added) - len(altered))


def _origin(no: int, sizes: Sizes) -> int:
    stands_for_no = sizes[no].stands_for_no
    return no if stands_for_no is None else stands_for_no
