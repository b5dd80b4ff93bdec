"""What each call was sent, worked out from the chain of rows.

A call's input is that of the call above it, plus what lies between the two. So each row is passed about once.
"""

from __future__ import annotations

from collections.abc import Sequence
from operator import attrgetter

from msgspec import UNSET, Struct

from turnlens.sources.claude_code.calls import RESUMED
from turnlens.sources.claude_code.files.log import Row
from turnlens.sources.claude_code.requests.capture import Captures
from turnlens.sources.claude_code.thread import Index, LoggedCall, Thread
from turnlens.sources.common.branches import has_many_branches, main_branches_first
from turnlens.sources.common.context import RunningContext, stand_in
from turnlens.sources.common.fields import mapping, texts
from turnlens.transcript import (
    AttemptStatus,
    Message,
    MessageRole,
    Provenance,
    Request,
    Turn,
    TurnKind,
)
from turnlens.wording import Note

_CLEARED = "[Old tool result content cleared]"
_POSITION, _AFTER_GAP = attrgetter("position"), attrgetter("after_gap")


class _Step(Struct):
    """The way from one call up to the call before it, or to where its context starts."""

    previous: LoggedCall | None
    rows: list[Row]  # Oldest first.
    partial: bool


class Rebuilder:
    def __init__(self, index: Index) -> None:
        self.index = index
        self.captures: dict[Thread, Captures] = {}
        self.off_path: dict[Message, None] = {}  # Sent although the chain passes them by. A resume forgets them.
        self.reordered: set[Thread] = set()  # Those whose contexts were not built in the order of the log.
        self.known_requests: dict[str, Request] = {}  # By turn key, those that an earlier reading worked out.

    def fill(self, thread: Thread, side_threads: Sequence[Thread] = ()) -> None:
        """Give every call of a thread its request, and the time at which that was sent.

        Side calls share its pool. They take their turns by time, so that the pool only grows at its end.
        """
        steps = {call: self._step(call) for call in thread.calls if call.facts.request is None}
        previous = {call: step.previous for call, step in steps.items()}
        if has_many_branches(previous):
            self.reordered.add(thread)
        waiting = sorted((side for side in side_threads if side.calls), key=_last_answered_at, reverse=True)
        for call in main_branches_first(previous):
            while waiting and _last_answered_at(waiting[-1]) < (call.first.at or 0):
                self.fill(waiting.pop())
            self._fill_up_to(call, steps, thread)
        for side in reversed(waiting):
            self.fill(side)

    def _fill_up_to(self, call: LoggedCall, steps: dict[LoggedCall, _Step], thread: Thread) -> None:
        """Fill in this call, after any above it that lack their requests."""
        waiting: dict[LoggedCall, _Step] = {}
        above: LoggedCall | None = call
        while above and above.facts.request is None and above not in waiting:
            waiting[above] = steps.get(above) or self._step(above)
            above = waiting[above].previous
        for each, step in reversed(waiting.items()):
            each.facts.request = self._request(each, step)
            _time(each, step, thread.brief)

    def _step(self, call: LoggedCall) -> _Step:
        rows: list[Row] = []
        previous, length = None, 0  # Rows above a piece of the previous call count only if another piece is above them.
        row = call.first.parent
        while row:
            owner = self.index.calls[row.answer][0] if row.answer and row.answer is not call.turn else None
            if owner and previous and owner is not previous:
                break
            rows.append(row)
            if owner or previous is None:
                previous, length = owner, len(rows)
            if owner and row is owner.first:
                break
            row = row.parent
        del rows[length:]
        rows.reverse()
        return _Step(previous, rows, call.first.after_gap or any(map(_AFTER_GAP, rows)))

    def _request(self, call: LoggedCall, step: _Step) -> Request:
        thread = self.index.calls[call.turn][1]
        request = Request((), Provenance.RECONSTRUCTED)
        if call.request or call.first.record.request_ref is not UNSET:
            if thread not in self.captures:
                self.captures[thread] = Captures(thread)
            request = self.captures[thread].request(call)
            if request.provenance is Provenance.CAPTURED:
                return request
        if known := self.known_requests.get(call.turn.key):
            return known

        pool, before = thread.execution.pool, step.previous and step.previous.facts.request
        context = RunningContext(pool)
        if step.previous and before:
            source = self.index.calls[step.previous.turn][1].execution.pool
            if source is pool:
                context.runs = before.messages
            else:
                context.restart(source.resolve(before.messages))
            step.partial |= before.provenance is Provenance.PARTIAL
        elif step.previous:
            step.partial = True  # The calls form a cycle.
        elif not step.rows or step.rows[0].subtype != "compact_boundary":
            context.restart([thread.brief.message] if thread.brief else [])
            step.partial |= not context.runs and not any(row.sent for row in step.rows)
        context.append(self._added(step, thread))
        context.replace(self._changes(step, thread))
        request.messages = context.runs
        if step.partial:
            request.provenance = Provenance.PARTIAL
            request.notes += (Note("context.history_missing"),)
        return request

    def _added(self, step: _Step, thread: Thread) -> list[Message]:
        rows = step.rows
        if rows and rows[0] in thread.kept_by:
            anchor, kept = thread.kept_by[rows[0]]
            after = rows.index(anchor) + 1 if anchor in rows else 1
            rows = rows[:after] + kept + rows[after:]
        added: list[Message] = []
        prompts: list[Message] = []  # They wait, because attachments are sent ahead of the prompt that they follow.
        answered = set()
        for row in rows:
            if row.answer and row.answer not in answered:
                answered.add(row.answer)
                call, owner = self.index.calls[row.answer]
                if owner is not thread and thread.is_fork:  # It has results of its own for its parent's tool calls.
                    results = [result for each in rows if each.answer is row.answer for result in each.results]
                    added += [*prompts, call.turn.message, *results]
                else:
                    added += prompts + self._exchange(call, owner, rows)
                prompts = []
            elif row.results and not row.answer:
                added += [*prompts, *row.results]
                prompts = []
            if row.sent is None:
                continue
            if row.sent.role is MessageRole.ASSISTANT:
                added += [*prompts, row.sent]
                prompts = []
            elif row.type == "attachment" and row.record.rendered_role != "system":
                added.append(row.sent)
            else:
                prompts.append(row.sent)
        return list(dict.fromkeys(added + prompts))

    def _exchange(self, call: LoggedCall, thread: Thread, path: list[Row]) -> list[Message]:
        """List an answer, its tools' results and the text sent with them. Parallel results are on side branches."""
        messages = [call.turn.message] if call.turn.message.parts else []
        results = [row for row in call.rows if row.results]
        if not results:
            return messages
        results.sort(key=_POSITION)
        for row in results:
            messages += row.results
        hanging = [row for row in results + _incidental_rows(call, thread) if row.sent]
        on_path = set(path) if hanging else set()
        if on_path.issuperset(hanging):
            return messages
        last_on_path = max(row.position for row in path)
        for row in sorted(hanging, key=_POSITION):
            if row.sent and (row in on_path or row.position < last_on_path):
                messages.append(row.sent)
                if row not in on_path:
                    self.off_path[row.sent] = None
        return messages

    def _changes(self, step: _Step, thread: Thread) -> dict[Message, Message | None]:
        changes: dict[Message, Message | None] = {}
        for row in step.rows:
            if row.type == "assistant" and row.sent and row.sent.text == RESUMED:
                changes |= self.off_path
                self.off_path = {}
            elif row.subtype == "microcompact_boundary":
                metadata = mapping(row.record.microcompact_metadata)
                cleared = set(texts(metadata.get("compactedToolIds")))
                for use in thread.tool_uses:
                    if use.call.call_id in cleared and (result := use.call.result):
                        changes[result] = stand_in(result, _CLEARED)
                for uuid in texts(metadata.get("clearedAttachmentUUIDs")):
                    if uuid in self.index.rows and (attachment := self.index.rows[uuid][0].sent):
                        changes[attachment] = None
        return changes


