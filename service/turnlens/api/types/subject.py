"""A subject of a profile, and the sessions and calls that made its cost."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Any

import strawberry

from turnlens.analysis.certainty import Certainty
from turnlens.analysis.identity import format_id
from turnlens.analysis.profile.items import Item
from turnlens.analysis.profile.series import Figures
from turnlens.analysis.totals import Totals
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, field, objects
from turnlens.api.profiles import ProfileRoot, Whole, certainty_of
from turnlens.api.scalars import BigInt
from turnlens.api.types.refs import MessageRef, SessionRef, ToolCallRef, TurnRef
from turnlens.api.types.selection import TimeZone, zone_named
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.models import MessageRow, NumberedRow, SessionRow, ToolCallRow, TurnRow
from turnlens.store.db.sql import Db
from turnlens.store.read import subjects
from turnlens.store.read.calendar import Interval, first_days
from turnlens.store.read.subjects import SubjectSum
from turnlens.subjects import SubjectKind

SHARE = "From 0 to 1: by cost, or by tokens while any call is unpriced. Null if the whole is nothing."
Every = Annotated[Interval, argument("The length of each step.")]

_ITEMS_COST_ROWS = 100  # Listing items reads a whole session, so a request may do that only so often.


@dataclass(frozen=True, slots=True)
class SubjectRoot:
    """A subject's figures in a profile, or in one session of it."""

    profile: ProfileRoot
    totals: Totals  # Of the profile.
    sum: SubjectSum
    whole: Whole
    session_id: int = 0

    @property
    def own(self) -> Whole:
        return self.whole.part(self.sum.cost, self.sum.figures.tokens)


@dataclass(frozen=True, slots=True)
class _ItemRoot:
    session_id: int
    item: Item
    whole: Whole


@dataclass(frozen=True, slots=True)
class TrendStep:
    start: date
    figures: Figures
    is_priced: bool


@strawberry.type(description="Figures in one day, week or month.")
class TrendPoint:
    start: str = field("Its first day, as YYYY-MM-DD.", lambda root: root.start.isoformat())
    cost: float | None = field(
        "US dollars. Null if unpriced.", lambda root: root.figures.cost if root.is_priced else None
    )
    tokens: BigInt = field("Tokens, counted once for each call that was sent them.", lambda root: root.figures.tokens)
    added_tokens: BigInt = field("Tokens, counted when they entered a context.", lambda root: root.figures.added_tokens)
    use_count: int = field("Uses.", lambda root: root.figures.use_count)


def _item_edge(description: str, model: type[NumberedRow], column: str) -> Any:
    def resolve(root: _ItemRoot, info: Info) -> Any:
        no = getattr(root.item, column)
        return None if no is None else info.context.loaders.row(model, first_row_id(root.session_id) + no)

    return field(description, resolve)


@strawberry.type(description="A tool call, a message or a part of one call's bill, as it counts towards a subject.")
class SubjectItem:
    turn: TurnRef | None = _item_edge("The turn that brought it in, or the call that paid for it.", TurnRow, "turn_no")
    tool_call: ToolCallRef | None = _item_edge("Its arguments and result count together.", ToolCallRow, "tool_call_no")
    message: MessageRef | None = _item_edge("Null for a part of a bill, such as output.", MessageRow, "message_no")
    is_inferred: bool = field("The log lacks this text. It came with the message.", lambda root: root.item.is_inferred)
    size: BigInt = field("Its tokens that belong to the subject.", lambda root: root.item.size)
    call_count: int = field("How many of the selected calls carried it.", lambda root: root.item.call_count)
    tokens: BigInt = field("`size`, counted once for each of those calls.", lambda root: root.item.tokens)
    cost: float | None = field(
        "US dollars that those calls paid for it. Null if unpriced.", lambda root: root.item.cost
    )
    share: float | None = field(
        f"Of the subject in this session. {SHARE}", lambda root: root.whole.share(root.item.cost, root.item.tokens)
    )


def _part_of_cost(description: str, name: str) -> Any:
    return field(description, lambda root: getattr(root.sum, name) if root.sum.is_priced else None)


def _figure(description: str, name: str) -> Any:
    return field(description, lambda root: getattr(root.sum.figures, name))


def _share(root: SubjectRoot) -> float | None:
    return root.whole.share(root.sum.cost, root.sum.figures.tokens)


def _certainty(root: SubjectRoot) -> Certainty:
    return certainty_of(root.sum.kind, root.sum.cost, root.totals)


async def _session(root: SubjectRoot, info: Info) -> SessionRow:
    return await info.context.loaders.row(SessionRow, root.session_id)


async def _items(root: SubjectRoot, info: Info, first: First = None, after: After = None) -> Paged:
    loaders, session = info.context.loaders, await _session(root, info)
    loaders.budget.take_rows(_ITEMS_COST_ROWS)
    items = await loaders.read(lambda db: subjects.subject_items(db, root.profile.selection, session, root.sum.key))
    items.sort(key=lambda item: root.whole.rank(item.cost, item.tokens))
    return page_of_list(info, items, "items", first, after, lambda item: _ItemRoot(root.session_id, item, root.own))


