"""Messages as opencode 1.x stores them: a header, and a list of parts."""

from __future__ import annotations

import re
from itertools import groupby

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
    Turn,
    TurnKind,
)

_CONTENT = ("text", "reasoning", "tool")
_OTHER_PARTS = ("file", "compaction", "subtask", "step-start", "step-finish", "patch", "snapshot", "agent", "retry")
_ABORTED = "MessageAbortedError"
# What opencode sends for parts that have no text of their own.
_COMPACTION_QUESTION = "What did we do so far?"
_SUBTASK_LINE = "The following tool was executed by the user"
_SKILL_FOOTER = re.compile(r"^Base directory for this skill: (.+)(?:\nRelative paths in this skill.*)?", re.MULTILINE)


class V1Reader:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._question: Message | None = None  # Of the compaction that awaits its summary.
        self._tail: list[Message] | None = []
        self._last_prompt: str | None = None
        self._overflowed = False

    def read(self, message: Json) -> None:
        info, parts = mapping(message.get("info")), mappings(message.get("parts"))
        for part in parts:
            if part.get("type") not in _CONTENT and part.get("type") not in _OTHER_PARTS:
                self._conversation.unknown_types[text(part.get("type")) or "untyped"] += 1
        if info.get("role") == "user":
            self._user(parts)
        elif info.get("role") == "assistant":
            self._assistant(info, parts)
        else:
            self._conversation.unknown_types[text(info.get("role")) or "untyped"] += 1

    def _user(self, parts: list[Json]) -> None:
        conversation = self._conversation
        if compaction := next((part for part in parts if part.get("type") == "compaction"), None):
            self._compaction(compaction)
            return
        own = [part for part in parts if _origin(part) == "person"]
        if own:
            conversation.note_prompt(text(own[0].get("text")) or "")
        for origin, group in groupby(filter(_origin, parts), _origin):
            content = "\n".join(text(part.get("text")) or "" for part in group)
            if origin == "person":
                if own:
                    self._prompt(own)
                own = []
            elif origin == "opencode":
                attached = any(part.get("type") == "file" for part in parts)
                add_injected(conversation, content, "attachment" if attached else "instruction")
            else:
                conversation.add(TurnKind.NOTICE, Message.of(MessageRole.SYSTEM, Category.INJECTED, content))
        self._overflowed = False

    def _prompt(self, parts: list[Json]) -> None:
        conversation = self._conversation
        content = "\n".join(text(part.get("text")) or "" for part in parts if part["type"] == "text")
        images = [media(part.get("mime"), part.get("url")) for part in parts if part["type"] == "file"]
        prompt = Message(MessageRole.USER, Category.USER, [Part(PartKind.TEXT, content), *images])
        if self._overflowed and self._last_prompt is not None and content.startswith(self._last_prompt):
            prompt.label = "repeated prompt"
            conversation.add(TurnKind.CONTEXT, prompt, TurnKind.PROMPT)
        else:
            turn = conversation.add(TurnKind.PROMPT, prompt)
            subtask = next((part for part in parts if part["type"] == "subtask"), None)
            if subtask and not content:
                prompt.parts[0].text, turn.typed = _SUBTASK_LINE, text(subtask.get("prompt"))
            elif footer := _SKILL_FOOTER.search(
                content
            ):  # All that marks `/name`: the folder is named after the skill.
                name = re.split(r"[/\\]", footer[1].rstrip("/\\\r "))[-1]
                prompt.parts[0].text = arguments = content[footer.end() :].strip()
                turn.typed = f"/{name} {arguments}".rstrip()
                add_user_skill(conversation, name, content[: footer.end()], arguments)
        self._last_prompt = content
        conversation.send([prompt])

    def _compaction(self, part: Json) -> None:
        conversation = self._conversation
        self._overflowed = part.get("overflow") is True
        refused = conversation.execution.turns[-1].call if conversation.execution.turns else None
        if self._overflowed and refused and not (refused.usage or refused.error or refused.finish_reason):
            refused.error = "The request was too long for the model."
        self._tail = conversation.tail(text(part.get("tail_start_id")))
        label = "automatic" if part.get("auto") else "manual"
        self._question = Message.of(MessageRole.USER, Category.SUMMARY, _COMPACTION_QUESTION, label)
        conversation.add(TurnKind.COMPACTION, self._question)
        conversation.send([self._question])

    def _assistant(self, info: Json, parts: list[Json]) -> None:
        conversation = self._conversation
        kinds = [part.get("type") for part in parts]
        if kinds == ["tool"] and not count(mapping(info.get("tokens")).get("output")):
            self._run_by_person(parts[0])
            return
        error = mapping(info.get("error"))
        said_something = any(kind not in ("step-start", "reasoning") for kind in kinds)
        is_sent = not error or (error.get("name") == _ABORTED and said_something)
        steps = _steps(parts)
        for step in steps:
            turn, results = self._call(info, step, is_last=step is steps[-1], is_only=len(steps) == 1)
            if is_sent:
                conversation.send([turn.message, *results])
            ends = [turn.completed_at, *(call.ended_at for call in turn.tool_calls)]
            conversation.at = max(filter(None, ends), default=conversation.at)
        if info.get("summary") is True and info.get("finish") and not error and self._question:
            conversation.restart([self._question, turn.message, *(self._tail or [])], tail_missing=self._tail is None)
            self._question = None

    def _call(self, info: Json, parts: list[Json], *, is_last: bool, is_only: bool) -> tuple[Turn, list[Message]]:
        conversation = self._conversation
        finish = next((part for part in parts if part.get("type") == "step-finish"), {})
        call = ModelCall(text(info.get("modelID")), text(info.get("providerID")))
        call.finish_reason = text(finish.get("reason")) or (text(info.get("finish")) if is_last else None)
        answer = Message(MessageRole.ASSISTANT, Category.ASSISTANT, [])
        call.request = conversation.request()
        turn = conversation.add(TurnKind.MODEL_CALL, answer)
        turn.call = call
        results = []
        for part in parts:
            if part.get("type") == "tool":
                results.append(add_tool_call(conversation, turn, _tool(part)))
            elif part.get("type") == "reasoning":
                answer.parts.append(Part(PartKind.REASONING, text(part.get("text")) or ""))
            elif part.get("type") == "text" and (content := text(part.get("text"))):
                answer.parts.append(Part(PartKind.TEXT, content))
        # A message repeats the usage of its last step only.
        for record in (finish, info) if is_only else (finish,):
            if call.usage is None:
                record_usage(call, record, answer.parts, conversation.log.version)
        if info.get("summary") is True:
            call.purpose, answer.category = CallPurpose.COMPACTION, Category.SUMMARY
            call.request = conversation.compaction_request(call.usage, self._tail or [], sends_tail=False)
        error = mapping(info.get("error")) if is_last else {}
        call.error = _error_text(error) if error else None
        completed = time_of(info, "completed")
        if (turn.tool_calls or not is_last) and (completed or finish):  # The message's own end includes tool time.
            moments = [time_of(part, "end") for part in parts] + [tool.started_at for tool in turn.tool_calls]
            completed = max(filter(None, moments), default=None)
        turn.completed_at = completed
        call.attempts = _attempts(parts, error, turn)
        first = next((time_of(part, "start") for part in parts if part.get("type") in _CONTENT), None)
        if first and turn.created_at and first >= turn.created_at and not call.attempts:
            call.time_to_first_token_ms = first - turn.created_at
        return turn, results

    def _run_by_person(self, part: Json) -> None:
        """`!command`, or a command that starts a subagent: stored as an answer, though no model was called."""
        conversation, record = self._conversation, _tool(part)
        message = Message(MessageRole.ASSISTANT, Category.INJECTED, [], "command")
        turn = conversation.add(TurnKind.LOCAL_COMMAND, message, TurnKind.MODEL_CALL)
        if command := text(mapping(record.arguments).get("command")) if record.call.name == "bash" else None:
            message.parts = [Part(PartKind.TEXT, f"$ {command}"), *record.output]
            turn.typed, turn.completed_at = f"!{command}", record.call.ended_at
            conversation.send([message])
        else:
            conversation.send([message, add_tool_call(conversation, turn, record)])


