"""What `claude -p --output-format stream-json` prints.

Its lines are put into the shape of a log's, and then read like one. They lack final output counts and some whole
calls, but each `result` line has exact totals. What those hold beyond the listed calls becomes a remainder.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from turnlens.sources.claude_code.calls import provider_of
from turnlens.sources.claude_code.cost_state import read_model_costs
from turnlens.sources.claude_code.files.log import Log, Row, add_lines
from turnlens.sources.claude_code.plan import add_limit_events
from turnlens.sources.claude_code.thread import Thread
from turnlens.sources.common.fields import Json, mapping, text
from turnlens.sources.common.jsonl import JsonLines
from turnlens.transcript import (
    AgentCost,
    CallPurpose,
    Category,
    ContentState,
    Message,
    MessageRole,
    ModelCall,
    ModelCost,
    Problem,
    Transcript,
    Turn,
    TurnKind,
    Usage,
)

_LOG_NAMES = {
    "session_id": "sessionId",
    "request_id": "requestId",
    "tool_use_result": "toolUseResult",
    "isSynthetic": "isMeta",
    "is_api_error_message": "isApiErrorMessage",
    "api_error_status": "apiErrorStatus",
    "compact_metadata": "compactMetadata",
    "written_at": "timestamp",
    "_audit_timestamp": "timestamp",
}
# These only report on what other lines hold.
_PROGRESS_TYPES = {
    *("stream_event", "tool_progress", "tool_use_summary", "auth_status"),
    *("control_request", "control_response", "keep_alive"),
}
_BUCKETS = ("input", "output", "cache_read", "cache_write")


def read_stream(path: Path) -> Log:
    log, lines = Log(path), JsonLines(path)
    add_lines(log, lines, _as_log_records(lines))
    for row in log.rows:
        tool_id, agent_id = row.record.parent_tool_use_id, row.record.agent_id
        if tool_id and agent_id:
            log.agent_of_tool[tool_id] = agent_id
    return log


def _as_log_records(lines: Iterable[Json]) -> Iterator[Json]:
    agent_of_tool: dict[str, str] = {}
    answers: list[str | None] = []  # The assistant lines since the last result.
    earlier_totals: object = None
    for line in lines:
        record = {_LOG_NAMES.get(name, name): value for name, value in line.items()}
        kind, subtype = text(line.get("type")), text(line.get("subtype"))
        if tool_id := text(line.get("parent_tool_use_id")):
            agent_id = agent_of_tool.get(tool_id) or text(line.get("agent_id")) or tool_id
            record |= {"isSidechain": True, "agentId": agent_id, "parentToolUseID": tool_id}

        if kind == "result":
            yield record | {"type": "system", "subtype": "result", "answers": answers, "earlierTotals": earlier_totals}
            answers, earlier_totals = [], line.get("modelUsage")
        elif kind == "rate_limit_event":
            yield record | {"type": "system", "subtype": kind, "quotaLimits": line.get("rate_limit_info")}
        elif kind == "system" and subtype == "init":
            yield record | {"version": line.get("claude_code_version")}
        elif kind == "system" and subtype == "task_started":
            agent_of_tool[text(line.get("tool_use_id")) or ""] = text(line.get("task_id")) or ""
        elif kind == "system" and subtype == "task_notification":
            yield _queued_notification(record)
        elif kind not in _PROGRESS_TYPES and subtype not in ("thinking_tokens", "task_progress", "task_updated"):
            if kind == "assistant":
                answers.append(text(line.get("uuid")))
            yield record


def _queued_notification(record: Json) -> Json:
    """How a log says that a background job has ended."""
    tags = {"task-id": "task_id", "tool-use-id": "tool_use_id", "status": "status", "summary": "summary"}
    body = "".join(f"<{tag}>{text(record.get(name)) or ''}</{tag}>" for tag, name in tags.items())
    content = f"<task-notification>{body}</task-notification>"
    return {"type": "queue-operation", "content": content, "timestamp": record.get("timestamp")}


def add_results(transcript: Transcript, threads: list[Thread]) -> None:
    """Bring the session's totals up to those of its `result` lines, and warn of what is still unknown."""
    root = threads[0]
    calls = _calls_by_first_row(threads)
    last_at = max((row.at for row in root.log.rows if row.at), default=None)
    totals: list[ModelCost] = []
    remainders: list[Turn] = []
    results = [row for row in root.rows if row.subtype == "result" and row.record.answers is not None]
    for result in results:
        listed = [call for uuid in result.record.answers or () for call in calls.get(uuid or "", ())]
        own_totals = _totals_of(result, listed)
        totals += own_totals
        for number, call in enumerate(_remainders(own_totals, listed)):
            message = Message(MessageRole.ASSISTANT, Category.ASSISTANT, [], state=ContentState.NOT_CAPTURED)
            key = f"{result.uuid}:{number}"
            remainders.append(
                Turn(key, TurnKind.MODEL_CALL, message=message, created_at=result.at or last_at, call=call)
            )
    add_limit_events(root)
    root.execution.turns += remainders

    if totals:
        entries = (mapping(entry) for row in results for entry in mapping(row.record.model_usage).values())
        is_guess = any(entry.get("costBasis", "list") != "list" for entry in entries)
        transcript.agent_cost = AgentCost(sum(each.cost for each in totals), totals, is_guess, last_at)
    if any(turn.call and turn.call.usage and turn.call.usage.prompt for turn in remainders):
        transcript.warnings.append(Problem.of("UNLISTED_CALLS"))
    if not results or any(not call.output_in_remainder for group in calls.values() for call in group):
        transcript.warnings.append(Problem.of("MISSING_RESULT"))


