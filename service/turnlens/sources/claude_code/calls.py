"""Assistant rows to model calls, and the results of their tools."""

from __future__ import annotations

import re

from turnlens.sources.claude_code import answers
from turnlens.sources.claude_code.files.log import Row, answer_id, message_blocks
from turnlens.sources.claude_code.thread import Index, LoggedCall, Thread, ToolUse
from turnlens.sources.common.fields import Json, count, mapping, text
from turnlens.sources.common.wire.anthropic import answer_part_of, result_of, usage_of
from turnlens.transcript import (
    Category,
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


def new_call(key: str, first: Row, thread: Thread, index: Index) -> LoggedCall:
    facts = ModelCall()
    turn = Turn(key, TurnKind.MODEL_CALL, Message(MessageRole.ASSISTANT, Category.ASSISTANT, []), call=facts)
    call = LoggedCall(turn, facts, first)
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
        self.last_turn_uses: dict[str, list[ToolUse]] = {}  # By logged id, which a gateway may repeat or leave out.
        self.open_call: LoggedCall | None = None  # No prompt has come since it began.

    def add_answer(self, row: Row) -> LoggedCall | None:
        """Add one piece of an answer. Returns the call if this piece opens it."""
        message = mapping(row.record.get("message"))
        namesakes = self.index.calls_by_id.setdefault(answer_id(row), {})
        call = self._call_of(row, namesakes)
        opened = call is None
        if call is None:
            key = answers.call_key(row, id_was_used=bool(namesakes))
            call = self.open_call = new_call(key, row, self.thread, self.index)
            namesakes.setdefault(self.thread, []).append(call)
            call.facts.response_id = text(message.get("id")) or None
            row.turn = call.turn
        row.answer = call.turn
        if self.index.calls[call.turn][1] is not self.thread:
            return None  # A side conversation replays its parent's history.
        call.rows.append(row)
        self._add_facts(call, row)
        if row.at is not None:
            call.turn.completed_at = max(row.at, call.turn.completed_at or 0)
        for block in message_blocks(row.record):
            self._add_block(call.turn, block, row)
        return call if opened else None

    def add_repeat(self, row: Row) -> None:
        """Take note of a row that was written twice. It counts once, with the larger usage."""
        original = self.index.rows[row.uuid][0]
        if row.type == original.type == "assistant" and original.answer and not is_synthetic(row):
            self._add_facts(self.index.calls[original.answer][0], row)

    def _call_of(self, row: Row, namesakes: dict[Thread, list[LoggedCall]]) -> LoggedCall | None:
        if own := namesakes.get(self.thread):
            return own[-1] if answers.continues(row, own[-1], is_open=own[-1] is self.open_call) else None
        others = (call for calls in namesakes.values() for call in calls)
        return next((call for call in others if answers.replays(row, call, self.thread)), None)

    def _add_facts(self, call: LoggedCall, row: Row) -> None:
        facts, message = call.facts, mapping(row.record.get("message"))
        logged, stop_reason = mapping(message.get("usage")), text(message.get("stop_reason"))
        if facts.model is None:
            facts.model = text(message.get("model"))
            facts.provider = provider_of(facts.model, facts.response_id)
        facts.finish_reason = stop_reason or facts.finish_reason
        facts.effort = text(row.record.get("effort")) or facts.effort
        if diagnostics := message.get("diagnostics"):
            cache_miss = mapping(mapping(diagnostics).get("cache_miss_reason"))
            facts.cache_miss_reason = text(cache_miss.get("type")) or facts.cache_miss_reason
        if facts.usage and logged == call.logged_usage:  # Most pieces of an answer repeat it.
            usage: Usage | None = facts.usage
        else:
            usage = usage_of(logged) or (Usage() if logged and row.record.get("forkedFrom") else None)
        # A gateway may open with an estimate that is too large, so a finished row's counts come before larger ones.
        is_final = bool(stop_reason and usage and usage.total)
        if usage and (facts.usage is None or (is_final, usage.total) >= (call.usage_is_final, facts.usage.total)):
            facts.usage, call.logged_usage, call.usage_is_final = usage, logged, is_final
            facts.speed = text(logged.get("speed")) or facts.speed
            facts.region = "us" if logged.get("inference_geo") == "us" else facts.region
            facts.is_batch = logged.get("service_tier") == "batch"
            searches = count(mapping(logged.get("server_tool_use")).get("web_search_requests")) or 0
            facts.web_searches = max(searches, call.tool_searches)
        if facts.usage:
            facts.usage.output_is_lower_bound = facts.finish_reason is None

    def _add_block(self, turn: Turn, block: Json, row: Row) -> None:
        part = answer_part_of(block)
        if part.kind is PartKind.TOOL_USE:
            name, logged_id, arguments = part.name or "", text(block.get("id")) or "", mapping(block.get("input"))
            namesakes = [use for use in self.last_turn_uses.get(logged_id, ()) if use.turn is turn]
            if logged_id and any((use.call.name, use.arguments) == (name, arguments) for use in namesakes):
                return  # The block is written twice.
            call_id = logged_id or f"{row.uuid}:{len(turn.tool_calls)}"
            tool = ToolCall(call_id, name, started_at=self.thread.log.tool_starts.get(call_id) or row.at)
            if name.startswith("mcp__"):
                tool.mcp_server = name.split("__")[1]
            turn.tool_calls.append(tool)
            self.tools[call_id] = ToolUse(tool, arguments, turn)
            self.last_turn_uses[logged_id] = [*namesakes, self.tools[call_id]]
            self.thread.tool_uses.append(self.tools[call_id])
        turn.message.parts.append(part)

    def add_result(self, row: Row, block: Json) -> ToolUse | None:
        """Give a result to the tool call that waits for it, and return that call if there is one."""
        namesakes = self.last_turn_uses.get(text(block.get("tool_use_id")) or "", ())
        use = next((use for use in namesakes if use.result_row is None), None)
        if use is None:
            return None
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
        call = self.index.calls[use.turn][0]
        if row.answer is None:
            row.answer = use.turn
            call.rows.append(row)
        if tool.name == "WebSearch":  # It searches in a request of its own, which is not logged.
            call.tool_searches += count(row.record.get("searchCount")) or 0
            call.facts.web_searches = max(call.facts.web_searches, call.tool_searches)
        return use
