"""Stream uploaded files to a staging folder, and survey them there."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Protocol

import aiofiles
import aiofiles.os

from turnlens.ingest.archives import is_zip, unpack
from turnlens.ingest.staging import relative_path, staging_folder
from turnlens.ingest.survey import Survey
from turnlens.limits import MAX_ZIP_BYTES
from turnlens.settings import Settings
from turnlens.sources.registry import UNCLAIMED, unrecognised
from turnlens.transcript import Source, TurnlensError

_CHUNK_BYTES = 2**20


class UploadedFile(Protocol):
    filename: str | None

    async def read(self, size: int = -1) -> bytes: ...


@asynccontextmanager
async def survey_uploads(
    settings: Settings, files: Sequence[UploadedFile], source: Source | None
) -> AsyncIterator[Survey]:
    """The files are removed when the block ends."""
    with staging_folder(settings) as folder:
        survey = Survey(aliases={folder: ""})
        staged = []
        for index, file in enumerate(files):
            name = file.filename or f"upload-{index + 1}"
            try:
                staged.append(await _stage(file, folder, name, index))
            except TurnlensError as error:
                survey.failed[Path(name)] = error.problem
        await asyncio.to_thread(_survey, survey, folder, staged, source)
        yield survey


async def _stage(file: UploadedFile, folder: Path, name: str, index: int) -> Path:
    target = folder / relative_path(name)
    if await aiofiles.os.path.exists(target):  # Bare names from different folders can be the same.
        target = folder / f"upload-{index + 1}" / relative_path(name)
    try:
        await aiofiles.os.makedirs(target.parent, exist_ok=True)
        async with aiofiles.open(target, "xb") as staged:
            while chunk := await file.read(_CHUNK_BYTES):
                await staged.write(chunk)
    except OSError as error:
        raise TurnlensError("STAGING_FAILED", f"The server cannot hold {name}: {error.strerror}.") from None
    return target


def _survey(survey: Survey, folder: Path, staged: list[Path], source: Source | None) -> None:
    allowed_bytes = MAX_ZIP_BYTES
    for archive in [file for file in staged if is_zip(file)]:
        # Its contents take its place, so that each is shown as "logs.zip/name".
        moved = archive.replace(folder.parent / archive.name)
        try:
            allowed_bytes -= unpack(moved, archive, allowed_bytes)
        except TurnlensError as error:
            survey.failed[archive] = error.problem
        moved.unlink()
    survey.add(folder, source)
    for file in staged:
        if file.parent == folder and survey.ignored.get(file) == UNCLAIMED:  # It was chosen singly, not with a folder.
            del survey.ignored[file]
            survey.failed[file] = unrecognised(file, source)
    survey.finish("the upload", source)
