"""Finds opencode's databases and exports among some files, and the sessions in them."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from turnlens.sources.adapter import Discovery, SessionRef
from turnlens.sources.common.family import families
from turnlens.sources.listing import matching, openable
from turnlens.sources.off_limits import OffLimits
from turnlens.sources.opencode.connection import SQLITE_MAGIC, lacks_wal, sidecar, with_snapshot
from turnlens.sources.opencode.database import Activity, Database
from turnlens.sources.opencode.export import looks_like_export, read_export
from turnlens.sources.opencode.log import SessionLog
from turnlens.transcript import Problem, Source, TurnlensError

_TYPICAL_MESSAGE_BYTES = 8192


def usual_databases() -> list[Path]:
    folder = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "opencode"
    if chosen := os.environ.get("OPENCODE_DB"):
        return [folder / chosen]
    return [folder / "opencode.db", *matching(folder, "opencode-*.db")]


class Search:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._found = Discovery()
        self._latest: dict[str, tuple[int, SessionRef]] = {}

    def run(self, files: Sequence[Path]) -> Discovery:
        found, exports, old_files = self._found, [], 0
        for file in files:
            if file.suffix == ".jsonl":
                continue
            if file.name.endswith(("-wal", "-shm")):
                self._sidecar(file)
            elif file.name.startswith(("ses_", "msg_", "prt_")) and "storage" in file.parts[-4:-1]:
                found.ignored[file] = "the storage of opencode 1.1 and older"
                old_files += 1
            elif (head := _head(file)).startswith(SQLITE_MAGIC):
                self._database(file)
            elif looks_like_export(head):
                exports.append(file)
        self._exports(exports)
        found.sessions = [session for _, session in self._latest.values()]
        for file in {file for session in found.sessions for file in session.files}:
            found.ignored.pop(file, None)
        if old_files and not found.sessions:
            found.warnings.append(Problem.of("OLD_STORAGE"))
        return found

    def _sidecar(self, file: Path) -> None:
        database = file.with_name(file.name[:-4] or "-")
        if os.path.isfile(database):
            self._found.ignored[file] = f"part of {database.name}"
            if file == self._root and openable([database]) and _head(database).startswith(SQLITE_MAGIC):
                self._database(database)
        elif file.name.startswith("opencode") and file.name.endswith("-wal"):
            message = f"{file.name} holds only a database's latest changes. Import it together with {database.name}."
            self._found.failed[file] = Problem("MISSING_DATABASE", message)

    def _database(self, file: Path) -> None:
        found, off_limits = self._found, OffLimits()
        for companion in (sidecar(file, suffix) for suffix in ("-wal", "-shm", "-journal")):
            if reason := off_limits.reason(companion):  # SQLite would open it by itself.
                found.failed[file] = Problem("UNREADABLE", f"Cannot read {file}: {companion.name} is {reason}.")
                return
        try:
            logs, activity = with_snapshot(file, lambda connection: _survey(Database(connection, file.name)))
        except TurnlensError as error:
            if error.code == "UNKNOWN_SCHEMA" and file != self._root and not file.name.startswith("opencode"):
                found.ignored[file] = "a SQLite database that is not opencode's"
                return
            if not os.path.lexists(file):
                found.cannot_read(file, FileNotFoundError())
                return
            found.failed[file] = error.problem
            logs, activity = {}, {}
        else:
            found.ignored[file] = "an opencode database with no sessions of its own"
        found.databases.append(file)
        # In its usual place, a database without a log was closed cleanly. Elsewhere, nothing can tell.
        if not logs or os.path.realpath(file) not in map(os.path.realpath, usual_databases()):
            self._warn_of_missing_wal(file, has_sessions=bool(logs))
        files = (file, *filter(os.path.exists, [sidecar(file, "-wal")]))
        for family in families({key: log.parent_id for key, log in logs.items()}):
            if messages := sum(activity[key].message_count for key in family):
                state = repr([(logs[key], activity[key].stamp) for key in sorted(family)])
                fingerprint = hashlib.sha256(state.encode()).hexdigest()[:32]
                size = messages * _TYPICAL_MESSAGE_BYTES
                session = SessionRef(Source.OPENCODE_DB, family[0], files, fingerprint, size, needs_choice=True)
                self._offer(session, logs[family[0]])

    def _warn_of_missing_wal(self, file: Path, *, has_sessions: bool) -> None:
        if file.is_file() and lacks_wal(file) and (has_sessions or file.name.startswith("opencode")):
            name = file.relative_to(self._root).as_posix() if self._root in file.parents else file.name
            self._found.warnings.append(Problem.of("MISSING_WAL", database=str(name), wal=f"{file.name}-wal"))

    def _exports(self, files: list[Path]) -> None:
        newest: dict[str, tuple[SessionLog, Path]] = {}
        for file in files:
            try:
                log = read_export(file)
            except TurnlensError as error:
                if isinstance(error.__cause__, OSError):
                    self._found.cannot_read(file, error.__cause__)
                else:
                    self._found.failed[file] = error.problem
                continue
            self._found.ignored[file] = "another file holds the same session, at least as recent"
            log.messages = []
            if log.id not in newest or (log.updated_at or 0) > (newest[log.id][0].updated_at or 0):
                newest[log.id] = log, file
        for family in families({key: log.parent_id for key, (log, _) in newest.items()}):
            members = [newest[key][1] for key in family]
            if session := self._found.session_of(Source.OPENCODE_DB, family[0], members):
                self._offer(session, newest[family[0]][0])

    def _offer(self, session: SessionRef, log: SessionLog) -> None:
        updated_at = log.updated_at or 0
        if log.id not in self._latest or updated_at > self._latest[log.id][0]:
            self._latest[log.id] = updated_at, session


def exported_children(export: Path) -> list[Path]:
    """The exports beside this one that hold its subagents."""
    others = openable(file for file in matching(export.parent, "*.json") if file != export)
    beside = [file for file in others if looks_like_export(_head(file))]
    sessions = Search(export.parent).run([export, *beside]).sessions if beside else []
    return next((list(session.files[1:]) for session in sessions if session.files[0] == export), [])


def _survey(database: Database) -> tuple[dict[str, SessionLog], dict[str, Activity]]:
    return database.sessions(), database.activity()


def _head(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(4096)
    except OSError:
        return b""
