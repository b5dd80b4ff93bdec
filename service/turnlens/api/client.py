"""Run GraphQL against a store in this process, with no server."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from strawberry.exceptions import MissingQueryError
from strawberry.schema.exceptions import CannotGetOperationTypeError, InvalidOperationTypeError
from strawberry.types.graphql import OperationType

from turnlens.api.context import RequestContext, Service
from turnlens.api.schema import schema
from turnlens.ingest.importer import Importer
from turnlens.ingest.prices import load_prices
from turnlens.ingest.staging import sweep_staging
from turnlens.settings import Settings
from turnlens.store.db.database import open_store
from turnlens.store.write.author import Author
from turnlens.store.write.unpriced import offer_prices
from turnlens.transcript import TurnlensError

Json = dict[str, Any]


@asynccontextmanager
async def open_service(settings: Settings) -> AsyncIterator[Service]:
    async with open_store(settings) as store:
        sweep_staging(settings)
        # What is stored can be read whatever is wrong with the prices. An import, or `turnlens prices`, says what.
        with suppress(TurnlensError):
            prices = load_prices(settings)
            await offer_prices(store, prices.book, prices.digest)
        importer = Importer(store)
        try:
            yield Service(store, importer)
        finally:
            importer.close()


async def execute(
    service: Service,
    query: str,
    variables: Json | None = None,
    operation: str | None = None,
    *,
    read_only: bool = False,
) -> Json:
    """Run an operation, and return the response as a server would send it."""
    context = RequestContext(service, Author())
    allowed = [OperationType.QUERY] if read_only else [OperationType.QUERY, OperationType.MUTATION]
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


async def fetch(service: Service, query: str, operation: str | None = None, **variables: Any) -> Json:
    """Run an operation, and return its data or raise its first error."""
    response = await execute(service, query, variables, operation)
    for error in response.get("errors", ()):
        raise TurnlensError(error["extensions"]["code"], error["message"])
    data: Json = response["data"]
    return data
