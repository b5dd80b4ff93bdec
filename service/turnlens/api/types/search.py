"""Search results. The root of a hit is a `store.search.Hit`."""

from collections.abc import Awaitable
from typing import Annotated

import strawberry

from turnlens.analysis.text import storable
from turnlens.api.connections import After, Edge, First, Paged, PageInfo, parse_window
from turnlens.api.context import Info
from turnlens.api.fields import argument, field
from turnlens.api.types.inputs import check_search_length
from turnlens.api.types.refs import MessageRef, SessionRef, ToolCallRef, TurnRef
from turnlens.store.db.models import SessionRow, ToolCallRow, TurnRow
from turnlens.store.read import search as index
from turnlens.store.read.paging import Page


def _session(root: index.Hit, info: Info) -> Awaitable[SessionRow]:
    return info.context.loaders.row(SessionRow, root.message.session_id)


def _turn(root: index.Hit, info: Info) -> Awaitable[TurnRow]:
    return info.context.loaders.row(TurnRow, root.message.id_of(root.message.turn_no or 0))


def _tool_call(root: index.Hit, info: Info) -> Awaitable[ToolCallRow] | None:
    no = root.message.tool_call_no
    return None if no is None else info.context.loaders.row(ToolCallRow, root.message.id_of(no))


@strawberry.type(description="A message that holds every word of a search.")
class SearchHit:
    snippet: str = field("The match with some text around it, on one line. It is plain text, with no markup.")
    match_start: int = field("Where the match starts in the snippet, in Unicode characters.")
    match_end: int = field("Where it ends.")
    message: MessageRef = field("The message.")
    tool_call: ToolCallRef | None = field("The tool call whose result it is. Null for anything else.", _tool_call)
    turn: TurnRef = field("The turn that it belongs to.", _turn)
    session: SessionRef = field("The session that it is in.", _session)


@strawberry.type(description="One page of a search. It has no count, since each hit is checked against its text.")
class SearchHitConnection:
    nodes: list[SearchHit] = field("The hits.")
    edges: list[Edge[SearchHit]] = field("The hits with their cursors.", lambda root: root.edges())
    page_info: PageInfo = field("How to get the next page. A short page may still have one.", lambda root: root)


async def search(
    info: Info,
    text: Annotated[
        str, argument("Words, all of which must occur. Punctuation is matched as written; by itself it finds nothing.")
    ],
    task_id: Annotated[str | None, argument("Only in this session.")] = None,
    first: First = None,
    after: After = None,
) -> Paged:
    check_search_length(text)
    window = parse_window("search", first, after, None, None)
    info.context.take_objects(info, window.size)
    loaders = info.context.loaders
    session = None if task_id is None else await loaders.find(SessionRow, "task_id", storable(task_id))
    found = index.Hits([], None)
    if session or task_id is None:
        below = window.after[1] if window.after else None
        session_id = session.id if session else None
        found = await loaders.read(lambda db: index.search(db, storable(text), session_id, window.size, below))
    page = Page([(0, hit.message.id) for hit in found.hits], after is not None, found.resume_below is not None)
    return Paged(found.hits, page, "search", end_position=(0, found.resume_below) if found.resume_below else None)
