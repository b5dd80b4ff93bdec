"""The session tables of both generations. No other table is ever read: some hold credentials."""

from __future__ import annotations

import heapq
import sqlite3
from collections import defaultdict
from dataclasses import dataclass

from turnlens.sources.common.fields import Json, mapping, mappings, text, timestamp
from turnlens.sources.common.jsonl import parse_json
from turnlens.sources.opencode.log import SessionLog, header, message_id, time_of
from turnlens.transcript import TurnlensError

_SESSION_COLUMNS = "id parent_id title directory version agent time_created time_updated revert"
_LARGE_MESSAGE_BYTES = 2**20

# Rows are updated in place, but only near the end of a session, and most updates leave the session row alone.
# Counts come from the indexes, so that these queries read a few rows of each session however long it is.
_V1_ACTIVITY = """
SELECT s.id,
  (SELECT count(*) FROM message WHERE session_id = s.id),
  (SELECT count(*) FROM part WHERE session_id = s.id),
  (SELECT total(time_updated) FROM
    (SELECT time_updated FROM message WHERE session_id = s.id ORDER BY time_created DESC, id DESC LIMIT 4)),
  (SELECT total(time_updated) FROM part WHERE message_id IN
    (SELECT id FROM message WHERE session_id = s.id ORDER BY time_created DESC, id DESC LIMIT 2))
FROM session s"""
_V2_ACTIVITY = """
SELECT s.id,
  (SELECT count(*) FROM session_message WHERE session_id = s.id),
  (SELECT total(time_updated) FROM
    (SELECT time_updated FROM session_message WHERE session_id = s.id ORDER BY seq DESC LIMIT 4))
FROM session_v2 s"""
_V2_PART_ACTIVITY = """
SELECT s.id, 0,
  (SELECT count(*) FROM session_part WHERE session_id = s.id),
  (SELECT total(time_updated) FROM session_part WHERE message_id IN
    (SELECT id FROM session_message WHERE session_id = s.id ORDER BY seq DESC LIMIT 2))
FROM session_v2 s"""


@dataclass(slots=True)
class Activity:
    message_count: int = 0
    stamp: str = ""  # Changes when the session's messages do.


