"""Write a transcript as ATIF 1.7. What ATIF has no field for goes in `extra.turnlens`, which `own_format.py` reads."""

from __future__ import annotations

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

import msgspec

from turnlens.exported_keys import exported_key
from turnlens.limits import LimitExceeded
from turnlens.sources.atif.codec import encode
from turnlens.sources.atif.own_format import VERSION, MessageLayout, PartLayout, all_tool_calls
from turnlens.sources.common.fields import Json, json_text, mapping
from turnlens.sources.common.jsonl import json_or_text
from turnlens.transcript import (
    Dispatch,
    Execution,
    Message,
    ModelCall,
    Part,
    PartKind,
    ToolCall,
    Transcript,
    Turn,
    TurnKind,
)

_EPOCH = datetime.fromtimestamp(0, UTC)
_AGENT_KINDS = (TurnKind.MODEL_CALL, TurnKind.TOOL_RUN, TurnKind.ANSWER)
_NOT_EXPORTED = dict.fromkeys(("source", "task_id", "root", "rewritten_at", "record_ids"))


def write_atif(transcript: Transcript, inherited: Collection[Turn] = ()) -> str:
    """`inherited` are the turns that another session pays for."""
    agent_name = transcript.agent_name or transcript.source.display_name
    executions = list(transcript.root.walk())
    ids = {execution: f"{transcript.task_id}/{no}" for no, execution in enumerate(executions)}
    written: dict[Execution, Json] = {}
    for execution in reversed(executions):
        trajectory = _TrajectoryWriter(transcript, execution, inherited, ids).write(agent_name)
        if execution.children:
            trajectory["subagent_trajectories"] = [written[child] for child in execution.children]
        written[execution] = trajectory

    document = written[transcript.root]
    session = encode(transcript, **_NOT_EXPORTED, agent_name=agent_name)
    document["extra"]["turnlens"] |= {"version": VERSION, "session": session}
    try:
        return msgspec.json.encode(document).decode()
    except RecursionError as error:
        raise LimitExceeded("Its subagents or arguments nest too deep to be written as JSON.") from error


