"""One thread as turns."""

from __future__ import annotations

from collections import Counter
from itertools import dropwhile

from turnlens.sources.common.fields import Json, count, json_text, mapping, number, text, texts, timestamp
from turnlens.sources.common.warnings import unknown_records
from turnlens.sources.kun.blobs import BlobReader
from turnlens.sources.kun.calls import describe_call
from turnlens.sources.kun.context import ThreadHistory
from turnlens.sources.kun.skills import LOAD_TOOL, Skills
from turnlens.sources.kun.subagents import Subagents
from turnlens.sources.kun.thread import Thread, exchange_id
from turnlens.sources.kun.timeline import INJECTED_KINDS, Item, Round, timeline
from turnlens.sources.kun.wire import Capture
from turnlens.transcript import (
    CallPurpose,
    Category,
    ContentState,
    Execution,
    Message,
    MessageRole,
    ModelCall,
    Part,
    PartKind,
    Request,
    ToolCall,
    ToolCallState,
    Turn,
    TurnKind,
)

_NOTICE_KINDS = ("approval", "user_input", "review", "error", "tool_result", "context_window")
_NOTICE_FIELDS = ("message", "summary", "prompt", "reviewText", "title", "text")


class ExecutionReader:
    def __init__(self, thread: Thread) -> None:
        self._thread = thread
        self.execution = Execution(thread.files.id)
        self.subagents = Subagents(thread, self.execution)
        self._skills = Skills(thread)
        self._blobs = BlobReader(thread)
        lacks_items = "messages.jsonl" not in thread.files.own
        self._context = ThreadHistory(self.execution.pool, incomplete=thread.history_damaged or lacks_items)
        self._sent: dict[str, Message] = {}  # By item id.
        self._before_rewind: list[Message] | None = None
        self._unknown_kinds: Counter[str] = Counter()
        self._standing = {*thread.exchanges, *map(exchange_id, thread.items.values())}
        self._inherited = set(list(thread.exchanges)[: count(thread.info.get("forkedFromTurnCount")) or 0])
        for entry in timeline(thread):
            if isinstance(entry, Round):
                self._round(entry)
            else:
                self._item(entry)
        if self._unknown_kinds:
            thread.warn(unknown_records(self._unknown_kinds, shown=True))

    def _add(self, entry: Item | Round, kind: TurnKind, message: Message) -> Turn:
        turn = Turn(entry.key, kind, message=message, created_at=entry.at or None)
        self.execution.turns.append(turn)
        if isinstance(entry, Round) and entry.purpose is not CallPurpose.CONVERSATION:
            return turn
        info = self._thread.info
        is_older = bool(info.get("parentThreadId")) and 0 < entry.at < (timestamp(info.get("createdAt")) or 0)
        # A fork's own compaction is filed under its last exchange, which may be an inherited one.
        turn.copied = is_older or (entry.exchange in self._inherited and kind is not TurnKind.COMPACTION)
        # A rewind takes exchanges out of the metadata and the items. Their events and records stay.
        is_gone = bool(entry.exchange) and entry.exchange not in self._standing
        turn.undone = is_gone and entry.at < (timestamp(info.get("updatedAt")) or 0)
        if turn.undone and self._before_rewind is None:
            self._before_rewind = list(self._context.messages)
        elif not turn.undone and self._before_rewind is not None:
            self._context.restart(self._before_rewind)
            self._before_rewind = None
        return turn

    def _send(self, key: str, message: Message, call_id: str | None = None) -> None:
        self._sent[key] = message
        self._context.send(message, call_id)

    def _item(self, item: Item) -> None:
        fields, kind = item.fields, item.kind
        content = text(fields.get("text")) or text(fields.get("content")) or ""
        if kind == "user_message":
            self._prompt(item, content)
        elif kind in (*INJECTED_KINDS, "runtime_context_source"):
            message = Message.of(MessageRole.SYSTEM, Category.INJECTED, content, kind.replace("_", " "))
            self._skills.context_update(self._add(item, TurnKind.CONTEXT, message), fields.get("blocks"))
            if kind in INJECTED_KINDS:
                self._context.injected.add(message)
                self._send(item.key, message)
        elif kind == "compaction":
            self._compaction(item)
        else:
            if kind not in _NOTICE_KINDS:
                self._unknown_kinds[kind] += 1
            said = next(filter(None, (text(fields.get(name)) for name in _NOTICE_FIELDS)), None)
            said = said or (json_text(fields["output"]) if "output" in fields else kind)
            self._add(item, TurnKind.NOTICE, Message.of(MessageRole.SYSTEM, Category.INJECTED, said, kind))
            if kind == "context_window" and fields.get("reason") != "manual-summary":
                self._context.restart([])

    def _prompt(self, item: Item, content: str) -> None:
        source = text(item.fields.get("messageSource"))
        if source:
            message = Message.of(MessageRole.USER, Category.INJECTED, content, source.replace("_", " "))
            kind = TurnKind.NOTIFICATION if source.startswith("background") else TurnKind.CONTEXT
            self.subagents.notification(self._add(item, kind, message))
        else:
            message = Message.of(MessageRole.USER, Category.USER, content)
            self._add(item, TurnKind.PROMPT, message).typed = text(item.fields.get("displayText"))
        self._send(item.key, message)

    def _compaction(self, item: Item) -> None:
        label = "manual" if item.fields.get("auto") is False else "automatic"
        summary = Message.of(MessageRole.SYSTEM, Category.SUMMARY, text(item.fields.get("summary")) or "", label)
        self._add(item, TurnKind.COMPACTION, summary)
        if not count(item.fields.get("replacedTokens")):
            return
        current = dict.fromkeys(each for each in self._context.messages if each.category is not Category.SUMMARY)
        if item.key in self._thread.items:  # Kun moves the summary in front of what it keeps.
            later = dropwhile(lambda key: key != item.key, self._thread.items)
            kept = list(dict.fromkeys(each for key in later if (each := self._sent.get(key)) and each in current))
        else:
            replaced = {self._sent.get(key) for key in texts(item.fields.get("sourceItemIds"))} - self._context.injected
            kept = [each for each in current if each not in replaced]
            kept.sort(key=lambda each: each not in self._context.injected)
        self._context.restart([])
        self._send(item.key, summary)
        self._context.restart([summary, *kept])

    def _round(self, round_: Round) -> None:
        category = Category.SUMMARY if round_.purpose is CallPurpose.COMPACTION else Category.ASSISTANT
        turn = self._add(round_, TurnKind.MODEL_CALL, Message(MessageRole.ASSISTANT, category, []))
        turn.call = call = describe_call(self._thread, round_, turn)
        call.request = self._request(round_, call)
        if round_.purpose is not CallPurpose.CONVERSATION:
            said = text(mapping(round_.attempts[-1].get("decoded")).get("text"))
            turn.message.parts = [Part(PartKind.TEXT, said)] if said else []
            return
        self._skills.call_begins(turn, round_.exchange)
        self.subagents.model_call(turn, round_.exchange)
        results = []
        for item in round_.items:
            if item.kind == "tool_call":
                results.append((item.result, self._tool_call(turn, item)))
            elif content := text(item.fields.get("text")):
                kind = PartKind.TEXT if item.kind == "assistant_text" else PartKind.REASONING
                turn.message.parts.append(Part(kind, content))
        answer = _as_sent_back(turn.message, call.model)
        if answer.parts:
            self._context.send(answer, turn.tool_calls[0].call_id if turn.tool_calls else None)
            self._sent |= dict.fromkeys((item.key for item in round_.items), answer)
        for result, tool_call in results:
            if result and tool_call.result:
                self._send(result.key, tool_call.result, tool_call.call_id)

    def _request(self, round_: Round, call: ModelCall) -> Request | None:
        capture, state = self._capture(round_)
        of_conversation = round_.purpose is CallPurpose.CONVERSATION
        if capture is None:
            return self._context.rebuilt(state) if of_conversation else None
        options = mapping(capture.options.get("generationConfig")) or capture.options
        limits = ("max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens")
        call.max_tokens = next(filter(None, (count(options.get(name)) for name in limits)), None)
        call.temperature = number(options.get("temperature"))
        return self._context.captured(capture, of_conversation=of_conversation)

    def _capture(self, round_: Round) -> tuple[Capture | None, ContentState]:
        """Read the capture of the last readable attempt, or say why there is none."""
        state = ContentState.NOT_CAPTURED
        for attempt in reversed(round_.attempts):
            inline = self._thread.inline_captures.get(attempt["id"])
            if inline and not inline.unreadable:
                return inline, ContentState.AVAILABLE
            manifest_id = text(attempt.get("manifestId"))
            # After a crash, the manifest may exist although no line of the record names it.
            if capture := self._blobs.capture(manifest_id or attempt["id"]):
                return capture, ContentState.AVAILABLE
            if inline or manifest_id:
                state = ContentState.TRUNCATED if inline else ContentState.EVICTED
        return None, state

    def _tool_call(self, turn: Turn, item: Item) -> ToolCall:
        name, arguments = text(item.fields.get("toolName")) or "unknown", mapping(item.fields.get("arguments"))
        call = ToolCall(text(item.fields.get("callId")) or "", name, mcp_server=self._thread.mcp_servers.get(name))
        turn.message.parts.append(Part(PartKind.TOOL_USE, json_text(arguments), name))
        turn.tool_calls.append(call)
        call.started_at = timestamp(item.fields.get("createdAt"))
        result = item.result.fields if item.result else {}
        output = mapping(result.get("output"))
        if result and result.get("status") not in ("pending", "running"):
            call.state = ToolCallState.ERROR if result.get("isError") is True else ToolCallState.OK
            call.result = Message(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, _output(result), name)
            call.ended_at = timestamp(result.get("finishedAt")) or timestamp(result.get("createdAt"))
            call.exit_code = code if type(code := output.get("exit_code")) is int else None
            if call.started_at and call.ended_at:  # Tools start once the answer that asked for them has ended.
                call.started_at = min(max(call.started_at, turn.completed_at or 0), call.ended_at)
        if name == LOAD_TOOL:
            self._skills.tool_call(turn, call, arguments, output)
        self.subagents.tool_call(turn, call, item.exchange, arguments, output)
        return call


def _output(result: Json) -> list[Part]:
    output = result.get("output")
    if isinstance(output, dict) and (image := text(output.get("data_base64"))):
        rest = {name: value for name, value in output.items() if name != "data_base64"}
        return [Part(PartKind.TEXT, json_text(rest)), Part(PartKind.IMAGE, image, text(output.get("mime_type")))]
    return [Part(PartKind.TEXT, output if isinstance(output, str) else json_text(output))]


def _as_sent_back(answer: Message, model: str | None) -> Message:
    """An answer as later requests hold it: without reasoning, except for DeepSeek's models, which require it."""
    kept = [part for part in answer.parts if part.kind is not PartKind.REASONING]
    if len(kept) == len(answer.parts) or "deepseek" in (model or "").lower():
        return answer
    return Message(answer.role, answer.category, kept, stands_for=answer)
