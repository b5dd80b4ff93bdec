"""Read a `compacted` record: the summary, the new context, and the call that wrote the summary."""

from __future__ import annotations

import re

from msgspec.structs import replace

from turnlens.sources.codex.inputs import Inputs
from turnlens.sources.codex.timeline import Timeline
from turnlens.sources.common.fields import Json, mappings, text
from turnlens.transcript import CallPurpose, Category, Message, MessageRole, Part, PartKind, Turn, TurnKind
from turnlens.wording import Note

_PREAMBLE = re.compile(r"\AAnother language model started .*\n")


def compact(timeline: Timeline, inputs: Inputs, record: Json) -> bool:
    """Returns whether the log has the call that did it."""
    said = text(record.get("message")) or ""
    is_logged = _mark_call(timeline.last, said, text(record.get("compaction_response_id")))
    if isinstance(record.get("replacement_history"), list):
        kept = [
            message for item in mappings(record["replacement_history"]) for message in inputs.kept_by_compaction(item)
        ]
    else:
        kept = _rebuilt_history(timeline, said)
    for message in kept:
        if said and message.category is Category.INJECTED and message.text.endswith(said):
            message.category = Category.SUMMARY
    is_new = [message for message in kept if message not in timeline.execution.pool.positions]
    summary = next((message for message in reversed(is_new) if message.category is Category.SUMMARY), None)
    timeline.add(TurnKind.COMPACTION, summary or Message.of(MessageRole.USER, Category.SUMMARY, said))
    timeline.context.restart(kept)
    timeline.last_input_at = timeline.now
    return is_logged


def _mark_call(turn: Turn | None, summary: str, response_id: str | None) -> bool:
    if not (turn and turn.call and turn.call.request) or turn.tool_calls or turn.call.error:
        return False
    if response_id:
        wrote_it = turn.call.response_id == response_id
    else:
        answer = turn.message.text.strip()
        wrote_it = not turn.message.parts or bool(answer and summary.strip().endswith(answer))
    if wrote_it:
        turn.call.purpose = CallPurpose.COMPACTION
        if summary and not turn.message.parts:  # Older releases log its answer only here.
            turn.message.parts.append(Part(PartKind.TEXT, _PREAMBLE.sub("", summary)))
        notes = (*turn.call.request.notes, Note("context.compaction_instruction_missing"))
        turn.call.request = replace(turn.call.request, notes=notes)
    return wrote_it


def _rebuilt_history(timeline: Timeline, summary: str) -> list[Message]:
    """Early releases keep the opening injected messages, and add one that quotes the prompts and the summary."""
    before = timeline.execution.pool.resolve(timeline.context.runs)
    opening = next((place for place, each in enumerate(before) if each.category is not Category.INJECTED), len(before))
    quoted = [message.text for message in before if message.category in (Category.USER, Category.SUMMARY)]
    return [*before[:opening], Message.of(MessageRole.USER, Category.SUMMARY, "\n\n".join([*quoted, summary]))]
