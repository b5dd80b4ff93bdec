"""What importing offers and reports."""

import asyncio
from dataclasses import dataclass

import strawberry

from turnlens import transcript
from turnlens.analysis.text import storable
from turnlens.api.context import Info
from turnlens.api.fields import field, objects
from turnlens.api.scalars import BigInt
from turnlens.api.types.log_places import SessionListing
from turnlens.api.types.problem import Problem
from turnlens.api.types.refs import SessionRef
from turnlens.ingest.listing import Listed
from turnlens.ingest.receipt import Outcome, Receipt
from turnlens.store.db.models import SessionRow
from turnlens.transcript import Source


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
