"""The commands that report run the same GraphQL operations as every other client."""

from __future__ import annotations

import gc
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any

from turnlens.api.client import fetch, open_service
from turnlens.api.context import Service
from turnlens.settings import Settings, bundled
from turnlens.store.read.lookups import find_task_id, stored_task_ids
from turnlens.transcript import TurnlensError

Json = dict[str, Any]

_COMMANDS_FILES = ("graphql/operations/cli_reports.graphql", "graphql/operations/subject.graphql")
_PAGE_SIZE = 100
_OPENING = "(?:query|mutation|subscription|fragment) "
_DEFINITION = re.compile(rf"^{_OPENING}(?P<name>\w+).*?(?=^{_OPENING}|\Z)", re.MULTILINE | re.DOTALL)
_SPREAD = re.compile(r"\.\.\.(\w+)")


def is_over_limit(error: TurnlensError) -> bool:
    return error.code == "LIMIT_EXCEEDED"


@cache
def _only(operation: str, document: str) -> str:
    """One operation with the fragments that it uses. Parsing and validating the rest would slow every command."""
    definitions = {found["name"]: found[0] for found in _DEFINITION.finditer(document)}
    needed = [operation]
    for name in needed:
        needed += [spread for spread in dict.fromkeys(_SPREAD.findall(definitions[name])) if spread not in needed]
    return "\n".join(definitions[name] for name in needed)


class Reports:
    def __init__(self, service: Service, document: str | None = None) -> None:
        self.service = service
        self.document = document or "\n".join(bundled(file).read_text("utf-8") for file in _COMMANDS_FILES)

    async def run(self, operation: str, **variables: Any) -> Json:
        return await fetch(self.service, _only(operation, self.document), operation, **variables)

    async def nodes(
        self, operation: str, path: str, limit: int | None, page_size: int = _PAGE_SIZE, /, **variables: Any
    ) -> list[Json]:
        """Up to `limit` nodes of the connection at a dotted path. A page that is too large is asked for in halves."""
        found: list[Json] = []
        after = None
        while limit is None or len(found) < limit:
            first = page_size if limit is None else min(limit - len(found), page_size)
            try:
                page = await self.run(operation, first=first, after=after, **variables)
            except TurnlensError as error:
                if first <= 1 or not is_over_limit(error):
                    raise
                page_size = first // 2
                continue
            for key in path.split("."):
                page = page[key]
            found += page["nodes"]
            after = page["pageInfo"]["endCursor"]
            if not page["pageInfo"]["hasNextPage"]:
                break
        return found

    async def atif(self, task_id: str) -> str:
        """The same download as the session page offers."""
        operation = bundled("graphql/operations/atif.graphql").read_text("utf-8")
        return str((await fetch(self.service, operation, "DownloadAtif", taskId=task_id))["session"]["atif"])

    async def task_ids(self) -> list[str]:
        async with self.service.store.read() as db:
            return await stored_task_ids(db)

    async def task_id(self, prefix: str) -> str:
        async with self.service.store.read() as db:
            return await find_task_id(db, prefix)


@asynccontextmanager
async def open_reports() -> AsyncIterator[Reports]:
    gc.freeze()  # The modules just loaded hold no garbage, and building the schema would set off a search of them.
    async with open_service(Settings.from_environment()) as service:
        yield Reports(service)
