"""Unpack a zip of logs, within limits."""

from __future__ import annotations

import errno
import io
import os
import shutil
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from turnlens.ingest.finding.staging import relative_path, staging_failure
from turnlens.limits import MAX_ZIP_BYTES, MAX_ZIP_ENTRIES, MAX_ZIP_INDEX_BYTES, LimitExceeded
from turnlens.transcript import TurnlensError

# `zipfile` expands a block of bzip2 or LZMA whole, however large that turns out to be.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800
_ADVICE = "Unpack it yourself and import the folder."


@dataclass(slots=True)
class Allowance:
    """What may still be unpacked. The zips of one upload share it."""

    byte_count: int = MAX_ZIP_BYTES
    entry_count: int = MAX_ZIP_ENTRIES


def is_zip(file: Path) -> bool:
    return file.suffix.lower() == ".zip" and os.path.isfile(file)


def unpack(archive: Path, folder: Path, allowance: Allowance | None = None) -> None:
    """Unpack a whole zip, or refuse it. `zipfile` never reads more of an entry than the size that was checked."""
    try:
        with _BoundedFile(io.FileIO(archive)) as file, zipfile.ZipFile(file) as opened:
            targets = _plan(archive, opened, allowance or Allowance())
            folder.mkdir(parents=True, exist_ok=True)
            for target, entry in targets.items():
                (folder / target).parent.mkdir(parents=True, exist_ok=True)
                with opened.open(entry) as packed, (folder / target).open("xb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        shutil.rmtree(folder, ignore_errors=True)
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise staging_failure(error) from None
        raise _bad_zip(archive, getattr(error, "strerror", None) or str(error)) from None


def _plan(archive: Path, opened: zipfile.ZipFile, allowance: Allowance) -> dict[str, zipfile.ZipInfo]:
    """Check the entries and choose a path for each. Of entries with one name, the last is used."""
    targets: dict[str, zipfile.ZipInfo] = {}
    folders: set[str] = set()
    for entry in opened.infolist():
        if entry.filename.endswith(("/", "\\")):
            continue
        if entry.flag_bits & _ENCRYPTED:
            raise _bad_zip(archive, "it is encrypted")
        if entry.compress_type not in _BOUNDED_METHODS:
            raise _bad_zip(archive, "it is compressed with a method other than Deflate")
        target = folder = str(relative_path(_name(entry)))
        targets[target] = entry
        while (folder := folder.rpartition("/")[0]) and folder not in folders:
            folders.add(folder)
        if len(targets) + len(folders) > allowance.entry_count:
            raise _too_many(archive)
    size = sum(entry.file_size for entry in targets.values())
    if size > allowance.byte_count:
        raise LimitExceeded(f"{archive.name} expands past the limit of {MAX_ZIP_BYTES // 2**30} GiB. {_ADVICE}")
    allowance.byte_count -= size
    allowance.entry_count -= len(targets) + len(folders)
    return targets


def _name(entry: zipfile.ZipInfo) -> str:
    """An entry's name, decoded. macOS writes names in UTF-8 without the flag that says so."""
    with suppress(UnicodeError):
        if not entry.flag_bits & _NAMED_IN_UTF8:
            return entry.filename.encode("cp437").decode()
    return entry.filename


class _BoundedFile(io.BufferedReader):
    """A file that limits how much `zipfile` may read at once.

    `zipfile` reads the index in one piece, and makes an object of every entry before any can be counted.
    """

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MAX_ZIP_INDEX_BYTES:
            limit = f"{MAX_ZIP_INDEX_BYTES // 2**20} MiB"
            raise LimitExceeded(f"The index of {Path(self.name).name} is over the limit of {limit}. {_ADVICE}")
        data = super().read(size)
        if data.count(_ENTRY_SIGNATURE) > MAX_ZIP_ENTRIES:
            raise _too_many(Path(self.name))
        return data


def _too_many(archive: Path) -> LimitExceeded:
    return LimitExceeded(f"{archive.name} goes past the limit of {MAX_ZIP_ENTRIES:,} files and folders. {_ADVICE}")


def _bad_zip(archive: Path, reason: str) -> TurnlensError:
    return TurnlensError("BAD_ZIP", f"Cannot unpack {archive.name}: {reason}. {_ADVICE}")
