"""Limits on the size and shape of a query, checked before GraphQL's own validation spends any time on it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from graphql import DocumentNode, ExecutableDefinitionNode, FragmentDefinitionNode, Lexer, Source, TokenKind, parse
from graphql.language import FieldNode, Visitor, visit
from strawberry.extensions import SchemaExtension

from turnlens.api.budget import FieldCounter
from turnlens.limits import (
    MAX_QUERY_ALIASES,
    MAX_QUERY_DEPTH,
    MAX_QUERY_FIELDS,
    MAX_QUERY_LENGTH,
    MAX_QUERY_NESTING,
    MAX_QUERY_TOKENS,
    LimitExceeded,
)

CACHED_QUERIES = 64

_NESTING = {TokenKind.BRACE_L: 1, TokenKind.BRACKET_L: 1, TokenKind.BRACE_R: -1, TokenKind.BRACKET_R: -1}


class BoundedParser(SchemaExtension):
    """Parse a query, and refuse one that is too large.

    Strawberry's own limiters spread fragments as they go, so a few nested ones take exponential time.
    """

    def on_parse(self) -> Iterator[None]:
        if self.execution_context.query:
            self.execution_context.graphql_document = _parse(self.execution_context.query)
        yield


@lru_cache(CACHED_QUERIES)
def _parse(query: str) -> DocumentNode:
    _check_text(query)
    document = parse(query)
    definitions = [each for each in document.definitions if isinstance(each, ExecutableDefinitionNode)]
    counter = FieldCounter({each.name.value: each for each in definitions if isinstance(each, FragmentDefinitionNode)})
    for definition in definitions:
        fields, depth, _ = counter.measure(definition.selection_set)
        if depth > MAX_QUERY_DEPTH:
            raise LimitExceeded(f"The query is {depth} levels deep, and the limit is {MAX_QUERY_DEPTH}.")
        if fields > MAX_QUERY_FIELDS:
            raise LimitExceeded(f"The query has more than the limit of {MAX_QUERY_FIELDS:,} fields, fragments spread.")
    visit(document, _AliasCounter())
    return document


def _check_text(query: str) -> None:
    """Refuse text that is too long or too deeply nested, before the recursive parser sees it."""
    if len(query) > MAX_QUERY_LENGTH:
        raise LimitExceeded(f"The query is over the limit of {MAX_QUERY_LENGTH:,} characters. Use variables.")
    lexer, nesting = Lexer(Source(query)), 0
    for _ in range(MAX_QUERY_TOKENS + 1):
        if (kind := lexer.advance().kind) is TokenKind.EOF:
            return
        nesting += _NESTING.get(kind, 0)
        if nesting > MAX_QUERY_NESTING:
            raise LimitExceeded(f"The query's brackets nest past the limit of {MAX_QUERY_NESTING} levels.")
    raise LimitExceeded(f"The query has more than the limit of {MAX_QUERY_TOKENS:,} tokens.")


class _AliasCounter(Visitor):
    count = 0

    def enter_field(self, node: FieldNode, *_: object) -> None:
        self.count += node.alias is not None
        if self.count > MAX_QUERY_ALIASES:
            raise LimitExceeded(f"The query has more than the limit of {MAX_QUERY_ALIASES} aliases.")