class _TrajectoryWriter:
    def __init__(
        self, transcript: Transcript, execution: Execution, inherited: Collection[Turn], ids: dict[Execution, str]
    ) -> None:
        self._transcript, self._execution, self._inherited, self._ids = transcript, execution, inherited, ids
        self._steps: list[Json] = []
        # The pool's messages come first, so that a call's ranges need no change.
        self._messages, self._numbers = list(execution.pool.messages), dict(execution.pool.positions)
        self._places: dict[Message, tuple[int, int | None]] = {}
        self._dispatches: dict[Turn | None, list[Dispatch]] = {}
        for dispatch in execution.dispatches:
            self._dispatches.setdefault(dispatch.turn, []).append(dispatch)

    def write(self, agent_name: str) -> Json:
        execution = self._execution
        calls = [turn.call for turn in execution.turns if turn.call]
        requests = [call.request for call in calls if call.request]
        system = next((request.system for request in requests if request.system), None)
        if system or not execution.turns:  # A trajectory needs at least one step.
            said = self._place(system) if system else ""
            self._add_step({"source": "system", "message": said, "extra": {"turnlens": {"no_turn": True}}})
        for turn in execution.turns:
            self._add_step(self._step(turn))

        tools = next((request.tools.parts for request in requests if request.tools), [])
        agent = {
            "name": agent_name,
            "version": self._transcript.agent_version or "unknown",
            "model_name": next((call.model for call in calls if call.model), None),
            "tool_definitions": [_tool_definition(part) for part in tools] or None,
        }
        turn_numbers = {turn: no for each in (execution, *execution.children) for no, turn in enumerate(each.turns)}
        extra = {
            "execution": encode(execution, pool=None, turns=None, dispatches=None, children=None),
            "dispatches": [self._dispatch(dispatch, turn_numbers) for dispatch in execution.dispatches],
            "pool_size": len(execution.pool.messages),
            # Last, since all the rest gives numbers to messages. So does a stand-in, while this list is read.
            "messages": [self._message(message) for message in self._messages],
        }
        return {
            "schema_version": "ATIF-v1.7",
            "session_id": self._transcript.task_id,
            "trajectory_id": self._ids[execution],
            "agent": _without_nulls(agent),
            "steps": self._steps,
            "final_metrics": _final_metrics(self._steps),
            "extra": {"turnlens": extra},
        }

    def _add_step(self, step: Json) -> None:
        self._steps.append({"step_id": len(self._steps) + 1} | _without_nulls(step))

    def _step(self, turn: Turn) -> Json:
        is_agent, is_copy = turn.kind in _AGENT_KINDS or bool(turn.tool_calls), turn.copied or turn in self._inherited
        step: Json = {
            "timestamp": _iso_time(turn.created_at),
            "source": "agent" if is_agent else "user" if turn.kind is TurnKind.PROMPT else "system",
            "message": "Context compacted." if turn.kind is TurnKind.COMPACTION else self._place(turn.message),
            "is_copied_context": is_copy or None,
        }
        extra: Json = {"turnlens": self._turn(turn)}
        if is_agent:
            step |= self._agent_fields(turn)
            step["metrics"] = _metrics(turn.call) if turn.call and not is_copy else None
        elif turn.kind is TurnKind.COMPACTION:
            step["observation"] = {"results": [{"content": self._place(turn.message, result=0)}]}
            extra["context_management"] = {"type": "compaction", "boundary": "append" if turn.undone else "replace"}
        return step | {"extra": extra}

    def _agent_fields(self, turn: Turn) -> Json:
        asked = (part.text for part in turn.message.parts if part.kind is PartKind.TOOL_USE)
        dispatches = self._dispatches.get(turn, [])
        tool_calls: list[Json] = []
        results: list[Json] = []
        for call in turn.tool_calls:
            arguments = _arguments(next(asked, ""))
            tool_calls.append({"tool_call_id": call.call_id, "function_name": call.name, "arguments": arguments})
            children = [each.child for each in dispatches if each.tool_call in (call, *call.nested) and each.child]
            if call.result or children:
                result = {
                    "source_call_id": call.call_id,
                    "content": self._place(call.result, result=len(results)) if call.result else None,
                    "subagent_trajectory_ref": [{"trajectory_id": self._ids[child]} for child in children] or None,
                    "extra": {"is_error": True} if call.state == "error" else None,
                }
                results.append(_without_nulls(result))
        return {
            "model_name": turn.call and turn.call.model,
            "reasoning_effort": turn.call and turn.call.effort,
            "reasoning_content": (_joined(turn.message, PartKind.REASONING) or None) if turn.call else None,
            "llm_call_count": turn.call.request_count if turn.call else 0,
            "tool_calls": tool_calls or None,
            "observation": {"results": results} if results else None,
        }

    def _place(self, message: Message, result: int | None = None) -> str:
        """A message's prose, for the step that is being written. Its entry in `extra` then points there."""
        self._places.setdefault(message, (len(self._steps), result))
        return _joined(message, PartKind.TEXT)

    def _turn(self, turn: Turn) -> Json:
        written = encode(
            turn,
            message=self._number(turn.message),
            call=turn.call and self._call(turn.call),
            tool_calls=[self._tool_call(call) for call in turn.tool_calls],
            skill_events=None,
        )
        origin = exported_key(self._transcript.source, turn.key)
        written |= {"source": origin.source, "key": origin.key} if origin else {"source": self._transcript.source}
        if turn in self._inherited:
            written["inherited"] = True
        tool_calls = all_tool_calls(turn)
        for event in turn.skill_events:
            tool_call = tool_calls.index(event.tool_call) if event.tool_call in tool_calls else None
            entry = encode(event, tool_call=tool_call, body=self._number(event.body))
            written.setdefault("skill_events", []).append(entry)
        return written

    def _call(self, call: ModelCall) -> Json:
        sent = call.request
        request = sent and encode(sent, system=self._number(sent.system), tools=self._number(sent.tools))
        return encode(call, request=request)

    def _tool_call(self, call: ToolCall) -> Json:
        return encode(call, result=self._number(call.result), nested=[self._tool_call(each) for each in call.nested])

    def _dispatch(self, dispatch: Dispatch, turn_numbers: dict[Turn, int]) -> Json:
        tool_calls = all_tool_calls(dispatch.turn) if dispatch.turn else []
        children = self._execution.children
        has_child = dispatch.child in children
        links = {
            "turn": turn_numbers.get(dispatch.turn) if dispatch.turn else None,
            "tool_call": tool_calls.index(dispatch.tool_call) if dispatch.tool_call in tool_calls else None,
            "child": children.index(dispatch.child) if dispatch.child and has_child else None,
            "first_turn": turn_numbers.get(dispatch.first_turn) if dispatch.first_turn and has_child else None,
            "last_turn": turn_numbers.get(dispatch.last_turn) if dispatch.last_turn and has_child else None,
        }
        answer, prompt = self._number(dispatch.answer), self._number(dispatch.encrypted_prompt)
        return encode(dispatch, **links, answer=answer, encrypted_prompt=prompt)

    def _message(self, message: Message) -> Json:
        step_no, result_no = self._places.get(message, (None, None))
        step = {} if step_no is None else self._steps[step_no]
        in_step = set() if step_no is None else {PartKind.TEXT}
        if result_no is None:
            in_step |= {PartKind.REASONING} if "reasoning_content" in step else set()
            in_step |= {PartKind.TOOL_USE} if "tool_calls" in step else set()
        last_of_kind = {part.kind: part for part in message.parts if part.text}
        parts = [_layout(part, part.kind in in_step, last_of_kind.get(part.kind) is part) for part in message.parts]
        layout = encode(MessageLayout(parts, step_no, result_no))
        return encode(message, parts=None, stands_for=self._number(message.stands_for)) | layout

    def _number(self, message: Message | None) -> int | None:
        if message is None:
            return None
        if message not in self._numbers:
            self._numbers[message] = len(self._messages)
            self._messages.append(message)
        return self._numbers[message]


