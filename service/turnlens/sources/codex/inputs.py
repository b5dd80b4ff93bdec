"""Read what is said to the model: prompts, injected text, skills, other agents' messages and summaries."""

from __future__ import annotations

import re

from turnlens.sources.codex.content import Content, encrypted, message_of, tool_schemas
from turnlens.sources.codex.identity import digest_of_item
from turnlens.sources.codex.timeline import Timeline
from turnlens.sources.codex.tools import ToolUse
from turnlens.sources.codex.vocabulary import INSTRUCTIONS_LABEL, listed_skills
from turnlens.sources.common.fields import Json, json_text, mapping, mappings, text, texts
from turnlens.sources.common.skill_versions import version_of_body
from turnlens.subjects import Access
from turnlens.transcript import (
    Category,
    Message,
    MessageRole,
    PartKind,
    SkillEvent,
    SkillEventType,
    SkillTrigger,
    ToolCallState,
    Turn,
    TurnKind,
)

SUMMARY_TYPES = ("compaction", "compaction_summary")

_TAG = re.compile(r'\s*<([a-z][a-z_ ]{2,40}?)(?: [\w-]+="[^"\n]*")*>')
_REQUEST_HEADING = "\n## My request for Codex:\n"  # Editors and the app put the open and attached files before it.
_SKILL = re.compile(r"\s*<skill>\s*<name>(.+?)</name>\s*(?:<path>.*?</path>)?")
_SKILL_FILE = re.compile(r"([^/\\]+)[/\\]SKILL\.md$")
_LOCAL_COMMAND = "local command"
_LABELS = {"user_instructions": INSTRUCTIONS_LABEL, "user_shell_command": _LOCAL_COMMAND}
_TURN_KINDS = {
    _LOCAL_COMMAND: TurnKind.LOCAL_COMMAND,
    "turn_aborted": TurnKind.INTERRUPTION,
    "subagent_notification": TurnKind.NOTIFICATION,
    "agent_message": TurnKind.NOTIFICATION,
}


