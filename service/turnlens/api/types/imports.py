"""What importing offers and reports."""

import asyncio
from collections.abc import Sequence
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
from turnlens.ingest.importing.listing import Listed
from turnlens.ingest.importing.receipt import FileResult, Outcome, Receipt
from turnlens.store.db.models import SessionRow
from turnlens.transcript import Source


@dataclass(frozen=True, slots=True)
class Preview:
    sessions: list[Listed]
    warnings: list[transcript.Problem]
    other_files: Sequence[FileResult] = ()


@strawberry.type(description="What some files hold, before anything is stored.")
class UploadPreview:
    sessions: list[SessionListing] = field("Newest first.")
    warnings: list[Problem] = field("Gaps that show before the logs are imported, such as a missing -wal file.")


@strawberry.type(description="What an import did with one file.")
class ImportedFile:
    name: str = field("As it was given.")
    outcome: Outcome = field("Of a file with several sessions, the one that matters most.")
    reason: str | None = field("Why it was ignored or failed. Null otherwise.")
    problem: Problem | None = field("The same, with a code and a template.")


@strawberry.type(description="What some excerpts of files hold.")
class ExcerptPreview(UploadPreview):
    other_files: list[ImportedFile] = field("The files that belong to no session, each with the reason.")


@strawberry.type(description="What an import did with one session.")
class ImportResult:
    task_id: str = field("The `taskId` of the session that it went into, or would have.")
    log_id: str = field("The id of its log. Runs that share an id differ in it.", lambda root: root.session.log_id)
    source: Source = field("The agent that wrote it.", lambda root: root.session.source)
    outcome: Outcome = field("IGNORED if it was deleted, and this import did not name it, or if `isCancelled`.")
    is_cancelled: bool = field("The import was cancelled before it came to this session.")
    error: Problem | None = field("Why it failed. Null otherwise.")
    warnings: list[Problem] = field("Gaps in what was imported.")
    skipped_line_count: BigInt = field("Lines that could not be read.", lambda root: root.skipped_lines)
    masked_secret_count: int = field("Credentials masked.", lambda root: root.masked_secrets)


async def _sessions(root: Receipt, info: Info) -> list[SessionRow]:
    task_ids = [storable(result.session.task_id) for result in root.results if result.outcome is not Outcome.FAILED]
    found = await asyncio.gather(*(info.context.loaders.session_named(each) for each in task_ids))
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


@strawberry.type(description="How far an import has got through the sessions that it has to read.")
class ImportProgress:
    import_id: strawberry.ID = field("Tells imports that run at once apart.")
    session_count: int = field("How many there are.")
    done_session_count: int = field("How many are done.")
    byte_count: BigInt = field("The size of their logs, roughly.")
    done_byte_count: BigInt = field("The size of those that are done.")
    finished: bool = field("This is its last event.")


@strawberry.type(description="An import that was given a `jobId`.")
class ImportJob:
    is_running: bool = field("False once it has ended, with or without a receipt.")
    progress: ImportProgress | None = field("Null until it has found sessions to read.")
    receipt: ImportReceipt | None = field("Null until it has ended, and if it failed as a whole.")
