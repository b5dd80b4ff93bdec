"""Group the model's items into calls, and give each call its usage exactly once."""

from __future__ import annotations

from turnlens.sources.codex.content import Content
from turnlens.sources.codex.timeline import Timeline
from turnlens.sources.codex.tools import TOOL_CALL_TYPES, Tools
from turnlens.sources.common.fields import Json, count, json_text, mapping, text
from turnlens.transcript import (
    Attempt,
    AttemptStatus,
    Category,
    Message,
    MessageRole,
    ModelCall,
    Part,
    PartKind,
    Provenance,
    Request,
    Turn,
    TurnKind,
    Usage,
)
from turnlens.wording import Note

ANSWER_TYPES = {"reasoning", "web_search_call", "image_generation_call", *TOOL_CALL_TYPES}


def usage_of(logged: object) -> Usage | None:
    """OpenAI counts cached tokens within input, and reasoning within output.

    `None` if there is only a total, which is Codex's estimate after a compaction, an undo or an overflow.
    """
    fields = mapping(logged)
    prompt, output = count(fields.get("input_tokens")) or 0, count(fields.get("output_tokens")) or 0
    if not prompt and not output:
        return None
    read = min(count(fields.get("cached_input_tokens")) or 0, prompt)
    written = min(count(fields.get("cache_write_input_tokens")) or 0, prompt - read)
    reasoning = count(fields.get("reasoning_output_tokens"))
    reasoning = reasoning and min(reasoning, output)
    return Usage(prompt - read - written, output - (reasoning or 0), reasoning, read, written)


class Calls:
    def __init__(self, timeline: Timeline, content: Content, tools: Tools) -> None:
        self._timeline, self._content, self._tools = timeline, content, tools
        self.model: str | None = None
        self.provider: str | None = None
        self.effort: str | None = None
        self.speed: str | None = None
        self.system: Message | None = None
        self.notes: tuple[Note, ...] = ()  # Why the context is partial, if it is.
        self.usage_may_lead = False  # Early releases log a call's usage before its items.
        self.expects_old_totals = False  # The first totals may be those of history that is not at hand.
        self._open: Turn | None = None
        self._totals: object = None
        self._counted: set[str] = set()
        self._recorded_usage: Usage | None = None
        self._response_ids: set[str] = set()

    def add_item(self, kind: str, item: Json) -> None:
        if self._open and kind in ("reasoning", "message") and self._missed_its_usage(self._open):
            self.close()
        turn = self._open or self._begin()
        assert turn.call
        was_empty = not turn.message.parts
        if kind in TOOL_CALL_TYPES:
            self._tools.add_call(turn, item)
        else:
            turn.message.parts += self._parts_of(kind, item)
        if kind == "web_search_call" and mapping(item.get("action")).get("type") in ("search", None):
            turn.call.web_searches += 1  # Opening a page, or looking in one, has no fee.
        if was_empty and turn.message.parts:
            self._timeline.context.append([turn.message])
        if not turn.call.usage:
            turn.completed_at = self._timeline.now

    def add_usage_record(self, record: Json) -> None:
        response_id = text(record.get("response_id"))
        if response_id in self._response_ids:
            return
        self._recorded_usage = usage_of(record.get("usage"))
        turn = self._settle(self._recorded_usage)
        assert turn.call
        turn.call.model = text(record.get("model")) or turn.call.model
        turn.call.response_id, turn.completed_at = response_id, self._timeline.now
        if response_id:
            self._response_ids.add(response_id)
        self.close()

    def add_token_count(self, event: Json) -> None:
        """Most of these repeat the one before. The running totals only tell whether one is new, and are never used."""
        info = mapping(event.get("info"))
        totals = info.get("total_token_usage")
        if not info or totals == self._totals:
            if self._open and self._totals_are_reported(info) and not self._missed_its_usage(self._open):
                self.close(AttemptStatus.FAILED)  # A new stream has opened, so the last one broke.
            return
        counts = json_text([totals, info.get("last_token_usage")])
        if totals and counts in self._counted:
            return  # It came late, or is from another running total.
        self._counted.add(counts)
        is_old = self.expects_old_totals and self._totals is None and not self._open
        self._totals, usage = totals, usage_of(info.get("last_token_usage"))
        if usage is None or is_old:
            return
        recorded, self._recorded_usage = self._recorded_usage, None
        if usage != recorded:
            turn = self._settle(usage)
            if turn.message.parts or not self.usage_may_lead:
                self.close()

    def fail(self, error: str) -> None:
        turn = self._settle(None)
        assert turn.call
        turn.call.error = error
        self.close(AttemptStatus.FAILED)

    def close(self, status: AttemptStatus | None = None) -> None:
        """End the open call. `status` says how it ended, if it has no usage."""
        turn, self._open = self._open, None
        if status and turn and turn.call and not turn.call.usage:
            call = turn.call
            call.attempts.append(Attempt(status, None, None, call.error, turn.created_at, turn.completed_at))

    def _totals_are_reported(self, info: Json) -> bool:
        """Some providers report no usage at all, and their calls have not failed for that."""
        return self._totals is None or usage_of(info.get("total_token_usage")) is not None or not info

    def _missed_its_usage(self, turn: Turn) -> bool:
        """Whether all its tools have answered while it has no usage, so that what follows is the next call."""
        has_usage = turn.call is not None and turn.call.usage is not None
        return not has_usage and bool(turn.tool_calls) and all(call.result for call in turn.tool_calls)

    def _settle(self, usage: Usage | None) -> Turn:
        """Give this usage to the call that is waiting for it, or else to a new one."""
        is_waiting = self._open and self._open.call and not self._open.call.usage
        turn = self._open if self._open and is_waiting else self._begin()
        assert turn.call
        turn.call.usage = usage
        turn.completed_at = turn.completed_at or self._timeline.now
        return turn

    def _begin(self) -> Turn:
        timeline = self._timeline
        self._tools.abort_unanswered()
        turn = self._open = timeline.add(TurnKind.MODEL_CALL, Message(MessageRole.ASSISTANT, Category.ASSISTANT, []))
        turn.created_at = timeline.last_input_at or timeline.now
        provenance = Provenance.PARTIAL if self.notes else Provenance.RECONSTRUCTED
        request = Request(timeline.context.runs, provenance, self.system, notes=self.notes)
        turn.call = ModelCall(self.model, self.provider, request=request, effort=self.effort, speed=self.speed)
        return turn

    def _parts_of(self, kind: str, item: Json) -> list[Part]:
        if kind == "reasoning":
            shown = self._content.parts(item.get("content")) or self._content.parts(item.get("summary"))
            parts = [Part(PartKind.REASONING, part.text) for part in shown]
            is_hidden = bool(item.get("encrypted_content")) or not item.get("content")
            return [*parts, Part(PartKind.REASONING, "")] if is_hidden else parts
        if kind == "web_search_call":
            return [self._content.part(PartKind.TEXT, f"[web search] {json_text(item.get('action'))}")]
        if kind == "image_generation_call":
            return [self._content.image(f"data:image/png;base64,{text(item.get('result')) or ''}")]
        return self._content.parts(item.get("content"))
