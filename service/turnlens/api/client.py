"""Run GraphQL against a store in this process, with no server."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any

import strawberry
from strawberry.exceptions import MissingQueryError
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.types.graphql import OperationType

from turnlens.api.building import store_schema
from turnlens.api.context import RequestContext, Service
from turnlens.ingest.opening import open_priced_store
from turnlens.settings import Settings
from turnlens.store.write.author import Author
from turnlens.transcript import TurnlensError

Json = dict[str, Any]


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Service]:
    async with open_priced_store(settings) as store:
        with closing(Service(store)) as service:
            yield service


async def execute(
    service: Service,
    query: str,
    variables: Json | None = None,
    operation: str | None = None,
    *,
    read_only: bool = False,
) -> Json:
    """Run an operation, and return the response as a server would send it."""
    from turnlens.api.schema import schema  # `fetch` does without it, and so starts sooner.

    allowed = [OperationType.QUERY] if read_only else [OperationType.QUERY, OperationType.MUTATION]
    return await _respond(schema, service, query, variables, operation, allowed)


async def query_store(
    service: Service, query: str, variables: Json | None = None, operation: str | None = None
) -> Json:
    """As `execute`, for a query that can reach nothing but the store."""
    return await _respond(store_schema(), service, query, variables, operation, [OperationType.QUERY])


async def fetch(service: Service, query: str, operation: str | None = None, **variables: Any) -> Json:
    """Run a query, and return its data or raise its first error."""
    response = await query_store(service, query, variables, operation)
    for error in response.get("errors", ()):
        raise TurnlensError(error["extensions"]["code"], error["message"])
    data: Json = response["data"]
    return data


async def stream_calls(service: Service, **arguments: Any) -> AsyncIterator[bytes]:
    """The pages of `Query.callTable`. Each is a request of its own, so a slow reader holds nothing open."""
    query = """query($selection: Selection!, $of: CallKind, $format: TableFormat, $withText: Boolean, $after: Int) {
      callTable(selection: $selection, of: $of, format: $format, withText: $withText, after: $after) { text next } }"""
    after = 0
    while after is not None:
        page = (await fetch(service, query, **arguments, after=after))["callTable"]
        yield page["text"].encode()
        after = page["next"]


async def _respond(
    schema: strawberry.Schema,
    service: Service,
    query: str,
    variables: Json | None,
    operation: str | None,
    allowed: list[OperationType],
) -> Json:
    context = RequestContext(service, Author())
    try:
        result = await schema.execute(
            query, variables, context, operation_name=operation, allowed_operation_types=allowed
        )
    except InvalidOperationTypeError as error:
        if error.operation_type is OperationType.MUTATION:
            raise TurnlensError("READ_ONLY", "The store is read-only here, so a mutation is refused.") from None
        raise TurnlensError("BAD_REQUEST", "A subscription needs a server. Run `turnlens serve`.") from None
    except (CannotGetOperationTypeError, MissingQueryError):
        raise TurnlensError(
            "BAD_REQUEST", f"There is no operation {operation or ''} to run.".replace("  ", " ")
        ) from None
    finally:
        context.close()
    return {"data": result.data} | ({"errors": [error.formatted for error in result.errors]} if result.errors else {})