def _origin(part: Json) -> str | None:
    """Who a part of a user message is from, or `None` if it is neither sent nor shown."""
    kind = part.get("type")
    if kind == "text":
        return "unsent" if part.get("ignored") else "opencode" if part.get("synthetic") else "person"
    # The content of a text file or a folder is in the synthetic parts beside it.
    is_media = kind == "file" and part.get("mime") not in ("text/plain", "application/x-directory")
    return "person" if is_media or kind == "subtask" else None


def _steps(parts: list[Json]) -> list[list[Json]]:
    """The parts of each model call. A step that starts before the last one finished is a retry of it."""
    steps: list[list[Json]] = [[]]
    finished = False
    for part in parts:
        if finished and part.get("type") in ("step-start", "step-finish"):
            steps.append([])
            finished = False
        finished = finished or part.get("type") == "step-finish"
        steps[-1].append(part)
    return steps


def _tool(part: Json) -> ToolRecord:
    state = mapping(part.get("state"))
    call = ToolCall(text(part.get("callID")) or "", text(part.get("tool")) or "unknown")
    call.started_at, call.ended_at = time_of(state, "start"), time_of(state, "end")
    output = [Part(PartKind.TEXT, text(state.get("output")) or text(state.get("error")) or "")]
    output += [media(file.get("mime"), file.get("url")) for file in mappings(state.get("attachments"))]
    metadata = mapping(state.get("metadata"))
    return ToolRecord(
        call, text(state.get("status")), state.get("input"), metadata, output, time_of(state, "compacted")
    )


def _error_text(error: Json) -> str:
    return text(mapping(error.get("data")).get("message")) or text(error.get("name")) or "Unknown error"


def _failure(error: Json) -> Attempt:
    status = AttemptStatus.CANCELLED if error.get("name") == _ABORTED else AttemptStatus.FAILED
    http_status = count(mapping(error.get("data")).get("statusCode"))
    return Attempt(status, "retry", http_status if http_status and http_status < 1000 else None, _error_text(error))


def _attempts(parts: list[Json], error: Json, turn: Turn) -> list[Attempt]:
    """List a call's logged attempts. A retry after an HTTP error is usually not logged."""
    attempts = [_failure(mapping(part.get("error"))) for part in parts if part.get("type") == "retry"]
    broken_streams = sum(part.get("type") == "step-start" for part in parts) - 1 - len(attempts)
    attempts += [Attempt(AttemptStatus.FAILED, "retry", error="The stream broke off.") for _ in range(broken_streams)]
    if attempts or error:
        ending = AttemptStatus.SUCCEEDED if turn.completed_at else AttemptStatus.INTERRUPTED
        attempts.append(_failure(error) if error else Attempt(ending, "retry"))
        attempts[0].reason, attempts[0].started_at = "initial", turn.created_at
        attempts[-1].ended_at = turn.completed_at
    return attempts