def _last_answered_at(thread: Thread) -> int:
    return thread.calls[-1].first.at or 0


def _incidental_rows(call: LoggedCall, thread: Thread) -> list[Row]:
    """The rows that come along with a call's results, rather than carrying the conversation on."""
    found = list(call.rows)
    for above in found:
        for row in thread.children.get(above, ()):
            if row.answer or row.type == "assistant":
                continue
            if row.turn is None or row.type == "attachment" or row.turn.kind in (TurnKind.CONTEXT, TurnKind.NOTICE):
                found.append(row)
    return found[len(call.rows) :]


def _time(call: LoggedCall, step: _Step, brief: Turn | None) -> None:
    """Set when a request was sent, if the log does not say: the time when the last of its input was ready."""
    turn, answered_at = call.turn, call.first.at
    if turn.created_at is None and answered_at is not None:
        attempts = call.facts.attempts
        if attempts and attempts[0].status is AttemptStatus.FAILED:
            answered_at = min(answered_at, attempts[0].ended_at or answered_at)
        rows = step.rows + step.previous.rows if step.previous else step.rows
        ready = [row.at for row in rows if row.at and row.at <= answered_at and row.subtype != "api_error"]
        if not ready and brief and brief.created_at and brief.created_at <= answered_at:
            ready = [brief.created_at]
        if ready:
            turn.created_at = max(ready)
            if attempts:
                attempts[0].started_at = turn.created_at
        else:
            turn.created_at, turn.completed_at = answered_at, None  # How long it took is unknown.
    if turn.created_at and turn.completed_at and turn.completed_at < turn.created_at:
        turn.completed_at = None
