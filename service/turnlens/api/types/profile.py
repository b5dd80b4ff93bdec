"""Where the money of some sessions went, by subject. The root is a `ProfileRoot`."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated

import strawberry

from turnlens.analysis import measures
from turnlens.analysis.certainty import Certainty
from turnlens.analysis.identity import parse_id
from turnlens.analysis.measures import add_known
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, describe_enum, field, objects
from turnlens.api.profiles import Measure, ProfileRoot, Whole, certainty_of
from turnlens.api.scalars import BigInt
from turnlens.api.types.explanation import BillFact, explanation
from turnlens.api.types.profile_tree import ProfileNode, TreePath, leaves_under, tree
from turnlens.api.types.rebuild import RebuildsByCause, rebuilds_of_profile
from turnlens.api.types.redundancy import RedundancyCost, of_profile
from turnlens.api.types.refs import TurnRef
from turnlens.api.types.row_sessions import (
    RowSessions,
    calls_of_size,
    sessions_of_group,
    sessions_of_redundancy,
    sessions_of_use,
)
from turnlens.api.types.selection import During, OfModel, OfModels, Sessions, selection_of
from turnlens.api.types.skill_runs import SkillRuns, skill_runs
from turnlens.api.types.startup import StartupHistory, startup_histories
from turnlens.api.types.stats import Actions, actions
from turnlens.api.types.subject import SHARE, Subject, SubjectRoot
from turnlens.api.types.time import TimeBreakdown
from turnlens.api.types.timeline import Timeline, timeline
from turnlens.api.types.totals import Totals
from turnlens.store.read import usage
from turnlens.store.read.subjects import SubjectSum
from turnlens.subjects import SubjectKind


class SubjectOrder(Enum):
    COST = auto()
    TOKENS = auto()
    SHARE = auto()


describe_enum(
    SubjectOrder,
    "What subjects can be sorted by, largest first.",
    COST="`cost`, and then `tokens`.",
    TOKENS="`tokens`.",
    SHARE="`share`, which goes by the profile's measure.",
)
describe_enum(
    Measure,
    "What a profile's shares and orders go by.",
    COST="Cost, or tokens while any call is unpriced.",
    TOKENS="Tokens.",
    TIME="`Subject.timeMs`. Only subjects that took time are listed, and hooks are among them.",
)


@dataclass(slots=True)
class _KindSum:
    kind: str
    cost: float | None = None
    tokens: int = 0
    time_ms: int = 0
    subject_count: int = 0
    share: float | None = None
    certainty: Certainty = Certainty.UNKNOWN


@strawberry.type(description="All the subjects of one kind.")
class KindCost:
    kind: SubjectKind = field("The kind.")
    cost: float | None = field("US dollars. Null if unpriced. UNEXPLAINED can be negative.")
    certainty: Certainty = field("Of `cost`.")
    share: float | None = field(f"Of the profile. {SHARE}")
    tokens: BigInt = field("Tokens, counted once for each call that was sent them.")
    time_ms: BigInt = field("The sum of its subjects' `timeMs`.")
    subject_count: int = field("How many subjects there are.")


@dataclass(frozen=True, slots=True)
class _UnusedSum:
    cost: float | None
    tokens: int


@strawberry.type(description="What was paid for in sessions that never used it.")
class UnusedTotal:
    cost: float | None = field("The sum of the subjects' `unusedCost`. Null if there is none, or it is unpriced.")
    tokens: BigInt = field("The sum of their `unusedTokens`.")


def profile(
    info: Info,
    filter: Sessions = None,
    period: During = None,
    model: OfModel = None,
    models: OfModels = None,
    measure: Annotated[Measure, argument("What shares and orders go by.")] = Measure.COST,
) -> ProfileRoot:
    return ProfileRoot(info.context.loaders, selection_of(filter, period, model, models), measure)


async def _time(root: ProfileRoot) -> measures.TimeSpent:
    return await root.read(usage.time_spent)


async def _totals(root: ProfileRoot) -> measures.Totals:
    return await root.totals()


async def _kinds(root: ProfileRoot, info: Info) -> list[_KindSum]:
    kinds: dict[str, _KindSum] = {}
    for subject in await root.subjects():
        kind = kinds.setdefault(subject.kind, _KindSum(subject.kind))
        kind.cost = add_known(kind.cost, subject.cost)
        kind.tokens += subject.tokens
        kind.time_ms += subject.time_ms
        kind.subject_count += 1
    sums, whole = await root.totals(), await root.whole(await root.subjects())
    for kind in kinds.values():
        kind.share = whole.share(kind.cost, kind.tokens, kind.time_ms)
        kind.certainty = certainty_of(kind.kind, kind.cost, sums)
    return sorted(kinds.values(), key=lambda kind: (*whole.rank(kind.cost, kind.tokens, kind.time_ms), kind.kind))


async def _subjects(
    root: ProfileRoot,
    info: Info,
    kind: Annotated[SubjectKind | None, argument("Only those of this kind.")] = None,
    first: First = None,
    after: After = None,
    unused: Annotated[
        bool, argument("Only those that some session paid for and never used, sorted by that part of them.")
    ] = False,
    order_by: Annotated[SubjectOrder, argument("What to sort by.")] = SubjectOrder.COST,
    path: TreePath = None,
) -> Paged:
    sums, found = await root.totals(), await root.subjects()
    whole = await root.whole(found)
    ranking = whole if order_by is SubjectOrder.SHARE else Whole(None, 0, order_by is SubjectOrder.TOKENS)

    def rank(subject: SubjectSum) -> tuple[float, float, int]:
        cost = subject.unused_cost if unused else subject.cost or 0
        tokens = subject.unused_tokens if unused else subject.tokens
        return *ranking.rank(cost, tokens, subject.time_ms), subject.subject_key

    if path:
        keys = {leaf.key for leaf in await leaves_under(root, found, path)}
        found = [each for each in found if each.subject_key in keys]
    chosen = [each for each in found if kind in (None, each.kind) and (each.unused_session_count or not unused)]
    order = f"subjects {order_by.name}"
    return page_of_list(
        info, sorted(chosen, key=rank), order, first, after, lambda each: SubjectRoot(root, sums, each, whole)
    )


async def _subject(root: ProfileRoot, id: Annotated[strawberry.ID, argument("Its `id`.")]) -> SubjectRoot | None:
    key, sums, subjects = parse_id(id), await root.totals(), await root.subjects()
    found = next((each for each in subjects if each.subject_key == key), None)
    return SubjectRoot(root, sums, found, await root.whole(subjects)) if found else None


async def _startup_cost(root: ProfileRoot) -> float | None:
    priced = [each.startup_cost for each in await root.subjects() if each.cost is not None]
    return sum(priced) if priced else None


async def _inferred_cost(root: ProfileRoot) -> float | None:
    priced = [each.inferred_cost for each in await root.subjects() if each.cost is not None]
    return sum(priced) if priced else None


async def _unused(
    root: ProfileRoot, kind: Annotated[SubjectKind | None, argument("Only subjects of this kind.")] = None
) -> _UnusedSum:
    unused = [each for each in await root.subjects() if kind in (None, each.kind) and each.unused_session_count]
    priced = [each.unused_cost for each in unused if each.cost is not None]
    return _UnusedSum(sum(priced) if priced else None, sum(each.unused_tokens for each in unused))


@strawberry.type(description="A bill, with every dollar given to one subject and dated by the call that paid it.")
class Profile:
    totals: Totals = field("The same as `stats` with the same arguments.", _totals)
    explanation: list[BillFact] = field("The few facts that explain most of it.", explanation)
    time: TimeBreakdown = field("Where the main agents' time went. It counts with the call that it follows.", _time)
    actions: Actions = field("Runs and failures of each command, hook and other tool.", actions)
    skill_runs: list[SkillRuns] = objects("The runs of each skill, most expensive first.", skill_runs)
    kinds: list[KindCost] = objects("Largest share first. They add up to `totals.cost`.", _kinds)
    subjects: Connection[Subject] = field("Most expensive first. All of them add up to `totals.cost`.", _subjects)
    tree: list[ProfileNode] = objects(
        "The node at `path` and three levels below it. Each node is followed by its children, largest first, which add "
        "up to it: the small ones are summed in one. Empty if nothing lies under `path`.",
        tree,
    )
    subject: Subject | None = field("Null if it does not occur in this selection.", _subject)
    timeline: Timeline = field("The bill over time, by kind, model or repository.", timeline)
    sessions_of_group: RowSessions = field("The sessions behind one row of `breakdown`.", sessions_of_group)
    sessions_of_redundancy: RowSessions = field("The sessions behind one row of `redundancy`.", sessions_of_redundancy)
    calls_of_size: Connection[TurnRef] = field("The calls of one prompt size, most expensive first.", calls_of_size)
    sessions_of_use: RowSessions = field(
        "The sessions behind the figures of one tool, MCP server or skill. Like those, it covers every model.",
        sessions_of_use,
    )
    startups: list[StartupHistory] = objects(
        "The size of start-up over time, in the sessions that began in the period. Most sessions first.",
        startup_histories,
    )
    startup_cost: float | None = field(
        "US dollars for carrying what each agent was sent before its first prompt. It overlaps the subjects: STARTUP, "
        "and some INSTRUCTIONS and MCP_SERVER. Null if unpriced.",
        _startup_cost,
    )
    inferred_cost: float | None = field("The sum of the subjects' `inferredCost`. Null if unpriced.", _inferred_cost)
    unused: UnusedTotal = field("The total of `subjects(unused: true)`.", _unused)
    redundancy: list[RedundancyCost] = field(
        "What it cost to carry text that was out of date or already there. It overlaps the subjects.",
        of_profile,
    )
    rebuilds: list[RebuildsByCause] = objects(
        "Most expensive first. They add up to `totals.cacheRebuilds`, and overlap the subjects' costs.",
        rebuilds_of_profile,
    )
