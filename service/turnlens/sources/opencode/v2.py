"""Messages as opencode 2.x stores them: one typed row each."""

from __future__ import annotations

import base64

from turnlens.sources.common.encoding import utf8_text
from turnlens.sources.common.fields import Json, count, mapping, mappings, text
from turnlens.sources.opencode.conversation import Conversation
from turnlens.sources.opencode.log import time_of
from turnlens.sources.opencode.subagents import add_injected
from turnlens.sources.opencode.tools import ToolRecord, add_tool_call, add_user_skill, media
from turnlens.sources.opencode.usage import record_usage
from turnlens.transcript import (
    Attempt,
    AttemptStatus,
    CallPurpose,
    Category,
    Message,
    MessageRole,
    ModelCall,
    Part,
    PartKind,
    ToolCall,
    ToolErrorKind,
    Turn,
    TurnKind,
)

_BRIEF_OPENING = "You are a subagent spawned by another session.\n"
_KEPT_TOOL_OUTPUT = 1250
_ATTACHMENT = "attachment"


class V2Reader:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._broken: list[Attempt] = []  # Streams that broke, and whose retry is still to come.

    def read(self, row: Json) -> None:
        conversation = self._conversation
        content = text(row.get("text")) or ""
        match text(row.get("type")) or "untyped":
            case "user":
                self._user(row, content)
            case "assistant":
                self._assistant(row)
            case "compaction":
                self._compaction(row)
            case "synthetic":
                metadata = mapping(row.get("metadata"))
                label = text(metadata.get("source")) or "instruction"
                add_injected(conversation, content, label, text(metadata.get("childID")))
            case "system":
                conversation.inject(content, "system update")
            case "skill":
                add_user_skill(conversation, _skill_name(row), content)
            case "shell":
                self._shell(row)
            case "location-switched":
                folder = text(mapping(row.get("location")).get("directory")) or "another folder"
                conversation.inject(f"The working directory is now {folder}.", "location")
            case "idle":
                if row.get("outcome") == "interrupted":
                    notice = Message.of(MessageRole.SYSTEM, Category.INJECTED, "Interrupted")
                    conversation.add(TurnKind.INTERRUPTION, notice)
            case "model-switched" | "agent-switched":
                pass  # Each call names its own.
            case unknown:
                conversation.unknown_types[unknown] += 1

    def _user(self, row: Json, content: str) -> None:
        conversation, self._broken = self._conversation, []
        conversation.note_prompt(content)
        prompt = Message.of(MessageRole.USER, Category.USER, content)
        turn = conversation.add(TurnKind.PROMPT, prompt)
        if conversation.log.parent_id and content.startswith(_BRIEF_OPENING):
            turn.typed = content.removeprefix(_BRIEF_OPENING)
        for skill in mappings(row.get("skills")):
            add_user_skill(conversation, _skill_name(skill), text(skill.get("text")) or "", content)
            turn.typed = content or f"/{_skill_name(skill)}"
        attachments = []
        for file in mappings(row.get("files")):
            media_type, data = text(file.get("mime")) or "", text(file.get("data")) or ""
            if media_type.startswith("text/") or media_type == "application/x-directory":
                attachments.append(f"Attached file: {text(file.get('name')) or 'unnamed'}\n\n{_decode(data)}")
            else:
                prompt.parts.append(Part(PartKind.IMAGE, data, media_type))
        conversation.send([prompt])
        for attachment in attachments:
            conversation.inject(attachment, _ATTACHMENT)

    def _assistant(self, row: Json) -> None:
        conversation = self._conversation
        answer = Message(MessageRole.ASSISTANT, Category.ASSISTANT, [])
        turn = conversation.add(TurnKind.MODEL_CALL, answer)
        request, results, content = conversation.request(), [], mappings(row.get("content"))
        for part in content:
            if part.get("type") == "tool":
                results.append(add_tool_call(conversation, turn, _tool(part)))
            elif part.get("type") == "reasoning":
                answer.parts.append(Part(PartKind.REASONING, text(part.get("text")) or ""))
            elif part.get("type") != "text":
                conversation.unknown_types[text(part.get("type")) or "untyped"] += 1
            elif prose := text(part.get("text")):
                answer.parts.append(Part(PartKind.TEXT, prose))
        turn.call = call = self._call(row, answer)
        call.request = request
        turn.completed_at = time_of(row, "streamed") or time_of(row, "completed")
        if results and turn.completed_at and not time_of(row, "streamed"):  # The row's own end includes tool time.
            turn.completed_at = max(filter(None, (tool.started_at for tool in turn.tool_calls)), default=None)
        first = time_of(content[0], "created") if content else None
        if first and turn.created_at and first >= turn.created_at:
            call.time_to_first_token_ms = first - turn.created_at
        self._record_attempt(row, turn, call)
        if call.error and any(part.kind is PartKind.REASONING for part in answer.parts):
            kept = [part for part in answer.parts if part.kind is not PartKind.REASONING]
            answer = Message(answer.role, answer.category, kept, stands_for=answer)
        conversation.send([answer, *results])

    def _call(self, row: Json, answer: Message) -> ModelCall:
        model, error = mapping(row.get("model")), mapping(row.get("error"))
        call = ModelCall(text(model.get("id")), text(model.get("providerID")), finish_reason=text(row.get("finish")))
        if error:
            call.error = text(error.get("message")) or text(error.get("type")) or "Unknown error"
        # Only rows that an upgrade copied, which never say when they were streamed, keep the old token meanings.
        is_native = time_of(row, "streamed") or row.get("type") == "compaction"
        record_usage(call, row, answer.parts, None if is_native else self._conversation.log.version)
        return call

    def _record_attempt(self, row: Json, turn: Turn, call: ModelCall) -> None:
        """Record a broken stream as an attempt of the next call. It stays a turn too, as later calls get its text."""
        error = mapping(row.get("error"))
        if error:
            status = AttemptStatus.CANCELLED if error.get("type") == "aborted" else AttemptStatus.FAILED
        else:
            status = AttemptStatus.SUCCEEDED if turn.completed_at else AttemptStatus.INTERRUPTED
        code = count(error.get("status"))
        reason = "retry" if self._broken else "initial"
        http_status = code if code and code < 1000 else None
        self._broken.append(Attempt(status, reason, http_status, call.error, turn.created_at, turn.completed_at))
        if not (error and row.get("retry")):
            call.attempts = self._broken if len(self._broken) > 1 or error else []
            self._broken = []

    def _compaction(self, row: Json) -> None:
        conversation, metadata = self._conversation, mapping(row.get("metadata"))
        summary, completed = text(row.get("summary")) or "", row.get("status") == "completed"
        tail = conversation.tail(text(metadata.get("keepID")))
        if "model" in row or "tokens" in row or not completed:  # An upgrade's copy keeps nothing of the call.
            answer = Message.of(MessageRole.ASSISTANT, Category.SUMMARY, summary)
            turn = conversation.add(TurnKind.MODEL_CALL, answer)
            turn.call = call = self._call(row, answer)
            call.purpose = CallPurpose.COMPACTION
            call.request = conversation.compaction_request(call.usage, tail or [], sends_tail=True)
            turn.completed_at = time_of(row, "completed")
        if completed:
            recent = text(metadata.get("recent")) or text(row.get("recent")) or _flatten(tail or [])
            label = "manual" if row.get("reason") == "manual" else "automatic"
            checkpoint = Message.of(MessageRole.USER, Category.SUMMARY, f"{summary}\n\n{recent}".strip(), label)
            conversation.add(TurnKind.COMPACTION, checkpoint)
            conversation.restart([checkpoint], tail_missing=tail is None and not recent)

    def _shell(self, row: Json) -> None:
        command = text(row.get("command")) or ""
        output = text(mapping(row.get("output")).get("output")) or ""
        message = Message.of(MessageRole.USER, Category.INJECTED, f"$ {command}\n{output}", "command")
        turn = self._conversation.add(TurnKind.LOCAL_COMMAND, message)
        turn.typed, turn.completed_at = f"!{command}", time_of(row, "completed")
        if not mapping(row.get("metadata")).get("background"):  # Otherwise a synthetic row carries it to the model.
            self._conversation.send([message])