def _layout(part: Part, in_step: bool, is_last: bool) -> PartLayout:
    if part.kind is PartKind.IMAGE:
        return PartLayout(part.kind, part.name)  # ATIF has images only as other files.
    if not in_step or not part.text:
        return PartLayout(part.kind, part.name, part.text)
    if part.kind is PartKind.TOOL_USE:
        return PartLayout(part.kind, part.name, None if json_text(_arguments(part.text)) == part.text else part.text)
    return PartLayout(part.kind, part.name, length=None if is_last else len(part.text))


def _joined(message: Message, kind: PartKind) -> str:
    return "\n".join(part.text for part in message.parts if part.kind is kind and part.text)


def _arguments(written: str) -> Json:
    """ATIF wants an object, and some tools take plain text."""
    parsed = json_or_text(written) if written else {}
    return parsed if isinstance(parsed, dict) else {"input": parsed}


def _tool_definition(part: Part) -> Json:
    """In OpenAI's form, which ATIF asks for."""
    logged = mapping(json_or_text(part.text))
    logged = mapping(logged.get("function")) or logged
    parameters = logged.get("parameters") or logged.get("input_schema")
    function = {"name": part.name, "description": logged.get("description"), "parameters": parameters}
    return {"type": "function", "function": _without_nulls(function)}


def _metrics(call: ModelCall) -> Json | None:
    usage = call.usage
    if usage is None:
        return None
    details = {
        "cache_creation_input_tokens": usage.cache_write,
        "cache_creation": {"ephemeral_1h_input_tokens": usage.cache_write_1h} if usage.cache_write_1h else None,
        "reasoning_tokens": usage.reasoning,
        "cost_source": call.price and call.price.source,
    }
    metrics = {
        "prompt_tokens": usage.prompt,
        "completion_tokens": usage.output + (usage.reasoning or 0),
        "cached_tokens": usage.cache_read,
        "cost_usd": call.price and call.price.cost,
        "extra": _without_nulls(details),
    }
    return _without_nulls(metrics)


def _final_metrics(steps: list[Json]) -> Json:
    """The sums of this trajectory's own steps. A sum with an unknown part is left out."""
    metrics = [step["metrics"] for step in steps if "metrics" in step]
    names = ("prompt_tokens", "completion_tokens", "cached_tokens", "cost_usd")
    known = [name for name in names if metrics and all(name in each for each in metrics)]
    return {f"total_{name}": sum(each[name] for each in metrics) for name in known} | {"total_steps": len(steps)}


def _iso_time(milliseconds: int | None) -> str | None:
    if milliseconds is None:
        return None
    return (_EPOCH + timedelta(milliseconds=milliseconds)).isoformat(timespec="milliseconds")


def _without_nulls(values: Json) -> Json:
    return {key: value for key, value in values.items() if value is not None}
