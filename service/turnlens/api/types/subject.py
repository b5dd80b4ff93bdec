"""A subject of a profile, and the sessions and calls that made its cost."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Annotated, Any

import strawberry
from msgspec import structs

from turnlens.analysis.certainty import Certainty
from turnlens.analysis.graph import MessageRecord, Numbered, ToolCallRecord, TurnRecord
from turnlens.analysis.identity import format_id
from turnlens.analysis.measures import SubjectFigures, Totals
from turnlens.analysis.profile.items import Item
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, attribute, field, objects, session_edge
from turnlens.api.profiles import Measure, ProfileRoot, Whole, certainty_of
from turnlens.api.scalars import BigInt
from turnlens.api.types.own_names import OwnName, of_subject, own_name
from turnlens.api.types.refs import MessageRef, SessionRef, ToolCallRef, TurnRef
from turnlens.api.types.sections import Section, sections_of
from turnlens.api.types.selection import TimeZone, zone_named
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.sql import Db
from turnlens.store.read import subjects
from turnlens.store.read.calendar import Interval, first_days
from turnlens.store.read.subjects import SubjectSum
from turnlens.subjects import SubjectKind
from turnlens.wording import Note

SHARE = "From 0 to 1, by the profile's `Measure`: usually cost. Null if the whole is nothing."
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
        return self.whole.part(self.sum.cost, self.sum.tokens, self.sum.time_ms)


@dataclass(frozen=True, slots=True)
class _ItemRoot:
    session_id: int
    item: Item
    whole: Whole


@dataclass(frozen=True, slots=True)
class TrendStep:
    start: date
    figures: SubjectFigures
    is_priced: bool


@strawberry.type(description="Figures in one day, week or month.")
class TrendPoint:
    start: str = field("Its first day, as YYYY-MM-DD.", lambda root: root.start.isoformat())
    cost: float | None = field(
        "US dollars. Null if unpriced.", lambda root: root.figures.cost or 0 if root.is_priced else None
    )
    tokens: BigInt = field("Tokens, counted once for each call that was sent them.", lambda root: root.figures.tokens)
    added_tokens: BigInt = field("Tokens, counted when they entered a context.", lambda root: root.figures.added_tokens)
    use_count: int = field("Uses.", lambda root: root.figures.use_count)
    time_ms: BigInt = attribute("As in `Subject`.", "figures.time_ms")


def _item_edge(description: str, kind: type[Numbered], column: str) -> Any:
    def resolve(root: _ItemRoot, info: Info) -> Any:
        no = getattr(root.item, column)
        return None if no is None else info.context.loaders.record(kind, first_row_id(root.session_id) + no)

    return field(description, resolve)


@strawberry.type(description="A tool call, a message or a part of one call's bill, as it counts towards a subject.")
class SubjectItem:
    turn: TurnRef | None = _item_edge(
        "The turn that brought it in, or the call that paid for it.", TurnRecord, "turn_no"
    )
    tool_call: ToolCallRef | None = _item_edge(
        "Its arguments and result count together.", ToolCallRecord, "tool_call_no"
    )
    message: MessageRef | None = _item_edge("Null for a part of a bill, such as output.", MessageRecord, "message_no")
    is_inferred: bool = field("The log lacks this text. It came with the message.", lambda root: root.item.is_inferred)
    size: BigInt = field("Its tokens that belong to the subject.", lambda root: root.item.size)
    call_count: int = field("How many of the selected calls carried it.", lambda root: root.item.call_count)
    tokens: BigInt = field("`size`, counted once for each of those calls.", lambda root: root.item.tokens)
    cost: float | None = field(
        "US dollars that those calls paid for it. Null if unpriced.", lambda root: root.item.cost
    )
    time_ms: BigInt = attribute(
        "Under the measure TIME, where items have no cost: its part of `timeMs`.", "item.time_ms"
    )
    share: float | None = field(
        f"Of the subject in this session. {SHARE}",
        lambda root: root.whole.share(root.item.cost, root.item.tokens, root.item.time_ms),
    )


def _part_of_cost(description: str, name: str) -> Any:
    return field(description, lambda root: None if root.sum.cost is None else getattr(root.sum, name))


def _figure(description: str, name: str) -> Any:
    return attribute(description, f"sum.{name}")


def _share(root: SubjectRoot) -> float | None:
    return root.whole.share(root.sum.cost, root.sum.tokens, root.sum.time_ms)


def _certainty(root: SubjectRoot) -> Certainty:
    return certainty_of(root.sum.kind, root.sum.cost, root.totals)


def _running_or_waiting_ms(root: SubjectRoot) -> int:
    return 0 if root.sum.kind == SubjectKind.OUTPUT else root.sum.time_ms - (root.sum.run_ms or 0)


async def _items(root: SubjectRoot, info: Info, first: First = None, after: After = None) -> Paged:
    loaders, by_time = info.context.loaders, root.profile.measure is Measure.TIME
    session = await loaders.session(root.session_id)
    loaders.budget.take_rows(_ITEMS_COST_ROWS)
    items = await loaders.read(
        lambda db: subjects.subject_items(db, root.profile.selection, session, root.sum.subject_key, by_time=by_time)
    )
    items.sort(key=lambda item: root.whole.rank(item.cost, item.tokens, item.time_ms))
    return page_of_list(info, items, "items", first, after, lambda item: _ItemRoot(root.session_id, item, root.own))


@strawberry.type(description="What a subject cost in one session, within the profile's period and model.")
class SubjectSession:
    session: SessionRef = session_edge("The session.")
    cost: float | None = field("US dollars. Null if unpriced.", lambda root: root.sum.cost)
    certainty: Certainty = field("Of `cost`.", _certainty)
    share: float | None = field(f"Of the subject. {SHARE}", _share)
    tokens: BigInt = _figure("Tokens, counted once for each call that was sent them.", "tokens")
    use_count: int = _figure("Uses.", "use_count")
    time_ms: BigInt = _figure("As in `Subject`.", "time_ms")
    running_or_waiting_ms: BigInt = field("As in `Subject`.", _running_or_waiting_ms)
    items: Connection[SubjectItem] = field("What made it, largest first. They add up to `cost`.", _items)


async def _own_name(root: SubjectRoot) -> Note | None:
    return of_subject(root.sum.kind, await _name(root))


async def _name(root: SubjectRoot) -> str:
    return (await root.profile.name_of(root.sum)).name


async def _repository(root: SubjectRoot) -> str | None:
    return (await root.profile.name_of(root.sum)).repository


def _unused_part(whole: SubjectSum) -> SubjectSum:
    cost = None if whole.cost is None else whole.unused_cost
    return structs.replace(whole, cost=cost, tokens=whole.unused_tokens, use_count=0)


async def _sessions(
    root: SubjectRoot,
    info: Info,
    first: First = None,
    after: After = None,
    unused: Annotated[bool, argument("Only those that never used it. They add up to `unusedCost`.")] = False,
) -> Paged:
    info.context.loaders.budget.take_rows(_ITEMS_COST_ROWS)
    sums = await info.context.loaders.read(
        lambda db: subjects.sums_by_session(db, root.profile.selection, root.sum.subject_key)
    )
    if unused:
        root = replace(root, sum=_unused_part(root.sum))
        sums = {session_id: _unused_part(own) for session_id, own in sums.items() if own.unused_session_count}
    ranked = sorted(
        sums, key=lambda each: (*root.whole.rank(sums[each].cost, sums[each].tokens, sums[each].time_ms), each)
    )

    def in_session(session_id: int) -> SubjectRoot:
        return SubjectRoot(root.profile, root.totals, sums[session_id], root.own, session_id)

    return page_of_list(info, ranked, "sessions", first, after, in_session)


async def _sections(root: SubjectRoot, info: Info) -> list[Any]:
    return await sections_of(root.profile, root.sum, info)


async def _trend(
    root: SubjectRoot, info: Info, every: Every = Interval.DAY, time_zone: TimeZone = "UTC"
) -> list[TrendStep]:
    first_day = first_days(every, zone_named(time_zone))

    async def load(db: Db, keys: list[int]) -> list[dict[date, SubjectFigures]]:
        found = await subjects.trends(db, root.profile.selection, first_day, keys)
        return [found[key] for key in keys]

    steps = await info.context.loaders.loader(("trend", root.profile, every, time_zone), load).load(
        root.sum.subject_key
    )
    starts = sorted(start for start, own in steps.items() if own.tokens or own.use_count or own.cost)
    return [TrendStep(start, steps[start], root.sum.cost is not None) for start in starts]


@strawberry.type(
    description="Something that a part of the bill belongs to: a file, a command, an MCP server and so on."
)
class Subject:
    id: strawberry.ID = field("The same in every profile and store.", lambda root: format_id(root.sum.subject_key))
    kind: SubjectKind = field("What it is.", lambda root: root.sum.kind)
    name: str = field("A path is relative to its repository where it lies inside one. It is log text.", _name)
    own_name: OwnName | None = own_name("name", _own_name)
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
    time_ms: BigInt = _figure(
        "`runMs`, and the time that was running or waiting. OUTPUT has the model's. Calls that overlap each count.",
        "time_ms",
    )
    run_ms: BigInt | None = _figure(
        "Running its tool calls, without waiting. Null if no log tells them apart.", "run_ms"
    )
    running_or_waiting_ms: BigInt = field(
        "The part of `timeMs` in which a log cannot tell running from waiting.", _running_or_waiting_ms
    )
    waiting_ms: BigInt = _figure("Its tool calls' waiting for a person, logged or inferred.", "waiting_ms")
    failure_count: int = _figure("Uses that failed. A person's refusal is no failure.", "failure_count")
    read_count: int = _figure("Of a file: tool calls that read it.", "read_count")
    reread_count: int = _figure("Those of `readCount` whose agent had read the same lines before.", "reread_count")
    edit_count: int = _figure("Of a file: tool calls that wrote or edited it.", "edit_count")
    session_count: int = field("How many sessions contribute.", lambda root: root.sum.session_count)
    inferred_cost: float | None = _part_of_cost("The part of `cost` for text that the log lacks.", "inferred_cost")
    unused_cost: float | None = _part_of_cost(
        "Of an MCP server, a tool's schema or a skill's listing: the part of `cost` in sessions that never used it.",
        "unused_cost",
    )
    unused_tokens: BigInt = field("The part of `tokens` in those sessions.", lambda root: root.sum.unused_tokens)
    unused_session_count: int = field("How many such sessions there are.", lambda root: root.sum.unused_session_count)
    sections: list[Section] = objects(
        "Of an instruction file: its cost by heading, largest first. They add up to `cost`.", _sections
    )
    trend: list[TrendPoint] = objects("Its figures over time, in order. Empty steps are left out.", _trend)
    sessions: Connection[SubjectSession] = field("Where it occurs, largest first. They add up to `cost`.", _sessions)