def _calls_by_first_row(threads: list[Thread]) -> dict[str, list[ModelCall]]:
    """The calls that have usage. One that was split off from an answer, as an advisor's is, goes with that answer."""
    found = defaultdict(list)
    for thread in threads:
        first_rows = {call.turn: call.first.uuid for call in thread.calls}
        uuid = ""
        for turn in thread.execution.turns:
            uuid = first_rows.get(turn, uuid)
            if turn.call and turn.call.usage:
                found[uuid].append(turn.call)
    return found


def _totals_of(result: Row, listed: list[ModelCall]) -> list[ModelCost]:
    """What was spent since the result before this one.

    One process gives running totals. When a second run is appended to the file, its totals start from zero.
    """
    if own := read_model_costs(result.record.model_usage_since_last_result):
        return own
    totals = read_model_costs(result.record.model_usage)
    earlier = {each.model: each for each in read_model_costs(result.record.earlier_totals)}
    before = [each.usage for each in earlier.values()]
    whole = _sum(totals)
    if _subtract(whole, [*before, *(call.usage for call in listed if call.usage)]) is None:
        return totals
    return [_since(each, earlier[each.model]) if each.model in earlier else each for each in totals]


def _since(total: ModelCost, earlier: ModelCost) -> ModelCost:
    usage = _subtract(total.usage, [earlier.usage])
    if usage is None:
        return total
    return ModelCost(total.model, total.cost - earlier.cost, usage, total.web_searches - earlier.web_searches)


def _remainders(totals: list[ModelCost], listed: list[ModelCall]) -> Iterator[ModelCall]:
    """For each model, what its total holds beyond the listed calls. Those are marked as accounted for."""
    by_model: dict[str | None, list[ModelCost]] = defaultdict(list)
    listed_models = {call.model for call in listed if call.model}
    for total in totals:
        # A total may be named by a longer form, such as `claude-opus-4-6[1m]` or a cloud's own id.
        name = max((model for model in listed_models if model in total.model), key=len, default=total.model)
        by_model[name].append(total)
    if any(call.model not in by_model for call in listed):
        return  # Some total may hold these calls under another name, and would count them twice.

    for model, parts in by_model.items():
        own = [call for call in listed if call.model == model]
        usages = [call.usage for call in own if call.usage]
        whole = _sum(parts)
        rest = _subtract(whole, usages)
        if rest is None:
            continue
        long_writes = sum(part.usage.cache_write_1h for part in parts) - sum(each.cache_write_1h for each in usages)
        if long_writes < 0:  # Older totals do not say how long a write is kept, so the listed calls decide.
            are_all_long = all(each.cache_write_1h == each.cache_write for each in usages)
            long_writes = rest.cache_write if are_all_long else 0
        rest.cache_write_1h = min(long_writes, rest.cache_write)
        searches = max(sum(part.web_searches for part in parts) - sum(call.web_searches for call in own), 0)
        for call in own:
            call.output_in_remainder = True
        if rest.total or searches:
            remainder = ModelCall(model, provider_of(model), CallPurpose.REMAINDER, usage=rest, web_searches=searches)
            if own:  # It is billed as they are.
                remainder = replace(remainder, provider=own[-1].provider, speed=own[-1].speed, region=own[-1].region)
            yield remainder


def _sum(totals: list[ModelCost]) -> Usage:
    return Usage(
        input=sum(each.usage.input for each in totals),
        output=sum(each.usage.output for each in totals),
        cache_read=sum(each.usage.cache_read for each in totals),
        cache_write=sum(each.usage.cache_write for each in totals),
    )


def _subtract(whole: Usage, parts: list[Usage]) -> Usage | None:
    """None if the parts are more than the whole."""
    rest = {name: getattr(whole, name) - sum(getattr(part, name) for part in parts) for name in _BUCKETS}
    rest["output"] -= sum(part.reasoning or 0 for part in parts)
    long_writes = max(whole.cache_write_1h - sum(part.cache_write_1h for part in parts), 0)
    return Usage(**rest, cache_write_1h=long_writes) if min(rest.values()) >= 0 else None
