"""A subscription's windows, as the agents themselves report them."""

from typing import Annotated

import strawberry

from turnlens import status_inbox
from turnlens.analysis.views.plan_windows import Refusal, Window
from turnlens.api.context import Info
from turnlens.api.fields import argument, attribute, field
from turnlens.api.profiles import ProfileRoot
from turnlens.api.scalars import DateTime
from turnlens.api.types.profile import Profile
from turnlens.store.db.database import now_ms
from turnlens.store.read import plans, usage
from turnlens.transcript import Source

OfSource = Annotated[Source | None, argument("Only this agent's.")]
OfUser = Annotated[str | None, argument("Only this user's.")]

_WINDOW_COSTS_ROWS = 100  # Its figures can take whole sessions to be read, so a request may ask for only so many.


async def _gathered(info: Info) -> tuple[list[Window], list[Refusal]]:
    waiting = status_inbox.waiting(info.context.service.store.settings.data_dir)
    return await info.context.loaders.read(lambda db: plans.windows_and_refusals(db, waiting))


async def plan_windows(
    info: Info,
    source: OfSource = None,
    user: OfUser = None,
    id: Annotated[strawberry.ID | None, argument("Only the one with this `id`.")] = None,
    first: Annotated[int | None, argument("At most this many. By default, all.")] = None,
) -> list[Window]:
    windows, _ = await _gathered(info)
    windows = [each for each in windows if source in (None, each.plan.source) and user in (None, each.plan.user)]
    return [each for each in windows if id in (None, each.id)][: first and max(first, 0)]


async def plan_refusals(info: Info, source: OfSource = None, user: OfUser = None) -> list[Refusal]:
    _, refusals = await _gathered(info)
    return [each for each in refusals if source in (None, each.source) and user in (None, each.user)]


def _profile(root: Window, info: Info) -> ProfileRoot:
    info.context.loaders.budget.take_rows(_WINDOW_COSTS_ROWS)
    return ProfileRoot(info.context.loaders, plans.selection_in(root))


async def _session_count(root: Window, info: Info) -> int:
    return await _profile(root, info).read(usage.count_sessions_with_calls)


async def _logged_percent(root: Window, info: Info) -> float | None:
    info.context.loaders.budget.take_rows(_WINDOW_COSTS_ROWS)
    return await info.context.loaders.read(lambda db: plans.estimate_logged_percent(db, root))


@strawberry.type(description="A reading that was higher than all before it.")
class PlanLevel:
    at: DateTime = field("When it was taken.")
    used_percent: float = field("From 0 to 100.")


@strawberry.type(description="A span of time in which a subscription allows so much use. How much is never reported.")
class PlanWindow:
    id: strawberry.ID = field("It can change if an earlier reading of the window is imported.")
    source: Source = attribute("The agent that reported it.", "plan.source")
    user: str | None = attribute("The name given at import.", "plan.user")
    allowance: str | None = field("The name of a part of the plan, such as one model's. Null for the whole plan.")
    length_minutes: int = field("300 is five hours, and 10080 a week.")
    starts_at: DateTime = field("Its reset less its length, or its first request if that was a moment earlier.")
    resets_at: DateTime = field("As reported.")
    ends_at: DateTime = field("Its reset, or the start of the next window if that came early.")
    is_current: bool = field("Whether it has yet to end.", lambda root: now_ms() < root.ends_at)
    used_percent: float = field("The highest reading, from 0 to 100. A refusal counts as 100.")
    levels: list[PlanLevel] = field("Its percentage over time.")
    refused_at: DateTime | None = field("When a call was first refused. Null if none is known to have been.")
    logged_percent: float | None = field(
        "An estimate of the part of `usedPercent` that the calls in `profile` took. The rest is use that the logs lack."
        " Times a subject's `share`, it gives that subject's points. Null if the readings are too few to tell.",
        _logged_percent,
    )
    session_count: int = field("How many sessions made calls in it.", _session_count)
    profile: Profile = field("What that user did with that agent, from `startsAt` to `endsAt`.", _profile)


@strawberry.type(description="A call that was refused for a plan's limit, where nothing says which window was full.")
class PlanRefusal:
    source: Source = field("The agent.")
    user: str | None = field("The name given at import.")
    at: DateTime = field("When it was first refused.")
    resets_at: DateTime | None = field("Null if the log does not say.")


@strawberry.input(description="What Claude Code's status line was given for one window.")
class StatusReading:
    at: DateTime = field("When.")
    length_minutes: int = field("The window's length.")
    resets_at: DateTime = field("Its reset.")
    used_percent: float = field("From 0 to 100.")
