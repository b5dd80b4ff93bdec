"""A skill can embed the output of a command, which a log does not mark. That makes no new version."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence


def first_versions(bodies: Sequence[tuple[str, list[str]]]) -> dict[str, str]:
    """For each version, the first that differs from it only in live sections. `bodies` are its uses, in order.

    A section is live if it is new at least twice, and at most uses, while some other section is not. A text that
    comes back is not new: two people may each have their own version.
    """
    by_length: defaultdict[int, list[tuple[str, list[str]]]] = defaultdict(list)
    for version, sections in bodies:
        by_length[len(sections)].append((version, sections))
    found: dict[str, str] = {}
    for alike in by_length.values():
        columns = zip(*(sections for _, sections in alike), strict=True)
        changes = [len(set(column)) - 1 for column in columns]
        steady = [place for place, count in enumerate(changes) if count < 2 or 2 * count < len(alike)]
        firsts: dict[tuple[str, ...], str] = {}
        for version, sections in alike if 0 < len(steady) < len(changes) else ():
            found[version] = firsts.setdefault(tuple(sections[place] for place in steady), version)
    return found
