"""Everything that relies on private parts of Strawberry. `tests/test_library_internals.py` checks each of them."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum
from typing import Any

import strawberry
from graphql import GraphQLError, GraphQLField, GraphQLResolveInfo
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext
from strawberry.types import ExecutionContext
from strawberry.types.execution import PreExecutionError
from strawberry.types.graphql import OperationType

from turnlens.transcript import TurnlensError

BaseExecutor = StrawberryGraphQLCoreExecutionContext


class RefusingSchema(strawberry.Schema):
    """A schema that answers an operation that it cannot start with an ordinary GraphQL error."""

    async def _prepare_operation_async(
        self, context: ExecutionContext, extensions_runner: Any
    ) -> PreExecutionError | None:
        """Report an extension's refusal as an error. In a stream, Strawberry would let it break the connection."""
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


def resolve_info(info: strawberry.Info[Any, Any]) -> GraphQLResolveInfo[Any]:
    """graphql-core's own info. The public `selected_fields` spreads fragments, which can take exponential time."""
    return info._raw_info


def plain_attribute(field: GraphQLField) -> str | None:
    """The attribute that a field reads from its root, or None if it takes more to resolve it."""
    declared = field.extensions.get("strawberry-definition")
    return declared and (declared.python_name if declared.is_basic_field else declared.metadata.get("attribute"))


def describe_enum_values(enum: type[Enum], descriptions: Mapping[str, str]) -> None:
    """Describe the members of a registered enum. The public `enum_value` must be used in the enum's own definition."""
    for value in enum.__strawberry_definition__.values:  # type: ignore[attr-defined]
        value.description = descriptions.get(value.name)


def asgi_scope(request_adapter: Any) -> Any:
    """The ASGI scope of the request that a view's `parse_http_body` is given."""
    return request_adapter._request.scope


def response_protocol(view: Any, headers: Mapping[str, str]) -> Any:
    """Strawberry's name for the kind of response that these request headers ask for: a stream, or plain HTTP."""
    transport = view._get_stream_transport_from_headers(headers)
    return transport.protocol if transport else "http"
