"""The schema, and how its errors reach a client."""

from __future__ import annotations

import logging
from typing import Any

import strawberry
from graphql import GraphQLError
from strawberry.extensions import ValidationCache
from strawberry.schema.config import StrawberryConfig
from strawberry.types import ExecutionContext
from strawberry.types.execution import PreExecutionError
from strawberry.types.graphql import OperationType

from turnlens.api.executor import Executor
from turnlens.api.mutation import Mutation
from turnlens.api.query import Query
from turnlens.api.scalars import SCALARS
from turnlens.api.subscription import Subscription
from turnlens.api.validation import CACHED_QUERIES, BoundedParser
from turnlens.transcript import TurnlensError

_TOO_INTRICATE = "The query repeats fields or fragments past the limit of what can be validated. Ask for each once."

_log = logging.getLogger(__name__)


class _Schema(strawberry.Schema):
    async def _prepare_operation_async(
        self, context: ExecutionContext, extensions_runner: Any
    ) -> PreExecutionError | None:
        """In a stream, Strawberry would let an extension's refusal break the connection."""
        try:
            return await super()._prepare_operation_async(context, extensions_runner)
        except GraphQLError as error:
            return PreExecutionError(None, [error])
        except TurnlensError as error:
            return PreExecutionError(None, [GraphQLError(error.message, original_error=error)])

    async def _execute_operation(self, execution_context: ExecutionContext, *args: Any, **kwargs: Any) -> Any:
        if execution_context.operation_type is OperationType.SUBSCRIPTION:
            raise TurnlensError("BAD_REQUEST", "A subscription needs the header `Accept: text/event-stream`.")
        return await super()._execute_operation(execution_context, *args, **kwargs)

    def process_errors(self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None) -> None:
        """Give each error a stable code. What was not expected is logged, and its text is kept from the client."""
        logged = set()
        for error in errors:
            cause = error.original_error
            if isinstance(cause, TurnlensError):
                code = cause.code
            elif error.message == "Validation aborted.":  # graphql-core's own budget ran out.
                code, error.message = "LIMIT_EXCEEDED", _TOO_INTRICATE
            elif error.path is None:
                code = (error.extensions or {}).get("code", "BAD_REQUEST")
            else:
                if error.message not in logged:
                    logged.add(error.message)
                    _log.error("A query failed at %s", error.path, exc_info=cause or error)
                code, error.message = "INTERNAL", "Something went wrong in turnlens. Its log has the details."
            error.extensions = {"code": code}


schema = _Schema(
    query=Query,
    mutation=Mutation,
    subscription=Subscription,
    execution_context_class=Executor,
    config=StrawberryConfig(scalar_map=SCALARS),
    extensions=[BoundedParser, lambda: ValidationCache(CACHED_QUERIES)],
)
