"""Private folders for uploads and unpacked zips, which never outlive their process for long."""

from __future__ import annotations

import asyncio
import errno
import shutil
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock

from turnlens.limits import MAX_NAME_BYTES, MAX_PATH_DEPTH, LimitExceeded
from turnlens.settings import Settings
from turnlens.transcript import TurnlensError
from turnlens.unicode import valid_unicode


@contextmanager
def staging_folder(settings: Settings) -> Iterator[Path]:
    """Make an empty temporary folder. It is locked while in use, which tells it from one that a crash left behind."""
    area = settings.data_dir / "staging"
    try:
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        area.mkdir(mode=0o700, exist_ok=True)
        with _gate(settings):
            folder = Path(tempfile.mkdtemp(dir=area))
            (folder / "files").mkdir()
            lock = FileLock(folder / "lock", thread_local=False)
            lock.acquire()
    except OSError as error:
        raise staging_failure(error) from None
    try:
        yield folder / "files"
    finally:
        shutil.rmtree(folder / "files", ignore_errors=True)
        with _gate(settings):
            lock.release()
            shutil.rmtree(folder, ignore_errors=True)


@asynccontextmanager
async def staging_folder_async(settings: Settings) -> AsyncIterator[Path]:
    """A `staging_folder` for a server, where removing thousands of files must not hold up other requests."""
    with staging_folder(settings) as folder:
        try:
            yield folder
        finally:
            await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)


def staging_failure(error: OSError) -> TurnlensError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return TurnlensError.of("DISK_FULL.staging")
    return TurnlensError("STAGING_FAILED", f"Cannot put files in the data folder: {error.strerror}.")


def sweep_staging(settings: Settings) -> None:
    """Remove what crashed processes staged."""
    area = settings.data_dir / "staging"
    if not area.is_dir() or not any(area.iterdir()):
        return
    with _gate(settings):
        for folder in area.iterdir():
            with suppress(OSError):  # It is in use, or is a stray file.
                with FileLock(folder / "lock", timeout=0):
                    pass
                shutil.rmtree(folder, ignore_errors=True)


def _gate(settings: Settings) -> FileLock:
    return FileLock(settings.data_dir / "staging.lock")


def relative_path(name: str) -> PurePosixPath:
    """A name from an upload or a zip, as a path that cannot leave the folder it is put under."""
    path = PurePosixPath(name.replace("\\", "/"))
    escapes = path.is_absolute() or ".." in path.parts or any(part[1:2] == ":" for part in path.parts)
    if escapes or not path.parts or "\0" in name:
        raise TurnlensError("UNSAFE_PATH", f"The name {name[:200]!r} leads outside its folder. Use a relative path.")
    if (
        len(path.parts) > MAX_PATH_DEPTH
        or max(len(valid_unicode(part).encode()) for part in path.parts) > MAX_NAME_BYTES
    ):
        limits = f"{MAX_NAME_BYTES} bytes a part and {MAX_PATH_DEPTH} parts"
        raise LimitExceeded(f"The name {name[:100]!r}… is over the limit of {limits}.")
    return path
