"""Runs the operations in `graphql/operations` by name. GraphQL is slow to load, so it is loaded on first use."""

from __future__ import annotations

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from turnlens.transcript import TurnlensError

if TYPE_CHECKING:
    from graphql import DocumentNode

    from turnlens.api.context import Service

Json = dict[str, Any]

_PAGE_SIZE = 100


def is_over_limit(error: TurnlensError) -> bool:
    return error.code == "LIMIT_EXCEEDED"


class Reports:
    def __init__(self, service: Service) -> None:
        self.service = service

    async def run(self, operation: str, **variables: Any) -> Json:
        from turnlens.api.client import fetch

        return await fetch(self.service, _document(operation), operation, **variables)

    async def nodes(
        self, operation: str, path: str, limit: int | None, page_size: int = _PAGE_SIZE, /, **variables: Any
    ) -> list[Json]:
        return [node async for node in self.each_node(operation, path, limit, page_size, **variables)]

    async def each_node(
        self, operation: str, path: str, limit: int | None, page_size: int = _PAGE_SIZE, /, **variables: Any
    ) -> AsyncIterator[Json]:
        """Up to `limit` nodes of the connection at a dotted path. A page that is too large is asked for in halves."""
        count, after = 0, None
        while limit is None or count < limit:
            first = page_size if limit is None else min(limit - count, page_size)
            try:
                page = await self.run(operation, first=first, after=after, **variables)
            except TurnlensError as error:
                if first <= 1 or not is_over_limit(error):
                    raise
                page_size = first // 2
                continue
            for key in path.split("."):
                page = page[key]
            for node in page["nodes"]:
                yield node
            count, after = count + len(page["nodes"]), page["pageInfo"]["endCursor"]
            if not page["pageInfo"]["hasNextPage"]:
                break

    async def task_ids(self) -> list[str]:
        from turnlens.store.read.lookups import stored_task_ids

        async with self.service.store.read() as db:
            return await stored_task_ids(db)

    async def skill_filter(self, names: list[str]) -> list[str]:
        from turnlens.store.read.skills import with_every_body

        async with self.service.store.read() as db:
            return await with_every_body(db, names)

    async def task_id(self, prefix: str) -> str:
        from turnlens.store.read.current import find_own_task_id

        async with self.service.store.read() as db:
            return await find_own_task_id(db, prefix)


@asynccontextmanager
async def open_reports() -> AsyncIterator[Reports]:
    from turnlens.api.client import open_service
    from turnlens.settings import Settings

    gc.freeze()  # The modules just loaded hold no garbage, and building the schema would set off a search of them.
    async with open_service(Settings.from_environment()) as service:
        yield Reports(service)


@cache
def _document(operation: str) -> str:
    """One operation with the fragments that it uses. Validating the rest would slow every command."""
    from graphql import print_ast

    files = ("cli_*", "subject") if operation.startswith("Cli") else ("*",)
    return print_ast(_operations_in(files)[operation])


@cache
def _operations_in(patterns: tuple[str, ...]) -> dict[str, DocumentNode]:
    from graphql import parse, separate_operations

    from turnlens.settings import bundled

    files = [file for pattern in patterns for file in bundled("graphql/operations").glob(f"{pattern}.graphql")]
    return separate_operations(parse("\n".join(file.read_text("utf-8") for file in files), no_location=True))
