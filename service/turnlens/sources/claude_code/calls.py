"""Assistant rows to model calls, and the results of their tools."""

from __future__ import annotations

import re

from turnlens.sources.claude_code import answers
from turnlens.sources.claude_code.files.log import Row
from turnlens.sources.claude_code.files.records import Record
from turnlens.sources.claude_code.thread import Index, LoggedCall, Thread, ToolUse
from turnlens.sources.common.fields import Json, count, mapping, text
from turnlens.sources.common.patches import as_patch, structured_edits
from turnlens.sources.common.wire.anthropic import answer_part_of, part_of, result_of, usage_of
from turnlens.transcript import (
    Category,
    Message,
    MessageRole,
    ModelCall,
    ToolCall,
    ToolCallState,
    ToolErrorKind,
    Turn,
    TurnKind,
    Usage,
)

RESUMED = "No response requested."

_EXIT_CODE = re.compile(r"Exit code (\d{1,9})\b")
_CLOUDS = {"msg_bdrk_": "amazon-bedrock", "msg_vrtx_": "google-vertex"}


def new_call(key: str, first: Row, thread: Thread, index: Index) -> LoggedCall:
    facts = ModelCall()
    turn = Turn(key, TurnKind.MODEL_CALL, message=Message(MessageRole.ASSISTANT, Category.ASSISTANT, []), call=facts)
    call = LoggedCall(turn, facts, first)
    thread.calls.append(call)
    index.calls[turn] = call, thread
    return call


def is_synthetic(row: Row) -> bool:
    """Whether Claude Code wrote this assistant row itself."""
    return row.record.message.model == "<synthetic>" or bool(row.record.is_api_error_message)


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
        namesakes = self.index.calls_by_id.get(row.answer_id)
        call = self._call_of(row, namesakes) if namesakes else None
        opened = call is None
        if call is None:
            key = answers.call_key(row, id_was_used=bool(namesakes))
            call = self.open_call = new_call(key, row, self.thread, self.index)
            self.index.calls_by_id.setdefault(row.answer_id, {}).setdefault(self.thread, []).append(call)
            call.facts.response_id = row.record.message.id or None
            row.turn = call.turn
        turn = row.answer = call.turn
        if self.index.calls[turn][1] is not self.thread:
            return None  # A side conversation replays its parent's history.
        call.rows.append(row)
        turn.skill = text(row.record.attribution_skill) or turn.skill
        _add_facts(call, row.record)
        if row.at is not None and row.at >= (turn.completed_at or 0):
            turn.completed_at = row.at
        for block in row.blocks:
            if block.get("type") == "tool_use":
                self._add_tool_call(turn, block, row)
            else:
                turn.message.parts.append(part_of(block))
        return call if opened else None

    def add_repeat(self, row: Row) -> None:
        """Take note of a row that was written twice. It counts once, with the larger usage."""
        original = self.index.rows[row.uuid][0]
        if row.type == original.type == "assistant" and original.answer and not is_synthetic(row):
            _add_facts(self.index.calls[original.answer][0], row.record)

    def _call_of(self, row: Row, namesakes: dict[Thread, list[LoggedCall]]) -> LoggedCall | None:
        if own := namesakes.get(self.thread):
            return own[-1] if answers.continues(row, own[-1], is_open=own[-1] is self.open_call) else None
        others = (call for calls in namesakes.values() for call in calls)
        return next((call for call in others if answers.replays(row, call, self.thread)), None)

    def _add_tool_call(self, turn: Turn, block: Json, row: Row) -> None:
        part = answer_part_of(block)
        name, logged_id, arguments = part.name or "", text(block.get("id")) or "", mapping(block.get("input"))
        namesakes = self.last_turn_uses.get(logged_id)
        if not namesakes or namesakes[0].turn is not turn:
            namesakes = self.last_turn_uses[logged_id] = []
        elif logged_id and any((use.call.name, use.arguments) == (name, arguments) for use in namesakes):
            return  # The block is written twice.
        call_id = logged_id or f"{row.uuid}:{len(turn.tool_calls)}"
        tool = ToolCall(call_id, name, started_at=self.thread.log.tool_starts.get(call_id) or row.at)
        tool.asked_at = None if tool.started_at == row.at else row.at
        if name.startswith("mcp__"):
            tool.mcp_server = name.split("__")[1]
        turn.tool_calls.append(tool)
        turn.message.parts.append(part)
        use = self.tools[call_id] = ToolUse(tool, arguments, turn)
        namesakes.append(use)
        self.thread.tool_uses.append(use)

    def add_result(self, row: Row, block: Json) -> ToolUse | None:
        """Give a result to the tool call that waits for it, and return that call if there is one."""
        for use in self.last_turn_uses.get(text(block.get("tool_use_id")) or "", ()):
            if use.result_row is None:
                self._finish(use, row, block)
                return use
        return None

    def _finish(self, use: ToolUse, row: Row, block: Json) -> None:
        tool = use.call
        tool.result, tool.ended_at = result_of(block, tool.name), row.at
        has_failed = block.get("is_error") in (True, "true")
        tool.state = ToolCallState.ERROR if has_failed else ToolCallState.OK
        if has_failed:
            if exit_code := _EXIT_CODE.match(tool.result.text):
                tool.exit_code = int(exit_code[1])
            if mapping(row.record.permission_decision).get("decision") in ("reject", "deny"):
                tool.error_kind = ToolErrorKind.PERMISSION
            tool.is_refused = row.record.tool_denial_by_person is True
        elif hunks := row.outcome.get("structuredPatch"):
            path = text(use.arguments.get("file_path")) or text(row.outcome.get("filePath"))
            tool.patch = as_patch(structured_edits(path, hunks))
        if row.record.tool_call_ended == "end_unknown":
            tool.ended_at = None  # The row's time is that of the resume which wrote it.
        use.result_row = row
        row.results += (tool.result,)
        call = self.index.calls[use.turn][0]
        if row.answer is None:
            row.answer = use.turn
            call.rows.append(row)
        if tool.name == "WebSearch":  # It searches in a request of its own, which is not logged.
            call.tool_searches += count(row.outcome.get("searchCount")) or 0
            call.facts.web_searches = max(call.facts.web_searches, call.tool_searches)


