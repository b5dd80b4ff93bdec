"""This computer's time zone, by a name that the API takes."""

from __future__ import annotations

import warnings
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from tzlocal import get_localzone_name

_DAYS_COMPARED = 365


def local_zone_name() -> str | None:
    """An IANA zone that keeps the same time as the local clock, or None if there is none.

    The configured name is not enough: a rule such as `TZ=JST-9` overrides it, and has no name itself.
    """
    now = datetime.now(UTC)
    local_times = [(now - timedelta(days=days)).astimezone() for days in range(_DAYS_COMPARED)]

    def agrees(name: str) -> bool:
        zone = ZoneInfo(name)
        return all(time.astimezone(zone).utcoffset() == time.utcoffset() for time in local_times)

    with suppress(ZoneInfoNotFoundError, ValueError), warnings.catch_warnings(action="ignore"):
        if (configured := get_localzone_name()) and agrees(configured):
            return configured
    # Fixed offsets first, since they agree in earlier years too.
    names = sorted(available_timezones(), key=lambda name: (not name.startswith("Etc/"), name))
    return next(filter(agrees, names), None)
