"""Recognise a session that release 0.1.0 stored under its file's name, such as `session`.

It keeps that name as its `task_id`, since the ids of its turns come from it. Its `log_id` is the id that its log gives.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from turnlens.store.db.ids import session_id_of
from turnlens.store.db.models import SessionRow
from turnlens.store.db.sql import Db, Where, in_session
from turnlens.store.encode.columns import pick
from turnlens.store.encode.prepared import PreparedSession
from turnlens.transcript import CallPurpose, Source

_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_COLUMNS = ("key", "copied", "execution_no", "purpose")
_OPENING_TURNS = 5


class _Turn(NamedTuple):
    key: int
    copied: bool
    execution_no: int
    purpose: str | None


async def stored_under_other_id(db: Db, new: PreparedSession, file_stem: str) -> SessionRow | None:
    if new.columns["source"] != Source.CLAUDE_JSONL:
        return None
    if not await db.fetch("SELECT 1 FROM sessions WHERE log_id = ? OR log_id IS NULL LIMIT 1", (new.task_id,)):
        return None
    if known := await db.rows(SessionRow, Where("log_id = ?", (new.task_id,))):
        return known[0]
    turns = _conversation([_Turn(*row) for row in pick(new.rows, "turns", *_COLUMNS)])
    if not turns:
        return None
    opening = db.among('"key"', [turn.key for turn in turns[:_OPENING_TURNS]])
    sharing = {
        session_id_of(row[0]) for row in await db.fetch(f"SELECT id FROM turns WHERE {opening.sql}", opening.params)
    }
    sessions = await db.rows(SessionRow, db.among("id", sharing)) if sharing else []
    for session in sorted(sessions, key=lambda each: (each.task_id != file_stem, each.id)):
        began_together = session.created_at in (None, new.columns["created_at"])
        if _may_be_a_file_name(session) and began_together and await _is_same_log(db, session, turns, file_stem):
            return session
    return None


async def unrecognised_start_times(db: Db) -> set[int | None]:
    """The start times of the sessions that may be stored under a file's name.

    Only a log that began at one of these times can belong to such a session.
    """
    sessions = await db.fetch("SELECT task_id, created_at FROM sessions WHERE log_id IS NULL")
    return {created_at for task_id, created_at in sessions if not _UUID.fullmatch(task_id)}


def _may_be_a_file_name(session: SessionRow) -> bool:
    return session.log_id is None and not _UUID.fullmatch(session.task_id)


async def _is_same_log(db: Db, session: SessionRow, turns: list[_Turn], file_stem: str) -> bool:
    """Whether these turns come from the stored session's own log, and not from a fork of it.

    A fork starts with the same turns, but it goes on differently, or has them as copies.
    """
    where, columns = in_session(session.id), ", ".join(f'"{column}"' for column in _COLUMNS)
    rows = await db.fetch(f"SELECT {columns} FROM turns WHERE {where.sql} ORDER BY id", where.params)
    stored = _conversation([_Turn(*row) for row in rows])
    if not stored:
        return False
    has_its_end = any(turn.key == stored[-1].key and not turn.copied for turn in turns)
    is_older_copy = session.task_id == file_stem and any(turn.key == turns[-1].key for turn in stored)
    return has_its_end or is_older_copy


def _conversation(turns: Sequence[_Turn]) -> list[_Turn]:
    return [turn for turn in turns if turn.execution_no == 0 and turn.purpose in (None, CallPurpose.CONVERSATION)]
