"""Typed access to log fields. No format has a schema, so a field of the wrong type reads as absent."""

from __future__ import annotations

import math
from datetime import UTC, datetime
from typing import Any, TypeVar

import msgspec

Json = dict[str, Any]
Kind = TypeVar("Kind", bound=msgspec.Struct)

MAX_COUNT = 2**40  # Sums of counts must still fit 64 bits.
_MAX_DOLLARS = 1e9
YEAR_9999_MS = 253_370_764_800_000.0
_parse_time = datetime.fromisoformat
_encode = msgspec.json.Encoder().encode


def text(value: object) -> str | None:
    return value if isinstance(value, str) else None


def mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def mappings(value: object) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def texts(value: object) -> list[str]:
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def number(value: object) -> float | None:
    """A finite number, also when it is written as a string."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return None
    try:
        parsed = float(value)
    except (ValueError, OverflowError):
        return None
    return parsed if math.isfinite(parsed) else None


def count(value: object) -> int | None:
    """A whole number that is not negative."""
    if type(value) is int:
        return value if 0 <= value < MAX_COUNT else None
    parsed = None if value is None else number(value)
    return int(parsed) if parsed is not None and 0 <= parsed < MAX_COUNT else None


def dollars(value: object) -> float | None:
    """A cost. Agents write 0 for one that they do not know."""
    cost = number(value)
    return cost if cost and 0 < cost < _MAX_DOLLARS else None


def timestamp(value: object) -> int | None:
    """Epoch milliseconds, from ISO 8601 text (UTC unless it says otherwise) or from epoch milliseconds."""
    if isinstance(value, str):
        try:
            moment = _parse_time(value)
        except ValueError:
            return None
        milliseconds = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp() * 1000
    else:
        milliseconds = number(value) or 0
    return round(milliseconds) if 0.0 < milliseconds < YEAR_9999_MS else None


def struct_of(kind: type[Kind], fields: Json) -> Kind:
    """A struct whose fields all have defaults, from those of `fields` that have the right type."""
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError:
        return msgspec.convert({name: value for name, value in fields.items() if _fits(kind, name, value)}, kind)


def _fits(kind: type[Kind], name: str, value: object) -> bool:
    try:
        msgspec.convert({name: value}, kind)
    except msgspec.ValidationError:
        return False
    return True


def json_text(value: object) -> str:
    """Compact JSON, with keys in their logged order."""
    try:
        return _encode(value).decode()
    except RecursionError:
        return '"[not kept: nested too deep]"'