def _skill_name(record: Json) -> str:
    return text(record.get("name")) or text(record.get("skill")) or text(record.get("id")) or "unknown"


def _decode(data: str) -> str:
    try:
        return utf8_text(base64.b64decode(data))
    except ValueError:
        return "[not valid base64]"


def _tool(part: Json) -> ToolRecord:
    state = mapping(part.get("state"))
    error = mapping(state.get("error"))
    call = ToolCall(text(part.get("id")) or "", text(part.get("name")) or "unknown")
    call.started_at, call.ended_at = time_of(part, "ran") or time_of(part, "created"), time_of(part, "completed")
    if (text(error.get("type")) or "").startswith("permission"):
        call.error_kind = ToolErrorKind.PERMISSION
    call.is_refused = error.get("type") == "aborted"
    output = [Part(PartKind.TEXT, text(error.get("message")) or "")] if error else []
    for item in mappings(state.get("content")):
        is_file = item.get("type") == "file"
        output.append(
            media(item.get("mime"), item.get("uri")) if is_file else Part(PartKind.TEXT, text(item.get("text")) or "")
        )
    return ToolRecord(call, text(state.get("status")), state.get("input"), mapping(state.get("metadata")), output)


def _flatten(messages: list[Message]) -> str:
    """The kept messages as a compaction quotes them: no reasoning, no file contents, and tool output cut short."""
    lines = []
    for message in messages:
        if message.role is MessageRole.TOOL_RESULT:
            lines.append(f"[Tool result]: {message.text[:_KEPT_TOOL_OUTPUT]}")
        elif message.label != _ATTACHMENT:
            for part in message.parts:
                if part.kind is PartKind.TEXT:
                    lines.append(f"[{message.role.capitalize()}]: {part.text}")
                elif part.kind is PartKind.TOOL_USE:
                    lines.append(f"[Assistant tool call]: {part.name}({part.text})")
    return "\n".join(lines)
