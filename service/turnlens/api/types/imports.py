"""What importing offers and reports."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

import strawberry

from turnlens import transcript
from turnlens.analysis.identity import derive_id, format_id
from turnlens.analysis.text import storable
from turnlens.api.context import Info
from turnlens.api.fields import field, objects
from turnlens.api.scalars import BigInt, DateTime
from turnlens.api.types.problem import Problem
from turnlens.api.types.refs import SessionRef
from turnlens.ingest.listing import Listed, list_sessions
from turnlens.ingest.receipt import Outcome, Receipt
from turnlens.ingest.survey import Survey
from turnlens.sources import adapter
from turnlens.sources.registry import usual_places
from turnlens.store.db.models import DeletionRow, SessionRow
from turnlens.transcript import Source


async def _was_deleted(root: adapter.SessionListing, info: Info) -> bool:
    return await info.context.loaders.find(DeletionRow, "task_id", storable(root.task_id)) is not None


@strawberry.type(description="A session found in some logs, described for a picker.")
class SessionListing:
    task_id: str = field("Its `taskId`. Pass it in `sessionIds`.", name="id")
    source: Source = field("The agent that wrote it.")
    created_at: DateTime | None = field("Null if the log does not say.")
    first_query: str | None = field("The start of its first prompt. Null if it has none.")
    title: str | None = field("Null if it has none.")
    project: str | None = field("The folder that the agent worked in. Null if the log does not say.")
    turn_count: int | None = field("A quick count, which can leave out subagents. Null if the log cannot be read.")
    model: str | None = field("Null if it called none.")
    is_stored: bool = field("Whether the store already has a session with this id.")
    has_more: bool | None = field(
        "Whether these logs have records that the store lacks. Null if it is not stored, or they cannot be read."
    )
    was_deleted: bool = field("It was deleted from the store. Choosing it brings it back.", _was_deleted)


@dataclass(frozen=True, slots=True)
class Preview:
    sessions: list[Listed]
    warnings: list[transcript.Problem]


@strawberry.type(description="What some files hold, before anything is stored.")
class UploadPreview:
    sessions: list[SessionListing] = field("Newest first.")
    warnings: list[Problem] = field("Gaps that show before the logs are imported, such as a missing -wal file.")


@strawberry.type(description="What an import did with one file.")
class ImportedFile:
    name: str = field("As it was given.")
    outcome: Outcome = field("Of a file with several sessions, the one that matters most.")
    reason: str | None = field("Why it was ignored or failed. Null otherwise.")


@strawberry.type(description="What an import did with one session.")
class ImportResult:
    task_id: str = field("Its `taskId`.", lambda root: root.session.task_id)
    source: Source = field("The agent that wrote it.", lambda root: root.session.source)
    outcome: Outcome = field("IGNORED if it was deleted, and this import did not name it.")
    error: Problem | None = field("Why it failed. Null otherwise.")
    warnings: list[Problem] = field("Gaps in what was imported.")
    skipped_line_count: BigInt = field("Lines that could not be read.", lambda root: root.skipped_lines)
    masked_secret_count: int = field("Credentials masked.", lambda root: root.masked_secrets)


async def _sessions(root: Receipt, info: Info) -> list[SessionRow]:
    task_ids = [storable(result.session.task_id) for result in root.results if result.outcome is not Outcome.FAILED]
    found = await asyncio.gather(*(info.context.loaders.find(SessionRow, "task_id", each) for each in task_ids))
    return [session for session in found if session]


@strawberry.type(description="An account of an import, in which every file appears.")
class ImportReceipt:
    imported_count: int = field("Sessions added or updated.")
    unchanged_count: int = field("Sessions that the store already had.")
    failed_count: int = field("Sessions that could not be imported.")
    sessions: list[SessionRef] = objects("The sessions added, updated or unchanged.", _sessions)
    results: list[ImportResult] = field("Every session that was chosen, failed ones too.")
    files: list[ImportedFile] = field("Every file, by name.")
    skipped_line_count: BigInt = field("Lines that could not be read.")
    masked_secret_count: int = field("Credentials masked, each counted once for each session.")
    evicted_bytes: BigInt = field("Stored text that the store's budgets evicted afterwards.")
    errors: list[Problem] = field("Why files or sessions failed.")
    warnings: list[Problem] = field("Gaps in what was imported.")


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


async def _place_sessions(root: Place, info: Info) -> list[Listed]:
    survey = await asyncio.to_thread(root.survey)
    return await list_sessions(info.context.service.store, survey.sessions)


@strawberry.type(description="A place where an agent has left logs on the server's computer.")
class LogPlace:
    id: strawberry.ID = field("Pass it to `importLogPlace`.")
    source: Source = field("The agent.")
    path: str = field("The folder or file.", lambda root: storable(str(root.path)))
    sessions: list[SessionListing] = objects(
        "Newest first. The logs are read only if this is selected.", _place_sessions
    )
