"""The arguments that choose what is added up."""

from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import strawberry

from turnlens.analysis.text import storable
from turnlens.api.fields import argument, optional
from turnlens.api.types.inputs import Period, SessionFilter, check_lists, session_filter
from turnlens.store.read.ledger import Selection
from turnlens.transcript import TurnlensError

Sessions = Annotated[SessionFilter | None, argument("Which sessions. By default, all.")]
During = Annotated[Period | None, argument("Only what those sessions did in this period.")]
OfModel = Annotated[str | None, argument("Only their calls to this model.")]
OfModels = Annotated[list[str] | None, argument("Only their calls to any of these models.")]
TimeZone = Annotated[str, argument("The IANA time zone that days are counted in.")]


def selection_of(
    sessions: SessionFilter | None, period: Period | None, model: str | None = None, models: list[str] | None = None
) -> Selection:
    since, until = (period.since, period.until) if period else (None, None)
    check_lists(models)
    if model is not None:
        models = [model] if models is None or model in models else []
    return Selection(session_filter(sessions), since, until, None if models is None else tuple(map(storable, models)))


@strawberry.input(name="Selection", description="The arguments of `profile`, as one value.")
class SelectionInput:
    filter: SessionFilter | None = optional("Which sessions. By default, all.")
    period: Period | None = optional("Only what those sessions did in this period.")
    model: str | None = optional("Only their calls to this model.")
    models: list[str] | None = optional("Only their calls to any of these models.")

    def chosen(self) -> Selection:
        return selection_of(self.filter, self.period, self.model, self.models)


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        message = f"{name[:100]!r} is not a time zone. Use an IANA name, such as Europe/Paris."
        raise TurnlensError("BAD_ARGUMENT", message) from None
