"""List the files that may be opened. An entry that is off limits, unreadable or gone costs only that entry."""

from __future__ import annotations

import errno
import glob
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, TypeVar

from turnlens.sources.adapter import Discovery
from turnlens.sources.off_limits import STORE, OffLimits, is_staged
from turnlens.transcript import Problem

Found = TypeVar("Found")

_remembered: ContextVar[dict[object, Any]] = ContextVar("remembered")


@contextmanager
def one_search() -> Iterator[None]:
    """Within this, `once_per_search` remembers. A shell turns `DIR/*` into thousands of paths in one folder."""
    token = _remembered.set({})
    try:
        yield
    finally:
        _remembered.reset(token)


def once_per_search(look: Callable[[Path], Found], folder: Path) -> Found:
    known = _remembered.get({})
    if (look, folder) not in known:
        known[look, folder] = look(folder)
    found: Found = known[look, folder]
    return found


def once_per_change(look: Callable[[Path], Found], most_files: int = 2**16) -> Callable[[Path], Found]:
    """Remember what was found in each file until it changes. A watcher asks about every file whenever one does."""
    remembered = lru_cache(most_files)(lambda file, _state: look(file))

    @wraps(look)
    def look_if_changed(file: Path) -> Found:
        status = file.stat()
        found: Found = remembered(file, (status.st_size, status.st_mtime_ns, status.st_ctime_ns))
        return found

    return look_if_changed


def openable(files: Iterable[Path], found: Discovery | None = None) -> list[Path]:
    """The regular files among these that are not off limits. `found` is told why each other one was left out."""
    found = found or Discovery()
    off_limits, kept = OffLimits(), []
    for file in files:
        if reason := off_limits.reason(file):
            found.ignored[file] = reason
            continue
        if file.name.startswith("._"):
            found.ignored[file] = Problem.of("IGNORED.macos")
            continue
        try:
            if stat.S_ISREG(file.stat().st_mode):
                kept.append(file)
            else:
                found.ignored[file] = Problem.of("IGNORED.irregular")
        except OSError as error:
            if error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP) and os.path.islink(file):
                found.ignored[file] = Problem.of("IGNORED.irregular")
            else:
                found.cannot_read(file, error)
    return kept


def matching(folder: Path, *patterns: str) -> list[Path]:
    """The paths that fit each pattern in turn. `Path.glob` would stop at the first link that it cannot follow."""
    return [path for each in patterns for path in sorted(folder / name for name in glob.glob(each, root_dir=folder))]


def entries_under(root: Path, found: Discovery | None = None) -> list[Path]:
    """Everything but folders, at any depth. Links are followed, and each folder is entered once."""
    told = found or Discovery()

    def report(error: OSError) -> None:
        folder = Path(error.filename)
        if isinstance(error, FileNotFoundError):
            told.cannot_read(folder, error)
        else:
            told.failed[folder] = Problem("UNREADABLE", f"Cannot list {folder}: {error.strerror}.")

    entries: list[Path] = []
    visited, may_enter_staging = set(), is_staged(root)
    for folder, subfolders, names in os.walk(root, onerror=report, followlinks=True):
        base, real = Path(folder), os.path.realpath(folder)
        if real in visited:
            subfolders.clear()
        elif not may_enter_staging and is_staged(base):
            told.ignored[base] = STORE
            subfolders.clear()
        else:
            visited.add(real)
            subfolders.sort()
            entries += (base / name for name in sorted(names))
    return entries
