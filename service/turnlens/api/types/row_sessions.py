"""One row of a breakdown, or of the figures for tools and skills, divided among the sessions that made it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import reduce
from typing import Annotated

import strawberry

from turnlens.analysis.certainty import Certainty
from turnlens.analysis.graph import Redundancy, TurnRecord
from turnlens.analysis.measures import Totals, add_known
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, describe_enum, field, session_edge
from turnlens.api.profiles import ProfileRoot, Whole
from turnlens.api.scalars import BigInt
from turnlens.api.types.refs import SessionRef
from turnlens.api.types.selection import TimeZone, zone_named
from turnlens.api.types.subject import SHARE
from turnlens.store.db.models import SkillEventRow
from turnlens.store.read import calls, skills, tool_figures, usage
from turnlens.store.read.ledger import add_up
from turnlens.store.read.usage import Grouping
from turnlens.store.tables.ledger import SESSION
from turnlens.transcript import Source


class Used(Enum):
    TOOL = auto()
    MCP_SERVER = auto()
    SKILL = auto()


describe_enum(
    Used,
    "Something that an agent uses.",
    TOOL="As in `toolStats`.",
    MCP_SERVER="As in `mcpServerStats`.",
    SKILL="As in `skillStats`.",
)


@dataclass(slots=True)
class _Part:
    session_id: int
    cost: float | None
    tokens: int | None
    count: int
    certainty: Certainty
    share: float | None = None

    @property
    def size(self) -> int:
        """What it is ranked by while any call is unpriced."""
        return self.count if self.tokens is None else self.tokens


@dataclass(frozen=True, slots=True)
class _Row:
    cost: float | None
    tokens: int | None
    count: int
    parts: list[_Part]


def _row_of(parts: list[_Part], by_tokens: bool) -> _Row:
    cost: float | None = reduce(add_known, (part.cost for part in parts), None)
    whole = Whole(cost, sum(part.size for part in parts), by_tokens)
    for part in parts:
        part.share = whole.share(part.cost, part.size)
    parts.sort(key=lambda part: (*whole.rank(part.cost, part.size), part.session_id))
    tokens = whole.tokens if all(part.tokens is not None for part in parts) else None
    return _Row(cost, tokens, sum(part.count for part in parts), parts)


@strawberry.type(description="What one session adds to a row.")
class RowSession:
    session: SessionRef = session_edge("The session.")
    cost: float | None = field("US dollars. Null if unpriced.")
    certainty: Certainty = field("Of `cost`.")
    tokens: BigInt | None = field("Its part of the row's `tokens`.")
    count: int = field("Its part of the row's `count`.")
    share: float | None = field(f"Of the row. {SHARE} A skill goes by uses in place of tokens.")


def _sessions(root: _Row, info: Info, first: First = None, after: After = None) -> Paged:
    return page_of_list(info, root.parts, "row sessions", first, after)


@strawberry.type(description="A row's figures, and the sessions that add up to them.")
class RowSessions:
    cost: float | None = field("US dollars: a group's cost, or else the carrying cost. Null if unpriced.")
    tokens: BigInt | None = field("A group's tokens, or those of a tool's results. Null for a skill.")
    count: int = field("A group's model calls, a tool's calls or a skill's uses.")
    sessions: Connection[RowSession] = field("Largest share first.", _sessions)


async def sessions_of_group(
    root: ProfileRoot,
    by: Annotated[Grouping, argument("As in `breakdown`.")],
    key: Annotated[str | None, argument("The row's `key`, which can be null.")] = None,
    time_zone: TimeZone = "UTC",
) -> _Row:
    zone = zone_named(time_zone)
    stored_key = Source[key].value if by is Grouping.SOURCE and key and key in Source.__members__ else key
    found = await root.loaders.read(lambda db: usage.group_by_session(db, root.selection, by, stored_key, zone))
    parts = [
        _Part(session_id, own.cost, own.total_tokens, own.model_call_count, own.coverage.cost)
        for session_id, own in found.items()
    ]
    return _row_of(parts, any(own.coverage.ranks_by_tokens for own in found.values()))


async def sessions_of_redundancy(root: ProfileRoot, reason: Annotated[Redundancy, argument("Which.")]) -> _Row:
    found = await root.loaders.read(lambda db: add_up(db, root.selection, Totals, [SESSION]))
    parts = [
        _Part(
            session_id,
            own.cost and getattr(own, f"{reason}_cost"),
            tokens,
            own.model_call_count,
            own.coverage.prompt_cost,
        )
        for session_id, own in found.items()
        if (tokens := getattr(own, f"{reason}_tokens"))
    ]
    return _row_of(parts, any(own.coverage.ranks_by_tokens for own in found.values()))


async def calls_of_size(
    root: ProfileRoot,
    info: Info,
    key: Annotated[str, argument("The `key` of a row of `breakdown(by: PROMPT_SIZE)`.")],
    first: First = None,
    after: After = None,
) -> Paged:
    turn_ids = await root.loaders.read(lambda db: calls.of_size(db, root.selection, key))
    paged = page_of_list(info, turn_ids, f"calls of {key}", first, after)
    root.loaders.budget.take_session_rows(len(turn_ids))
    paged.nodes = await root.loaders.records(TurnRecord, paged.nodes)
    return paged


async def sessions_of_use(
    root: ProfileRoot, of: Annotated[Used, argument("What it is.")], name: Annotated[str, argument("Its `name`.")]
) -> _Row:
    selection = replace(root.selection, models=None)
    coverage = (await root.loaders.read(lambda db: usage.total(db, selection))).coverage

    def part(session_id: int, cost: float | None, tokens: int | None, count: int) -> _Part:
        return _Part(session_id, cost, tokens, count, Certainty.UNKNOWN if cost is None else coverage.prompt_cost)

    if of is Used.SKILL:
        events: defaultdict[int, list[SkillEventRow]] = defaultdict(list)
        for event in await root.loaders.read(lambda db: skills.selected_skill_events(db, selection)):
            events[event.session_id].append(event)
        parts = [
            part(session_id, use.carrying_cost, None, use.use_count)
            for session_id, own in events.items()
            for use in skills.skill_uses(own)
            if use.name == name
        ]
    else:
        named = tool_figures.Named[of.name]
        found = await root.loaders.read(lambda db: tool_figures.tool_by_session(db, selection, named, name))
        sums = {session_id: use.sums for session_id, use in found.items()}
        parts = [part(each, own.carrying_cost, own.result_tokens, own.call_count) for each, own in sums.items()]
    return _row_of(parts, coverage.ranks_by_tokens)
