"""Lay uploaded files out under their own names in a staging folder, and survey them there."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from turnlens.ingest.finding.archives import Allowance, is_zip, unpack
from turnlens.ingest.finding.sent_sessions import SUFFIX, sent_log
from turnlens.ingest.finding.staging import relative_path, staging_failure, staging_folder_async
from turnlens.ingest.finding.survey import Survey
from turnlens.settings import Settings
from turnlens.sources.registry import UNCLAIMED, unrecognised
from turnlens.transcript import Source, TurnlensError


@dataclass(frozen=True, slots=True)
class UploadedFile:
    name: str  # As the client gave it, and so not to be trusted.
    path: Path  # Where the server received it, in the staging area.


@asynccontextmanager
async def survey_uploads(
    settings: Settings, files: Sequence[UploadedFile], source: Source | None
) -> AsyncIterator[Survey]:
    """Find the sessions in uploaded files. The files are moved, never copied, and are removed when the block ends."""
    async with staging_folder_async(settings) as folder:
        yield await asyncio.to_thread(_survey, files, folder, source)


def _survey(files: Sequence[UploadedFile], folder: Path, source: Source | None) -> Survey:
    survey, staged, allowance = Survey(aliases={folder: ""}), [], Allowance()
    for number, file in enumerate(files, 1):
        if not file.path.exists():
            raise TurnlensError("BAD_ARGUMENT", "Each file of an upload can be used only once.")
        name = file.name or f"upload-{number}"
        try:
            staged.append(_place(file.path, folder, name, number))
        except TurnlensError as error:
            survey.failed[Path(name)] = error.problem
    for archive in list(filter(is_zip, staged)):
        # Its contents take its place, so that each is shown as "logs.zip/name".
        moved = archive.replace(folder.parent / archive.name)
        try:
            unpack(moved, archive, allowance)
        except TurnlensError as error:
            survey.failed[archive] = error.problem
        moved.unlink()
    survey.add(folder, source)
    for sent in [file for file in survey.ignored if file.suffix == SUFFIX]:
        del survey.ignored[sent]
        try:
            survey.sessions.append(sent_log(sent))
        except TurnlensError as error:
            survey.failed[sent] = error.problem
    for path in staged:
        if path.parent == folder and survey.ignored.get(path) == UNCLAIMED:  # It was chosen singly, not with a folder.
            del survey.ignored[path]
            survey.failed[path] = unrecognised(path, source)
    survey.finish("the upload", source)
    return survey


def _place(received: Path, folder: Path, name: str, number: int) -> Path:
    target = folder / relative_path(name)
    try:
        while target.exists():  # Bare names from different folders can be the same.
            folder /= f"upload-{number}"
            target = folder / relative_path(name)
        target.parent.mkdir(parents=True, exist_ok=True)
        return received.rename(target)
    except OSError as error:
        failure = staging_failure(error)
        raise TurnlensError(failure.code, f"{name}: {failure.message}") from None
