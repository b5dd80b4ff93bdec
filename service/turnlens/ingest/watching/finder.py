"""Keep a watcher's list of sessions current. A change to a known session costs only a look at its own files."""

from __future__ import annotations

import heapq
import os
import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from turnlens.ingest.finding.batches import last_written
from turnlens.ingest.finding.survey import Survey
from turnlens.sources import registry
from turnlens.sources.adapter import SessionRef
from turnlens.sources.listing import entries_under, one_search
from turnlens.transcript import Problem, Source

_POLLED_SESSIONS = 20
_MOST_LOOKED_AT = 50  # When more sessions change at once, one search is cheaper.
# After a search it waits so many times as long as that took: before one that a change asks for, and before any other.
_ASKED_REST_FACTOR, _ROUTINE_REST_FACTOR = 2, 20

SessionKey = tuple[Source, str]


def key_of(session: SessionRef) -> SessionKey:
    return session.source, session.log_id


class Finder:
    """Its methods block, so call them on a thread."""

    def __init__(self, source: Source | None) -> None:
        self.polled: list[Path] = []  # macOS sends no events for a file that its writer holds open.
        self.failures: list[Problem] = []  # Of the files that the last search could not read.
        self._source = source
        self._roots: Sequence[Path] = []  # Of the last search.
        self._sessions: dict[SessionKey, SessionRef] = {}
        self._owners: defaultdict[Path, set[SessionKey]] = defaultdict(set)  # Of files, and of sessions' own folders.
        self._is_search_asked_for = True
        self._search_ended_at, self._search_took_s = time.monotonic(), 0.0

    def seconds_to_search(self, interval_s: float) -> float:
        """How long until the next search is due. With no reason for one, they are `interval_s` apart or more."""
        routine_s = max(interval_s, self._search_took_s * _ROUTINE_REST_FACTOR)
        rest_s = self._search_took_s * _ASKED_REST_FACTOR if self._is_search_asked_for else routine_s
        return self._search_ended_at + rest_s - time.monotonic()

    def find(self, roots: Sequence[Path], changed: Collection[Path], interval_s: float) -> Survey:
        """Every session under `roots`, as far as is known. Only a search also tells what was wrong with other files."""
        if roots != self._roots or not self._account_for(changed):
            self._is_search_asked_for = True
        if self.seconds_to_search(interval_s) <= 0:
            return self._search(roots)
        return Survey(list(self._sessions.values()))

    def _search(self, roots: Sequence[Path]) -> Survey:
        started, survey = time.monotonic(), Survey()
        # Noted first, so that a search that fails is not repeated at once.
        self._roots, self._is_search_asked_for, self._search_ended_at = roots, False, started
        with one_search():
            for root in roots:
                survey.add(root, self._source)
        survey.finish("", self._source)
        survey.errors = []  # There may be no session yet.
        self.failures = list(survey.failed.values())

        self._sessions.clear()
        self._owners.clear()
        for session in survey.sessions:
            self._remember(session)
        in_files = (session for session in survey.sessions if not session.needs_choice)
        self.polled = [session.files[0] for session in heapq.nlargest(_POLLED_SESSIONS, in_files, key=last_written)]
        for database in survey.databases:
            self.polled += [database, Path(f"{os.path.realpath(database)}-wal")]
        self._search_ended_at = time.monotonic()
        self._search_took_s = self._search_ended_at - started
        return survey

    def _remember(self, session: SessionRef) -> None:
        self._sessions[key_of(session)] = session
        if not session.needs_choice:  # A database may have gained any session.
            for path in (*session.all_files, _own_folder(session)):
                self._owners[path].add(key_of(session))

    def _account_for(self, changed: Collection[Path]) -> bool:
        """Look again at the sessions that these paths belong to. False if only a search can tell what has changed."""
        by_session: defaultdict[SessionKey, set[Path]] = defaultdict(set)
        results = []
        for path in changed:
            owners = next((self._owners[each] for each in (path, *path.parents) if each in self._owners), set())
            results.append(bool(owners))
            for key in owners:
                by_session[key].add(path)
        if len(by_session) > _MOST_LOOKED_AT:
            return False
        results += [self._look_again(self._sessions[key], paths) for key, paths in by_session.items()]
        return all(results)

    def _look_again(self, session: SessionRef, changed: set[Path]) -> bool:
        """False if its files now hold anything but the same sessions, which may have gained files."""
        if session.copies:
            return False
        files, folder = set(session.files), _own_folder(session)
        if not changed <= files and os.path.isdir(folder):
            files.update(entries_under(folder))
        as_listed = sorted(files, key=lambda file: (file.parent.parts, file.name))  # The fingerprint has their order.
        found = registry.discover_among(folder.parent, as_listed, self._source)
        grown = [each for each in found.sessions if self._has_only_grown(each)]
        for each in grown:
            self._remember(replace(each, task_id=self._sessions[key_of(each)].task_id))
        return key_of(session) in map(key_of, grown) and len(grown) == len(found.sessions) and not found.failed

    def _has_only_grown(self, session: SessionRef) -> bool:
        known = self._sessions.get(key_of(session))
        return known is not None and known.files[0] == session.files[0] and set(known.files) <= set(session.files)


def _own_folder(session: SessionRef) -> Path:
    """Where companions may appear: beside the main file, under its name."""
    return session.files[0].with_suffix("")
