"""Where the status line leaves its readings, since it may never wait for the store. An import takes them from here.

Each window has a file, with a reading and its session's id on each line. Lines are only appended, each in one write
that begins with a line break. So many writers need no lock, and one that is killed can spoil only its own line.
"""

from __future__ import annotations

import os
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from turnlens.transcript import PlanReading

FINDINGS_FOLDER = "status"  # What the status line knows of each session's log. It names a file or a command.
RESET_DRIFT_MS = 2 * 60_000  # How far apart two readings of one window may put its reset.
_KEPT_FOR_S = 30 * 24 * 3600  # Long enough to reach a team's server as well as this computer's store.
_SENT_AT_ONCE = 500

Send = Callable[[list[PlanReading], str | None], Awaitable[object]]


def keep(data_dir: Path, reading: PlanReading, session_id: str | None) -> float:
    """Keep it unless it is a repeat. Returns the highest percentage that any session has heard for its window."""
    folder, heard = data_dir / "readings", set[float | None]()
    with suppress(OSError):
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
        for name in os.listdir(folder):
            if _is_file_of(reading, name):
                heard.update(each.used_percent for each in _read(folder / name))
        if reading.used_percent not in heard:
            with open(folder / f"{reading.length_minutes}-{reading.resets_at}", "ab", buffering=0) as file:
                file.write(b"\n" + msgspec.json.encode((reading, session_id)))
    return max(percent or 0 for percent in (reading.used_percent, *heard))


def waiting(data_dir: Path) -> dict[PlanReading, str | None]:
    """Each with the id of the session that heard it."""
    return {
        reading: heard_by for file in (data_dir / "readings").glob("*") for reading, heard_by in _read(file).items()
    }


class Courier:
    """Takes the readings to one store, each once however often it is asked to."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._delivered: set[PlanReading] = set()

    async def deliver(self, send: Send, user: str | None, log_ids: Iterable[str]) -> None:
        """An import under a name may be someone else's. It takes none, unless one of its sessions heard some."""
        found = waiting(self._data_dir)
        if user and set(found.values()).isdisjoint(log_ids):
            return
        new = [reading for reading in found if reading not in self._delivered]
        for start in range(0, len(new), _SENT_AT_ONCE):
            await send(new[start : start + _SENT_AT_ONCE], user)
        self._delivered.update(new)
        remove_older(self._data_dir / "readings", _KEPT_FOR_S)


def remove_older(folder: Path, age_s: float) -> None:
    for file in folder.glob("*"):
        with suppress(OSError):
            if time.time() - file.stat().st_mtime >= age_s:
                file.unlink()


def _is_file_of(reading: PlanReading, name: str) -> bool:
    length, _, resets_at = name.partition("-")
    is_as_long = length == str(reading.length_minutes) and resets_at.isdecimal()
    return is_as_long and abs(int(resets_at) - (reading.resets_at or 0)) <= RESET_DRIFT_MS


def _read(file: Path) -> dict[PlanReading, str | None]:
    lines = []
    with suppress(OSError):
        for line in file.read_bytes().splitlines():
            with suppress(ValueError, msgspec.DecodeError):
                lines.append(msgspec.json.decode(line, type=tuple[PlanReading, str | None]))
    return {reading: heard_by for reading, heard_by in lines if reading.is_possible}
