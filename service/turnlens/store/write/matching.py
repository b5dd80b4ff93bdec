"""Find the stored session that a log belongs to, by ids alone, and remember it afterwards."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from turnlens.analysis.text import storable
from turnlens.sources.adapter import SessionRef
from turnlens.store.db.models import LogRow, SessionRow
from turnlens.store.db.sql import Db, Where
from turnlens.transcript import Source

_CONVERSION = "conversion:"  # Before the id of a deleted ATIF session, which may have been made from an agent's log.
# Of the rows in `logs` that the store or an upgrade adds under names of its own.
_RESERVED_PREFIXES = (_CONVERSION, "began:", *(f"file:{each}:" for each in Source), "named-by-file:", "unmarked-calls:")


class Relation(Enum):
    NONE = auto()
    MAIN_LOG = auto()
    PART = auto()  # It is a subagent of the session, or goes on from its main log.
    NAMESAKE = auto()  # The session has its id or its start. Only their turns can tell whether they are the same.


@dataclass(frozen=True, slots=True)
class Match:
    relation: Relation = Relation.NONE
    session: SessionRow | None = None
    strays: tuple[SessionRow, ...] = ()  # Parts of it that came earlier, and are stored as sessions of their own.
    was_deleted: bool = False
    fingerprint: str | None = None  # Of its last import.
    deleted_part_ids: tuple[str, ...] = ()  # Parts that were deleted while they were sessions of their own.
    stored_in: SessionRow | None = None  # Not `session` if the log now names another as its parent.

    @property
    def version(self) -> object:
        """While this stays the same, what was worked out from the stored sessions still holds."""
        sessions = [(each.id, each.digest) for each in (self.session, *self.strays) if each]
        return self.relation, sessions, self.was_deleted, self.deleted_part_ids


async def match_logs(db: Db, logs: Sequence[SessionRef]) -> list[Match]:
    ids = {storable(each) for log in logs for each in (*_names(log), *log.part_ids, _file_name(log))}
    named, children = db.among("log_id", ids), db.among("parent_id", ids)
    rows = await db.rows(LogRow, Where(f"{named.sql} OR {children.sql}", named.params + children.params))
    known = db.among("id", {row.session_id for row in rows if row.session_id})
    namesakes = db.among("task_id", {storable(log.task_id) for log in logs})
    sessions = await db.rows(SessionRow, Where(f"{known.sql} OR {namesakes.sql}", known.params + namesakes.params))
    return list(map(_Matcher(rows, sessions).match, logs))


def _names(log: SessionRef) -> list[str]:
    conversion = None if log.source is Source.ATIF else _CONVERSION + log.task_id
    return [storable(each) for each in (log.log_id, log.task_id, log.parent_id, _start_name(log), conversion) if each]


def _start_name(log: SessionRef) -> str:
    """A session whose log's id is not known goes by the time that it began, or else by its file's name."""
    return storable(f"began:{log.source}:{log.began_at or _stem(log)}")


def _file_name(log: SessionRef) -> str:
    """A deleted session of which nothing else is known goes by its file's name. Its fingerprint says when it went."""
    return storable(f"file:{log.source}:{_stem(log)}")


def _stem(log: SessionRef) -> str:
    return log.files[0].stem if log.files else ""


def has_reserved_id(log: SessionRef) -> bool:
    """Such a log could make other logs pass for its own, or for deleted ones."""
    return any(each.startswith(_RESERVED_PREFIXES) for each in (log.log_id, *log.part_ids))


