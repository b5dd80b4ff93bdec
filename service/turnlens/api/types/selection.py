"""The arguments that choose what is added up."""

from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from turnlens.api.fields import argument
from turnlens.api.types.inputs import Period, SessionFilter, session_filter
from turnlens.store.read.usage import Selection
from turnlens.transcript import TurnlensError

Sessions = Annotated[SessionFilter | None, argument("Which sessions. By default, all.")]
During = Annotated[Period | None, argument("Only what those sessions did in this period.")]
OfModel = Annotated[str | None, argument("Only their calls to this model.")]
TimeZone = Annotated[str, argument("The IANA time zone that days are counted in.")]


def selection_of(sessions: SessionFilter | None, period: Period | None, model: str | None = None) -> Selection:
    since, until = (period.since, period.until) if period else (None, None)
    return Selection(session_filter(sessions), since, until, model)


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        message = f"{name[:100]!r} is not a time zone. Use an IANA name, such as Europe/Paris."
        raise TurnlensError("BAD_ARGUMENT", message) from None
