"""Turn one agent's steps into turns, and follow what each of its calls was sent."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from turnlens.sources.atif.calls import model_call
from turnlens.sources.atif.files import results_of
from turnlens.sources.atif.identity import step_key
from turnlens.sources.atif.own_format import key_of_exported_step
from turnlens.sources.atif.prompts import meaning_of
from turnlens.sources.atif.results import claude_metadata, note_ending
from turnlens.sources.common.context import RunningContext
from turnlens.sources.common.fields import Json, count, json_text, mapping, mappings, text, timestamp
from turnlens.sources.common.wire.messages import read_content, read_tool_schemas
from turnlens.transcript import (
    Category,
    Execution,
    Message,
    MessageRole,
    ModelCall,
    Part,
    PartKind,
    Provenance,
    Request,
    SkillEvent,
    SkillEventType,
    SkillTrigger,
    ToolCall,
    ToolCallState,
    Turn,
    TurnKind,
)
from turnlens.wording import Note

_NOT_A_MODEL = "<synthetic>"  # Claude Code's name for an error text that it wrote itself.


@dataclass(frozen=True, slots=True)
class Document:
    """What the steps of one trajectory share."""

    name: str
    agent: Json
    read_image: Callable[[Json], Part]


@dataclass(frozen=True, slots=True)
class Exchange:
    """A tool call with its result, or either without the other. Subagents are linked from these."""

    turn: Turn
    tool_call: ToolCall | None
    arguments: Json
    result: Json


class StepReader:
    """Fills one execution. Give it each trajectory of that execution in turn."""

    def __init__(self, execution: Execution) -> None:
        self.execution = execution
        self.unknown_sources: Counter[str] = Counter()
        self._context = RunningContext(execution.pool)
        self._unsent: list[Message] = []  # They join the pool only when a call is sent them.
        self._keys: Counter[str] = Counter()
        self._exchanges: list[Exchange] = []
        self._system: Message | None = None
        self._tools: Message | None = None
        self._gap: Note | None = None  # Why the context is not all known.
        self._previous_call: ModelCall | None = None

    def read(self, document: Document, steps: list[Json]) -> list[Exchange]:
        self._document, self._exchanges = document, []
        self._restart([], None)
        if schemas := list(read_tool_schemas(document.agent.get("tool_definitions"))):
            self._tools = Message(MessageRole.SYSTEM, Category.TOOL_SCHEMAS, schemas)
        for position, step in enumerate(steps):
            source = step.get("source")
            if source in ("agent", "assistant"):
                self._agent_step(step)
            elif source == "user":
                self._user_step(step)
            elif source != "system":
                self.unknown_sources[text(source) or "no source"] += 1
            elif position == 0 and not results_of(step):
                self._system = Message(MessageRole.SYSTEM, Category.SYSTEM, self._parts(step.get("message")))
            else:
                self._system_step(step)
        return self._exchanges

    def _user_step(self, step: Json) -> None:
        message = Message(MessageRole.USER, Category.USER, self._parts(step.get("message")))
        if all(part.kind is PartKind.TEXT and not part.text.strip() for part in message.parts) and not results_of(step):
            return  # Gemini CLI's converter leaves one where tool results were sent.
        meaning = meaning_of(message.text)
        message.category, message.label = meaning.category, meaning.label
        turn = self._add_turn(step, meaning.kind, message)
        turn.typed = meaning.typed
        if meaning.category is Category.SUMMARY:
            self._restart([], Note("context.compaction_tail_missing"))
        elif meaning.category is Category.SKILL and meaning.label:
            turn.skill_events.append(
                SkillEvent(meaning.label, SkillEventType.LOAD, self._skill_trigger(), body=message)
            )
        self._unsent += [message, *self._observe(step, turn, [])]

    def _skill_trigger(self) -> SkillTrigger:
        """Who asked for the skill whose body has just arrived."""
        follows_a_call = any(turn.call for turn in self.execution.turns[-2:-1])
        return SkillTrigger.MODEL if follows_a_call else SkillTrigger.USER

    def _system_step(self, step: Json) -> None:
        boundary = mapping(mapping(step.get("extra")).get("context_management")).get("boundary")
        results = results_of(step)
        message = Message(MessageRole.SYSTEM, Category.INJECTED, self._parts(step.get("message")))
        # Terminus compacts through subagents, and does not mark the step.
        if boundary == "replace" or (not boundary and any(each.get("subagent_trajectory_ref") for each in results)):
            summary = [part for result in results for part in self._parts(result.get("content"))]
            message.category, message.parts = Category.SUMMARY, summary or message.parts
            turn = self._add_turn(step, TurnKind.COMPACTION, message)
            self._note_exchanges(step, [Exchange(turn, None, {}, result) for result in results])
            self._restart([message] if summary else [], None if boundary else Note("context.compaction_tail_missing"))
            return
        turn = self._add_turn(step, TurnKind.CONTEXT, message)
        self._unsent += [message, *self._observe(step, turn, [])]
        if boundary not in (None, "append"):
            self._gap = Note("context.compaction_tail_missing")

    def _agent_step(self, step: Json) -> None:
        requested = mappings(step.get("tool_calls"))
        message = Message(MessageRole.ASSISTANT, Category.ASSISTANT, self._parts(step.get("message")))
        if step.get("model_name") == _NOT_A_MODEL:
            self._add_turn(step, TurnKind.NOTICE, message)
            return
        if reasoning := text(step.get("reasoning_content")):
            message.parts.insert(0, Part(PartKind.REASONING, reasoning))

        call_count = count(step.get("llm_call_count"))
        kind = TurnKind.MODEL_CALL if call_count != 0 else TurnKind.TOOL_RUN if requested else TurnKind.ANSWER
        turn = self._add_turn(step, kind, message)
        for position, entry in enumerate(requested):
            name = text(entry.get("function_name")) or "unknown"
            arguments = entry.get("arguments")
            message.parts.append(Part(PartKind.TOOL_USE, text(arguments) or json_text(arguments or {}), name))
            call_id = text(entry.get("tool_call_id")) or f"{turn.key}:{position}"
            server = name.split("__")[1] if name.startswith("mcp__") else None
            turn.tool_calls.append(ToolCall(call_id, name, mcp_server=server or None))
        if kind is TurnKind.MODEL_CALL and not step.get("is_copied_context"):
            turn.call = model_call(step, self._document.agent)
            turn.call.request = self._request(turn.call)
        self._unsent += [message, *self._observe(step, turn, requested)]

    def _request(self, call: ModelCall) -> Request:
        self._context.append(self._unsent)
        self._unsent = []
        previous, call_count = self._previous_call, call.request_count
        if call_count == 1 and call.usage and call.usage.prompt:
            if (
                previous
                and previous.usage
                and previous.model == call.model
                and call.usage.prompt < previous.usage.prompt
            ):
                self._gap = self._gap or Note("context.prompt_shrank")
            self._previous_call = call
        notes = [self._gap] if self._gap else []
        if call_count > 1:
            notes.append(Note("context.several_calls", {"count": call_count}))
        provenance = Provenance.PARTIAL if notes else Provenance.RECONSTRUCTED
        return Request(self._context.runs, provenance, self._system, self._tools, notes=tuple(notes))

    def _observe(self, step: Json, turn: Turn, requested: list[Json]) -> list[Message]:
        """Give each tool call its result. Returns what the step's results add to the context."""
        results = results_of(step)
        waiting: dict[str | None, list[ToolCall]] = {}
        for call in turn.tool_calls:
            waiting.setdefault(call.call_id, []).append(call)
        if len(results) == len(requested) == 1:
            waiting[None] = list(turn.tool_calls)  # A lone result needs no id.
        arguments = {
            call: mapping(entry.get("arguments")) for call, entry in zip(turn.tool_calls, requested, strict=True)
        }

        messages, exchanges = [], []
        for result in results:
            same_id = waiting.get(text(result.get("source_call_id")))
            answered = same_id.pop(0) if same_id else None
            exchanges.append(Exchange(turn, answered, arguments[answered] if answered else {}, result))
            parts = self._result_parts(result)
            if answered:
                parts = parts or [Part(PartKind.TEXT, "")]
                answered.result = Message(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, parts, answered.name)
                note_ending(answered, arguments[answered], result)
                _add_skill_events(turn, answered, arguments[answered])
                messages.append(answered.result)
            elif parts:
                messages.append(Message(MessageRole.USER, Category.TOOL_RESULT, parts, "observation"))
                if not step.get("is_copied_context"):
                    key = f"{turn.key}:result {len(messages)}"
                    self.execution.turns.append(Turn(key, TurnKind.CONTEXT, turn.created_at, message=messages[-1]))
        exchanges += [Exchange(turn, call, arguments[call], {}) for call in turn.tool_calls if call.result is None]
        self._note_exchanges(step, exchanges)
        return messages

    def _note_exchanges(self, step: Json, exchanges: list[Exchange]) -> None:
        if not step.get("is_copied_context"):
            self._exchanges += exchanges

    def _result_parts(self, result: Json) -> list[Part]:
        """The converter for Claude Code adds to a result's text, and keeps what the model was sent beside it."""
        sent = mapping(claude_metadata(result).get("raw_tool_result"))
        return read_content(sent.get("content")) or self._parts(result.get("content"))

    def _parts(self, content: object) -> list[Part]:
        if not isinstance(content, list):
            return read_content(content)
        parts = []
        for block in content:
            if isinstance(block, dict) and block.get("type") == "image":
                parts.append(self._document.read_image(block))
            else:
                parts += read_content([block] if isinstance(block, dict) else block)
        return parts

    def _add_turn(self, step: Json, kind: TurnKind, message: Message) -> Turn:
        """A copied step is context only, so its turn is left out of the execution."""
        key = key_of_exported_step(step) or step_key(self._document.name, step)
        self._keys[key] += 1
        if self._keys[key] > 1:
            key = f"{key}:{self._keys[key]}"
        turn = Turn(key, kind, message=message, created_at=timestamp(step.get("timestamp")))
        if not step.get("is_copied_context"):
            self.execution.turns.append(turn)
        return turn

    def _restart(self, messages: list[Message], gap: Note | None) -> None:
        self._context.restart()
        self._unsent = messages
        self._gap, self._previous_call = gap, None


def _add_skill_events(turn: Turn, call: ToolCall, arguments: Json) -> None:
    name = text(arguments.get("name")) or text(arguments.get("skill"))
    if not name or call.name not in ("Skill", "skill", "activate_skill"):
        return
    success = call.state is ToolCallState.OK
    turn.skill_events.append(SkillEvent(name, SkillEventType.INVOKE, SkillTrigger.MODEL, success, tool_call=call))
    if success and call.result and call.name != "Skill":  # Claude Code sends the body in a step of its own.
        call.result.category, call.result.label = Category.SKILL, name
        load = SkillEvent(name, SkillEventType.LOAD, SkillTrigger.MODEL, True, tool_call=call, body=call.result)
        turn.skill_events.append(load)
