"""Private folders for uploads and unpacked zips, which never outlive their process for long."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout

from turnlens.settings import Settings
from turnlens.transcript import TurnlensError

_LONGEST_NAME, _MOST_FOLDERS = 255, 64


@contextmanager
def staging_folder(settings: Settings) -> Iterator[Path]:
    """An empty folder. A lock, which dies with its process, tells it from one that a crash left behind."""
    area = settings.data_dir / "staging"
    area.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _gate(settings):
        folder = Path(tempfile.mkdtemp(dir=area))
        lock = FileLock(folder / "lock", thread_local=False)
        lock.acquire()
    try:
        (folder / "files").mkdir()
        yield folder / "files"
    finally:
        shutil.rmtree(folder / "files", ignore_errors=True)
        with _gate(settings):
            lock.release()
            shutil.rmtree(folder, ignore_errors=True)


def sweep_staging(settings: Settings) -> None:
    """Remove what crashed processes staged."""
    area = settings.data_dir / "staging"
    if not area.is_dir() or not any(area.iterdir()):
        return
    with _gate(settings):
        for folder in area.iterdir():
            with suppress(Timeout):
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
        raise TurnlensError("UNSAFE_PATH", f"The name {name!r} leads outside its folder. Use a relative path.")
    if len(path.parts) > _MOST_FOLDERS or any(
        len(part.encode(errors="replace")) > _LONGEST_NAME for part in path.parts
    ):
        limits = f"{_LONGEST_NAME} bytes a part and {_MOST_FOLDERS} folders"
        raise TurnlensError("LIMIT_EXCEEDED", f"The name {name[:100]!r}… is over the limit of {limits}.")
    return path
