"""Connections: opaque keyset cursors, and paging in both directions."""

import asyncio
import base64
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

import msgspec
import strawberry

from turnlens.api.context import Info
from turnlens.api.fields import argument, field
from turnlens.limits import MAX_PAGE_SIZE, LimitExceeded
from turnlens.store.read.paging import Listing, Page, Position, Window
from turnlens.transcript import TurnlensError

DEFAULT_PAGE_SIZE = 50

Node = TypeVar("Node")
First = Annotated[
    int | None, argument(f"How many from the start: {DEFAULT_PAGE_SIZE} by default, {MAX_PAGE_SIZE} at most.")
]
Last = Annotated[int | None, argument("How many from the end, in place of `first`.")]
After = Annotated[str | None, argument("Only what follows this cursor.")]
Before = Annotated[str | None, argument("Only what precedes this cursor.")]


@dataclass(slots=True)
class Paged:
    """The root of a connection and of its `PageInfo`."""

    nodes: Sequence[Any]
    page: Page
    order: str  # A cursor is good for one order only.
    count: Callable[[], Awaitable[int] | int] | None = None
    end_position: Position | None = None  # Where to go on from, if that is past the last node.

    def cursor(self, position: Position) -> str:
        return base64.urlsafe_b64encode(msgspec.json.encode([self.order, *position])).decode()

    def edges(self) -> list["_Edge"]:
        return [_Edge(self.cursor(at), node) for at, node in zip(self.page.positions, self.nodes, strict=True)]

    def start_cursor(self) -> str | None:
        return self.cursor(self.page.positions[0]) if self.nodes else None

    def end_cursor(self) -> str | None:
        position = self.end_position or (self.page.positions[-1] if self.nodes else None)
        return position and self.cursor(position)


@dataclass(slots=True)
class _Edge:
    cursor: str
    node: Any


@strawberry.type(description="Where a page lies in its list.")
class PageInfo:
    has_next_page: bool = field("Whether more may follow.", lambda root: root.page.has_next)
    has_previous_page: bool = field("Whether more may precede.", lambda root: root.page.has_previous)
    start_cursor: str | None = field("Pass it as `before`. Null on an empty page.", lambda root: root.start_cursor())
    end_cursor: str | None = field("Pass it as `after`. Null on an empty page.", lambda root: root.end_cursor())


@strawberry.type(description="An item of a list, with its cursor.")
class Edge(Generic[Node]):
    cursor: str = field("Opaque. It is good for the same list in the same order.")
    node: Node = field("The item.")


@strawberry.type(description="One page of a list.")
class Connection(Generic[Node]):
    nodes: list[Node] = field("The items.")
    edges: list[Edge[Node]] = field("The items with their cursors.", lambda root: root.edges())
    page_info: PageInfo = field("How to get the pages around it.", lambda root: root)
    total_count: int = field("How many items match, on all pages.", lambda root: root.count())


def parse_window(order: str, first: int | None, after: str | None, last: int | None, before: str | None) -> Window:
    if first is not None and last is not None:
        raise TurnlensError("BAD_ARGUMENT", "Give `first` or `last`, not both.")
    size = next((each for each in (first, last) if each is not None), DEFAULT_PAGE_SIZE)
    if size < 0:
        raise TurnlensError("BAD_ARGUMENT", "A page cannot have a negative size.")
    if size > MAX_PAGE_SIZE:
        raise LimitExceeded(f"The limit for a page is {MAX_PAGE_SIZE} items. Follow `pageInfo.endCursor` for more.")
    from_end = last is not None or (first is None and after is None and before is not None)
    return Window(size, from_end, _position(after, order), _position(before, order))


def _position(cursor: str | None, order: str) -> Position | None:
    if cursor is None:
        return None
    try:
        own_order, sort_value, row_id = msgspec.json.decode(base64.urlsafe_b64decode(cursor))
        if own_order == order and type(row_id) is int and 0 <= row_id < 2**63:
            return float(sort_value), row_id
    except (ValueError, TypeError):
        pass
    raise TurnlensError("BAD_CURSOR", "That cursor is not from this list in this order. Start from the first page.")


async def page_of_rows(
    info: Info, listing: Listing, first: int | None, after: str | None, last: int | None, before: str | None
) -> Paged:
    order = f"{listing.model.__name__[:4]}{'-' if listing.descending else '+'}{listing.sort_column or ''}"
    loaders = info.context.loaders
    page, rows = await loaders.page(listing, parse_window(order, first, after, last, before))
    info.context.take_objects(info, len(rows))
    await asyncio.sleep(0)  # Let sibling pages be charged first, so that none is built if they are over budget.
    loaders.budget.check()
    return Paged(rows, page, order, lambda: loaders.count(listing))


def page_of_positions(total: int, window: Window) -> tuple[range, Page]:
    """Page through a list that is numbered from 0. Returns the positions to show, and their page."""
    between = range(total)[window.after[1] + 1 if window.after else 0 : window.before[1] if window.before else total]
    shown = between[max(len(between) - window.size, 0) :] if window.from_end else between[: window.size]
    return shown, Page([(0, position) for position in shown], shown.start > 0, shown.stop < total)


def page_of_list(
    info: Info,
    items: Sequence[Any],
    order: str,
    first: int | None,
    after: str | None,
    root_of: Callable[[Any], Any] = lambda item: item,
    last: int | None = None,
    before: str | None = None,
) -> Paged:
    """For a list that is already in memory. `root_of` makes a node of each item that is shown."""
    shown, page = page_of_positions(len(items), parse_window(order, first, after, last, before))
    info.context.take_objects(info, len(shown))
    return Paged([root_of(items[position]) for position in shown], page, order, lambda: len(items))
