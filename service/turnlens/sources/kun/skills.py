"""Skills come in by the `load_skill` tool or by Kun's own choice, and stay until their context block is retired."""

from __future__ import annotations

from collections import defaultdict

from turnlens.sources.common.fields import Json, mapping, mappings, text, texts
from turnlens.sources.kun.thread import Thread, exchange_id
from turnlens.sources.kun.vocabulary import SKILL_HEADING
from turnlens.transcript import Category, SkillEvent, SkillEventType, SkillTrigger, ToolCall, ToolCallState, Turn

LOAD_TOOL = "load_skill"

_BLOCK_OPENING = '<kun_context_update key="'


class Skills:
    def __init__(self, thread: Thread) -> None:
        self._thread = thread
        self._active: dict[str, None] = {}
        self._blocks: dict[str, list[str]] = {}  # The skills that each context block holds.
        self._begun: set[str] = set()
        self._asked_for: dict[str, set[str | None]] = defaultdict(set)  # By exchange.
        for item in (thread.items | thread.removed_items).values():
            if item.get("toolName") == LOAD_TOOL:
                names = (mapping(item.get("arguments")).get("skill_id"), mapping(item.get("output")).get("skillId"))
                self._asked_for[exchange_id(item)].update(map(text, names))

    def tool_call(self, turn: Turn, call: ToolCall, arguments: Json, output: Json) -> None:
        name = text(output.get("skillId")) or text(arguments.get("skill_id")) or "unknown"
        invoke = SkillEvent(name, SkillEventType.INVOKE, SkillTrigger.MODEL, at=call.started_at, tool_call=call)
        turn.skill_events.append(invoke)
        if call.result is None:
            return
        invoke.success = call.state is ToolCallState.OK
        invoke.duration_ms = call.ended_at - call.started_at if call.started_at and call.ended_at else None
        if invoke.success:
            call.result.category, call.result.label = Category.SKILL, name
            load = self._load(turn, name, SkillTrigger.MODEL)
            load.at, load.tool_call, load.body = call.ended_at, call, call.result

    def context_update(self, turn: Turn, blocks: object) -> None:
        content = turn.message.text
        sections = {section.partition('"')[0]: section for section in content.split(_BLOCK_OPENING)[1:]}
        before, size, names = self._held(), 0, []
        for block in mappings(blocks):
            if block.get("kind") == "skill-instruction":
                key = text(block.get("key")) or ""
                section = sections.get(key, "") if block.get("state") != "inactive" else ""
                self._blocks[key] = SKILL_HEADING.findall(section)
                names += self._blocks[key]
                size += len(section)
                if block.get("state") == "inactive" and not before:  # Its skills went by no heading that is known.
                    before = list(self._active)
        # One item may update several blocks. It counts as a skill's body when that is most of it.
        if names and size * 2 > len(content):
            turn.message.category, turn.message.label = Category.SKILL, names[0]
        for name in names:
            if name not in self._active:
                is_body = turn.message.category is Category.SKILL and name == names[0]
                self._load(turn, name, SkillTrigger.AGENT).body = turn.message if is_body else None
        held = self._held()
        self._unload(turn, [name for name in before if name not in held])

    def call_begins(self, turn: Turn, exchange: str) -> None:
        """Catch what no context block announced, from the skills that the exchange lists as active."""
        listed = self._thread.exchanges.get(exchange, {}).get("activeSkillIds")
        if exchange in self._begun or not isinstance(listed, list):
            return
        self._begun.add(exchange)
        held = self._held()
        self._unload(turn, [name for name in self._active if name not in listed and name not in held])
        for name in texts(listed):
            if name not in self._active and name not in self._asked_for[exchange]:
                self._load(turn, name, SkillTrigger.AGENT)

    def _held(self) -> list[str]:
        return [name for names in self._blocks.values() for name in names]

    def _load(self, turn: Turn, name: str, trigger: SkillTrigger) -> SkillEvent:
        self._active[name] = None
        turn.skill_events.append(SkillEvent(name, SkillEventType.LOAD, trigger, True, at=turn.created_at))
        return turn.skill_events[-1]

    def _unload(self, turn: Turn, names: list[str]) -> None:
        for name in names:
            if name in self._active:
                del self._active[name]
                turn.skill_events.append(
                    SkillEvent(name, SkillEventType.UNLOAD, SkillTrigger.AGENT, at=turn.created_at)
                )
