"""Calls that are paid for and are no part of a conversation: compactions, warm-ups and the like."""

from __future__ import annotations

from collections.abc import Mapping

from turnlens.sources.claude_code.calls import new_call, provider_of
from turnlens.sources.claude_code.files.log import Log, Row
from turnlens.sources.claude_code.thread import Index, Thread
from turnlens.sources.common.fields import count, mapping, mappings, text
from turnlens.sources.common.wire.anthropic import part_of, usage_of
from turnlens.transcript import CallPurpose, Category, ContentState, Execution, Message, MessageRole, Turn, TurnKind


def purpose_of(thread: Thread) -> CallPurpose:
    """What a trace is for, if no dispatch names it."""
    agent_id, turns = thread.execution.agent_id or "", thread.execution.turns
    if agent_id.startswith("acompact-"):
        return CallPurpose.COMPACTION
    prompt = next((turn for turn in turns if turn.kind is TurnKind.PROMPT), None)
    bare = len(turns) == len(thread.calls) == 1 and not thread.tool_uses and not thread.meta
    if bare or agent_id.startswith("aprompt_suggestion-") or (prompt and prompt.message.text.strip() == "Warmup"):
        return CallPurpose.HOUSEKEEPING
    return CallPurpose.CONVERSATION


def served_by(thread: Thread, index: Index) -> Thread | None:
    """The thread whose history a side conversation goes on from."""
    own = set(thread.rows)
    parent = next((row.parent for row in reversed(thread.rows) if row.parent and row.parent not in own), None)
    return index.rows[parent.uuid][1] if parent else None


def read_call_log(log: Log, root: Thread, index: Index) -> list[tuple[Thread, Thread]]:
    """The calls in `calls.jsonl.record`, each as a thread of its own, with the thread that it served.

    Each is a row for what was sent, rows for its instructions, and a row for what came.
    """
    by_uuid = {row.uuid: row for row in log.rows}
    found = []
    for last in by_uuid.values():
        attachment = mapping(last.record.attachment)
        if not (came := mapping(attachment.get("came"))):
            continue
        chain = {last: None}
        first = last
        while (above := by_uuid.get(first.parent_id or "")) and above not in chain and not _sent(first):
            chain[above], first.parent, first = None, above, above
            if above.type == "user":
                parts = [*map(part_of, above.blocks)]
                above.sent = Message(MessageRole.USER, Category.INJECTED, parts, text(attachment.get("source")))
        sent = _sent(first)
        ends = [text(run.get("last")) for run in mappings(mapping(sent.get("from")).get("runs"))]
        first.parent, served = next((index.rows[end] for end in ends[::-1] if end in index.rows), (None, root))
        first.after_gap = first.parent is None

        thread = Thread(log, [], Execution(last.uuid))
        call = new_call(last.uuid, last, thread, index)
        thread.execution.turns.append(call.turn)
        call.turn.created_at, call.turn.completed_at = first.at, last.at
        call.turn.message.state = ContentState.NOT_CAPTURED
        facts = call.facts
        facts.purpose = CallPurpose.COMPACTION if attachment.get("source") == "compact" else CallPurpose.HOUSEKEEPING
        facts.model, facts.max_tokens = text(sent.get("model")), count(sent.get("max_tokens"))
        facts.provider, facts.finish_reason = provider_of(facts.model), text(came.get("stop_reason"))
        facts.usage = usage_of(came.get("usage"))
        if facts.usage:
            facts.usage.output_is_lower_bound = facts.finish_reason is None
        elif came.get("isAnswered") is False and not came.get("isAborted"):
            facts.error = "The request was not answered."
        found.append((thread, served))
    return found


def _sent(row: Row) -> dict[str, object]:
    return mapping(mapping(row.record.attachment).get("sent"))


def join(host: Thread, sides: list[Thread], purposes: Mapping[Thread, CallPurpose]) -> None:
    """Put the calls of some side conversations among the turns of the thread that they served."""
    extra = []
    for side in sides:
        for turn in side.execution.turns:
            if turn.call:
                turn.call.purpose = purposes.get(side, turn.call.purpose)
                extra.append(turn)
    host.execution.turns = _merge_by_time(host.execution.turns, extra)


def _merge_by_time(turns: list[Turn], extra: list[Turn]) -> list[Turn]:
    """`turns` in their own order, with each of `extra` before the first that is later than it."""
    waiting = sorted(extra, key=lambda turn: (turn.created_at or 0, turn.key), reverse=True)
    merged = []
    for turn in turns:
        while waiting and (waiting[-1].created_at or 0) < (turn.created_at or 0):
            merged.append(waiting.pop())
        merged.append(turn)
    return merged + waiting[::-1]
