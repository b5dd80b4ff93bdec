"""Notice that logs may have changed. File events are the quick way, and polling covers what they miss."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import watchfiles

POLL_S = 1.0
_RETRY_LISTENING_S = 60

_Place = tuple[Path, bool]  # A folder, and whether its subfolders count.
_Stamp = tuple[int, int] | None


class ChangeDetector:
    """Waits for changes to logs. Close it to stop listening."""

    def __init__(self, paths: Sequence[Path], own_files: Sequence[str]) -> None:
        self._paths = paths
        self._own_files = tuple(map(os.path.realpath, own_files))
        self._heard = asyncio.Event()
        self._changed: set[Path] = set()
        self._listeners: dict[_Place, _Listener] = {}
        self._stamps: dict[Path, _Stamp] = {}

    @property
    def refusals(self) -> dict[Path, str]:
        """The folders for which the operating system gives no events, and why."""
        return {folder: each.refusal for (folder, _), each in self._listeners.items() if each.refusal}

    async def begin_round(self) -> set[Path]:
        """The files that may have changed since the last round, and the folders in which anything may have.

        Call it before the logs are read, so that no write falls between reading and listening.
        """
        await self._check()
        changed, self._changed = self._changed, set()
        self._heard.clear()
        return changed

    def poll(self, files: Iterable[Path]) -> None:
        """From now on, check the size and time of these files. One that is new here counts as changed."""
        self._stamps = {file: self._stamps.get(file) for file in files}

    async def wait(self, longest_s: float) -> None:
        """Wait until something may have changed, or until the time is up."""
        deadline = time.monotonic() + longest_s
        while not self._heard.is_set() and (left_s := deadline - time.monotonic()) > 0:
            try:
                await asyncio.wait_for(self._heard.wait(), min(left_s, POLL_S))
            except TimeoutError:
                await self._check()

    async def close(self) -> None:
        await asyncio.gather(*(listener.stop() for listener in self._listeners.values()))

    async def _check(self) -> None:
        """Note the changes that no event tells of."""
        renewed = await self._renew_listeners()
        before, self._stamps = self._stamps, await asyncio.to_thread(_stamps_of, self._stamps)
        self._note(*renewed, *(file for file, stamp in self._stamps.items() if stamp != before[file]))

    def _note(self, *paths: Path) -> None:
        if paths:
            self._changed.update(paths)
            self._heard.set()

    async def _renew_listeners(self) -> list[Path]:
        """Listen to the folders as they are now. Returns those whose listener had to start or stop."""
        places = {place: identity for place in self._places() if (identity := _identity_of(place[0]))}
        stale = [place for place, each in self._listeners.items() if not each.still_works_for(places.get(place))]
        for place in stale:
            await self._listeners[place].stop()
            del self._listeners[place]
        missing = [place for place in places if place not in self._listeners]
        for place in missing:
            self._listeners[place] = _Listener(place, places[place], self._hear)
            await self._listeners[place].started()
        return [folder for folder, _ in (*stale, *missing)]

    def _places(self) -> Iterable[_Place]:
        for path in self._paths:
            if os.path.isdir(path):
                yield path, True
            else:  # A file's companions lie beside it, or in a folder with its name, which may appear later.
                yield path.parent, False
                yield path.parent / path.stem, True

    def _hear(self, path: Path) -> None:
        # Reading a database touches its -shm file, and must not count as a change.
        if not path.name.endswith("-shm") and not os.path.realpath(path).startswith(self._own_files):
            self._note(path)


class _Listener:
    """The file events of one folder, until anything goes wrong. It is then replaced."""

    def __init__(self, place: _Place, identity: tuple[int, int], hear: Callable[[Path], None]) -> None:
        self.refusal: str | None = None
        self._identity = identity
        self._created_at = time.monotonic()
        self._stopping = asyncio.Event()
        self._task = asyncio.create_task(self._listen(*place, hear))

    async def started(self) -> None:
        await asyncio.sleep(0)  # Listening begins, or is refused, in the task's first step.
        if self._task.done():
            self.refusal = self._task.result()

    def still_works_for(self, identity: tuple[int, int] | None) -> bool:
        """Whether this listener still works for the folder at its path, which may have been made again."""
        if identity != self._identity:
            return False
        if self.refusal:
            return time.monotonic() < self._created_at + _RETRY_LISTENING_S
        return not self._task.done()

    async def stop(self) -> None:
        self._stopping.set()
        await asyncio.wait([self._task])

    async def _listen(self, folder: Path, recursive: bool, hear: Callable[[Path], None]) -> str | None:
        """Listen for file events. Returns what went wrong, if anything did."""
        real_folder = Path(os.path.realpath(folder))
        try:
            async for events in watchfiles.awatch(
                real_folder,  # macOS names the files under this, whichever it is given.
                watch_filter=None,
                debounce=300,
                step=50,
                recursive=recursive,
                ignore_permission_denied=False,  # Ignoring it would leave some subfolders unwatched, with no sign.
                stop_event=self._stopping,
            ):
                for change, name in events:
                    path = Path(name)
                    if path.is_relative_to(real_folder):
                        path = folder / path.relative_to(real_folder)
                    # Windows tells of a file's change a second time, as a change of its folder.
                    if not (change is watchfiles.Change.modified and os.path.isdir(path)):
                        hear(path)
                    # A folder that is made again can get its old inode, so only this event tells.
                    if change is watchfiles.Change.deleted and path == folder:
                        self._stopping.set()
        except Exception as error:  # Of many types, and some in groups. A name that is not UTF-8 is enough.
            return str(error) or type(error).__name__
        return None


def _identity_of(folder: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        if folder.is_dir():
            status = folder.stat()
            return status.st_dev, status.st_ino
    return None


def _stamps_of(files: Iterable[Path]) -> dict[Path, _Stamp]:
    stamps: dict[Path, _Stamp] = dict.fromkeys(files)
    for file in stamps:
        with suppress(OSError):
            status = file.stat()
            stamps[file] = status.st_size, status.st_mtime_ns
    return stamps
