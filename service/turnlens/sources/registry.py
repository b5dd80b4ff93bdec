"""Every log format, and the search for sessions under a path."""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path

from turnlens.sources.adapter import Adapter, Discovery
from turnlens.transcript import Problem, Source

UNCLAIMED = "not a session log"

# Kun looks first, since it claims its whole data folder: the secrets in there must not be opened by another adapter.
_PACKAGES = {Source.KUN: "kun", Source.OPENCODE_DB: "opencode", Source.CLAUDE_JSONL: "claude_code"}


def adapter_for(source: Source) -> Adapter:
    adapter: Adapter = import_module(f"turnlens.sources.{_PACKAGES[source]}").ADAPTER
    return adapter


def usual_places(source: Source | None = None) -> list[tuple[Source, Path]]:
    """The places where agents have left logs on this computer."""
    sources = [source] if source else list(Source)
    return [(each, place) for each in sources for place in adapter_for(each).usual_places() if place.exists()]


def expected_formats(source: Source | None = None) -> str:
    return "; or ".join(adapter_for(each).expected for each in ([source] if source else Source))


def unrecognised(file: Path, source: Source | None) -> Problem:
    return Problem("UNRECOGNISED", f"{file.name} is {UNCLAIMED}. Expected {expected_formats(source)}.")


def discover(root: Path, source: Source | None = None) -> Discovery:
    """Account for every file at or under `root`."""
    found = Discovery()
    files = _list_files(root, found) if root.is_dir() else [root]
    for each in _PACKAGES:
        if files and source in (None, each):
            own = adapter_for(each).discover(root, files)
            found.sessions += own.sessions
            found.shared |= own.shared
            found.ignored |= own.ignored
            found.failed |= own.failed
            found.warnings += own.warnings
            claimed = own.claimed()
            files = [file for file in files if file not in claimed]
    if root.is_dir():
        found.ignored |= dict.fromkeys(files, UNCLAIMED)
    elif files:
        found.failed[root] = unrecognised(root, source)
    return found


def _list_files(root: Path, found: Discovery) -> list[Path]:
    def report(error: OSError) -> None:
        found.failed[Path(error.filename)] = Problem("UNREADABLE", f"Cannot list {error.filename}: {error.strerror}.")

    files, visited = [], set()
    for folder, subfolders, names in os.walk(root, onerror=report, followlinks=True):
        real = os.path.realpath(folder)
        if real in visited:
            subfolders.clear()
            continue
        visited.add(real)
        subfolders.sort()
        base = Path(folder)
        for name in sorted(names):
            file = base / name
            if name.startswith("._"):
                found.ignored[file] = "macOS metadata"
            elif file.is_file():
                files.append(file)
            else:
                found.ignored[file] = "not a regular file"
    return files
