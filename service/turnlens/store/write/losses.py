"""Compare a new import with the stored session that it would replace. The store may be the only copy."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from turnlens.analysis.merging.contents import LogContents
from turnlens.store.db.ids import first_row_id
from turnlens.store.db.models import MessageRow, SessionRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.encode.columns import Rows, pick, picker
from turnlens.store.encode.prepared import PreparedSession
from turnlens.store.tables.content import read_bodies
from turnlens.store.tables.log_contents import log_contents
from turnlens.transcript import CallPurpose, ContentState, Provenance, Source

_TURN_DETAILS = ("attempts", "prompt_tokens", "time_to_first_token_ms")
_TURN_COLUMNS = ("key", "execution_no", "purpose", "context_provenance", *_TURN_DETAILS)
_TOOL_COLUMNS = ("tool_call_id", "result_no")
_TEXT_COLUMNS = ("byte_count", "state")
_MOST_GROWING_MESSAGES = 50  # When more than these change at once, the log was edited and did not just grow.

Fact = tuple[str, object]
"""A kind of thing that a session can have, and the turn or tool call that has it."""


@dataclass(frozen=True, slots=True)
class Losses:
    """What replacing the stored session would lose."""

    any: bool = False
    turn_count: int = 0
    detail_count: int = 0  # Tool calls and their results, captured requests, attempts and usage.
    is_older_copy: bool = False  # It has nothing new, and lacks some of the main conversation.


async def find_losses(db: Db, session_id: int, new: PreparedSession) -> Losses:
    stored_contents, new_contents = await log_contents(db, session_id), LogContents.decode(new.log_contents)
    records_are_known = bool(stored_contents and new_contents)
    if records_are_known and not stored_contents.files_with_more_than(new_contents):
        return Losses()  # The log has every record that was ever read, so it alone decides what they mean.

    stored_turns = await _stored(db, session_id, "turns", _TURN_COLUMNS)
    held, offered = _facts(stored_turns, await _stored(db, session_id, "tool_calls", _TOOL_COLUMNS)), _facts_of(new)
    lost = held - offered
    turn_count = sum(kind == "turn" for kind, _ in lost)
    has_news = bool(new_contents.files_with_more_than(stored_contents) if records_are_known else offered - held)
    lacks_main_turn = any(
        ("turn", key) in lost and execution_no == 0 and purpose in (None, CallPurpose.CONVERSATION)
        for key, execution_no, purpose, *_ in stored_turns
    )
    return Losses(records_are_known or bool(lost), turn_count, len(lost) - turn_count, lacks_main_turn and not has_news)


async def adds_anything(db: Db, old: SessionRow, new: PreparedSession) -> bool:
    """Whether the log has records that the store has not read."""
    if _is_stream(new.columns["warnings"]) != _is_stream(old.warnings):
        return _is_stream(old.warnings)
    stored_contents, new_contents = await log_contents(db, old.id), LogContents.decode(new.log_contents)
    if stored_contents and new_contents:
        return bool(new_contents.files_with_more_than(stored_contents))
    turns = await _stored(db, old.id, "turns", _TURN_COLUMNS)
    return bool(_facts_of(new) - _facts(turns, await _stored(db, old.id, "tool_calls", _TOOL_COLUMNS)))


async def turns_losing_text(db: Db, old: SessionRow, new: PreparedSession) -> int:
    """How many turns have their text in the store and not in this export, whose own store had dropped it."""
    if old.source != Source.ATIF or new.columns["metadata_only"]:
        return 0
    held = _has_text(
        await _stored(db, old.id, "turns", ("key", "message_no")), await _stored(db, old.id, "messages", _TEXT_COLUMNS)
    )
    offered = _has_text(pick(new.rows, "turns", "key", "message_no"), pick(new.rows, "messages", *_TEXT_COLUMNS))
    return sum(held.get(key, False) and not has_text for key, has_text in offered.items())


def _has_text(turns: Iterable[Any], messages: Sequence[Any]) -> dict[int, bool]:
    with_text = [
        bool(size) and state not in (ContentState.EVICTED, ContentState.NOT_CAPTURED) for size, state in messages
    ]
    return {key: with_text[message_no] for key, message_no in turns}


async def evicted_in_store(db: Db, session_id: int) -> int:
    """How many of the session's messages have lost their text."""
    own = in_session(session_id)
    sql = f"SELECT COUNT(*) FROM messages WHERE {own.sql} AND state = ?"
    return int(await db.value(sql, (*own.params, ContentState.EVICTED.value)))