@strawberry.type(description="What a subject cost in one session, within the profile's period and model.")
class SubjectSession:
    session: SessionRef = field("The session.", _session)
    cost: float | None = field("US dollars. Null if unpriced.", lambda root: root.sum.cost)
    certainty: Certainty = field("Of `cost`.", _certainty)
    share: float | None = field(f"Of the subject. {SHARE}", _share)
    tokens: BigInt = _figure("Tokens, counted once for each call that was sent them.", "tokens")
    use_count: int = _figure("Uses.", "use_count")
    items: Connection[SubjectItem] = field("What made it, largest first. They add up to `cost`.", _items)


async def _name(root: SubjectRoot) -> str:
    return (await root.profile.name_of(root.sum)).name


async def _repository(root: SubjectRoot) -> str | None:
    return (await root.profile.name_of(root.sum)).repository


def _unused_part(whole: SubjectSum) -> SubjectSum:
    return replace(whole, figures=Figures(whole.unused_cost, whole.unused_tokens))


async def _sessions(
    root: SubjectRoot,
    info: Info,
    first: First = None,
    after: After = None,
    unused: Annotated[bool, argument("Only those that never used it. They add up to `unusedCost`.")] = False,
) -> Paged:
    info.context.loaders.budget.take_rows(_ITEMS_COST_ROWS)
    sums = await info.context.loaders.read(
        lambda db: subjects.sums_by_session(db, root.profile.selection, root.sum.key)
    )
    if unused:
        root = replace(root, sum=_unused_part(root.sum))
        sums = {session_id: _unused_part(own) for session_id, own in sums.items() if own.unused_session_count}
    ranked = sorted(sums, key=lambda each: (*root.whole.rank(sums[each].cost, sums[each].figures.tokens), each))

    def in_session(session_id: int) -> SubjectRoot:
        return SubjectRoot(root.profile, root.totals, sums[session_id], root.own, session_id)

    return page_of_list(info, ranked, "sessions", first, after, in_session)


async def _trend(
    root: SubjectRoot, info: Info, every: Every = Interval.DAY, time_zone: TimeZone = "UTC"
) -> list[TrendStep]:
    first_day = first_days(every, zone_named(time_zone))

    async def load(db: Db, keys: list[int]) -> list[dict[date, Figures]]:
        found = await subjects.trends(db, root.profile.selection, first_day, keys)
        return [found[key] for key in keys]

    steps = await info.context.loaders.loader(("trend", root.profile, every, time_zone), load).load(root.sum.key)
    return [TrendStep(start, steps[start], root.sum.is_priced) for start in sorted(steps) if steps[start]]


@strawberry.type(
    description="Something that a part of the bill belongs to: a file, a command, an MCP server and so on."
)
class Subject:
    id: strawberry.ID = field("The same in every profile and store.", lambda root: format_id(root.sum.key))
    kind: SubjectKind = field("What it is.", lambda root: root.sum.kind)
    name: str = field("A path is relative to its repository where it lies inside one. It is log text.", _name)
    repository: str | None = field("The folder that `name` is relative to. Null if it is not.", _repository)
    cost: float | None = field(
        "US dollars that the selected calls paid to carry it, arguments included. Null if none has a price.",
        lambda root: root.sum.cost,
    )
    certainty: Certainty = field("Of `cost`. It is that of the bill: a share is always worked out.", _certainty)
    share: float | None = field(f"Of the profile. {SHARE}", _share)
    tokens: BigInt = _figure(
        "Tokens, counted once for each call that was sent them. They add up to the total.", "tokens"
    )
    added_tokens: BigInt = _figure(
        "Its logged and inferred tokens, counted when they entered a context.", "added_tokens"
    )
    use_count: int = _figure("Tool calls, uses of a skill, copies of an instruction file, or messages.", "use_count")
    read_count: int = _figure("Of a file: tool calls that read it.", "read_count")
    reread_count: int = _figure("Those of `readCount` whose agent had read the file before.", "reread_count")
    edit_count: int = _figure("Of a file: tool calls that wrote or edited it.", "edit_count")
    session_count: int = field("How many sessions contribute.", lambda root: root.sum.session_count)
    inferred_cost: float | None = _part_of_cost("The part of `cost` for text that the log lacks.", "inferred_cost")
    unused_cost: float | None = _part_of_cost(
        "Of an MCP server, a tool's schema or a skill's listing: the part of `cost` in sessions that never used it.",
        "unused_cost",
    )
    unused_tokens: BigInt = field("The part of `tokens` in those sessions.", lambda root: root.sum.unused_tokens)
    unused_session_count: int = field("How many such sessions there are.", lambda root: root.sum.unused_session_count)
    trend: list[TrendPoint] = objects("Its figures over time, in order. Empty steps are left out.", _trend)
    sessions: Connection[SubjectSession] = field("Where it occurs, largest first. They add up to `cost`.", _sessions)
