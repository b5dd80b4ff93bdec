"""The root of mutations."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated

import strawberry

from turnlens.analysis.text import storable
from turnlens.api.context import Info
from turnlens.api.fields import argument, field
from turnlens.api.import_jobs import Job
from turnlens.api.scalars import Upload
from turnlens.api.types.imports import ExcerptPreview, ImportReceipt, Preview, UploadPreview
from turnlens.api.types.inputs import check_lists
from turnlens.api.types.log_places import SessionListing, log_places
from turnlens.api.types.plan_window import StatusReading
from turnlens.api.types.versions import LogVersion, named_in, with_versions
from turnlens.ingest.finding.survey import Survey
from turnlens.ingest.finding.uploads import UploadedFile, survey_uploads
from turnlens.ingest.importing.listing import Listed, list_sessions
from turnlens.ingest.importing.options import ImportOptions
from turnlens.ingest.importing.receipt import Receipt, write_receipt
from turnlens.ingest.workers.retention import Retention
from turnlens.store.tables.status_readings import add_status_readings
from turnlens.store.upkeep.deleting import delete
from turnlens.store.upkeep.scrub import scrub
from turnlens.transcript import PlanReading, Source, TurnlensError

Files = Annotated[
    list[Upload],
    argument(
        "Logs, their companions (subagent files, a -wal) or a .zip of a folder. A file's name may be a relative path; "
        "companions sent under bare names are matched by their content."
    ),
]
Format = Annotated[Source | None, argument("Read only this format. By default it is detected.")]
SessionIds = Annotated[list[str] | None, argument("Only these sessions. By default, all that were not deleted.")]
User = Annotated[str | None, argument("A name to file the sessions under. By default, the access token's.")]
MetadataOnly = Annotated[
    bool, argument("Keep usage, timing, tools, sizes, costs and structure, and no text. Later imports keep to that.")
]
RemoveText = Annotated[
    bool, argument("As `metadataOnly`, and remove the text that is stored. It may be the only copy.")
]
AddText = Annotated[bool, argument("Store the text even of sessions that are metadata only.")]
KeepSecrets = Annotated[bool, argument("Do not mask credentials.")]
Force = Annotated[bool, argument("Replace a stored session even if it is unchanged, or has turns that the log lacks.")]
JobId = Annotated[
    strawberry.ID | None, argument("A random id of your choosing, for `importJob` and `cancelImport`. Use it once.")
]


def _uploaded(files: Sequence[object]) -> list[UploadedFile]:
    uploads = [file for file in files if isinstance(file, UploadedFile)]
    if len(uploads) != len(files):
        raise TurnlensError("BAD_ARGUMENT", "`files` must be sent as the parts of a GraphQL multipart request.")
    return uploads


def _options(info: Info, user: str | None, retention: Retention, force: bool) -> ImportOptions:
    author = info.context.author
    if user not in (None, author.name) and not author.is_admin:
        raise TurnlensError("FORBIDDEN", "Only an admin may file sessions under another name.")
    return ImportOptions(retention, user or None, author, force)


@contextmanager
def _job(info: Info, job_id: str | None) -> Iterator[Job]:
    job = Job() if job_id is None else info.context.service.import_jobs.open(info.context.author.name, job_id)
    job.is_running = True
    try:
        yield job
    finally:
        job.is_running = False


async def _import(
    info: Info, job: Job, survey: Survey, session_ids: list[str] | None, options: ImportOptions
) -> Receipt:
    chosen = survey.sessions
    if session_ids is not None:
        chosen = survey.choose(session_ids)
        options = replace(options, named=frozenset(each.task_id for each in chosen))
    info.context.refresh()
    options = replace(options, is_cancelled=lambda: job.is_cancelled)
    job.receipt = await info.context.service.importer.run(survey, chosen, options, job.note)
    return job.receipt


async def _cancel_import(info: Info, job_id: Annotated[strawberry.ID, argument("As the import was given it.")]) -> bool:
    job = info.context.service.import_jobs.open(info.context.author.name, job_id)
    job.is_cancelled = True
    return job.receipt is None


def _sent_singly(survey: Survey) -> set[str]:
    """The sessions whose own log was uploaded under a bare name, and not as part of a folder, a zip or a database."""
    return {
        each.task_id for each in survey.sessions if each.files[0].parent in survey.aliases and not each.needs_choice
    }


async def _preview_upload(info: Info, files: Files, source: Format = None) -> Preview:
    async with survey_uploads(info.context.service.store.settings, _uploaded(files), source) as survey:
        if not survey.sessions:
            errors = write_receipt(survey, []).errors
            raise TurnlensError(errors[0].code, " ".join(error.message for error in errors[:3]))
        return Preview(await list_sessions(info.context.service.store, survey, info.context.author), survey.warnings)


async def _preview_excerpts(info: Info, files: Files) -> Preview:
    async with survey_uploads(info.context.service.store.settings, _uploaded(files), None) as survey:
        sessions = await list_sessions(info.context.service.store, survey, info.context.author)
        used = {survey.shown(file) for session in survey.sessions for file in session.all_files}
        used |= set(map(survey.shown, survey.shared))
        others = [file for file in write_receipt(survey, []).files if file.name not in used]
        return Preview([replace(each, turn_count=None) for each in sessions], survey.warnings, others)


async def _preview_files(info: Info, files: Files, source: Format = None) -> list[Listed]:
    return (await _preview_upload(info, files, source)).sessions


async def _import_files(
    info: Info,
    files: Files,
    source: Format = None,
    session_ids: SessionIds = None,
    user: User = None,
    metadata_only: MetadataOnly = False,
    keep_secrets: KeepSecrets = False,
    force: Force = False,
    remove_text: RemoveText = False,
    add_text: AddText = False,
    versions: Annotated[list[LogVersion] | None, argument("Remembered for `unchangedLogs`.")] = None,
    job_id: JobId = None,
) -> Receipt:
    options = _options(info, user, Retention(keep_secrets, metadata_only, remove_text, add_text), force)
    with _job(info, job_id) as job:
        async with survey_uploads(info.context.service.store.settings, _uploaded(files), source) as survey:
            survey.sessions = with_versions(survey.sessions, versions or ())
            named = named_in(survey.sessions, versions or ()) | _sent_singly(survey)
            return await _import(info, job, survey, session_ids, replace(options, named=named, is_local=False))


async def _import_log_place(
    info: Info,
    id: Annotated[strawberry.ID, argument("From `logPlaces`.")],
    session_ids: SessionIds = None,
    user: User = None,
    metadata_only: MetadataOnly = False,
    keep_secrets: KeepSecrets = False,
    force: Force = False,
    remove_text: RemoveText = False,
    add_text: AddText = False,
    job_id: JobId = None,
) -> Receipt:
    place = next((place for place in await log_places(info) if place.id == id), None)
    if place is None:
        raise TurnlensError("NOT_FOUND", "This server offers no such place. Query `logPlaces` for those that it does.")
    options = _options(info, user, Retention(keep_secrets, metadata_only, remove_text, add_text), force)
    with _job(info, job_id) as job:
        return await _import(info, job, await asyncio.to_thread(place.survey), session_ids, options)


async def _delete_session(info: Info, task_id: Annotated[str, argument("Its whole `taskId`.")]) -> bool:
    store = info.context.service.store
    info.context.refresh()
    deleted = await delete(store, storable(task_id), info.context.author)
    await scrub(store, at_once=deleted)
    return deleted


async def _add_status_readings(
    info: Info,
    readings: Annotated[list[StatusReading], argument("500 at most.")],
    user: Annotated[str | None, argument("A name to file them under. By default, the access token's.")] = None,
) -> int:
    check_lists(readings)
    owner = storable(_options(info, user, Retention(), force=False).user) or info.context.author.name
    given = (PlanReading(each.at, each.length_minutes, each.resets_at, each.used_percent) for each in readings)
    possible = [reading for reading in given if reading.is_possible]
    info.context.refresh()
    await info.context.service.store.write(lambda db: add_status_readings(db, possible, owner))
    return len(possible)


async def _remove_traces(info: Info) -> str | None:
    info.context.refresh()
    return await scrub(info.context.service.store, at_once=True)


@strawberry.type(description="Changes to the store. Each session is written or removed in one transaction.")
class Mutation:
    preview_files: list[SessionListing] = field(
        "List the sessions in some files, newest first. It stores nothing, and fails if there are none.", _preview_files
    )
    preview_upload: UploadPreview = field("As `previewFiles`, with warnings about the files.", _preview_upload)
    preview_excerpts: ExcerptPreview = field(
        "As `previewUpload`, for choosing what to upload: the first and last lines of a JSON Lines log are enough. "
        "It gives no `turnCount`, and does not fail for want of sessions.",
        _preview_excerpts,
    )
    import_files: ImportReceipt = field("Import uploaded logs. One bad session never stops the others.", _import_files)
    import_log_place: ImportReceipt = field("Import logs from the server's own computer.", _import_log_place)
    cancel_import: bool = field(
        "Stop your own import once the sessions that it is reading are stored. False if it had ended.", _cancel_import
    )
    add_status_readings: int = field(
        "Keep readings for `planWindows`. A repeat changes nothing. It counts those that are possible.",
        _add_status_readings,
    )
    delete_session: bool = field(
        "Remove a session, and the traces of its text if that is possible now: `removeTraces` tells. "
        "A fork takes over the calls that it had inherited. "
        "It is not imported again until it is named: in `sessionIds`, or by uploading its own log singly. "
        "False if there was no such session.",
        _delete_session,
    )
    remove_traces: str | None = field(
        "Finish removing the traces of deleted or pruned text from the database's files. Null if none is left. "
        "Otherwise it says why some may remain, such as a full disk or an open transaction.",
        _remove_traces,
    )
