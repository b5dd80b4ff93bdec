"""Find the sessions in what a person named, and account for every other file."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from turnlens.ingest.archives import is_zip, unpack
from turnlens.ingest.staging import staging_folder
from turnlens.settings import Settings
from turnlens.sources import off_limits, registry
from turnlens.sources.adapter import SessionListing, SessionRef, size_of
from turnlens.sources.listing import one_search
from turnlens.store.db.location import Location
from turnlens.transcript import Problem, Source, TurnlensError


def protect_store(settings: Settings) -> None:
    """Put the store off limits to every later search in this process."""
    databases = [Location.of(Settings(settings.data_dir)).sqlite_file]
    with suppress(TurnlensError):  # A bad URL is reported by whatever opens the store.
        databases.append(Location.of(settings).sqlite_file)
    off_limits.set_store(filter(None, databases), settings.data_dir / "staging")


@dataclass(slots=True)
class Survey:
    sessions: list[SessionRef] = field(default_factory=list)
    shared: dict[Path, Source] = field(default_factory=dict)
    ignored: dict[Path, str] = field(default_factory=dict)
    failed: dict[Path, Problem] = field(default_factory=dict)
    errors: list[Problem] = field(default_factory=list)  # Those that are not about a single file.
    warnings: list[Problem] = field(default_factory=list)
    databases: list[Path] = field(default_factory=list)
    aliases: dict[Path, str] = field(default_factory=dict)  # What the person calls each staging folder.

    def add(self, root: Path, source: Source | None) -> None:
        if root not in self.aliases and off_limits.is_staged(root):
            self.ignored[root] = off_limits.STORE
            return
        found = registry.discover(root, source)
        self.sessions += found.sessions
        self.shared |= found.shared
        self.ignored |= found.ignored
        self.failed |= found.failed
        self.warnings += found.warnings
        self.databases += found.databases

    def shown(self, text: object) -> str:
        """A path or a message, without the staging folders that the person never named."""
        shown = str(text).encode(errors="replace").decode()
        for folder, alias in self.aliases.items():
            shown = shown.replace(f"{folder}{os.sep}", alias)
        return shown

    def finish(self, where: str, source: Source | None) -> None:
        """Leave one session for each id: join its parts, or else keep the largest copy."""
        self._join_parts()
        largest: dict[tuple[Source, str], SessionRef] = {}
        copies = Counter((each.source, each.task_id) for each in self.sessions)

        def rank(session: SessionRef) -> tuple[int, int]:
            alone = copies[session.source, session.task_id] == 1 or session.needs_choice
            return session.size if alone else size_of(session.files[0]), session.size

        for session in sorted(self.sessions, key=rank, reverse=True):
            kept = largest.setdefault((session.source, session.task_id), session)
            if kept.files[0] != session.files[0]:
                reason = f"another copy of session {session.task_id}; {kept.files[0]} is at least as large"
                self.ignored |= dict.fromkeys(set(session.files) - set(kept.files), reason)
                self.warnings.append(Problem("DUPLICATE_SESSION", f"{session.files[0]} was left out: {reason}."))
        self.sessions = [each for each in self.sessions if largest[each.source, each.task_id] is each]
        self.sessions = list(dict.fromkeys(self.sessions))
        if not self.sessions and not self.failed:
            reasons = "; ".join(f"{file.name}: {reason}" for file, reason in list(self.ignored.items())[:3])
            message = f"No session was found in {where}{reasons and f' ({reasons})'}."
            self.errors.append(Problem("NOTHING_FOUND", f"{message} Expected {registry.expected_formats(source)}."))

    def _join_parts(self) -> None:
        """Join the parts of a Claude Code session that lies partly under one path and partly under another."""
        by_id: defaultdict[str, list[SessionRef]] = defaultdict(list)
        for session in dict.fromkeys(self.sessions):
            if session.source is Source.CLAUDE_JSONL:
                by_id[session.task_id].append(session)
        joined: dict[SessionRef, SessionRef] = {}
        for task_id, parts in by_id.items():
            if len(parts) == 1:
                continue
            files = list(dict.fromkeys(file for part in parts for file in part.files))
            found = registry.adapter_for(Source.CLAUDE_JSONL).discover(files[0].parent, files)
            if [session.task_id for session in found.sessions] != [task_id]:
                continue
            joined |= dict.fromkeys(parts, found.sessions[0])
            self.ignored |= found.ignored
            self.failed |= found.failed
            for file in dict.fromkeys(part.files[0] for part in parts if part.files[0] in found.ignored):
                self.warnings.append(Problem("DUPLICATE_SESSION", f"{file} was left out: {found.ignored[file]}."))
        self.sessions = list(dict.fromkeys(joined.get(session, session) for session in self.sessions))

    def choose(self, names: Sequence[str]) -> list[SessionRef]:
        """The sessions that have these ids, or ids that begin so. A name that fits none, or many, is an error."""
        by_id = {session.task_id: session for session in self.sessions}
        chosen = []
        for name in names:
            matches = [name] if name in by_id else [each for each in by_id if name and each.startswith(name)]
            if len(matches) == 1:
                chosen.append(by_id[matches[0]])
            elif matches:
                message = f"{len(matches)} sessions have an id that begins with {name}. Give more of it."
                self.errors.append(Problem("AMBIGUOUS_SESSION", message))
            else:
                message = f"These logs hold no session {name}. List them to see their ids."
                self.errors.append(Problem("SESSION_NOT_FOUND", message))
        return list(dict.fromkeys(chosen))


@contextmanager
def survey_paths(settings: Settings, paths: Sequence[Path], source: Source | None) -> Iterator[Survey]:
    """Find the sessions under these paths. Zips stay unpacked until the block ends."""
    protect_store(settings)
    survey = Survey()
    with ExitStack() as stack:
        with one_search():
            for path in paths:
                try:
                    _add_path(survey, path, source, lambda: stack.enter_context(staging_folder(settings)))
                except TurnlensError as error:
                    survey.failed[path] = error.problem
                except OSError as error:
                    survey.failed[path] = Problem("UNREADABLE", f"Cannot read {path}: {error.strerror}.")
        unclaimed = [file for file, reason in survey.ignored.items() if reason == registry.UNCLAIMED]
        survey.ignored |= dict.fromkeys(filter(is_zip, unclaimed), "a zip: import it by name")
        survey.finish(", ".join(map(str, paths)), source)
        yield survey


def _add_path(survey: Survey, path: Path, source: Source | None, new_folder: Callable[[], Path]) -> None:
    if not path.exists():
        raise TurnlensError("NOT_FOUND", f"{path} does not exist.")
    if is_zip(path) and not off_limits.OffLimits().reason(path) and not off_limits.is_staged(path):
        folder = new_folder()
        survey.aliases[folder] = f"{path}{os.sep}"
        unpack(path, folder)
        survey.add(folder, source)
    elif path.is_dir() or path.is_file():
        survey.add(path, source)
    else:
        raise TurnlensError("UNREADABLE", f"{path} is not a regular file. Save the log to a file, and import that.")


def describe(sessions: Sequence[SessionRef]) -> list[SessionListing]:
    """Describe the sessions, newest first. If one cannot be described it has no details, and importing it says why."""
    listings = []
    for session in sessions:
        try:
            listings.append(registry.adapter_for(session.source).describe(session))
        except (TurnlensError, OSError):
            listings.append(SessionListing(session.source, session.task_id))
    return sorted(listings, key=lambda listing: -(listing.created_at or 0))
