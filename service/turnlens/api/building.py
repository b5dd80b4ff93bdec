"""Builds the schema, and decides how its errors reach a client."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator
from functools import cache

import strawberry
from graphql import GraphQLError
from graphql.validation.validate import ValidationAbortedError
from strawberry.extensions import SchemaExtension, ValidationCache
from strawberry.schema.config import StrawberryConfig
from strawberry.types import ExecutionContext

from turnlens.api.executor import Executor
from turnlens.api.query import StoreQuery
from turnlens.api.scalars import SCALARS
from turnlens.api.strawberry_internals import RefusingSchema
from turnlens.api.validation import CACHED_QUERIES, BoundedParser
from turnlens.store.upkeep.indexing import finish_index
from turnlens.transcript import TurnlensError

_TOO_INTRICATE = "The query repeats fields or fragments past the limit of what can be validated. Ask for each once."
# graphql-core gives up when a query takes too much work to validate, and also when it has found more errors than this.
_MAX_VALIDATION_ERRORS = 100

_log = logging.getLogger(__name__)


class _Schema(RefusingSchema):
    def process_errors(self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None) -> None:
        """Give each error a stable code. What was not expected is logged, and its text is kept from the client."""
        logged = set()
        for error in errors:
            cause = error.original_error
            if isinstance(cause, TurnlensError):
                code = cause.code
            elif isinstance(error, ValidationAbortedError) and len(errors) <= _MAX_VALIDATION_ERRORS:
                code, error.message = "LIMIT_EXCEEDED", _TOO_INTRICATE
            elif error.path is None:
                code = (error.extensions or {}).get("code", "BAD_REQUEST")
            else:
                if error.message not in logged:
                    logged.add(error.message)
                    _log.error("A query failed at %s", error.path, exc_info=cause or error)
                code, error.message = "INTERNAL", "Something went wrong in turnlens. Its log has the details."
            error.extensions = {"code": code}
            if isinstance(cause, TurnlensError) and cause.problem.template:
                error.extensions |= {"template": cause.problem.template, "parameters": cause.problem.parameters}


class _IndexFirst(SchemaExtension):
    """An import may leave the search index for later. Finish it before a request that could search reads."""

    async def on_execute(self) -> AsyncIterator[None]:
        query = self.execution_context.query or ""
        if "search" in query or "find" in query:
            await finish_index(self.execution_context.context.service.store)
        yield


def build_schema(query: type, mutation: type | None = None, subscription: type | None = None) -> strawberry.Schema:
    return _Schema(
        query=query,
        mutation=mutation,
        subscription=subscription,
        execution_context_class=Executor,
        config=StrawberryConfig(scalar_map=SCALARS),
        extensions=[BoundedParser, lambda: ValidationCache(CACHED_QUERIES), _IndexFirst],
    )


@cache
def store_schema() -> strawberry.Schema:
    """Queries of the store alone, for MCP. Reports use it too, because the rest loads the whole importer."""
    return build_schema(StoreQuery)
