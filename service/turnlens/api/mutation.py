"""The root of mutations."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import strawberry

from turnlens.analysis.text import storable
from turnlens.api.context import Info
from turnlens.api.fields import argument, field
from turnlens.api.scalars import Upload
from turnlens.api.types.imports import ImportReceipt, Preview, UploadPreview
from turnlens.api.types.log_places import SessionListing, log_places
from turnlens.api.types.versions import LogVersion, named_in, with_versions
from turnlens.ingest.importer import ImportOptions
from turnlens.ingest.listing import Listed, list_sessions
from turnlens.ingest.receipt import Receipt, write_receipt
from turnlens.ingest.retention import Retention
from turnlens.ingest.survey import Survey
from turnlens.ingest.uploads import UploadedFile, survey_uploads
from turnlens.store.upkeep.deleting import delete
from turnlens.store.upkeep.scrub import scrub
from turnlens.transcript import Source, TurnlensError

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
MetadataOnly = Annotated[bool, argument("Keep usage, timing, tools, sizes, costs and structure, and no text.")]
KeepSecrets = Annotated[bool, argument("Do not mask credentials.")]
Force = Annotated[bool, argument("Replace a stored session even if it is unchanged, or has turns that the log lacks.")]


def _uploaded(files: Sequence[object]) -> list[UploadedFile]:
    uploads = [file for file in files if isinstance(file, UploadedFile)]
    if len(uploads) != len(files):
        raise TurnlensError("BAD_ARGUMENT", "`files` must be sent as the parts of a GraphQL multipart request.")
    return uploads


def _options(info: Info, user: str | None, metadata_only: bool, keep_secrets: bool, force: bool) -> ImportOptions:
    author = info.context.author
    if user not in (None, author.name) and not author.is_admin:
        raise TurnlensError("FORBIDDEN", "Only an admin may file sessions under another name.")
    return ImportOptions(Retention(keep_secrets, metadata_only), user or None, author, force)


async def _import(info: Info, survey: Survey, session_ids: list[str] | None, options: ImportOptions) -> Receipt:
    chosen = survey.sessions
    if session_ids is not None:
        chosen = survey.choose(session_ids)
        options = replace(options, named=frozenset(each.task_id for each in chosen))
    info.context.refresh()
    return await info.context.service.importer.run(survey, chosen, options)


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
        return Preview(await list_sessions(info.context.service.store, survey.sessions), survey.warnings)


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
    versions: Annotated[list[LogVersion] | None, argument("Remembered for `unchangedLogs`.")] = None,
) -> Receipt:
    options = _options(info, user, metadata_only, keep_secrets, force)
    async with survey_uploads(info.context.service.store.settings, _uploaded(files), source) as survey:
        survey.sessions = with_versions(survey.sessions, versions or ())
        named = named_in(versions or ()) | _sent_singly(survey)
        return await _import(info, survey, session_ids, replace(options, named=named))


async def _import_log_place(
    info: Info,
    id: Annotated[strawberry.ID, argument("From `logPlaces`.")],
    session_ids: SessionIds = None,
    user: User = None,
    metadata_only: MetadataOnly = False,
    keep_secrets: KeepSecrets = False,
    force: Force = False,
) -> Receipt:
    place = next((place for place in await log_places(info) if place.id == id), None)
    if place is None:
        raise TurnlensError("NOT_FOUND", "This server offers no such place. Query `logPlaces` for those that it does.")
    options = _options(info, user, metadata_only, keep_secrets, force)
    return await _import(info, await asyncio.to_thread(place.survey), session_ids, options)


async def _delete_session(info: Info, task_id: Annotated[str, argument("Its whole `taskId`.")]) -> bool:
    store = info.context.service.store
    info.context.refresh()
    deleted = await delete(store, storable(task_id), info.context.author)
    await scrub(store, at_once=deleted)
    return deleted


async def _remove_traces(info: Info) -> str | None:
    info.context.refresh()
    return await scrub(info.context.service.store, at_once=True)


@strawberry.type(description="Changes to the store. Each session is written or removed in one transaction.")
class Mutation:
    preview_files: list[SessionListing] = field(
        "List the sessions in some files, newest first. It stores nothing, and fails if there are none.", _preview_files
    )
    preview_upload: UploadPreview = field("As `previewFiles`, with warnings about the files.", _preview_upload)
    import_files: ImportReceipt = field("Import uploaded logs. One bad session never stops the others.", _import_files)
    import_log_place: ImportReceipt = field("Import logs from the server's own computer.", _import_log_place)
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
