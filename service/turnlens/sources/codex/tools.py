"""Pair tool calls with their outputs, and work out how each ended. Codex logs no error flag."""

from __future__ import annotations

import re

from msgspec import Struct

from turnlens.sources.codex.content import Content, message_of, tool_schemas
from turnlens.sources.codex.timeline import Timeline
from turnlens.sources.codex.vocabulary import CodexVocabulary
from turnlens.sources.common.context import stand_in
from turnlens.sources.common.fields import Json, count, json_text, mapping, number, text
from turnlens.sources.common.jsonl import json_or_text
from turnlens.subjects import Action
from turnlens.transcript import (
    Category,
    Message,
    MessageRole,
    Part,
    PartKind,
    ToolCall,
    ToolCallState,
    Turn,
    TurnKind,
)

TOOL_CALL_TYPES = ("function_call", "custom_tool_call", "tool_search_call", "local_shell_call")

_FAILURE = re.compile(
    r"Script failed|aborted|unsupported|failed to|unable to|(?:[\w./-]+ ){1,4}failed(?::| for )"
    r"|(?:exec command|patch) rejected"
)
_EXIT_CODE = re.compile(r"\n(?:Process exited with code|Exit code:) (-?\d{1,9})$", re.MULTILINE)
_STILL_RUNNING = re.compile(r"\n(?:Process|Script) running with (session|cell) ID (\w+)")
_WALL_TIME = re.compile(r"\nWall time:? (\d{1,9}(?:\.\d+)?) seconds")
_START_UP_MS = 1500  # A command's wall time leaves out starting its sandbox.
_CONTINUES = {"write_stdin": "session", "wait": "cell"}
_HEADER_LENGTH = 300
_BYTES_PER_TOKEN = 4
_MOST_BYTES_PER_CHARACTER = 4
_LIMIT_MARGIN = 1.2  # Codex allows this much more than its policy says.
_CIPHERTEXT_OPENING = "gAAAAA"


class ToolUse(Struct, eq=False):
    call: ToolCall
    turn: Turn
    written: Part  # Its arguments, as the turn's message holds them.
    exchange_id: str | None
    ciphertext: str | None = None  # The `message` argument, where `written` has only a mark.
    is_reported_failed: bool = False

    @property
    def arguments(self) -> Json:
        """Few calls' arguments are looked at, so they are parsed again, and not held twice."""
        shown = mapping(json_or_text(self.written.text))
        return shown | {"message": self.ciphertext} if self.ciphertext else shown

    @property
    def action(self) -> Action | None:
        return self.call.action or CodexVocabulary().action(self.call.name, self.arguments)


