"""Load the adapter of each `Source`, and search a path for sessions."""

from __future__ import annotations

import os
from importlib import import_module
from pathlib import Path

from turnlens.exported_keys import exported_key
from turnlens.sources.adapter import Adapter, Discovery
from turnlens.sources.listing import entries_under, openable
from turnlens.subjects import Vocabulary
from turnlens.transcript import Problem, Source, Transcript

UNCLAIMED = Problem.of("IGNORED.unclaimed")

# Kun looks first, since it claims its whole data folder: the secrets in there must not be opened by another adapter.
# Claude Code looks last, since it also accounts for the JSON Lines files that only look like its own.
_SEARCH_ORDER = sorted(Source, key=lambda source: (source is not Source.KUN, source is Source.CLAUDE_JSONL))


def adapter_for(source: Source) -> Adapter:
    """Import a source only when it is needed, so that commands start quickly."""
    adapter: Adapter = import_module(f"turnlens.sources.{source.folder}").ADAPTER
    return adapter


def vocabulary_for(source: str, turn_key: str) -> Vocabulary:
    """The words of the agent that a turn is from. For a turn in an export, that is not its session's source."""
    exported = exported_key(source, turn_key)
    return adapter_for(exported.source if exported else Source(source)).vocabulary


def vocabulary_of(transcript: Transcript) -> Vocabulary:
    keys = (turn.key for execution in transcript.root.walk() for turn in execution.turns)
    return vocabulary_for(transcript.source, next(keys, ""))


def usual_places(source: Source | None = None) -> list[tuple[Source, Path]]:
    """The places where agents have left logs on this computer."""
    sources = [source] if source else list(Source)
    return [(each, place) for each in sources for place in adapter_for(each).usual_places() if os.path.exists(place)]


def expected_formats(source: Source | None = None) -> str:
    return "; or ".join(adapter_for(each).expected for each in ([source] if source else Source))


def unrecognised(file: Path, source: Source | None) -> Problem:
    return Problem.of("UNRECOGNISED.file", file=file.name, formats=expected_formats(source))


def discover(root: Path, source: Source | None = None) -> Discovery:
    """Account for every file at or under `root`. No adapter is given a file that `off_limits` lists."""
    found = Discovery()
    is_folder = os.path.isdir(root)
    unclaimed = _offer(root, entries_under(root, found) if is_folder else [root], source, found)
    if is_folder:
        found.ignored |= dict.fromkeys(unclaimed, UNCLAIMED)
    elif unclaimed:
        found.failed[root] = unrecognised(root, source)
    return found


def discover_among(folder: Path, files: list[Path], source: Source | None) -> Discovery:
    """Find the sessions as if `folder` held only these files."""
    found = Discovery()
    _offer(folder, files, source, found)
    return found


def _offer(root: Path, entries: list[Path], source: Source | None, found: Discovery) -> list[Path]:
    """Let each adapter in turn add to `found`. Returns the files that none of them claimed."""
    files = openable(entries, found)
    for each in _SEARCH_ORDER:
        if files and source in (None, each):
            own = _ask(adapter_for(each), root, files)
            found.include(own)
            claimed = own.claimed()
            files = [file for file in files if file not in claimed]
    return files


def _ask(adapter: Adapter, root: Path, files: list[Path]) -> Discovery:
    """If the adapter stumbles on a file, ask it again without that one."""
    found, remaining = Discovery(), list(files)
    while remaining:
        try:
            found.include(adapter.discover(root, remaining))
            break
        except OSError as error:
            culprit = Path(error.filename or root)
            if culprit not in remaining:
                found.failed[culprit] = Problem("UNREADABLE", f"Cannot read {culprit}: {error.strerror}.")
                break
            found.cannot_read(culprit, error)
            remaining.remove(culprit)
    return found
