"""Search results. The root of a hit is a `Hit` of the store's search."""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Annotated

import strawberry

from turnlens.analysis.graph import MessageRecord, ToolCallRecord, TurnRecord
from turnlens.analysis.text import storable
from turnlens.api.connections import After, Edge, First, Paged, PageInfo, parse_window
from turnlens.api.context import Info
from turnlens.api.fields import argument, describe_enum, edge, field, objects, optional
from turnlens.api.scalars import DateTime
from turnlens.api.types.inputs import SessionFilter, session_filter
from turnlens.api.types.refs import MessageRef, SessionRef, ToolCallRef, TurnRef
from turnlens.limits import MAX_RANKED_CANDIDATES, check_search_length
from turnlens.store.db.models import SessionRow
from turnlens.store.read.paging import Page
from turnlens.store.read.search import messages
from turnlens.store.read.search.candidates import Scope, SearchRole
from turnlens.store.read.search.checking import Hit
from turnlens.store.read.search.messages import Hits, SearchOrder
from turnlens.store.read.search.query import Query
from turnlens.store.read.search.ranking import Ranking
from turnlens.store.read.search.sessions import named_sessions

_MAX_NAMED_SESSIONS = 50

describe_enum(
    SearchOrder,
    "What search hits can be sorted by.",
    LAST_ADDED="The sessions that were added to the store last come first.",
    NEWEST="The `createdAt` of the hit's turn, latest first.",
    BEST_MATCH="The words side by side, then whole words, then prompts and answers, then the newest.",
)
describe_enum(
    SearchRole,
    "Who wrote a message.",
    USER="A prompt.",
    ASSISTANT="An answer, with its reasoning and the arguments of its tool calls.",
    TOOL="A tool's result.",
    CONTEXT="Anything else, such as a skill, a summary or injected context.",
)


@strawberry.input(description="Narrows a search. Every condition given must hold.")
class SearchFilter:
    sessions: SessionFilter | None = optional("It is in one of these sessions, such as those of a project.")
    roles: list[SearchRole] | None = optional("It has one of these roles. An empty list matches none.")
    since: DateTime | None = optional("Its turn began at or after this.")
    until: DateTime | None = optional("Its turn began before this.")


@dataclass(slots=True, kw_only=True)
class _Results(Paged):
    query: Query
    scope: Scope | None  # None when the session to search does not exist.
    ranking: Ranking | None


def _session(root: Hit, info: Info) -> Awaitable[SessionRow]:
    return info.context.loaders.session(root.message.session_id)


@strawberry.type(description="A message that holds every word and phrase of a search.")
class SearchHit:
    snippet: str = field(
        "The match with some text around it, on one line. It is plain text, with no markup.",
        lambda root: root.snippet.text,
    )
    match_start: int = field(
        "Where the match starts in the snippet, in Unicode characters.", lambda root: root.snippet.match_start
    )
    match_end: int = field("Where it ends.", lambda root: root.snippet.match_end)
    message: MessageRef = edge("The message.", MessageRecord, "message.no")
    tool_call: ToolCallRef | None = edge(
        "The tool call whose result it is. Null for anything else.", ToolCallRecord, "message.tool_call_no"
    )
    turn: TurnRef = edge("The turn that it belongs to.", TurnRecord, "message.turn_no")
    session: SessionRef = field("The session that it is in.", _session)


@strawberry.type(description="How an order by best match was made.")
class SearchRanking:
    candidate_count: int = field("How many messages were checked for this page.")
    is_complete: bool = field(
        f"False if only the {MAX_RANKED_CANDIDATES} newest candidates could rank as having the words side by side. "
        "The others are still found."
    )


async def _named_sessions(root: _Results, info: Info) -> list[SessionRow]:
    loaders, scope = info.context.loaders, root.scope
    if scope is None:
        return []
    ids = await loaders.read(lambda db: named_sessions(db, root.query, scope))
    return await asyncio.gather(*(loaders.session(each) for each in ids[:_MAX_NAMED_SESSIONS]))


@strawberry.type(description="One page of a search. It has no count, since each hit is checked against its text.")
class SearchHitConnection:
    nodes: list[SearchHit] = field("The hits.")
    edges: list[Edge[SearchHit]] = field("The hits with their cursors.", lambda root: root.edges())
    page_info: PageInfo = field("How to get the next page. A short page may still have one.", lambda root: root)
    ranking: SearchRanking | None = field(
        "What `BEST_MATCH` ranked. Null in another order, or if nothing was searched."
    )
    sessions: list[SessionRef] = objects(
        f"Up to {_MAX_NAMED_SESSIONS} sessions whose title or id matches, closest first. They are the same on every "
        "page, and there are none when the filter has `roles`.",
        _named_sessions,
    )


async def search(
    info: Info,
    text: Annotated[
        str,
        argument(
            "Words and quoted phrases, all of which must occur. Punctuation is matched as written; by itself it finds "
            "nothing."
        ),
    ],
    task_id: Annotated[str | None, argument("Only in this session.")] = None,
    first: First = None,
    after: After = None,
    filter: Annotated[SearchFilter | None, argument("Only the messages that pass this.")] = None,
    order_by: Annotated[SearchOrder, argument("What to sort by.")] = SearchOrder.LAST_ADDED,
) -> Paged:
    check_search_length(text)
    window = parse_window(order_by.value, first, after, None, None)
    info.context.take_objects(info, window.size)
    query, scope = Query(storable(text)), await _scope(info, task_id, filter or SearchFilter())
    found = Hits([])
    if scope:
        found = await info.context.loaders.read(
            lambda db: messages.search(db, query, scope, window.size, window.after, order_by)
        )
    page = Page([hit.position for hit in found.hits], after is not None, found.resume_after is not None)
    return _Results(
        found.hits,
        page,
        order_by.value,
        end_position=found.resume_after,
        query=query,
        scope=scope,
        ranking=found.ranking,
    )


async def _scope(info: Info, task_id: str | None, given: SearchFilter) -> Scope | None:
    session = None if task_id is None else await info.context.loaders.session_named(storable(task_id))
    if task_id is not None and session is None:
        return None
    sessions = session_filter(given.sessions) if given.sessions else None
    return Scope(session.id if session else None, sessions, given.roles, given.since, given.until)
