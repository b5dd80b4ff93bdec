"""Read the end of one agent's log again, with the rows that were appended to it.

The rows from the last call but one go through the ordinary reader, as if they were a whole log. That first call only
gives the reader a run-up. The turns from the last call on then replace those of the execution. This is right as long
as those rows concern nothing before them, so whatever might is refused, and the session is read whole.
`tests/fuzz/following.py` holds the two against each other.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from msgspec import UNSET

from turnlens import runs
from turnlens.sources.claude_code.attachments import rendered_parts
from turnlens.sources.claude_code.calls import is_synthetic
from turnlens.sources.claude_code.files.log import Row
from turnlens.sources.claude_code.queued import is_queued
from turnlens.sources.claude_code.requests.capture import Captures
from turnlens.sources.claude_code.requests.rebuild import Rebuilder
from turnlens.sources.claude_code.session import mark_origins
from turnlens.sources.claude_code.subagents.endings import endings_in
from turnlens.sources.claude_code.subagents.launches import may_launch
from turnlens.sources.claude_code.thread import Index, Thread
from turnlens.sources.claude_code.turns import read_turns
from turnlens.sources.following import MustReadWhole
from turnlens.transcript import Execution, Message, Turn

_FAR_REACHING_SUBTYPES = ("api_error", "compact_boundary", "microcompact_boundary")


def has_readable_end(thread: Thread, rebuilder: Rebuilder, awaited_ids: set[str]) -> bool:
    """Whether a thread that was read whole can be given a `Tail`. Other files go on from the rows with those ids."""
    if len(thread.calls) < 2 or thread in rebuilder.reordered:
        return False
    last_call, pool = thread.calls[-1], thread.execution.pool
    ends = [end for _, end in last_call.facts.request.messages] if last_call.facts.request else []
    return (
        max(ends, default=0) == len(pool.messages)  # Or a later side call was sent something.
        and not any(row.uuid in awaited_ids for row in thread.rows if row.position >= last_call.first.position)
        and _is_orderly(thread)
        and not _has_late_delivery(thread)
    )


def _has_late_delivery(thread: Thread) -> bool:
    """Whether a message left the queue so lately that its place may depend on rows to come."""
    start = thread.calls[-2].first.position
    return any(row.uuid in thread.log.queue.delivered for row in thread.rows if row.position >= start)


class Tail:
    """The last rows of one agent's log, and what the reader must know of the rows before them."""

    def __init__(self, thread: Thread, rebuilder: Rebuilder, task_id: str) -> None:
        self.log = thread.log  # Its rows begin with the run-up.
        self._execution, self._task_id = thread.execution, task_id
        self._captured = (rebuilder.captures.get(thread) or Captures(thread)).so_far
        self._rendering_version: str | None = None
        self._move_to_end(thread)

    def is_only_progress(self, row: Row) -> bool:
        """Whether a new row changes no turn, like those that are written while the agent waits for a subagent."""
        has_parent = any(row.parent_id == earlier.uuid for earlier in reversed(self.log.rows) if earlier is not row)
        return row.type == "progress" and has_parent and not self._reaches_back(row)

    def read_again(self) -> list[Turn | Message]:
        """Call it when rows have been added to the log. Returns the turns and messages that are new."""
        execution, pool = self._execution, self._execution.pool
        start, pool_length = _position_of(self._last_call, execution.turns), len(pool.messages)
        replaced = execution.turns[start:]
        thread = self._read_rows()
        _require(_is_orderly(thread) and self._goes_on_plainly(thread))
        run_up_length = _position_of(thread.calls[1].turn, thread.execution.turns)
        run_up, turns = thread.execution.turns[:run_up_length], thread.execution.turns[run_up_length:]
        _require(_only_adds(turns, replaced))

        # The run-up's messages are second copies of some that the execution has, and must not join its pool.
        copies = {message for turn in run_up for message in _messages_of(turn)}
        sent = pool.messages[pool_length:]
        _require(not any(message in copies or message.stands_for in copies for message in sent))

        execution.turns = execution.turns[:start] + turns
        self._move_to_end(thread)
        return [*turns, *sent]

    def _read_rows(self) -> Thread:
        rows = [row.unread() for row in self.log.rows]
        rows[0].parent_id = None
        execution = Execution(self._execution.key, self._execution.agent_id, pool=self._execution.pool)
        thread, index = Thread(self.log, rows, execution, rendering_version=self._rendering_version), Index()
        read_turns(thread, index)
        _require(not index.warnings and [call.turn.key for call in thread.calls[:2]] == list(self._requests))
        rebuilder, captures, missing = Rebuilder(index), Captures(thread, self._captured), set(self._captured.missing)
        rebuilder.captures[thread], rebuilder.known_requests = captures, self._requests
        rebuilder.fill(thread)
        # These rows must not have what an earlier request lacked, nor lack what earlier rows may have.
        _require(not captures.has_any(missing) and self._captured.missing == missing)
        mark_origins(thread.rows, self._task_id, in_main_log=execution.agent_id is None, is_named_here=True)
        return thread

    def _goes_on_plainly(self, thread: Thread) -> bool:
        """Whether the rows from the last call on hang from it, and are nothing but this agent's own work."""
        run_up, last_call = thread.calls[:2]
        start = last_call.first.position
        rows = [row for row in thread.rows if row.position >= start]
        return (
            len(thread.rows) == len(self.log.rows)
            and all(row.parent and row.parent.position >= start for row in rows[1:])
            and not any(self._reaches_back(row) or row.answer is run_up.turn for row in rows)
            and not any(may_launch(use) for use in thread.tool_uses if use.turn is not run_up.turn)
            and all(call.request or call.first.record.request_ref is UNSET for call in thread.calls[2:])
        )

    def _reaches_back(self, row: Row) -> bool:
        return (
            row.subtype in _FAR_REACHING_SUBTYPES
            or (row.type == "assistant" and is_synthetic(row))  # An error, or the mark of a resume.
            or (bool(row.results) and row.answer is None)  # The result of an earlier call.
            or row.record.source_tool_use_id is not UNSET
            or any(endings_in(row))
            or (bool(self.log.queue.delivered) and is_queued(row))  # It may be one that was given a row already.
            or (self._execution.agent_id is None and row.record.is_sidechain is True)
        )

    def _move_to_end(self, thread: Thread) -> None:
        """Keep the rows from the last call but one."""
        run_up, last_call = thread.calls[-2:]
        self._last_call, self.last_answer_id = last_call.turn, last_call.first.answer_id
        self._requests = {call.turn.key: call.facts.request for call in (run_up, last_call) if call.facts.request}
        start = run_up.first.position
        earlier = (row for row in reversed(thread.rows) if row.position < start and row.type == "attachment")
        if rendered := next((row for row in earlier if rendered_parts(row.record)), None):
            self._rendering_version = rendered.record.version
        self.log.rows = [row.unread() for row in self.log.rows if row.position >= start]


