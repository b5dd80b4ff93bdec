"""Unpack a zip of logs, within limits."""

from __future__ import annotations

import lzma
import shutil
import zipfile
import zlib
from pathlib import Path

from turnlens.ingest.staging import relative_path
from turnlens.limits import MAX_ZIP_BYTES, MAX_ZIP_ENTRIES, LimitExceeded
from turnlens.transcript import TurnlensError


def is_zip(file: Path) -> bool:
    return file.suffix.lower() == ".zip" and file.is_file()


def unpack(archive: Path, folder: Path, allowed_bytes: int = MAX_ZIP_BYTES) -> int:
    """Returns the size unpacked. `zipfile` never reads more of an entry than the size that was checked."""
    try:
        with zipfile.ZipFile(archive) as opened:
            entries = [entry for entry in opened.infolist() if not entry.filename.endswith(("/", "\\"))]
            size = sum(entry.file_size for entry in entries)
            advice = "Unpack it and import the folder."
            if len(entries) > MAX_ZIP_ENTRIES:
                raise LimitExceeded(f"{archive.name} has over {MAX_ZIP_ENTRIES:,} entries, a zip's limit. {advice}")
            if size > allowed_bytes:
                raise LimitExceeded(f"{archive.name} expands past the limit of {MAX_ZIP_BYTES // 2**30} GiB. {advice}")
            targets = [folder / relative_path(entry.filename) for entry in entries]
            folder.mkdir(parents=True, exist_ok=True)
            for entry, target in zip(entries, targets, strict=True):
                target.parent.mkdir(parents=True, exist_ok=True)
                with opened.open(entry) as packed, target.open("xb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
            return size
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError) as error:
        shutil.rmtree(folder, ignore_errors=True)
        reason = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        reason = "it is encrypted" if "is encrypted" in reason else reason
        message = f"Cannot unpack {archive.name}: {reason}. Unpack it yourself and import the folder."
        raise TurnlensError("BAD_ZIP", message) from None
