"""Find the sessions in what a person named, and account for every other file."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from turnlens.analysis.privacy.masking import Masker
from turnlens.analysis.text import NOTE_LENGTH, storable
from turnlens.ingest.finding.archives import is_zip, unpack
from turnlens.ingest.finding.staging import staging_folder
from turnlens.settings import Settings
from turnlens.sources import off_limits, registry
from turnlens.sources.adapter import Discovery, SessionListing, SessionRef
from turnlens.sources.listing import one_search
from turnlens.store.db.location import Location
from turnlens.transcript import Problem, Source, TurnlensError
from turnlens.unicode import valid_unicode


def protect_store(settings: Settings) -> None:
    """Put the store off limits to every later search in this process."""
    databases = [Location.of(Settings(settings.data_dir)).sqlite_file]
    with suppress(TurnlensError):  # A bad URL is reported by whatever opens the store.
        databases.append(Location.of(settings).sqlite_file)
    off_limits.set_store(filter(None, databases), settings.data_dir / "staging")


@dataclass(slots=True)
class Survey(Discovery):
    errors: list[Problem] = field(default_factory=list)  # Those that are not about a single file.
    aliases: dict[Path, str] = field(default_factory=dict)  # What the person calls each staging folder.

    def add(self, root: Path, source: Source | None) -> None:
        if root not in self.aliases and off_limits.is_staged(root):
            self.ignored[root] = off_limits.STORE
        else:
            self.include(registry.discover(root, source))

    def shown(self, text: object) -> str:
        """A path or a message, without the staging folders that the person never named."""
        shown = valid_unicode(str(text))
        for folder, alias in self.aliases.items():
            shown = shown.replace(f"{folder}{os.sep}", alias)
        return shown

    def finish(self, where: str, source: Source | None) -> None:
        """Leave one session for each log: join its parts, and put its other copies with the largest."""
        self._join_parts()
        copies: defaultdict[tuple[Source, str], dict[frozenset[Path], SessionRef]] = defaultdict(dict)
        for session in self.sessions:
            copies[session.source, session.log_id].setdefault(frozenset(session.files), session)
        self.sessions = [_as_one(list(each.values())) for each in copies.values()]
        self._tell_runs_apart()
        if not self.sessions and not self.failed:
            reasons = "; ".join(f"{file.name}: {why.message}" for file, why in list(self.ignored.items())[:3])
            message = f"No session was found in {where}{reasons and f' ({reasons})'}."
            self.errors.append(Problem("NOTHING_FOUND", f"{message} Expected {registry.expected_formats(source)}."))

    def _tell_runs_apart(self) -> None:
        """Of the runs that claim one id, the first keeps it."""
        seen = set()
        for index, session in enumerate(self.sessions):
            if (session.source, session.task_id) in seen:
                self.sessions[index] = replace(session, task_id=session.log_id)
            seen.add((session.source, session.task_id))

    def _join_parts(self) -> None:
        """Join the parts of a Claude Code session that lies partly under one path and partly under another."""
        by_id: defaultdict[str, list[SessionRef]] = defaultdict(list)
        for session in dict.fromkeys(self.sessions):
            if session.source is Source.CLAUDE_JSONL:
                by_id[session.task_id].append(session)
        joined: dict[SessionRef, list[SessionRef]] = {}
        for task_id, parts in by_id.items():
            if len(parts) == 1:
                continue
            files = list(dict.fromkeys(file for part in parts for file in part.files))
            found = registry.adapter_for(Source.CLAUDE_JSONL).discover(files[0].parent, files)
            if {session.task_id for session in found.sessions} != {task_id}:
                continue
            joined |= dict.fromkeys(parts, found.sessions)
            self.ignored |= found.ignored
            self.failed |= found.failed
            for file in dict.fromkeys(part.files[0] for part in parts if part.files[0] in found.ignored):
                message = f"{file} was left out: {found.ignored[file].message}."
                self.warnings.append(Problem("DUPLICATE_SESSION", message))
        self.sessions = list(dict.fromkeys(each for one in self.sessions for each in joined.get(one, [one])))

    def choose(self, names: Sequence[str]) -> list[SessionRef]:
        """The sessions that have these ids, or ids that begin so. A name that fits none, or many, is an error."""
        by_id: defaultdict[str, list[SessionRef]] = defaultdict(list)  # A log and its conversion have one id.
        for session in self.sessions:
            by_id[session.task_id].append(session)
        chosen = []
        for name in names:
            matches = [name] if name in by_id else [each for each in by_id if name and each.startswith(name)]
            if len(matches) == 1:
                chosen += by_id[matches[0]]
            elif matches:
                message = f"{len(matches)} sessions have an id that begins with {name}. Give more of it."
                self.errors.append(Problem("AMBIGUOUS_SESSION", message))
            else:
                self.errors.append(Problem.of("SESSION_NOT_FOUND.listed", name=name))
        return list(dict.fromkeys(chosen))


def _as_one(copies: list[SessionRef]) -> SessionRef:
    if len(copies) == 1:
        return copies[0]
    largest, *others = sorted(copies, key=lambda each: (each.needs_choice, -each.size, each.files))
    return replace(
        largest,
        fingerprint=" ".join(sorted(each.fingerprint for each in copies)),
        size=sum(each.size for each in copies),
        part_ids=tuple(dict.fromkeys(part_id for each in copies for part_id in each.part_ids)),
        copies=tuple(others),
    )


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
                    survey.failed[path] = Problem.of("UNREADABLE.file", file=str(path), cause=str(error.strerror))
        unclaimed = [file for file, reason in survey.ignored.items() if reason == registry.UNCLAIMED]
        survey.ignored |= dict.fromkeys(filter(is_zip, unclaimed), Problem.of("IGNORED.zip"))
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
            listings.append(_masked(registry.adapter_for(session.source).describe(session)))
        except (TurnlensError, OSError):
            listings.append(SessionListing(session.source, session.task_id))
    return sorted(listings, key=lambda listing: -(listing.created_at or 0))


def _masked(listing: SessionListing) -> SessionListing:
    mask = Masker().mask
    first_query = storable(mask(listing.first_query), NOTE_LENGTH)  # Cut afterwards, or half a secret could remain.
    texts = {name: mask(getattr(listing, name)) for name in ("title", "project", "model")}
    return replace(listing, first_query=first_query, **texts)
