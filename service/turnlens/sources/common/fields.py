"""Typed access to log fields. No format has a schema, so a field of the wrong type reads as absent."""

from __future__ import annotations

import math
from datetime import UTC, datetime
from typing import Any

import orjson

Json = dict[str, Any]

_MAX_COUNT = 2**40  # Sums of counts must still fit 64 bits.
_YEAR_9999_MS = 253_370_764_800_000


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
        return value if 0 <= value < _MAX_COUNT else None
    parsed = None if value is None else number(value)
    return int(parsed) if parsed is not None and 0 <= parsed < _MAX_COUNT else None


def timestamp(value: object) -> int | None:
    """Epoch milliseconds, from ISO 8601 text (UTC unless it says otherwise) or from epoch milliseconds."""
    if isinstance(value, str):
        try:
            moment = datetime.fromisoformat(value)
        except ValueError:
            return None
        milliseconds: float | None = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp() * 1000
    else:
        milliseconds = number(value)
    return round(milliseconds) if milliseconds is not None and 0 < milliseconds < _YEAR_9999_MS else None


def json_text(value: object) -> str:
    """Compact JSON, with keys in their logged order."""
    try:
        return orjson.dumps(value).decode()
    except orjson.JSONEncodeError:
        return '"[not kept: nested over 255 levels deep]"'
