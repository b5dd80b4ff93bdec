"""Where agents keep logs on the server's computer, and the sessions found in logs."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import strawberry

from turnlens.analysis.identity import derive_id, format_id
from turnlens.analysis.text import storable
from turnlens.api.context import Info
from turnlens.api.fields import field, objects
from turnlens.api.scalars import DateTime
from turnlens.api.types.problem import Problem
from turnlens.ingest.finding.survey import Survey
from turnlens.sources import adapter
from turnlens.sources.registry import usual_places
from turnlens.transcript import Source


@strawberry.type(description="A session found in some logs, described for a picker.")
class SessionListing:
    task_id: str = field("Its `taskId`. Pass it in `sessionIds`.", name="id")
    source: Source = field("The agent that wrote it.")
    created_at: DateTime | None = field("Null if the log does not say.")
    first_query: str | None = field("The start of its first prompt, with credentials masked. Null if it has none.")
    title: str | None = field("Null if it has none.")
    project: str | None = field("The folder that the agent worked in. Null if the log does not say.")
    turn_count: int | None = field("A quick count, which can leave out subagents. Null if the log cannot be read.")
    model: str | None = field("Null if it called none.")
    is_stored: bool = field("Whether the store already has a session with this id.")
    has_more: bool | None = field(
        "Whether these logs have records that the store lacks. Null if it is not stored, or they cannot be read."
    )
    was_deleted: bool = field("It was deleted from the store. Choosing it brings it back.")
    metadata_only: bool = field("It is stored without its text, and stays so unless `addText` is given.")
    refusal: Problem | None = field("Why importing it would fail, where that shows already. Null otherwise.")
    files: list[str] = field("The files that importing it needs, under the names that they were given.")


@dataclass(frozen=True, slots=True)
class Place:
    source: Source
    path: Path

    @property
    def id(self) -> str:
        return format_id(derive_id(self.source, self.path))

    def survey(self) -> Survey:
        survey = Survey()
        survey.add(self.path, self.source)
        survey.finish(str(self.path), self.source)
        return survey


async def log_places(info: Info) -> list[Place]:
    return [Place(*place) for place in usual_places()] if info.context.service.offers_local_logs else []


async def _place_sessions(root: Place, info: Info) -> Sequence[adapter.SessionListing]:
    from turnlens.ingest.importing.listing import list_sessions  # It loads the analysis, which reports do not need.

    survey = await asyncio.to_thread(root.survey)
    return await list_sessions(info.context.service.store, survey, info.context.author)


@strawberry.type(description="A place where an agent has left logs on the server's computer.")
class LogPlace:
    id: strawberry.ID = field("Pass it to `importLogPlace`.")
    source: Source = field("The agent.")
    path: str = field("The folder or file.", lambda root: storable(str(root.path)))
    sessions: list[SessionListing] = objects(
        "Newest first. The logs are read only if this is selected.", _place_sessions
    )
