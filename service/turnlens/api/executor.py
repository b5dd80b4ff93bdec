"""Execute queries faster, charge for all that they show, and stop one whose budget is spent.

Nine fields in ten are a plain attribute of a row. Reading those directly halves the time of a large page.

This is the only module that relies on internal parts of graphql-core: the methods that `Executor` overrides.
`tests/test_library_internals.py` checks them.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

import msgspec
from graphql import (
    ExecutionResult,
    GraphQLError,
    GraphQLLeafType,
    GraphQLObjectType,
    get_nullable_type,
    is_non_null_type,
    located_error,
)

from turnlens.api.budget import BudgetSpent
from turnlens.api.strawberry_internals import BaseExecutor, plain_attribute
from turnlens.limits import MAX_INTROSPECTION_VALUES
from turnlens.unicode import valid_unicode

_PlainField = tuple[
    Callable[[Any], Any], Callable[[Any], Any], bool
]  # How to read and coerce it, and if it is nullable.

_VALUE_BYTES = 32  # Roughly the memory that a value takes, apart from its text.


class Executor(BaseExecutor):
    _spent: GraphQLError | None = None  # Once the budget is spent, nothing more is resolved and nothing is returned.
    _introspected = 0

    def handle_field_error(self, raw_error: Exception, return_type: Any, field_details_list: Any, path: Any) -> None:
        if isinstance(raw_error, BudgetSpent):
            self._spent = self._spent or located_error(raw_error, field_details_list[0].node, path.as_list())
        else:
            super().handle_field_error(raw_error, return_type, field_details_list, path)

    def build_response(self, data: dict[str, Any] | None) -> Any:
        response = super().build_response(data)
        return ExecutionResult(None, [self._spent]) if self._spent else response

    def execute_field(self, parent_type: Any, source: Any, field_details_list: Any, path: Any, position: Any) -> Any:
        if self._spent:
            return None
        try:
            return self._charged_field(parent_type, source, field_details_list, path, position)
        except BudgetSpent as spent:
            return self.handle_field_error(spent, None, field_details_list, path)

    def complete_leaf_value(self, return_type: Any, result: Any) -> Any:  # type: ignore[override]
        value = super().complete_leaf_value(return_type, result)
        self.context_value.budget.take_answer(_size(value))
        return value

    def _charged_field(self, parent_type: Any, source: Any, field_details_list: Any, path: Any, position: Any) -> Any:
        """Read a plain attribute directly. Other fields, and invalid values, are left to graphql-core."""
        take_answer = self.context_value.budget.take_answer
        take_answer(len(path.key))  # An alias can be as long as the query.
        if plain := _plain_fields(parent_type).get(field_details_list[0].node.name.value):
            read, coerce, nullable = plain
            value = read(source)
            if value is not None:
                try:
                    value = coerce(value)
                    take_answer(_size(value))
                    return value
                except GraphQLError:
                    pass
            elif nullable:
                return None
        if parent_type.name.startswith("__"):  # These have no resolvers of ours to charge the budget.
            self._introspected += 1
            if self._introspected > MAX_INTROSPECTION_VALUES:
                limit = f"{MAX_INTROSPECTION_VALUES:,} values"
                raise BudgetSpent(f"This introspection needs more than the limit of {limit}.")
        return super().execute_field(parent_type, source, field_details_list, path, position)


def _size(value: object) -> int:
    if isinstance(value, str):
        return _VALUE_BYTES + (len(value) if value.isascii() else len(valid_unicode(value).encode()))
    if not isinstance(value, list | dict):
        return _VALUE_BYTES
    return _VALUE_BYTES + len(msgspec.json.encode(value))


@cache
def _plain_fields(parent_type: GraphQLObjectType) -> dict[str, _PlainField]:
    plain: dict[str, _PlainField] = {}
    for name, field in parent_type.fields.items():
        attribute, leaf = plain_attribute(field), get_nullable_type(field.type)
        if attribute and isinstance(leaf, GraphQLLeafType):
            plain[name] = (attrgetter(attribute), leaf.coerce_output_value, not is_non_null_type(field.type))
    return plain
