"""A short cut for the nine fields in ten that are a plain attribute of a row. It halves the time of a large page."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from graphql import (
    GraphQLError,
    GraphQLLeafType,
    GraphQLNonNull,
    GraphQLObjectType,
    get_nullable_type,
    is_non_null_type,
)
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from turnlens.api.budget import BudgetSpent


class Executor(StrawberryGraphQLCoreExecutionContext):
    _spent: BudgetSpent | None = None

    def handle_field_error(self, raw_error: Exception, return_type: Any, field_details_list: Any, path: Any) -> None:
        """A spent budget goes up to the root, as a field that cannot be null does, and no more is resolved."""
        if isinstance(cause := getattr(raw_error, "original_error", raw_error), BudgetSpent):
            self._spent, return_type = cause, GraphQLNonNull(get_nullable_type(return_type))
        super().handle_field_error(raw_error, return_type, field_details_list, path)

    def execute_field(self, parent_type: Any, source: Any, field_details_list: Any, path: Any, position: Any) -> Any:
        """Whatever is not a good value takes the usual way, which reports it."""
        if plain := _plain_fields(parent_type).get(field_details_list[0].node.name.value):
            attribute, coerce, nullable = plain
            value = getattr(source, attribute)
            if value is not None:
                try:
                    return coerce(value)
                except GraphQLError:
                    pass
            elif nullable:
                return None
        if self._spent:
            raise BudgetSpent(self._spent.message)
        return super().execute_field(parent_type, source, field_details_list, path, position)


@cache
def _plain_fields(parent_type: GraphQLObjectType) -> dict[str, tuple[str, Callable[[Any], Any], bool]]:
    plain = {}
    for name, field in parent_type.fields.items():
        declared, leaf = field.extensions.get("strawberry-definition"), get_nullable_type(field.type)
        if declared and declared.is_basic_field and isinstance(leaf, GraphQLLeafType):
            plain[name] = (declared.python_name, leaf.coerce_output_value, not is_non_null_type(field.type))
    return plain