def _is_orderly(thread: Thread) -> bool:
    """Whether nothing in the thread waits for a later row, and its last two calls repeat no row from before them."""
    start = thread.calls[-2].first.position
    last_rows = [row for row in thread.rows if row.position >= start]
    own = set(thread.rows)
    return (
        len(last_rows) == sum(row.position >= start for row in thread.log.rows)
        and not any("#" in row.uuid for row in last_rows)  # Its uuid was used before.
        and all(row.position >= start for row in thread.unanswered)
        and all(row.parent.position < row.position for row in thread.rows if row.parent in own and row.parent)
    )


def _only_adds(turns: list[Turn], replaced: list[Turn]) -> bool:
    """Whether each turn that is replaced comes back, and each call is sent all that the one before it was."""
    requests = [turn.call.request for turn in (replaced[0], *turns) if turn.call and turn.call.request]
    return (
        list(map(_beginning_of, turns[: len(replaced)])) == list(map(_beginning_of, replaced))
        and not any(turn.undone for turn in (*turns, *replaced))
        and all(runs.begins_with(after.messages, before.messages) for before, after in pairwise(requests))
    )


def _beginning_of(turn: Turn) -> object:
    """What earlier rows decide about a turn."""
    return turn.key, turn.created_at, turn.call and (len(turn.call.attempts), turn.call.max_tokens)


def _messages_of(turn: Turn) -> Iterator[Message]:
    yield turn.message
    yield from (call.result for call in turn.tool_calls if call.result)


def _position_of(turn: Turn, turns: list[Turn]) -> int:
    return next(at for at in reversed(range(len(turns))) if turns[at] is turn)


def _require(condition: bool) -> None:
    if not condition:
        raise MustReadWhole
