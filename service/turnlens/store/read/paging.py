"""Keyset pages of any table. Pages for many parents are one statement."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from tortoise.models import Model

from turnlens.store.db.sql import Db, Where
from turnlens.store.db.tortoise_internals import table_name

MAX_BATCH = 400  # SQLite unites at most 500 selects.

Position = tuple[float, int]
"""A row's sort value and its id."""


@dataclass(frozen=True, slots=True)
class Listing:
    model: type[Model]
    where: Where
    sort_column: str | None = None  # A number. Without one, rows come in the order of their ids.
    descending: bool = False


@dataclass(frozen=True, slots=True)
class Window:
    size: int
    from_end: bool = False
    after: Position | None = None
    before: Position | None = None


@dataclass(frozen=True, slots=True)
class Page:
    positions: list[Position]
    has_previous: bool
    has_next: bool


async def fetch_pages(db: Db, requests: Sequence[tuple[Listing, Window]]) -> list[Page]:
    selects: list[str] = []
    params: list[object] = []
    for index, (listing, window) in enumerate(requests):
        where = listing.where
        if window.after:
            where &= _beyond(listing, window.after, "<" if listing.descending else ">")
        if window.before:
            where &= _beyond(listing, window.before, ">" if listing.descending else "<")
        direction = "DESC" if listing.descending != window.from_end else "ASC"
        order = f"sort_value {direction}, id {direction}" if listing.sort_column else f"id {direction}"
        selects.append(
            f"SELECT * FROM (SELECT {index} AS request, {_sort_value(listing)} AS sort_value, id "
            f"FROM {table_name(listing.model)} WHERE {where.sql} ORDER BY {order} LIMIT {window.size + 1:d}) AS page"
        )
        params += where.params
    found: list[list[Position]] = [[] for _ in requests]
    for index, sort_value, row_id in await db.fetch(" UNION ALL ".join(selects), params):
        found[index].append((sort_value, row_id))
    return [_page(positions, *request) for positions, request in zip(found, requests, strict=True)]


async def count_rows(db: Db, listings: Sequence[Listing]) -> list[int]:
    selects = [
        f"SELECT {index}, COUNT(*) FROM {table_name(listing.model)} WHERE {listing.where.sql}"
        for index, listing in enumerate(listings)
    ]
    rows = await db.fetch(" UNION ALL ".join(selects), [param for each in listings for param in each.where.params])
    return [count for _, count in sorted(map(tuple, rows))]


def _sort_value(listing: Listing) -> str:
    """The SQL expression to sort by. Unknown values come last in either direction, on either database."""
    unknown = "-1e300" if listing.descending else "1e300"
    return f"COALESCE(CAST({listing.sort_column or 0} AS DOUBLE PRECISION), {unknown})"


def _beyond(listing: Listing, position: Position, comparison: str) -> Where:
    if listing.sort_column is None:
        return Where(f"id {comparison} ?", position[1:])
    return Where(f"({_sort_value(listing)}, id) {comparison} (?, ?)", position)


def _page(positions: list[Position], listing: Listing, window: Window) -> Page:
    positions.sort(reverse=listing.descending)
    more = len(positions) > window.size
    if window.from_end:
        return Page(positions[more:], has_previous=more, has_next=window.before is not None)
    return Page(positions[: window.size], has_previous=window.after is not None, has_next=more)