def left_evicted(new: PreparedSession) -> int:
    """How many messages came from the stored copy without their text, since the log no longer has them."""
    return pick(new.rows, "messages", "state").count((ContentState.EVICTED,)) if new.merged_with else 0


def is_lesser_record(old: SessionRow, new: PreparedSession) -> bool:
    """Whether this is only what the agent printed, while the store has read its own log."""
    return _is_stream(new.columns["warnings"]) and not _is_stream(old.warnings)


async def supersedes_stream(db: Db, old: SessionRow, new: PreparedSession) -> bool:
    """Whether the store has only what the agent printed, and this is its own log, with every one of those calls."""
    if not _is_stream(old.warnings) or _is_stream(new.columns["warnings"]):
        return False
    turns = await _stored(db, old.id, "turns", ("key", "purpose"))
    calls = {key for key, purpose in turns if purpose not in (None, CallPurpose.REMAINDER)}
    return calls <= {key for (key,) in pick(new.rows, "turns", "key")}


def _is_stream(warnings: Iterable[dict[str, Any]]) -> bool:
    return any(warning["code"] == "OUTPUT_STREAM" for warning in warnings)


async def _stored(db: Db, session_id: int, table: str, columns: tuple[str, ...]) -> Sequence[Any]:
    where, selected = in_session(session_id), ", ".join(f'"{column}"' for column in columns)
    return await db.fetch(f"SELECT {selected} FROM {table} WHERE {where.sql} ORDER BY id", where.params)


def _facts_of(new: PreparedSession) -> set[Fact]:
    return _facts(pick(new.rows, "turns", *_TURN_COLUMNS), pick(new.rows, "tool_calls", *_TOOL_COLUMNS))


def _facts(turns: Iterable[Any], tool_calls: Iterable[Any]) -> set[Fact]:
    facts: set[Fact] = set()
    for call_id, result_no in tool_calls:
        facts.add(("tool call", call_id))
        if result_no is not None:
            facts.add(("result", call_id))
    for key, _, _, provenance, *details in turns:
        facts.add(("turn", key))
        if provenance == Provenance.CAPTURED:
            facts.add(("capture", key))
        facts.update((name, key) for name, value in zip(_TURN_DETAILS, details, strict=True) if value)
    return facts


async def removes_text(db: Db, old: SessionRow, stored: Rows, new: PreparedSession) -> bool:
    """Whether stored text is gone from the new import, as after an edit. A message that only grew has lost none."""
    if not (new.columns["title"] or "").startswith(old.title or ""):
        return True
    digest_of = picker("messages", "digest")
    old_digests, new_digests = list(map(digest_of, stored["messages"])), list(map(digest_of, new.rows["messages"]))
    gone = set(old_digests).difference(new_digests, [0])
    changed_ids = [first_row_id(old.id) + no for no, digest in enumerate(old_digests) if digest in gone]
    if len(changed_ids) > _MOST_GROWING_MESSAGES:
        return True
    if not changed_ids:
        return False

    old_bodies = await read_bodies(db, await db.rows(MessageRow, db.among("id", changed_ids)))
    came = set(new_digests).difference(old_digests)
    added = new.bodies([no for no, digest in enumerate(new_digests) if digest in came])
    new_texts = [part.text for parts in added for part in parts]
    old_texts = (part.text for parts in old_bodies for part in parts if part.text)
    return not all(any(text.startswith(old_text) for text in new_texts) for old_text in old_texts)
