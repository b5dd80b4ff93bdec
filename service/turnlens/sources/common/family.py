"""Group sessions into families, for agents that keep each subagent as a session that names its parent."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping


def families(parents: Mapping[str, str | None]) -> list[list[str]]:
    """Session ids grouped under their roots, which come first. A missing parent or a cycle makes a root too."""
    children = defaultdict(list)
    for session, parent in parents.items():
        children[parent].append(session)
    grouped: list[list[str]] = []
    seen: set[str] = set()
    for root in sorted(parents, key=lambda session: (parents[session] in parents, session)):
        if root in seen:
            continue
        while (above := parents[root]) is not None and above in parents and root not in seen:
            seen.add(root)
            root = above
        family = [root]
        for member in family:
            family += [child for child in children[member] if child != root]
        seen.update(family)
        grouped.append(family)
    return grouped
