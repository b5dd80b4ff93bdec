"""Assistant rows to model calls, and the results of their tools."""

from __future__ import annotations

import re

from turnlens.sources.claude_code.content import answer_part_of, message_blocks, result_of, usage_of
from turnlens.sources.claude_code.log import Row
from turnlens.sources.claude_code.thread import Call, Index, Thread, ToolUse
from turnlens.sources.fields import Json, count, mapping, mappings, text
from turnlens.transcript import (
    CallPurpose,
    Category,
    ContentState,
    Message,
    MessageRole,
    ModelCall,
    PartKind,
    ToolCall,
    ToolCallState,
    ToolErrorKind,
    Turn,
    TurnKind,
    Usage,
)

_EXIT_CODE = re.compile(r"Exit code (\d{1,9})\b")
_CLOUDS = {"msg_bdrk_": "amazon-bedrock", "msg_vrtx_": "google-vertex"}


def new_call(key: str, first: Row, thread: Thread, index: Index) -> Call:
    facts = ModelCall()
    turn = Turn(key, TurnKind.MODEL_CALL, Message(MessageRole.ASSISTANT, Category.ASSISTANT, []), call=facts)
    call = Call(turn, facts, first)
    thread.calls.append(call)
    index.calls[turn] = call, thread
    return call


def is_synthetic(row: Row) -> bool:
    """Whether Claude Code wrote this assistant row itself."""
    return mapping(row.record.get("message")).get("model") == "<synthetic>" or bool(row.record.get("isApiErrorMessage"))


def provider_of(model: str | None, response_id: str | None = None) -> str | None:
    return _CLOUDS.get((response_id or "")[:9]) or ("anthropic" if model and model.startswith("claude-") else None)


class CallReader:
    """Takes a thread's assistant rows and tool results in file order."""

    def __init__(self, thread: Thread, index: Index) -> None:
        self.thread = thread
        self.index = index
        self.tools: dict[str, ToolUse] = {}
        self.advice: dict[Call, list[Json]] = {}

    def add_answer(self, row: Row) -> Call | None:
        """Add one piece of an answer. Returns the call if this piece opens it."""
        message = mapping(row.record.get("message"))
        response_id = text(message.get("id")) or None
        name = response_id or text(row.record.get("requestId")) or row.uuid
        # Some gateways number their answers, so that an id comes round again in this session or another.
        unique = name.startswith(("msg_", "req_")) or len(name) >= 20
        call = self.index.calls_by_id.get(name)
        if call and not unique and not self._continues(call, usage_of(message.get("usage"))):
            call = None
        opened = call is None
        if call is None:
            call = new_call(name if unique else f"{name}:{row.uuid}", row, self.thread, self.index)
            self.index.calls_by_id[name] = call
            call.facts.response_id = response_id
            row.turn = call.turn
        row.answer = call.turn
        if self.index.calls[call.turn][1] is not self.thread:
            return None  # A side conversation replays its parent's history.
        call.rows.append(row)
        self._add_facts(call, message)
        if row.at is not None:
            call.turn.completed_at = max(row.at, call.turn.completed_at or 0)
        for block in message_blocks(row.record):
            self._add_block(call.turn, block, row)
        return call if opened else None

    def add_repeat(self, row: Row) -> None:
        """A row that is written twice counts once, with the larger of its usages."""
        original = self.index.rows[row.uuid][0]
        if row.type == original.type == "assistant" and original.answer and not is_synthetic(row):
            self._add_facts(self.index.calls[original.answer][0], mapping(row.record.get("message")))

    def _continues(self, call: Call, usage: Usage | None) -> bool:
        known = call.facts.usage
        return self.thread.calls[-1:] == [call] and not (usage and known and usage.prompt != known.prompt)

    def _add_facts(self, call: Call, message: Json) -> None:
        facts, logged = call.facts, mapping(message.get("usage"))
        usage = usage_of(logged) if logged != call.logged_usage else None
        if facts.model is None:
            facts.model = text(message.get("model"))
            facts.provider = provider_of(facts.model, facts.response_id)
        facts.finish_reason = text(message.get("stop_reason")) or facts.finish_reason
        if usage and (facts.usage is None or usage.total >= facts.usage.total):
            facts.usage, call.logged_usage = usage, logged
            facts.speed = text(logged.get("speed")) or facts.speed
            facts.region = "us" if logged.get("inference_geo") == "us" else facts.region
            facts.web_searches = count(mapping(logged.get("server_tool_use")).get("web_search_requests")) or 0
            if advice := [step for step in mappings(logged.get("iterations")) if step.get("type") == "advisor_message"]:
                self.advice[call] = advice
        if facts.usage:
            facts.usage.output_is_lower_bound = facts.finish_reason is None

    def _add_block(self, turn: Turn, block: Json, row: Row) -> None:
        part = answer_part_of(block)
        if part.kind is PartKind.TOOL_USE:
            name, call_id = part.name or "", text(block.get("id")) or f"{row.uuid}:{len(turn.tool_calls)}"
            if (known := self.tools.get(call_id)) and known.turn is turn:
                return
            tool = ToolCall(call_id, name, started_at=self.thread.log.tool_starts.get(call_id) or row.at)
            if name.startswith("mcp__"):
                tool.mcp_server = name.split("__")[1]
            turn.tool_calls.append(tool)
            self.tools[call_id] = ToolUse(tool, mapping(block.get("input")), turn)
            self.thread.tool_uses.append(self.tools[call_id])
        turn.message.parts.append(part)

    def add_result(self, row: Row, block: Json) -> bool:
        """Give a result to the tool call that waits for it, if one does."""
        use = self.tools.get(text(block.get("tool_use_id")) or "")
        if use is None or use.result_row:
            return False
        tool = use.call
        tool.result, tool.ended_at = result_of(block, tool.name), row.at
        tool.state = ToolCallState.ERROR if block.get("is_error") in (True, "true") else ToolCallState.OK
        if tool.state is ToolCallState.ERROR:
            if exit_code := _EXIT_CODE.match(tool.result.text):
                tool.exit_code = int(exit_code[1])
            if mapping(row.record.get("permissionDecision")).get("decision") in ("reject", "deny"):
                tool.error_kind = ToolErrorKind.PERMISSION
        if row.record.get("toolCallEnded") == "end_unknown":
            tool.ended_at = None  # The row's time is that of the resume which wrote it.
        use.result_row = row
        row.results += (tool.result,)
        if row.answer is None:
            row.answer = use.turn
            self.index.calls[use.turn][0].rows.append(row)
        return True

    def advisor_turns(self) -> list[tuple[int, Turn]]:
        """Consultations of an advisor model: billed on top of the call that made them, at that model's rates."""
        turns = []
        for call, steps in self.advice.items():
            for number, step in enumerate(steps):
                model = text(step.get("model"))
                facts = ModelCall(model, provider_of(model), CallPurpose.HOUSEKEEPING, usage=usage_of(step))
                message = Message(MessageRole.ASSISTANT, Category.ASSISTANT, [], "advisor")
                message.state = ContentState.NOT_CAPTURED
                key = f"{call.turn.key}:advisor:{number}"
                turn = Turn(key, TurnKind.MODEL_CALL, message, call.turn.completed_at, call=facts)
                turns.append((call.first.position, turn))
        return turns