def _add_facts(call: LoggedCall, record: Record) -> None:
    facts, message = call.facts, record.message
    if facts.model is None:
        facts.model = message.model
        facts.provider = provider_of(facts.model, facts.response_id)
    facts.finish_reason = message.stop_reason or facts.finish_reason
    facts.effort = record.effort or facts.effort
    if message.diagnostics:
        cache_miss = mapping(mapping(message.diagnostics).get("cache_miss_reason"))
        facts.cache_miss_reason = text(cache_miss.get("type")) or facts.cache_miss_reason
    if facts.usage and message.usage == call.logged_usage:  # Most pieces of an answer repeat it.
        call.usage_is_final = call.usage_is_final or bool(message.stop_reason and facts.usage.total)
    elif message.usage:
        _add_usage(call, message.usage, record)
    if facts.usage:
        facts.usage.output_is_lower_bound = facts.finish_reason is None


def _add_usage(call: LoggedCall, logged: Json, record: Record) -> None:
    facts, usage = call.facts, usage_of(logged) or (Usage() if record.forked_from else None)
    if usage is None:
        return
    # A gateway may open with an estimate that is too large, so a finished row's counts come before larger ones.
    is_final = bool(record.message.stop_reason and usage.total)
    if facts.usage and (is_final, usage.total) < (call.usage_is_final, facts.usage.total):
        return
    facts.usage, call.logged_usage, call.usage_is_final = usage, logged, is_final
    facts.speed = text(logged.get("speed")) or facts.speed
    facts.region = "us" if logged.get("inference_geo") == "us" else facts.region
    tier = text(logged.get("service_tier")) or "standard"
    facts.is_batch = tier == "batch"
    if tier not in ("standard", "batch") and facts.speed != "fast":
        facts.speed = tier
    searches = count(mapping(logged.get("server_tool_use")).get("web_search_requests"))
    facts.web_searches = max(searches, call.tool_searches) if searches else call.tool_searches
