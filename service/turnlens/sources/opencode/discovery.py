"""Finds opencode's databases and exports among some files, and the sessions in them."""

from __future__ import annotations

import hashlib
import os
from collections import defaultdict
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

    def run(self, files: Sequence[Path]) -> Discovery:
        found, exports, old_files = self._found, [], 0
        for file in files:
            if file.suffix == ".jsonl":
                continue
            if file.name.endswith(("-wal", "-shm")):
                self._sidecar(file)
            elif file.name.startswith(("ses_", "msg_", "prt_")) and "storage" in file.parts[-4:-1]:
                found.ignored[file] = Problem.of("IGNORED.opencode_old")
                old_files += 1
            elif (head := _head(file)).startswith(SQLITE_MAGIC):
                self._database(file)
            elif looks_like_export(head):
                exports.append(file)
        self._exports(exports)
        for file in {file for session in found.sessions for file in session.files}:
            found.ignored.pop(file, None)
        if old_files and not found.sessions:
            found.warnings.append(Problem.of("OLD_STORAGE"))
        return found

    def _sidecar(self, file: Path) -> None:
        database = file.with_name(file.name[:-4] or "-")
        if os.path.isfile(database):
            self._found.ignored[file] = Problem.of("IGNORED.sidecar", file=database.name)
            if file == self._root and openable([database]) and _head(database).startswith(SQLITE_MAGIC):
                self._database(database)
        elif file.name.startswith("opencode") and file.name.endswith("-wal"):
            self._found.failed[file] = Problem.of("MISSING_DATABASE", file=file.name, database=database.name)

    def _database(self, file: Path) -> None:
        found, off_limits = self._found, OffLimits()
        for companion in (sidecar(file, suffix) for suffix in ("-wal", "-shm", "-journal")):
            if reason := off_limits.reason(companion):  # SQLite would open it by itself.
                found.failed[file] = Problem("UNREADABLE", f"Cannot read {file}: {companion.name} is {reason.message}.")
                return
        try:
            logs, activity = with_snapshot(file, lambda connection: _survey(Database(connection, file.name)))
        except TurnlensError as error:
            if error.code == "UNKNOWN_SCHEMA" and file != self._root and not file.name.startswith("opencode"):
                found.ignored[file] = Problem.of("IGNORED.other_database")
                return
            if not os.path.lexists(file):
                found.cannot_read(file, FileNotFoundError())
                return
            found.failed[file] = error.problem
            logs, activity = {}, {}
        else:
            found.ignored[file] = Problem.of("IGNORED.opencode_empty")
        found.databases.append(file)
        # In its usual place, a database without a log was closed cleanly. Elsewhere, nothing can tell.
        is_in_place = os.path.realpath(file) in map(os.path.realpath, usual_databases())
        warnings = () if logs and is_in_place else self._missing_wal(file, has_sessions=bool(logs))
        found.warnings += warnings
        files = (file, *filter(os.path.exists, [sidecar(file, "-wal")]))
        for family in families({key: log.parent_id for key, log in logs.items()}):
            if messages := sum(activity[key].message_count for key in family):
                state = repr([(logs[key], activity[key].stamp) for key in sorted(family)]) + repr(bool(warnings))
                session = SessionRef(
                    Source.OPENCODE_DB,
                    task_id=family[0],
                    log_id=family[0],
                    files=files,
                    fingerprint=hashlib.sha256(state.encode()).hexdigest()[:32],
                    size=messages * _TYPICAL_MESSAGE_BYTES,
                    needs_choice=True,
                    parent_id=logs[family[0]].parent_id,
                    part_ids=tuple(family[1:]),
                    warnings=warnings,
                )
                found.sessions.append(session)

    def _missing_wal(self, file: Path, *, has_sessions: bool) -> tuple[Problem, ...]:
        if not (file.is_file() and lacks_wal(file) and (has_sessions or file.name.startswith("opencode"))):
            return ()
        name = file.relative_to(self._root).as_posix() if self._root in file.parents else file.name
        return (Problem.of("MISSING_WAL", database=str(name), wal=f"{file.name}-wal"),)

    def _exports(self, files: list[Path]) -> None:
        copies: defaultdict[str, list[tuple[SessionLog, Path]]] = defaultdict(list)
        for file in files:
            try:
                log = read_export(file)
            except TurnlensError as error:
                if isinstance(error.__cause__, OSError):
                    self._found.cannot_read(file, error.__cause__)
                else:
                    self._found.failed[file] = error.problem
                continue
            log.messages = []
            copies[log.id].append((log, file))
        for listed in copies.values():
            listed.sort(key=lambda each: -(each[0].updated_at or 0))
        parents = {key: listed[0][0].parent_id for key, listed in copies.items()}
        for family in families(parents):
            newest = {key: copies[key][0][1] for key in family}
            ids = {"parent_id": parents[family[0]], "part_ids": tuple(family[1:])}
            for members in (newest, *(newest | {key: file} for key in family for _, file in copies[key][1:])):
                if session := self._found.session_of(Source.OPENCODE_DB, family[0], list(members.values()), **ids):
                    self._found.sessions.append(session)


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
