"""The one list of files that no adapter may open: turnlens's own store, and agents' credentials.

Even a look at the store does harm. When a process closes a file, it loses every POSIX lock that it holds on that file,
and another process may then delete the database's write-ahead log while it is in use.
"""

from __future__ import annotations

import glob
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from operator import itemgetter
from pathlib import Path

from turnlens.transcript import Problem

STORE = Problem.of("IGNORED.store")
CREDENTIALS = Problem.of("IGNORED.credentials")

# It is JSON because the web client is built with it too.
_LISTED = json.loads(Path(__file__).with_name("credential_files.json").read_bytes())

# These names hold credentials in any folder.
_CREDENTIAL_NAMES, _CREDENTIAL_PREFIXES = set(_LISTED["names"]), tuple(_LISTED["prefixes"])

# Each agent's own folder: the variable that moves it, the path below that, the path below the home folder otherwise,
# and the settings in it that may hold keys. The names above are looked up here too, so that a hard link is known.
_AGENT_FOLDERS = list(map(itemgetter("variable", "below", "usual", "settings"), _LISTED["agentFolders"]))
_DATABASE_SUFFIXES = ("", "-wal", "-shm", "-journal", ".lock")

# Locks belong to the whole process, and so does this.
_store_files: list[str] = []
_staging_area: Path | None = None


def set_store(databases: Iterable[Path], staging_area: Path) -> None:
    """Say where the store of this process lies. The files need not exist yet."""
    global _store_files, _staging_area
    spellings = {spelling for each in databases for spelling in (str(each), os.path.realpath(each))}
    files = [f"{spelling}{suffix}" for spelling in spellings for suffix in _DATABASE_SUFFIXES]
    _store_files = [os.path.realpath(file) for file in (*files, f"{staging_area}.lock")]
    _staging_area = Path(os.path.realpath(staging_area))


def is_staged(path: Path) -> bool:
    """Whether it leads to where uploads and zips are unpacked."""
    return _staging_area is not None and Path(os.path.realpath(path)).is_relative_to(_staging_area)


class OffLimits:
    """Knows those files under any name, without opening them. Files come and go, so make one for each search."""

    def __init__(self) -> None:
        self._store_names = {os.path.basename(file) for file in _store_files}
        self._known: dict[tuple[int, int], Problem] = {}
        self._remember(_usual_credentials(), CREDENTIALS)
        self._remember(_store_files, STORE)
        with suppress(OSError):
            self._remember(_staging_area.glob("*/lock") if _staging_area else (), STORE)

    def _remember(self, files: Iterable[Path | str], reason: Problem) -> None:
        for file in files:
            with suppress(OSError):
                status = os.stat(file)
                if status.st_ino:  # Some network drives give every file 0.
                    self._known[status.st_dev, status.st_ino] = reason

    def reason(self, file: Path) -> Problem | None:
        """Why the file must not be opened, or `None` if it may be."""
        is_link = os.path.islink(file)
        target = Path(os.path.realpath(file)) if is_link else file
        if target.name in self._store_names and os.path.realpath(target) in _store_files:
            return STORE
        if is_link and is_staged(target):
            return STORE
        if _holds_credentials(file) or (is_link and _holds_credentials(target)):
            return CREDENTIALS
        try:
            status = os.stat(file)
        except OSError:
            return None  # Opening it will fail too, and say why.
        return self._known.get((status.st_dev, status.st_ino))


def _holds_credentials(file: Path) -> bool:
    name = file.name.lower()
    if name in _CREDENTIAL_NAMES or name.startswith(_CREDENTIAL_PREFIXES):
        return True
    if name != "config.json" and "credentials" not in file.parts:
        return False
    # These two names are common. They are Kun's where they lie beside its key.
    candidates = (each for each in (file, *file.parents) if each.name in ("config.json", "credentials"))
    return any(os.path.exists(each.with_name("secret.key")) for each in candidates)


def _usual_credentials() -> Iterator[Path | str]:
    for variable, below_variable, below_home, settings in _AGENT_FOLDERS:
        moved = os.environ.get(variable)
        folder = os.path.expanduser(os.path.join(moved, below_variable) if moved else f"~/{below_home}")
        if os.path.isdir(folder):
            yield from (os.path.join(folder, name) for name in _CREDENTIAL_NAMES)
            for pattern in settings:
                yield from (os.path.join(folder, name) for name in glob.glob(pattern, root_dir=folder))
