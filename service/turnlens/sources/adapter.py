"""What a log format has to provide."""

from __future__ import annotations

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from turnlens.subjects import Vocabulary
from turnlens.transcript import Problem, Source, Transcript, Turn, TurnKind


@dataclass(frozen=True, slots=True)
class SessionRef:
    """Where one session lies. It is cheap to make, and is sent to a worker process to be read."""

    source: Source
    task_id: str  # What people call the session. The store makes it unique, and derives the session's `public_id`.
    log_id: str  # What the store knows this log by. It differs from `task_id` only where runs can share that.
    files: tuple[Path, ...]  # Everything that reading it opens, the main file first.
    fingerprint: str  # Changes whenever reading it would give something else.
    size: int  # Roughly how many bytes reading it takes.
    needs_choice: bool = False  # It is one of many in a database, which is never imported whole by surprise.
    parent_id: str | None = None  # Of a subagent that was found without its parent: the `log_id` of that.
    part_ids: tuple[str, ...] = ()  # The `log_id` that each of its other files would have if it were found alone.
    began_at: int | None = None  # The time of its first record, where that is cheap to know.
    copies: tuple[SessionRef, ...] = ()  # Other copies of it, which may hold what this one lacks.
    warnings: tuple[Problem, ...] = ()  # What only the search could see.

    @property
    def all_files(self) -> list[Path]:
        return list(dict.fromkeys(file for each in (self, *self.copies) for file in each.files))


@dataclass(frozen=True, slots=True)
class SessionListing:
    """Enough of a session for a person to recognise it."""

    source: Source
    task_id: str
    created_at: int | None = None
    first_query: str | None = None
    turn_count: int | None = None
    model: str | None = None
    title: str | None = None
    project: str | None = None

    @classmethod
    def of(cls, transcript: Transcript, turns: Sequence[Turn]) -> SessionListing:
        """Describe a session that was read whole. Its first prompt and its usual model are taken from `turns`."""
        prompts = (turn.typed or turn.message.text for turn in turns if turn.kind is TurnKind.PROMPT)
        models = Counter(turn.call.model for turn in turns if turn.call and turn.call.model)
        return cls(
            transcript.source,
            transcript.task_id,
            transcript.created_at,
            first_query=next(prompts, None),
            turn_count=sum(len(execution.turns) for execution in transcript.root.walk()),
            model=models.most_common(1)[0][0] if models else None,
            title=transcript.title,
            project=transcript.project,
        )


@dataclass(slots=True)
class Discovery:
    """What an adapter found among some files. A file that it does not mention goes to the next adapter.

    Each copy of a session is listed by itself, unless it is known to add nothing to another.
    """

    sessions: list[SessionRef] = field(default_factory=list)
    shared: dict[Path, Source] = field(default_factory=dict)  # Any session of that source may read it.
    ignored: dict[Path, Problem] = field(default_factory=dict)  # Recognised and of no use, with the reason.
    failed: dict[Path, Problem] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)
    databases: list[Path] = field(default_factory=list)  # Held open by their agent, so a watcher has to poll them.

    def cannot_read(self, file: Path, error: OSError) -> None:
        """Account for a file that could not be looked at. Agents remove files all the time, so that is no failure."""
        if isinstance(error, FileNotFoundError):
            self.ignored[file] = Problem.of("IGNORED.removed")
        else:
            self.failed[file] = Problem.of("UNREADABLE.file", file=str(file), cause=str(error.strerror))

    def session_of(self, source: Source, task_id: str, files: Sequence[Path], **ids: Any) -> SessionRef | None:
        """Make a session from the files that still exist. `None` if the main file, which is the first, is gone."""
        remaining, log_id = list(files), ids.pop("log_id", task_id)
        while files[0] in remaining:
            try:
                return SessionRef(source, task_id, log_id, tuple(remaining), *stat_fingerprint(remaining), **ids)
            except OSError as error:
                remaining.remove(Path(error.filename))
                self.cannot_read(Path(error.filename), error)
        return None

    def include(self, other: Discovery) -> None:
        self.sessions += other.sessions
        self.shared |= other.shared
        self.ignored |= other.ignored
        self.failed |= other.failed
        self.warnings += other.warnings
        self.databases += other.databases

    def claimed(self) -> set[Path]:
        return {file for each in self.sessions for file in each.files}.union(self.shared, self.ignored, self.failed)


class Adapter(Protocol):
    """One log format. Every search loads every adapter, so import the reader inside the methods that use it."""

    source: Source
    version: int  # Raise it when the same files would now import differently.
    expected: str  # What it reads, to finish the sentence "Expected …".

    @property
    def vocabulary(self) -> Vocabulary:
        """What its tools act on, and whose text its reminders carry."""

    def usual_places(self) -> list[Path]:
        """Where the agent keeps its logs on this computer. The paths need not exist."""

    def discover(self, root: Path, files: Sequence[Path]) -> Discovery:
        """Find the sessions among `files`, reading as little as possible.

        `root` is what the person named: the folder that holds `files`, or the only file, whose companions are then
        looked for beside it. An upload is a folder too, in which companions may have lost their subfolders.

        All of `files` may be opened. Any other file must first pass `listing.openable`, here and in `read`.
        """

    def describe(self, session: SessionRef) -> SessionListing:
        """Describe a session for a picker."""

    def read(self, session: SessionRef) -> Transcript:
        """Read one session and its subagents.

        What is skipped goes in `Transcript.warnings`. A session that cannot be read raises `TurnlensError`, or
        `OSError` if a file is at fault.
        """


def size_of(file: Path) -> int:
    """A file's size, or -1 if it is gone, so that it loses when the longest copy is chosen."""
    try:
        return file.stat().st_size
    except OSError:
        return -1


def stat_fingerprint(files: Iterable[Path]) -> tuple[str, int]:
    """A fingerprint of files that is taken without opening them, and their total size."""
    digest, size = hashlib.sha256(), 0
    for file in files:
        status = file.stat()
        digest.update(os.fsencode(f"{file.name}:{status.st_size}:{status.st_mtime_ns}\n"))
        size += status.st_size
    return digest.hexdigest()[:32], size
