"""Times as the API writes them, and as milliseconds since the epoch. It loads no GraphQL library."""

from __future__ import annotations

from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)


def format_time(milliseconds: int) -> str:
    return (_EPOCH + milliseconds * _MILLISECOND).isoformat(timespec="milliseconds") + "Z"


def parse_time(text: str) -> int:
    """An ISO 8601 date or time, which is in UTC unless it has an offset."""
    moment = datetime.fromisoformat(text)
    return ((moment.astimezone(UTC) if moment.tzinfo else moment).replace(tzinfo=None) - _EPOCH) // _MILLISECOND
