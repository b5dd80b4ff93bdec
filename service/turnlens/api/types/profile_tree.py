"""A profile as a tree of kinds, folders and subjects, for a chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import strawberry

from turnlens.analysis.certainty import Certainty
from turnlens.analysis.identity import format_id
from turnlens.analysis.measures import Totals
from turnlens.analysis.profile.tree import Leaf, Node, nodes_below, path_of
from turnlens.api.context import Info
from turnlens.api.fields import argument, field
from turnlens.api.profiles import ProfileRoot, Whole, certainty_of
from turnlens.api.scalars import BigInt
from turnlens.api.types.own_names import OwnName, of_subject, own_name
from turnlens.api.types.subject import SHARE
from turnlens.store.read import subjects
from turnlens.store.read.subjects import SubjectAmount, SubjectSum
from turnlens.subjects import SubjectKind

TreePath = Annotated[list[str] | None, argument("Only what lies under the node of `tree` that has this `path`.")]

_TREE_COSTS_ROWS = 100  # It reads the name of every subject, so a request may do that only so often.


@dataclass(frozen=True, slots=True)
class NodeRoot:
    node: Node
    bill: Totals
    whole: Whole


async def leaves_under(
    root: ProfileRoot, amounts: Sequence[SubjectAmount | SubjectSum], path: Sequence[str]
) -> list[Leaf]:
    root.loaders.budget.take_rows(_TREE_COSTS_ROWS)
    if path:
        amounts = [each for each in amounts if each.kind.upper() == path[0]]
    names = await root.loaders.read(lambda db: subjects.subject_names(db, [each.subject_id for each in amounts]))
    leaves = (
        Leaf(path_of(each.kind, *name), each.subject_key, each.cost, each.tokens, each.time_ms)
        for each, name in zip(amounts, names, strict=True)
    )
    return [leaf for leaf in leaves if leaf.path[: len(path)] == tuple(path)]


async def tree(root: ProfileRoot, info: Info, path: TreePath = None) -> list[NodeRoot]:
    bill, amounts = await root.totals(), root.measured(await root.read(subjects.subject_amounts))
    leaves, whole = await leaves_under(root, amounts, path or ()), await root.whole(amounts)
    nodes = nodes_below(tuple(path or ()), leaves, lambda leaf: whole.share(leaf.cost, leaf.tokens, leaf.time_ms) or 0)
    return [NodeRoot(node, bill, whole) for node in nodes]


def _kind(root: NodeRoot) -> str | None:
    return root.node.path[0].lower() if root.node.path else None


def _certainty(root: NodeRoot) -> Certainty:
    kind = _kind(root)
    return root.bill.coverage.cost if kind is None else certainty_of(kind, root.node.cost, root.bill)


def _subject_id(root: NodeRoot) -> str | None:
    return None if root.node.subject_key is None else format_id(root.node.subject_key)


@strawberry.type(description="A kind, a repository, a folder, a program, a group or one subject, with all under it.")
class ProfileNode:
    path: list[str] = field("The steps from the top. The first is a `SubjectKind`.", lambda root: root.node.path)
    name: str = field("Its steps below its parent, joined. It is log text.", lambda root: root.node.name)
    own_name: OwnName | None = own_name("name", lambda root: of_subject(_kind(root), root.node.name))
    level: int = field(
        "0 for the node that was asked for, 1 for its children, and so on.", lambda root: root.node.level
    )
    kind: SubjectKind | None = field("Null for the whole profile.", _kind)
    is_rest: bool = field(
        "It sums its parent's small children. It has its parent's `path`, and no name.", lambda root: root.node.is_rest
    )
    subject_id: strawberry.ID | None = field("Null unless the node is one subject.", _subject_id)
    subject_count: int = field("How many subjects it holds.", lambda root: root.node.subject_count)
    cost: float | None = field("US dollars. Null if unpriced. It can be negative.", lambda root: root.node.cost)
    certainty: Certainty = field("Of `cost`.", _certainty)
    tokens: BigInt = field("Tokens, counted once for each call that was sent them.", lambda root: root.node.tokens)
    time_ms: BigInt = field("The sum of its subjects' `timeMs`.", lambda root: root.node.time_ms)
    share: float | None = field(
        f"Of the profile. {SHARE}", lambda root: root.whole.share(root.node.cost, root.node.tokens, root.node.time_ms)
    )