class _Matcher:
    def __init__(self, rows: list[LogRow], sessions: list[SessionRow]) -> None:
        self._rows = {row.log_id: row for row in rows}
        self._sessions = {session.id: session for session in sessions}
        self._by_task_id = {session.task_id: session for session in sessions}
        self._children: defaultdict[str | None, list[str]] = defaultdict(list)
        for row in rows:
            self._children[row.parent_id].append(row.log_id)

    def match(self, log: SessionRef) -> Match:
        row = self._rows.get(storable(log.log_id))
        own, parent = self._session_of(log.log_id), self._session_of(log.parent_id)
        if parent and parent is not own:
            relation, session = Relation.PART, parent
        elif row and own:
            relation, session = Relation.PART if row.is_part else Relation.MAIN_LOG, own
        elif namesake := self._by_task_id.get(storable(log.task_id)) or self._session_of(_start_name(log)):
            relation, session = Relation.NAMESAKE, namesake
        else:
            relation, session = Relation.NONE, None
        is_known = relation in (Relation.MAIN_LOG, Relation.PART)
        was_deleted = any(map(self._is_deleted, [storable(log.log_id)] if is_known else _names(log)))
        was_deleted |= not is_known and self._was_deleted_by_file_name(log)
        deleted_parts = () if was_deleted else tuple(filter(self._is_deleted, log.part_ids))
        strays = tuple(each for each in self._strays(log) if each is not session)
        return Match(relation, session, strays, was_deleted, row.fingerprint if row else None, deleted_parts, own)

    def _session_of(self, log_id: str | None) -> SessionRow | None:
        row = self._rows.get(storable(log_id or ""))
        return self._sessions.get(row.session_id or 0) if row else None

    def _is_deleted(self, log_id: str) -> bool:
        return log_id in self._rows and self._rows[log_id].session_id is None

    def _was_deleted_by_file_name(self, log: SessionRef) -> bool:
        row = self._rows.get(_file_name(log))
        return row is not None and (log.began_at or 0) <= int(row.fingerprint or 0)

    def _strays(self, log: SessionRef) -> Iterable[SessionRow]:
        family = [storable(each) for each in (log.log_id, *log.part_ids)]
        family += [child for member in family for child in self._children.get(member, ())]
        main_logs = (each for each in dict.fromkeys(family) if each in self._rows and not self._rows[each].is_part)
        return {each.id: each for each in map(self._session_of, main_logs) if each}.values()


async def remember_log(db: Db, log: SessionRef, session_id: int, fingerprint: str, match: Match) -> None:
    insert = "INSERT INTO logs (log_id, session_id, is_part, parent_id, fingerprint) VALUES (?, ?, ?, ?, ?) "
    update = "ON CONFLICT (log_id) DO UPDATE SET session_id = excluded.session_id, is_part = excluded.is_part"
    own = (storable(log.log_id), session_id, match.relation is Relation.PART, storable(log.parent_id), fingerprint)
    await db.fetch(f"{insert}{update}, parent_id = excluded.parent_id, fingerprint = excluded.fingerprint", own)
    # A part that is still another session's, or was deleted by itself, stays so.
    part_ids = {*log.part_ids} - {log.log_id, *match.deleted_part_ids}
    await db.execute_many(
        f"{insert}{update} WHERE logs.session_id IS NULL OR logs.session_id = excluded.session_id",
        [(storable(part_id), session_id, True, None, None) for part_id in sorted(part_ids)],
    )


async def forget_start(db: Db, log: SessionRef) -> None:
    """The session is now known by its log, so a fork that has the same start is no longer taken for it."""
    await db.fetch("DELETE FROM logs WHERE log_id = ?", (_start_name(log),))


async def move_logs(db: Db, stray_id: int, session_id: int) -> None:
    await db.fetch("UPDATE logs SET session_id = ?, is_part = TRUE WHERE session_id = ?", (session_id, stray_id))


async def parts_stored_apart(db: Db, session_id: int) -> list[SessionRow]:
    """The sessions that are subagents of this one."""
    own = "SELECT log_id FROM logs WHERE session_id = ?"
    apart = f"id <> ? AND id IN (SELECT session_id FROM logs WHERE parent_id IN ({own}))"
    return await db.rows(SessionRow, Where(apart, (session_id, session_id)))


async def mark_logs_deleted(db: Db, session: SessionRow) -> None:
    """The logs may still be there, and must not bring the session back unasked."""
    await db.fetch("UPDATE logs SET session_id = NULL, fingerprint = NULL WHERE session_id = ?", (session.id,))
    if session.source == Source.ATIF:
        sql = "INSERT INTO logs (log_id, is_part) VALUES (?, FALSE) ON CONFLICT DO NOTHING"
        await db.fetch(sql, (_CONVERSION + session.task_id,))
