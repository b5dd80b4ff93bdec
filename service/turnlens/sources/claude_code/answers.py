"""Which assistant rows make up one answer, and the key of its call.

Anthropic gives each answer an id of its own. A gateway may number its answers, give all of them one id, or give none,
so there the place of a row in the conversation has to decide.
"""

from __future__ import annotations

import re
from functools import lru_cache

from turnlens.marked_keys import with_mark
from turnlens.sources.claude_code.files.log import Row
from turnlens.sources.claude_code.thread import LoggedCall, Thread
from turnlens.sources.common.fields import json_text
from turnlens.sources.common.wire.anthropic import usage_of

_ANTHROPIC_ID = re.compile(r"(msg|req)_(bdrk_|vrtx_)?01[0-9A-Za-z]{20,}")
_FEWEST_DISTINCT_CHARACTERS = 10  # An id with fewer was blanked, as in `msg_01XXXX…`.
_SHORTEST_RANDOM_ID = 20


def call_key(first: Row, *, id_was_used: bool) -> str:
    """Make a call's key. A fork's copy gets the same key, and a different answer with the same id does not."""
    name = first.answer_id
    if not name:
        return first.uuid
    if id_was_used or len(name) < _SHORTEST_RANDOM_ID:
        return f"{name}:{first.uuid}"
    if not needs_mark(name):
        return name
    # Some forks give their copies new uuids, but they keep the time and the words.
    return with_mark(name, json_text([first.at, first.blocks]))


def needs_mark(logged_id: str) -> bool:
    """Whether the id may also name a different call in another session, as a gateway's can."""
    return len(logged_id) >= _SHORTEST_RANDOM_ID and not _is_from_anthropic(logged_id)


def replays(row: Row, call: LoggedCall, thread: Thread) -> bool:
    """Whether a row of `thread` repeats a piece of another thread's call that has the same id."""
    name = row.answer_id
    if _is_from_anthropic(name):
        return True
    # Two subagents can give one short answer by chance. A replay comes before any call of the thread's own.
    may_replay = len(name) >= _SHORTEST_RANDOM_ID or thread.rows[0].type == "assistant"
    return may_replay and not thread.calls and any(_same_words(row, piece) for piece in call.rows)


def continues(row: Row, call: LoggedCall, *, is_open: bool) -> bool:
    """Whether a row is one more piece of a call of its own thread that has the same id.

    A call is open until a prompt or another call follows it.
    """
    name = row.answer_id
    follows_a_piece = row.parent is not None and row.parent.type == "assistant" and row.parent.answer is call.turn
    is_from_anthropic = _is_from_anthropic(name)
    if is_from_anthropic and follows_a_piece:
        return True

    usage, known = usage_of(row.record.message.usage), call.facts.usage
    size, known_size = usage.prompt if usage else 0, known.prompt if known else 0
    sizes_differ = bool(size and known_size and size != known_size)
    was_finished = call.facts.finish_reason is not None
    request, known_request = row.record.request_id, call.first.record.request_id
    same_request = bool(request) and request == known_request
    requests_differ = bool(request and known_request and request != known_request)

    if is_from_anthropic:
        return not (was_finished and sizes_differ)
    if requests_differ or (was_finished and sizes_differ):
        return False
    if follows_a_piece or any(row.at == piece.at and _same_words(row, piece) for piece in call.rows):
        return True
    # Each request is larger than the last, so one size means one request, whatever the log has between the rows.
    same_size = usage is not None and known is not None and size == known_size
    if same_size and (same_request or (size > 0 and call.facts.finish_reason == "tool_use")):
        return True
    if not is_open:
        return False
    tools = call.turn.tool_calls
    if not tools or any(tool.result is None for tool in tools):
        return True  # The next request cannot have been sent yet.
    # Tools start while an answer is still arriving, so their results can lie between its pieces.
    if same_size and size > 0:
        return True
    has_grown = sizes_differ and size > known_size
    asks_for_a_tool = any(block.get("type") == "tool_use" for block in row.blocks[:1])
    return asks_for_a_tool and not was_finished and not has_grown


@lru_cache(maxsize=8)  # The rows of one answer lie together.
def _is_from_anthropic(name: str) -> bool:
    return bool(_ANTHROPIC_ID.fullmatch(name)) and len(set(name)) >= _FEWEST_DISTINCT_CHARACTERS


def _same_words(first: Row, second: Row) -> bool:
    return first.blocks == second.blocks
