"""Where Kun keeps a thread. Its keys and credentials lie in the same folder, so only these paths are ever opened."""

from __future__ import annotations

import base64
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from turnlens.sources.common.fields import Json, mapping
from turnlens.sources.common.jsonl import MAX_LINE_BYTES, parse_json
from turnlens.sources.listing import matching, openable
from turnlens.sources.off_limits import OffLimits
from turnlens.unicode import valid_unicode

THREAD_FILES = ("metadata.jsonl", "thread.json", "messages.jsonl", "events.jsonl")
TRAJECTORY = "observability/trajectory"
BLOBS = f"{TRAJECTORY}/blobs"

# A thread is named by its id, or in `observability` by the id in base64url. The older records are read first.
_PATTERNS = (
    *(f"threads/*/{name}" for name in THREAD_FILES),
    "threads/*/archives/*/messages.jsonl",
    "child-runs/*.json",
    "observability/model-http/*.jsonl",
    f"{TRAJECTORY}/records/*.jsonl",
    f"{TRAJECTORY}/manifests/*/*.json",
)
_TELLTALE = re.compile(
    r"/(threads/[^/]+/metadata\.jsonl|threads/(thr|child)_[^/]+/(thread\.json|messages\.jsonl|events\.jsonl)"
    r"|observability/(model-http|trajectory/records)/[^/]+\.jsonl|child-runs/child_[^/]+\.json)$"
)
_BLOB_ID = re.compile(r"[0-9a-f]{64}")


@dataclass
class ThreadFiles:
    id: str
    data_folder: Path | None  # None for a thread's folder that was copied out by itself.
    own: dict[str, Path] = field(default_factory=dict)  # By their names in THREAD_FILES.
    archives: list[Path] = field(default_factory=list)
    run: Path | None = None
    records: list[Path] = field(default_factory=list)
    manifests: dict[str, Path] = field(default_factory=dict)  # By attempt id.

    def paths(self) -> list[Path]:
        return [*self.own.values(), *self.archives, *self.records, *filter(None, [self.run]), *self.manifests.values()]

    @property
    def has_trace(self) -> bool:
        return bool(self.own or self.records)

    def blob(self, blob_id: str) -> Path | None:
        if not self.data_folder or not _BLOB_ID.fullmatch(blob_id):
            return None
        file = self.data_folder / BLOBS / f"{blob_id}.br"
        return None if self._off_limits.reason(file) else file

    @cached_property
    def _off_limits(self) -> OffLimits:
        return OffLimits()


def holds_key(folder: Path) -> bool:
    """Whether this is a data folder, even one that has no thread yet."""
    has_subfolder = (os.path.isdir(folder / name) for name in ("credentials", "threads"))
    return os.path.exists(folder / "secret.key") and any(has_subfolder)


def data_folder_of(file: Path) -> Path | None:
    """The data folder that this file proves to be one. No file is opened to decide."""
    if file.name.endswith((".jsonl", ".json")) and (match := _TELLTALE.search(file.absolute().as_posix())):
        levels = match[1].count("/")
        return (file if len(file.parents) > levels else file.absolute()).parents[levels]
    return None


def listed_files(data_folder: Path) -> list[Path]:
    return openable(matching(data_folder, *_PATTERNS))


def group_by_thread(data_folder: Path, files: Iterable[Path]) -> dict[str, ThreadFiles]:
    """Sort files by the thread that they belong to. `files` are some of the folder's `listed_files`."""
    threads: dict[str, ThreadFiles] = {}

    def thread(thread_id: str) -> ThreadFiles:
        return threads.setdefault(valid_unicode(thread_id), ThreadFiles(valid_unicode(thread_id), data_folder))

    for file in files:
        match file.parts[len(data_folder.parts) :]:
            case ("threads", thread_id, name):
                thread(thread_id).own[name] = file
            case ("threads", thread_id, *_):
                thread(thread_id).archives.append(file)
            case ("child-runs", _):
                thread(file.stem).run = file
            case (_, _, "manifests", encoded_id, _):
                thread(_decode(encoded_id)).manifests[_decode(file.stem)] = file
            case _:
                thread(_decode(file.stem)).records.append(file)
    return threads


def lone_thread(thread_id: str, folder: Path) -> ThreadFiles:
    own = {file.name: file for file in openable(folder / name for name in THREAD_FILES)}
    return ThreadFiles(thread_id, None, own, openable(matching(folder, "archives/*/messages.jsonl")))


def read_object(file: Path) -> Json:
    """A file that is one JSON object. Empty if it is anything else, or was deleted since it was listed."""
    try:
        return mapping(parse_json(file.read_bytes())) if file.stat().st_size <= MAX_LINE_BYTES else {}
    except (ValueError, FileNotFoundError):
        return {}


def _decode(name: str) -> str:
    try:
        return base64.urlsafe_b64decode(name + "==").decode()
    except ValueError:
        return name
