"""Builds the schema, and decides how its errors reach a client."""

from __future__ import annotations

import logging
from functools import cache

import strawberry
from graphql import GraphQLError
from graphql.validation.validate import ValidationAbortedError
from strawberry.extensions import ValidationCache
from strawberry.schema.config import StrawberryConfig
from strawberry.types import ExecutionContext

from turnlens.api.executor import Executor
from turnlens.api.query import Query
from turnlens.api.scalars import SCALARS
from turnlens.api.strawberry_internals import RefusingSchema
from turnlens.api.validation import CACHED_QUERIES, BoundedParser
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


def build_schema(mutation: type | None = None, subscription: type | None = None) -> strawberry.Schema:
    return _Schema(
        query=Query,
        mutation=mutation,
        subscription=subscription,
        execution_context_class=Executor,
        config=StrawberryConfig(scalar_map=SCALARS),
        extensions=[BoundedParser, lambda: ValidationCache(CACHED_QUERIES)],
    )


@cache
def query_schema() -> strawberry.Schema:
    """The schema with queries alone. Reports use it, because the other two roots load the whole importer."""
    return build_schema()
