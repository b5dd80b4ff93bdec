"""Arrange subjects in a tree: kinds first, then repositories, folders, programs or groups, then the subjects."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from turnlens.subjects import SubjectKind

Path = tuple[str, ...]

LEVELS = 3
MOST_CHILDREN = 16
_SMALLEST_SHARE = 0.005  # Below the first level, a smaller node would be too narrow to see.
_KINDS_OF_FILE = (SubjectKind.FILE, SubjectKind.INSTRUCTIONS)
_STARTUP_GROUPS = {"tool schema": "tool schemas", "tool schemas": "tool schemas", "skill listing": "skill listings"}


class Leaf(NamedTuple):
    path: Path
    key: int
    cost: float | None
    tokens: int
    time_ms: int = 0


@dataclass(frozen=True, slots=True)
class Node:
    path: Path
    name: str
    level: int
    cost: float | None
    tokens: int
    time_ms: int
    subject_count: int
    subject_key: int | None  # Set if the node is one subject.
    is_rest: bool  # It sums the small children of the node at `path`.


def path_of(kind: str, name: str, repository: str | None) -> Path:
    """A subject's place. No subject's path is the start of another's: a folder's step ends with a slash."""
    top = kind.upper()
    if kind in _KINDS_OF_FILE:
        *folders, file = name.split("/")
        if repository is not None:
            folders.insert(0, repository.rstrip("/"))
        return (top, *[f"{folder}/" for folder in folders], file)
    if kind == SubjectKind.COMMAND:
        return (top, name.partition(" ")[0], name)
    if kind == SubjectKind.STARTUP:
        prefix, _, member = name.partition(": ")
        if prefix in _STARTUP_GROUPS:
            return (top, _STARTUP_GROUPS[prefix], member or name)
    return (top, name)


def nodes_below(path: Path, leaves: Sequence[Leaf], size_of: Callable[[Leaf], float]) -> list[Node]:
    """The node at `path`, which holds all of `leaves`, and `LEVELS` below it. Each is followed by its children."""
    if not leaves:
        return []

    def size(some: Sequence[Leaf]) -> float:
        """Signs are ignored, so that a large negative amount is not hidden among the small ones."""
        return sum(abs(size_of(leaf)) for leaf in some)

    smallest = size(leaves) * _SMALLEST_SHARE

    def descend(parent: Path, held: Sequence[Leaf], level: int) -> Iterator[Node]:
        if level > LEVELS or len(held[0].path) == len(parent):
            return
        by_step: defaultdict[str, list[Leaf]] = defaultdict(list)
        for leaf in held:
            by_step[leaf.path[len(parent)]].append(leaf)
        ranked = sorted((-size(group), step) for step, group in by_step.items())
        shown = [step for negated, step in ranked[:MOST_CHILDREN] if level == 1 or -negated > smallest]
        if len(ranked) == len(shown) + 1:  # A sum of one would only hide its name.
            shown.append(ranked[-1][1])
        for step in shown:
            group = by_step.pop(step)
            own = _shared_path(group) if parent else (step,)
            yield _node(own, _name_of(own[len(parent) :]), level, group)
            yield from descend(own, group, level + 1)
        if by_step:
            yield _node(parent, "", level, [leaf for group in by_step.values() for leaf in group], is_rest=True)

    return [_node(path, path[-1] if path else "", 0, leaves), *descend(path, leaves, 1)]


def _shared_path(leaves: Sequence[Leaf]) -> Path:
    """The longest path that holds them all, so that a folder with one child does not use up a level."""
    first, last = min(leaf.path for leaf in leaves), max(leaf.path for leaf in leaves)
    differing = (index for index, (one, other) in enumerate(zip(first, last, strict=False)) if one != other)
    return first[: next(differing, len(first))]


def _name_of(steps: Path) -> str:
    if steps[0].endswith("/"):
        return "".join(steps)
    return steps[-1] if steps[-1].startswith(steps[0]) else ": ".join(steps)


def _node(path: Path, name: str, level: int, leaves: Sequence[Leaf], *, is_rest: bool = False) -> Node:
    costs = [leaf.cost for leaf in leaves if leaf.cost is not None]
    key = leaves[0].key if len(leaves) == 1 and leaves[0].path == path else None
    tokens, time_ms = sum(leaf.tokens for leaf in leaves), sum(leaf.time_ms for leaf in leaves)
    return Node(path, name, level, sum(costs) if costs else None, tokens, time_ms, len(leaves), key, is_rest)
