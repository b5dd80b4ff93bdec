"""Limits on the shape of a query, checked before any of it runs."""

from __future__ import annotations

from typing import Any

from graphql import DocumentNode, FieldNode, FragmentDefinitionNode, GraphQLError, OperationDefinitionNode
from graphql.validation import ValidationRule

from turnlens.api.budget import FieldCounter
from turnlens.limits import MAX_QUERY_ALIASES, MAX_QUERY_DEPTH, MAX_QUERY_FIELDS


class ShapeLimits(ValidationRule):
    """Strawberry's own limiters spread fragments as they go, so a few nested ones take exponential time."""

    aliases = 0

    def enter_document(self, document: DocumentNode, *_: Any) -> None:
        fragments = {each.name.value: each for each in document.definitions if isinstance(each, FragmentDefinitionNode)}
        counter = FieldCounter(fragments)
        for operation in document.definitions:
            if isinstance(operation, OperationDefinitionNode):
                fields, depth = counter.measure(operation.selection_set)
                if depth > MAX_QUERY_DEPTH:
                    self._refuse(f"The query is {depth} levels deep, and the limit is {MAX_QUERY_DEPTH}.")
                if fields > MAX_QUERY_FIELDS:
                    self._refuse(f"The query has more than the limit of {MAX_QUERY_FIELDS:,} fields, fragments spread.")

    def enter_field(self, node: FieldNode, *_: Any) -> None:
        self.aliases += node.alias is not None
        if node.alias and self.aliases == MAX_QUERY_ALIASES + 1:
            self._refuse(f"The query has more than the limit of {MAX_QUERY_ALIASES} aliases.")

    def _refuse(self, message: str) -> None:
        self.report_error(GraphQLError(message, extensions={"code": "LIMIT_EXCEEDED"}))
