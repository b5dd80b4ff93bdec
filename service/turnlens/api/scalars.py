"""Scalars beyond GraphQL's own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NewType

import strawberry
from graphql import GraphQLError
from strawberry.types.scalar import ScalarDefinition

from turnlens.api.times import format_time, parse_time

BigInt = NewType("BigInt", int)
DateTime = NewType("DateTime", int)  # Milliseconds since the epoch, as everywhere inside.
JSON = NewType("JSON", object)
Upload = NewType("Upload", object)
NumberSeries = NewType("NumberSeries", object)
TextSeries = NewType("TextSeries", object)

Convert = Callable[[Any], Any]


def _parse_time(value: object) -> int:
    try:
        return parse_time(value if isinstance(value, str) else "")
    except (ValueError, OverflowError):
        raise GraphQLError("Expected an ISO 8601 date or time, such as 2026-01-31 or 2026-01-31T09:00:00Z.") from None


def _unchanged(value: object) -> object:
    return value


def _scalar(
    name: str, description: str, serialize: Convert = _unchanged, parse: Convert = _unchanged
) -> ScalarDefinition:
    return strawberry.scalar(name=name, description=description, serialize=serialize, parse_value=parse)


SCALARS: dict[object, ScalarDefinition] = {
    BigInt: _scalar("BigInt", "A whole JSON number that may pass 2^31.", int, int),
    DateTime: _scalar(
        "DateTime",
        "ISO 8601 in UTC, with milliseconds. As input, any ISO 8601 date or time; UTC unless it has an offset.",
        format_time,
        _parse_time,
    ),
    JSON: _scalar("JSON", "Any JSON value."),
    NumberSeries: _scalar(
        "NumberSeries", "A JSON array of numbers and nulls. As one value, it is quick at any length."
    ),
    TextSeries: _scalar("TextSeries", "A JSON array of strings and nulls. As one value, it is quick at any length."),
    Upload: _scalar("Upload", "A file of a GraphQL multipart request, which needs the header `GraphQL-Preflight: 1`."),
}