class Tools:
    def __init__(self, timeline: Timeline, content: Content) -> None:
        self._timeline, self._content = timeline, content
        self.exchange_id: str | None = None
        self.never_asks = False  # For a person's approval.
        self.uses: list[ToolUse] = []
        self.by_id: dict[str, ToolUse] = {}
        self.unanswered: list[ToolUse] = []
        self._running: dict[tuple[str, str], Action | None] = {}
        self._limit_bytes = round(10_000 * _BYTES_PER_TOKEN * _LIMIT_MARGIN)

    def set_truncation(self, policy: Json) -> None:
        if limit := count(policy.get("limit")):
            unit = 1 if policy.get("mode") == "bytes" else _BYTES_PER_TOKEN
            self._limit_bytes = round(limit * unit * _LIMIT_MARGIN)

    def add_call(self, turn: Turn, item: Json) -> None:
        name = text(item.get("name")) or str(item["type"]).removesuffix("_call")
        written = item["arguments"] if "arguments" in item else item.get("action", {"input": item.get("input")})
        parsed = json_or_text(written) if isinstance(written, str) else written
        arguments = parsed if isinstance(parsed, dict) else {"input": parsed}
        ciphertext = text(arguments["message"]) if is_ciphertext(arguments.get("message")) else None
        shown = arguments | {"message": "[encrypted]"} if ciphertext else arguments

        call = ToolCall(text(item.get("call_id")) or self._timeline.record_id, name, started_at=self._timeline.now)
        call.asked_at, call.asked_person = call.started_at, False if self.never_asks else None
        full_name = text(item.get("namespace")) or name
        call.mcp_server = full_name.split("__")[1] if full_name.startswith("mcp__") else None
        if unit := _CONTINUES.get(name):  # Its output is that of the command or script that it waits for.
            call.action = self._running.get((unit, str(arguments.get(f"{unit}_id"))))
        part = self._content.part(PartKind.TOOL_USE, json_text(shown), name)
        turn.message.parts.append(part)
        turn.tool_calls.append(call)

        use = ToolUse(call, turn, part, self.exchange_id, ciphertext)
        self.uses.append(use)
        self.unanswered.append(use)
        self.by_id[call.call_id] = use

    def add_output(self, item: Json, metadata: object) -> ToolUse | None:
        """Returns the call that it answers, if the log has it."""
        use = self.by_id.get(text(item.get("call_id")) or "")
        use = use if use and not use.call.result else None
        output, seconds = _as_sent(item.get("output"))
        parts = tool_schemas(item["tools"]) if "tools" in item else self._content.parts(output)
        name = use.call.name if use else None
        result = message_of(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, parts or [Part(PartKind.TEXT, "")], name)
        if use:
            self._finish(use, result, seconds)
        else:
            self._timeline.add(TurnKind.CONTEXT, result)
        limit = count(mapping(metadata).get("fallback_token_limit_override")) if metadata else None
        self._timeline.send(_shortened(result, limit * _BYTES_PER_TOKEN if limit else self._limit_bytes))
        return use

    def abort_unanswered(self) -> None:
        """The API needs an output for every call, so Codex sends one that it does not log."""
        timeline = self._timeline
        for use in self.unanswered:
            if timeline.execution.pool.holds(timeline.context.runs, use.turn.message):
                timeline.context.append(
                    [Message.of(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, "aborted", use.call.name)]
                )
        self.unanswered = []

    def _finish(self, use: ToolUse, result: Message, seconds: float | None) -> None:
        call, opening = use.call, result.parts[0].text[:_HEADER_LENGTH]
        call.result, call.ended_at = result, call.ended_at or self._timeline.now
        if seconds is not None and call.ended_at and 0 <= seconds * 1000 < call.ended_at:
            call.started_at = call.ended_at - round(seconds * 1000)
        call.state = ToolCallState.ERROR if use.is_reported_failed or _FAILURE.match(opening) else ToolCallState.OK
        header = "\n" + opening.partition("Output:")[0]  # A search for a line break is faster than one for `^`.
        if (wall_time := _WALL_TIME.search(header)) and call.ended_at and call.started_at:
            running_at = call.ended_at - round(float(wall_time[1]) * 1000)
            call.running_at = running_at if running_at > call.started_at + _START_UP_MS else call.started_at
        if exit_code := _EXIT_CODE.search(header):
            call.exit_code = int(exit_code[1])
        if running := _STILL_RUNNING.search(header):
            self._running[running[1], running[2]] = use.action
        if use in self.unanswered:
            self.unanswered.remove(use)


def is_ciphertext(value: object) -> bool:
    return isinstance(value, str) and value.startswith(_CIPHERTEXT_OPENING)


def _as_sent(output: object) -> tuple[object, float | None]:
    """Older releases log a command's output as JSON, with its duration, and send it as plain text."""
    if isinstance(output, str) and output.startswith('{"output":'):
        fields = mapping(json_or_text(output))
        facts = mapping(fields.get("metadata"))
        if "exit_code" in facts:
            seconds = number(facts.get("duration_seconds"))
            header = f"Exit code: {facts['exit_code']}\nWall time: {seconds or 0:g} seconds"
            return f"{header}\nOutput:\n{fields.get('output')}", seconds
    return output, None


def _shortened(result: Message, limit_bytes: int) -> Message:
    """What the model is sent of a result: its start and its end, if the whole is over the limit."""
    if len(result.parts) == 1 and len(result.parts[0].text) * _MOST_BYTES_PER_CHARACTER <= limit_bytes:
        return result
    said = result.text.encode()
    if len(said) <= limit_bytes:
        return result
    half = limit_bytes // 2
    start, end = said[:half].decode(errors="ignore"), said[len(said) - half :].decode(errors="ignore")
    sent = stand_in(result, f"{start}…{(len(said) - limit_bytes) // _BYTES_PER_TOKEN} tokens truncated…{end}")
    sent.parts += [part for part in result.parts if part.kind is not PartKind.TEXT]
    return sent