class Inputs:
    def __init__(self, timeline: Timeline, content: Content) -> None:
        self._timeline, self._content = timeline, content
        self.offered_skills: set[str] = set()
        self.has_system_prompt = False  # It is among the items, and the header's copy must not be added.
        self.awaits_prompt = False  # An exchange has begun, and has had no prompt and no answer.
        self._by_digest: dict[str, list[Message]] = {}
        self._latest: list[Turn] = []
        self._presumed_prompt: list[Turn] = []

    def add(self, item: Json, digest: str) -> list[Turn]:
        """Add an item as injected text. A user's message becomes a prompt if an event then says that it is one."""
        messages = self._by_digest[digest] = self._messages_of(item)
        turns = []
        for number, message in enumerate(messages):
            if message.category not in (Category.SYSTEM, Category.TOOL_SCHEMAS):
                turns.append(self._timeline.add(_kind_of(message), message, number))
            self._timeline.send(message)
            if message.category is Category.SKILL:
                _note_named_skill(turns[-1])
        if item.get("role") == "user":
            self._latest = turns
            if self.awaits_prompt and len(turns) == 1 and turns[0].message.label is None:
                self.confirm_prompt()  # A guardian's brief has no event, and a damaged log may have lost it.
                self._latest = self._presumed_prompt = turns
        return turns

    def confirm_prompt(self) -> Turn | None:
        """Make the latest user's message a prompt."""
        latest, self._latest = self._latest, []
        if not latest or latest[-1] is not self._timeline.last:
            return None
        for turn in self._presumed_prompt:
            turn.kind, turn.message.category = TurnKind.CONTEXT, Category.INJECTED
        for turn in latest:
            make_prompt(turn)
        self.settle_prompt()
        return latest[0]

    def settle_prompt(self) -> None:
        self.awaits_prompt, self._presumed_prompt = False, []

    def kept_by_compaction(self, item: Json) -> list[Message]:
        """The messages of an item that a compaction lists. Those seen before are used again, and take no memory."""
        if item.get("type") == "additional_tools":  # Its digest leaves out the tools.
            return self._messages_of(item)
        digest = digest_of_item(item)
        if digest not in self._by_digest:
            self._by_digest[digest] = self._messages_of(item)
        return self._by_digest[digest]

    def note_skill_file(self, use: ToolUse) -> None:
        """The model has no skill tool. It loads a skill by reading its file in the shell."""
        if "SKILL" not in use.written.text and not use.call.action:
            return  # Working out what a command reads is slow.
        call, action = use.call, use.action
        if not (call.result and action and action.access is Access.READ and len(action.subjects) == 1):
            return
        found = _SKILL_FILE.search(action.subjects[0].name)
        if found and found[1] in self.offered_skills and call.state is ToolCallState.OK and not call.exit_code:
            call.result.category, call.result.label = Category.SKILL, found[1]
            load = SkillEvent(found[1], SkillEventType.LOAD, SkillTrigger.MODEL, True, at=call.ended_at)
            load.tool_call, load.body = call, call.result
            use.turn.skill_events.append(load)

    def _messages_of(self, item: Json) -> list[Message]:
        kind, role = item.get("type"), item.get("role")
        if kind == "additional_tools":
            schemas = [self._content.part(each.kind, each.text, each.name) for each in tool_schemas(item.get("tools"))]
            return [Message(MessageRole.SYSTEM, Category.TOOL_SCHEMAS, schemas)]
        if kind in SUMMARY_TYPES:
            return [message_of(MessageRole.USER, Category.SUMMARY, [encrypted(item.get("encrypted_content"))])]
        if kind not in ("message", "agent_message"):
            return [self._other_message(item)]
        parts = self._content.parts(item.get("content"))
        if kind == "agent_message":
            return [message_of(MessageRole.USER, Category.INJECTED, parts, "agent_message")]
        if role == "assistant":
            return [Message(MessageRole.ASSISTANT, Category.ASSISTANT, parts)]
        origins = texts(mapping(item.get("internal_chat_message_metadata_passthrough")).get("content_item_kinds"))
        if "model.base_instructions" in origins:
            self.has_system_prompt = True
            return [Message(MessageRole.SYSTEM, Category.SYSTEM, parts)]
        speaker = MessageRole.USER if role == "user" else MessageRole.SYSTEM
        labels = [_label_of(part.text) if part.kind is PartKind.TEXT else None for part in parts]
        if speaker is MessageRole.USER and not all(labels):  # Probably a prompt, which stays whole.
            return [Message(speaker, Category.INJECTED, parts)]
        return [
            self._injected(Message(speaker, Category.INJECTED, [part], label))
            for part, label in zip(parts, labels, strict=True)
        ]

    def _injected(self, message: Message) -> Message:
        if named := _SKILL.match(message.text):
            message.category, message.label = Category.SKILL, named[1]
        else:
            self.offered_skills.update(found[1] for found in listed_skills(message.text))
        return message

    def _other_message(self, item: Json) -> Message:
        """Such as a tool's call or output that a compaction kept."""
        if "output" in item:
            return Message(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, self._content.parts(item["output"]))
        said = item.get("arguments") or item.get("input") or json_text(mappings(item.get("summary")))
        return Message(MessageRole.ASSISTANT, Category.ASSISTANT, self._content.parts(said))


def make_prompt(turn: Turn) -> None:
    turn.kind, turn.message.category, turn.message.label = TurnKind.PROMPT, Category.USER, None
    turn.skill_events.clear()
    requests = (part.text.partition(_REQUEST_HEADING)[2] for part in turn.message.parts if part.kind is PartKind.TEXT)
    turn.typed = next(filter(None, requests), "").strip() or None


def _kind_of(message: Message) -> TurnKind:
    if message.role is MessageRole.ASSISTANT:
        return TurnKind.ANSWER
    return _TURN_KINDS.get(message.label or "", TurnKind.CONTEXT)


def _label_of(said: str) -> str | None:
    if said.startswith("# AGENTS.md instructions"):
        return INSTRUCTIONS_LABEL
    tag = _TAG.match(said)
    return _LABELS.get(tag[1], tag[1].replace(" ", "_")) if tag else None


def _note_named_skill(turn: Turn) -> None:
    """Codex adds a skill's body when the person writes `$name`."""
    name = text(turn.message.label) or "unknown"
    version = version_of_body(_SKILL.sub("", turn.message.text, count=1))
    turn.skill_events += [
        SkillEvent(name, SkillEventType.INVOKE, SkillTrigger.USER, True, None, version, turn.created_at),
        SkillEvent(
            name, SkillEventType.LOAD, SkillTrigger.USER, True, None, version, turn.created_at, body=turn.message
        ),
    ]
