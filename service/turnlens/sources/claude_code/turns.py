"""A thread's rows to its turns.

Whether a row makes a turn never depends on the rows after it, so a log that grows keeps every turn that it had.
The one exception is in `queued.py`.
"""

from __future__ import annotations

import re
from operator import itemgetter

from turnlens.sources.claude_code import markup, senders, skills
from turnlens.sources.claude_code.advisor import split_off_extra_calls
from turnlens.sources.claude_code.attachments import HOOK_FAILURES, rendered_parts, substance_of
from turnlens.sources.claude_code.attempts import AttemptReader
from turnlens.sources.claude_code.calls import RESUMED, CallReader, is_synthetic, new_call
from turnlens.sources.claude_code.files.log import Row
from turnlens.sources.claude_code.plan import refusal_of
from turnlens.sources.claude_code.thread import Index, LoggedCall, Thread, ToolUse, link, mark_rewinds
from turnlens.sources.claude_code.timing import note_times
from turnlens.sources.common.fields import Json, mapping, mappings, text, texts
from turnlens.sources.common.wire.anthropic import part_of, parts_of, result_of
from turnlens.transcript import (
    Attempt,
    AttemptStatus,
    Category,
    Message,
    MessageRole,
    Part,
    PartKind,
    ToolCallState,
    Turn,
    TurnKind,
)

INTERRUPTION = "[Request interrupted by user"
_SUMMARY = "This session is being continued from a previous conversation"
_COMMAND = ("<command-name>", "<command-message>")
_CAVEAT = ("<local-command-caveat>", "Caveat: The messages below")
_LOCAL_OUTPUT = ("<local-command-std", "<bash-stdout>", "<bash-stderr>", "<user-memory-input>")
_TOOL_LOADED = "Tool loaded."
_REASON_FOR_REFUSAL = re.compile(r"The user doesn't want to [^\n]* the user said:\n(.+)", re.DOTALL)


def read_turns(thread: Thread, index: Index) -> None:
    repeats = link(thread, index)
    _TurnReader(thread, index).read(repeats)
    mark_rewinds(thread)