class Database:
    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self._connection = connection
        self._name = name
        self._tables = {table for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        # 1.19 already has an empty session_message, so only session_v2 proves the second generation.
        self._v1 = {"session", "message", "part"} <= self._tables
        self._v2 = {"session_v2", "session_message"} <= self._tables
        if not (self._v1 or self._v2):
            found = ", ".join(sorted(map(str, self._tables))[:20]) or "none"
            raise TurnlensError.of("UNKNOWN_SCHEMA", file=name, tables=found)
        self._selects = [
            self._select_sessions(table) for table, held in (("session", self._v1), ("session_v2", self._v2)) if held
        ]

    def _select_sessions(self, table: str) -> str:
        present = {row[1] for row in self._connection.execute(f"PRAGMA table_info({table})")}
        columns = ", ".join(column if column in present else "NULL" for column in _SESSION_COLUMNS.split())
        return f"SELECT {columns} FROM {table}"

    def sessions(self, where: str = "", *arguments: str) -> dict[str, SessionLog]:
        """Sessions without their messages. Of a session in both generations, the row changed last is used."""
        found: dict[str, SessionLog] = {}
        for select in self._selects:
            for key, *names, created, updated, revert in self._connection.execute(f"{select} {where}", arguments):
                if not isinstance(key, str):
                    continue
                parent, title, directory, version, agent = map(text, names)
                log = SessionLog(key, parent, title, directory, version, agent, timestamp(created), timestamp(updated))
                log.revert = _object(revert) or {}
                if key not in found or (log.updated_at or 0) >= (found[key].updated_at or 0):
                    found[key] = log
        return found

    def activity(self) -> dict[str, Activity]:
        queries = {
            _V1_ACTIVITY: self._v1,
            _V2_ACTIVITY: self._v2,
            _V2_PART_ACTIVITY: self._v2 and "session_part" in self._tables,
        }
        found: dict[str, Activity] = defaultdict(Activity)
        for query in filter(queries.get, queries):
            for session_id, message_count, *rest in self._connection.execute(query):
                activity = found[session_id]
                activity.message_count = max(activity.message_count, message_count)
                activity.stamp += repr((message_count, rest))
        return found

    def family(self, session_id: str) -> list[SessionLog]:
        """A session and every session below it, with their messages, parents first."""
        logs, seen = [self._session(session_id)], {session_id}
        for log in logs:
            self._load(log)
            children = self.sessions("WHERE parent_id = ?", log.id)
            logs += [child for child in children.values() if child.id not in seen]
            seen.update(children)
        return logs

    def preview(self, session_id: str, limit: int) -> tuple[SessionLog, int]:
        """A session with only its first messages, and how many prompts and answers it has in all."""
        log, counts = self._session(session_id), [0]
        self._load(log, limit)
        for held, rows in ((self._v1, "message WHERE"), (self._v2, "session_message WHERE type != 'idle' AND")):
            if held:
                counts += self._connection.execute(f"SELECT count(*) FROM {rows} session_id = ?", (log.id,)).fetchone()
        return log, max(counts)

    def _session(self, session_id: str) -> SessionLog:
        log = self.sessions("WHERE id = ?", session_id).get(session_id)
        if log is None:
            raise TurnlensError("SESSION_NOT_FOUND", f"{self._name} no longer holds session {session_id}.")
        return log

    def _load(self, log: SessionLog, limit: int = -1) -> None:
        old = self._v1_messages(log, limit) if self._v1 else []
        new = self._v2_messages(log, limit) if self._v2 else []
        log.messages = _merge(old, new) if old and new else old or new

    def _v1_messages(self, log: SessionLog, limit: int) -> list[Json]:
        rows = self._connection.execute(
            "SELECT rowid, id, time_created FROM message WHERE session_id = ? ORDER BY time_created, id LIMIT ?",
            (log.id, limit),
        )
        messages = []
        for rowid, key, created in rows.fetchall():
            parts = self._parts(log, "part WHERE message_id = ? ORDER BY id", key)
            info = self._v1_info(rowid)
            if info is None:  # The parts still tell who spoke, and what it cost.
                log.unreadable += 1
                answered = any(part.get("type") in ("step-start", "tool") for part in parts)
                info = {"role": "assistant" if answered else "user"}
            messages.append({"info": _with_columns(info, key, created), "parts": parts})
        return messages

    def _v1_info(self, rowid: int) -> Json | None:
        """Read a 1.x message's header. It is measured first, since it may hold hundreds of megabytes of file diffs."""
        try:
            blob = self._connection.blobopen("message", "data", rowid, readonly=True)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_ERROR":
                raise
            return None  # The value is not text.
        with blob:
            data = blob.read(_LARGE_MESSAGE_BYTES)
            if len(blob) > len(data):
                if b'"diffs":' in data:
                    return {"role": "user"}
                data += blob.read()
        info = _object(data)
        if info is not None and info.get("role") == "user":
            info.pop("summary", None)
        return info

    def _v2_messages(self, log: SessionLog, limit: int) -> list[Json]:
        rows = self._connection.execute(
            "SELECT id, type, time_created, CAST(data AS BLOB) FROM session_message "
            "WHERE session_id = ? ORDER BY seq LIMIT ?",
            (log.id, limit),
        )
        messages = []
        for key, kind, created, data in rows:
            message = _object(data)
            if message is None:
                log.unreadable += 1
                continue
            message["type"] = text(kind)
            if kind == "assistant" and "session_part" in self._tables:
                parts = self._parts(log, "session_part WHERE message_id = ? ORDER BY ordinal", key)
                message["content"] = parts or message.get("content")
            messages.append(_with_columns(message, key, created))
        return messages

    def _parts(self, log: SessionLog, rows: str, key: str) -> list[Json]:
        parts = [
            _object(data) for (data,) in self._connection.execute(f"SELECT CAST(data AS BLOB) FROM {rows}", (key,))
        ]
        log.unreadable += parts.count(None)
        return mappings(parts)


def _object(data: object) -> Json | None:
    try:
        value = parse_json(data) if isinstance(data, bytes | str) else None
    except ValueError:
        return None
    return value if isinstance(value, dict) else None


def _with_columns(record: Json, key: object, created: object) -> Json:
    record["id"] = text(key)
    if time_of(record, "created") is None:
        record["time"] = mapping(record.get("time")) | {"created": timestamp(created)}
    return record


def _merge(old: list[Json], new: list[Json]) -> list[Json]:
    """Merge both generations of an upgraded session. The 1.x rows win, since their copies lose usage and detail."""
    old_ids, new_ids = set(map(message_id, old)), set(map(message_id, new))
    prompt_times = {_created(message) for message in old if header(message).get("role") == "user"}
    added = [
        message
        for message in new
        if message_id(message) not in old_ids
        # What opencode injected into a prompt is copied to a row of its own, under a new id.
        and not (message["type"] == "synthetic" and _created(message) in prompt_times)
    ]
    # The 1.x tables are frozen, so an exchange that was undone after the upgrade is missing only from the new ones.
    continued_at = max((_created(message) for message in added if message["type"] == "user"), default=0)
    undone = False
    for message in old:
        if message_id(message) in new_ids:
            undone = False
        elif header(message).get("role") == "user" and any(part.get("type") == "text" for part in message["parts"]):
            undone = _created(message) < continued_at
        message["undone"] = undone
    return list(heapq.merge(old, added, key=_created))


def _created(message: Json) -> int:
    return time_of(header(message), "created") or 0
