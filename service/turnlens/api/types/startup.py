"""The size of start-up over time."""

from types import SimpleNamespace

import strawberry

from turnlens.api.context import Info
from turnlens.api.fields import field, objects, session_edge
from turnlens.api.profiles import ProfileRoot
from turnlens.api.scalars import BigInt
from turnlens.api.types.refs import SessionRef
from turnlens.api.types.selection import TimeZone, zone_named
from turnlens.store.read import startups
from turnlens.store.read.calendar import Interval, first_days
from turnlens.subjects import SubjectKind
from turnlens.transcript import Source


@strawberry.type(description="The part of start-up that is of one kind.")
class StartupPart:
    kind: SubjectKind = field("The kind.")
    tokens: BigInt = field("Its size. How start-up is divided is an estimate.")


def _parts(root: startups.StartupStep) -> list[SimpleNamespace]:
    return [SimpleNamespace(kind=kind, tokens=tokens) for kind, tokens in sorted(root.sizes.items())]


@strawberry.type(description="Sessions in a row that began on the same day, with the same version of the agent.")
class StartupStep:
    day: str = field("As YYYY-MM-DD.", lambda root: root.day.isoformat())
    agent_version: str | None = field("Null if it is not logged.")
    session_count: int = field("How many sessions there are.")
    session: SessionRef = session_edge("The one with the median start-up. The sizes are from it.")
    tokens: BigInt = field("What its main agent was sent before the first prompt.")
    change: BigInt | None = field("`tokens` less that of the step before. Null for the first step.")
    parts: list[StartupPart] = field("They add up to `tokens`.", _parts)


async def _steps(root: startups.StartupHistory, info: Info) -> list[startups.StartupStep]:
    return root.steps


@strawberry.type(description="The start-up of one agent in one repository, over time.")
class StartupHistory:
    repository: str | None = field("Null if the logs name no folder.")
    source: Source = field("The agent.")
    session_count: int = field("How many sessions have a known start-up.")
    steps: list[StartupStep] = objects("Oldest first.", _steps)


async def startup_histories(
    root: ProfileRoot, info: Info, time_zone: TimeZone = "UTC"
) -> list[startups.StartupHistory]:
    day_of = first_days(Interval.DAY, zone_named(time_zone))
    return await info.context.loaders.read(lambda db: startups.histories(db, root.selection, day_of))