class _TurnReader:
    def __init__(self, thread: Thread, index: Index) -> None:
        self.thread = thread
        self.index = index
        self.calls = CallReader(thread, index)
        self.attempts = AttemptReader(thread, index)
        self.unmatched: list[tuple[Row, int, Json]] = []  # Results that no tool call before them waits for.
        self.compaction: Turn | None = None  # A boundary whose summary is still to come.
        self.command: Turn | None = None  # A slash command that may yet turn out to have reached the model.
        self.command_text: Turn | None = None  # What it stands for, which may yet turn out to be a skill's body.
        self.launched: list[ToolUse] = []  # Skills whose body is still to come.
        self.rendering_version = thread.rendering_version

    def read(self, repeats: list[Row]) -> None:
        readers = {
            "assistant": self._assistant,
            "user": self._user,
            "attachment": self._attachment,
            "system": self._system,
            "api-request": self.attempts.add_request,
        }
        for row in self.thread.rows:
            if reader := readers.get(row.type):
                reader(row)
        for row in repeats:
            self.calls.add_repeat(row)
        self.attempts.finish()
        placed = self._stray_results() + [(row.position, row.turn) for row in self.thread.rows if row.turn]
        placed += [(call.first.position, turn) for call in self.thread.calls for turn in split_off_extra_calls(call)]
        self.thread.execution.turns = [turn for _, turn in sorted(placed, key=itemgetter(0))]
        for use in self.thread.tool_uses:
            if use.call.name == "Skill":
                skills.note_tool_invocation(use)
        note_times(self.thread)

    def _add(self, row: Row, kind: TurnKind, message: Message, *, sent: bool = True) -> Turn:
        row.turn = Turn(row.uuid, kind, message=message, created_at=row.at)
        row.turn.is_unattended = row.record.permission_mode == "bypassPermissions"
        row.sent = message if sent else None
        return row.turn

    def _notice(self, row: Row, said: str, label: str | None) -> None:
        self._add(row, TurnKind.NOTICE, Message.of(MessageRole.SYSTEM, Category.INJECTED, said, label), sent=False)

    def _assistant(self, row: Row) -> None:
        if not is_synthetic(row):
            if call := self.calls.add_answer(row):
                self._opened(call)
            return
        message = Message(MessageRole.ASSISTANT, Category.ASSISTANT, [*map(part_of, row.blocks)])
        if row.record.is_api_error_message or message.text.startswith("API Error"):
            call = new_call(row.uuid, row, self.thread, self.index)
            call.facts.error, call.turn.completed_at = message.text or "API error", row.at
            call.turn.plan_readings = refusal_of(row, message.text)
            row.turn = row.answer = call.turn
            self._opened(call)
        else:
            self._add(row, TurnKind.NOTICE, message)
            self.attempts.move_on()

    def _opened(self, call: LoggedCall) -> None:
        self.attempts.settle(call)
        self._command_reached_model()
        if self.command and self.command_text and self.command_text.message.label == f"/{call.turn.skill}":
            skills.note_body(self.command_text, command=self.command)  # A bundled skill names no folder.
        self.compaction = self.command = self.command_text = None
        self.launched = []

    def _command_reached_model(self) -> None:
        if self.command:
            self.command.kind = TurnKind.PROMPT
            self.command.message.category, self.command.message.label = Category.USER, None

    def _user(self, row: Row) -> None:
        parts = []
        for number, block in enumerate(row.blocks):
            if block.get("type") != "tool_result":
                parts.append(part_of(block))
            elif not (use := self.calls.add_result(row, block)):
                self.unmatched.append((row, number, block))
            elif use.call.name == "Skill":
                self.launched += [use] if use.call.state is ToolCallState.OK else []
        if parts:
            self._user_text(row, Message(MessageRole.USER, Category.INJECTED, parts))
        elif row.results and (reason := _REASON_FOR_REFUSAL.match(row.results[0].text)):
            typed = markup.without_injections(reason[1])
            # The model gets it inside the result, which is what pays for it.
            self._add(row, TurnKind.PROMPT, Message.of(MessageRole.USER, Category.USER, typed), sent=False)

    def _user_text(self, row: Row, message: Message) -> None:
        record, said = row.record, message.text.lstrip()
        if record.is_compact_summary or (said.startswith(_SUMMARY) and (self.compaction or not row.parent)):
            self._summary(row, message)
        elif said.startswith(INTERRUPTION):
            self._note_cut_answer(row.parent)
            message.label = "interruption"
            self._add(row, TurnKind.INTERRUPTION, message)
            self._moved_on()
        elif self._is_notification(said, record.origin, record.prompt_source):
            message.label = "notification"
            self._add(row, TurnKind.NOTIFICATION, message)
            self._moved_on()
        elif record.is_meta or said.startswith(_CAVEAT) or (self.launched and said.startswith(_COMMAND)):
            self._injected(row, message, said)
        elif said.startswith((*_COMMAND, *_LOCAL_OUTPUT, "<bash-input>")):
            self._local(row, message, said)
        elif senders.is_hook_output(said, record.origin):
            message.label = "hook"
            self._add(row, TurnKind.CONTEXT, message)
        elif self._is_tool_note(row, said):
            message.label = "tool note"
            self._add(row, TurnKind.CONTEXT, message)
        else:
            self._prompt(row, message, message.text)

    def _note_cut_answer(self, row: Row | None) -> None:
        """Older versions write the text of an interrupted answer as if it were their own, with no usage."""
        turn = row.turn if row and row.type == "assistant" else None
        if not (row and turn) or turn.kind is not TurnKind.NOTICE or turn.message.text == RESUMED:
            return
        begun = self.calls.open_call
        if begun and row.parent in begun.rows and not (begun.facts.finish_reason or begun.turn.tool_calls):
            turn.kind = TurnKind.ANSWER  # Its call is logged, with the blocks that were finished.
            return
        call = new_call(row.uuid, row, self.thread, self.index)
        call.turn.message, call.turn.completed_at = turn.message, row.at
        call.facts.attempts = [Attempt(AttemptStatus.CANCELLED)]
        row.turn = row.answer = call.turn
        row.sent = None

    def _is_notification(self, said: str, origin: object, prompt_source: object) -> bool:
        return senders.is_notification(said, origin, prompt_source, in_subagent=bool(self.thread.execution.agent_id))

    def _is_tool_note(self, row: Row, said: str) -> bool:
        """Whether a tool added this text to its result. Any other there is what the person typed on allowing it."""
        follows_a_result = bool(row.results or (row.parent and row.parent.results))
        return follows_a_result and said.rstrip() == _TOOL_LOADED and not senders.is_from_person(row.record.origin)

    def _moved_on(self) -> None:
        self.attempts.move_on()
        self.command, self.launched, self.calls.open_call = None, [], None

    def _prompt(self, row: Row, message: Message, said: str) -> None:
        typed = markup.without_injections(said)
        if said.strip() and not typed and all(part.kind is PartKind.TEXT for part in message.parts):
            message.label = "reminder"
            self._add(row, TurnKind.CONTEXT, message)
            return
        message.category, message.label = Category.USER, None
        turn, thinking = self._add(row, TurnKind.PROMPT, message), mapping(row.record.thinking_metadata)
        turn.typed = typed if typed != message.text.strip() else None
        turn.asks_for_thinking = bool(thinking) and thinking.get("level") != "none"
        self._moved_on()

    def _summary(self, row: Row, message: Message) -> None:
        message.category, self.calls.open_call = Category.SUMMARY, None
        if self.compaction:
            message.label = self.compaction.message.label
            self.compaction.message = row.sent = message
            self.compaction = None
        else:
            self._add(row, TurnKind.COMPACTION, message)

    def _injected(self, row: Row, message: Message, said: str) -> None:
        turn = self._add(row, TurnKind.CONTEXT, message)
        source = self.calls.tools.get(text(row.record.source_tool_use_id) or "")
        is_body = said.startswith(skills.BODY_OPENING)
        if is_body and source is None and self.launched:
            source = self.launched[0]
        if source in self.launched and source and not said.startswith(_COMMAND):
            self.launched.remove(source)
            skills.note_body(turn, use=source)
        elif is_body:
            self._command_reached_model()
            if source and source.call.name == "Skill":
                skills.note_body(turn, use=source)
            else:
                skills.note_body(turn, command=self.command)
            self.command = None
        elif said.startswith(_CAVEAT):
            message.label = "local command"
        elif self.command and row.parent and row.parent.turn is self.command:
            self._command_reached_model()
            self.command_text = turn
            message.label = f"/{markup.command_of(self.command.message.text)[0]}"
        else:
            message.label = "reminder"

    def _local(self, row: Row, message: Message, said: str) -> None:
        message.label = "local command"
        turn = self._add(row, TurnKind.LOCAL_COMMAND, message)
        if said.startswith(_COMMAND):
            name, arguments = markup.command_of(said)
            turn.typed = f"/{name} {arguments or ''}".rstrip()
            self._moved_on()
            # These two can be followed by a call that goes on with what was asked before.
            self.command = turn if row.type == "user" and name not in ("compact", "clear") else None
        elif said.startswith("<bash-input>"):
            turn.typed = f"!{markup.tagged(said, 'bash-input', outermost=True) or ''}"
            self._moved_on()

    def _attachment(self, row: Row) -> None:
        record = row.record
        attachment = mapping(record.attachment)
        kind, version = text(attachment.get("type")), record.version
        parts = rendered_parts(record)
        if parts:
            self.rendering_version = version
        elif kind == "queued_command" or version is None or version != self.rendering_version:
            parts = substance_of(attachment)
        if not parts:
            if kind in HOOK_FAILURES:
                said = text(attachment.get("stderr")) or text(attachment.get("content")) or ""
                self._notice(row, f"{text(attachment.get('hookName')) or 'A hook'} failed: {said}", kind)
            return
        message = Message(MessageRole.USER, Category.INJECTED, parts, kind)
        if record.rendered_role == "system":
            message.parts = [
                Part(part.kind, markup.unwrapped(part.text)) if part.kind is PartKind.TEXT else part for part in parts
            ]
            message.role = MessageRole.USER if kind == "queued_command" else MessageRole.SYSTEM
        if kind == "queued_command":
            self._queued(row, message, attachment)
            return
        turn = self._add(row, TurnKind.CONTEXT, message)
        if kind == "mcp_instructions_delta":
            turn.mcp_servers = texts(attachment.get("addedNames")) or None
        names = [name for skill in mappings(attachment.get("skills")) if (name := text(skill.get("name")))]
        if kind == "invoked_skills" and names:
            skills.note_reattached(turn, names)

    def _queued(self, row: Row, message: Message, attachment: Json) -> None:
        said = "\n".join(part.text for part in parts_of(attachment.get("prompt")) if part.kind is PartKind.TEXT)
        origin, prompt_source = attachment.get("origin"), attachment.get("promptSource")
        is_from_job = attachment.get("commandMode") == "task-notification"
        if is_from_job or self._is_notification(said.lstrip(), origin, prompt_source):
            message.label = "notification"
            self._add(row, TurnKind.NOTIFICATION, message)
        elif attachment.get("isMeta"):
            self._add(row, TurnKind.CONTEXT, message)
        else:
            self._prompt(row, message, said)

    def _system(self, row: Row) -> None:
        subtype, said = row.subtype, text(row.record.content)
        if subtype == "api_error":
            self.attempts.add_error(row)
        elif subtype == "compact_boundary":
            trigger = text(mapping(row.record.compact_metadata).get("trigger"))
            mark = Message.of(MessageRole.SYSTEM, Category.SUMMARY, said or "Conversation compacted", trigger)
            self.compaction, self.command = self._add(row, TurnKind.COMPACTION, mark, sent=False), None
            self.attempts.compacted()
        elif subtype == "local_command" and said:
            self._local(row, Message.of(MessageRole.USER, Category.INJECTED, said), said.lstrip())
        elif said and (subtype or row.record.level in ("warning", "error")):
            self._notice(row, said, subtype)

    def _was_answered(self, row: Row) -> bool:
        """Whether a call follows from this row."""
        pending, seen = [row], {row}
        while pending:
            for child in self.thread.children.get(pending.pop(), ()):
                if child.type == "assistant":
                    return True
                if child not in seen:
                    seen.add(child)
                    pending.append(child)
        return False

    def _stray_results(self) -> list[tuple[int, Turn]]:
        """Place the results that no earlier tool call waited for. If the call is lost, the result gets its own turn."""
        placed = []
        for row, number, block in self.unmatched:
            if self.calls.add_result(row, block):
                continue
            if use := self.calls.tools.get(text(block.get("tool_use_id")) or ""):
                row.answer = row.answer or use.turn  # A second result for one call: the first stands.
            elif row.parent and row.parent.answer and self.index.calls[row.parent.answer][1] is not self.thread:
                row.answer = row.parent.answer  # Replayed from another thread, with its call.
                if self.thread.is_fork:  # It is sent a result of its own, not the one that its parent gets later.
                    placed.append(_result_turn(row, number, block))
            elif not row.after_gap or self._was_answered(row):  # Until then, its call may yet be written.
                placed.append(_result_turn(row, number, block))
        return placed


def _result_turn(row: Row, number: int, block: Json) -> tuple[int, Turn]:
    result = result_of(block, None)
    row.results += (result,)
    return row.position, Turn(f"{row.uuid}:{number}", TurnKind.CONTEXT, message=result, created_at=row.at)
