"""Replay one agent's records: turns come from the messages as they were written, and contexts from the live list."""

from __future__ import annotations

from collections import Counter

from turnlens.sources.common.fields import Json, mapping, mappings, text, texts, timestamp
from turnlens.sources.gemini.calls import Answer, usage_of
from turnlens.sources.gemini.content import (
    SESSION_CONTEXT,
    Entity,
    answer_parts,
    blocks_of,
    plain_text,
    user_pieces,
)
from turnlens.sources.gemini.history import History
from turnlens.sources.gemini.originals import Originals
from turnlens.sources.gemini.records import ChatFile, ids_in
from turnlens.sources.gemini.tools import Tool, is_typed_skill
from turnlens.transcript import (
    Category,
    Execution,
    Message,
    MessageRole,
    ModelCall,
    Provenance,
    Request,
    Turn,
    TurnKind,
)
from turnlens.wording import Note

_SUMMARY_ACCEPTED = "Got it. Thanks for the additional context!"
_FILLERS = (_SUMMARY_ACCEPTED, "[The previous response was interrupted")
_COMPRESSED = ("Context compressed", "Chat history compressed")
_CANCELLED = ("Request cancelled", "User cancelled the request")
_FAILED_REQUEST = "[API Error"

_UNREADABLE, _HISTORY_MISSING = "context.records_unreadable", "context.history_missing"


class Chat:
    def __init__(self, execution: Execution) -> None:
        self.execution = execution
        self.header: Json = {}
        self.tools: list[Tool] = []
        self.record_ids: list[str] = []
        self.unknown: Counter[str] = Counter()
        self.is_old_format = True  # Release 0.36 logs neither the session's context nor summaries.

        self._history = History(execution.pool)
        self._originals = Originals()
        self._seen: set[str] = set()
        self._turn_of: dict[Message, Turn] = {}
        self._answers: dict[str, Answer] = {}
        self._tools_by_id: dict[str, Tool] = {}
        self._last_answer: Answer | None = None
        self._input_at: int | None = None  # When the last thing arrived that the next call answers.
        self._has_user_record = False  # Since the last call.
        self._in_copies = False  # A compression is writing the messages that it keeps again, under new ids.
        self._compressed_ids: list[str] = []  # What a compression that logged no summary may have dropped.
        self._notes: dict[str, None] = {}  # By template.

    def read(self, file: ChatFile) -> None:
        self._history.remove(self._history.ids)
        for record in file:
            if file.skipped:
                self._notes[_UNREADABLE] = None
            self.record_ids += ids_in(record)
            if "$set" in record:
                self._set(mapping(record["$set"]))
            elif "$patch" in record:
                self._patch(mapping(record["$patch"]))
            elif "$rewindTo" in record:
                self._rewind(text(record["$rewindTo"]) or "")
            elif "sessionId" in record and "id" not in record:
                self.header |= record
            else:
                self._message(record)

    def _set(self, fields: Json) -> None:
        listed = fields.pop("messages", None)
        self.header |= fields
        if not isinstance(listed, list):
            return
        ids = []
        for record in mappings(listed):
            self._message(record, is_repeat=True)
            ids.append(text(record.get("id")) or "")
        self._history.remove(set(self._history.ids).difference(ids))
        self._history.move_to_end(ids)
        self._in_copies = False

    def _patch(self, patch: Json) -> None:
        for update in [patch, *mappings(patch.get("updates"))]:
            record_id = text(update.get("id")) or ""
            earlier = self._history.messages_of(record_id)
            if not earlier or "content" not in update:
                continue
            if earlier[0].role is MessageRole.ASSISTANT:
                self._history.put(record_id, self._repeated_answer(record_id, update["content"]))
            else:
                self._user(record_id, update, is_repeat=True)
        self._history.remove(texts(patch.get("removeIds")))
        self._history.move_to_end(texts(patch.get("orderIds")))
        self._in_copies = False

    def _rewind(self, record_id: str) -> None:
        if record_id not in self._history and _UNREADABLE in self._notes:
            return  # Its target was probably on a damaged line.
        dropped = self._history.ids_from(record_id)
        messages = (message for each in dropped for message in self._history.messages_of(each))
        turns = [turn for message in messages if (turn := self._turn_of.get(message.stands_for or message))]
        # The agent drops a cancelled exchange by itself. The person took nothing back.
        follows_cancel = self._last_kind() is TurnKind.INTERRUPTION
        if not follows_cancel or sum(turn.kind is TurnKind.PROMPT for turn in turns) > 1:
            for turn in turns:
                turn.undone = True
        self._history.remove(dropped)

    def _message(self, record: Json, *, is_repeat: bool = False) -> None:
        record_id, kind = text(record.get("id")), text(record.get("type"))
        if not record_id or not kind:
            self.unknown[kind or next((key for key in record if key.startswith("$")), "no type")] += 1
            return
        if kind == "user":
            self._user(record_id, record, is_repeat=is_repeat)
        elif kind == "gemini":
            self._gemini(record_id, record)
        elif kind in ("info", "error", "warning"):
            self._notice(record_id, record, kind)
        else:
            self.unknown[kind] += 1
        self._seen.add(record_id)

    def _user(self, record_id: str, record: Json, *, is_repeat: bool) -> None:
        at, is_new = timestamp(record.get("timestamp")), record_id not in self._seen
        earlier, messages = self._history.messages_of(record_id), []
        keys = (f"{record_id}:{number}" if number else record_id for number in range(2**24))
        for piece in user_pieces(record.get("content")):
            message = piece.message
            if piece.kind is None:
                message = self._result(piece, at)
            elif (is_repeat or self._in_copies or not is_new) and (original := self._originals.find(message, earlier)):
                message = original
            else:
                self._originals.add(message)
                if piece.kind is TurnKind.COMPACTION:
                    # In a subagent, the summary is patched over the prompt.
                    key = next(keys) if is_new else f"summary{len(self.execution.turns)}:{record_id}"
                    self._add_turn(key, piece.kind, message, at or self._latest_time())
                    self._in_copies = is_new
                elif is_new and not self._in_copies:
                    self._add_user_turn(next(keys), piece.kind, message, record)
                else:
                    changed = next((each for each in earlier if each.category is message.category), None)
                    message.stands_for = changed and (changed.stands_for or changed)
            messages.append(message)
        self._history.put(record_id, messages)
        if is_new and not (is_repeat or self._in_copies):
            self._input_at, self._has_user_record = at, True

    def _add_user_turn(self, key: str, kind: TurnKind, message: Message, record: Json) -> None:
        if message.label == SESSION_CONTEXT:
            key = f"{self.header.get('sessionId')}:{key}"  # Its id is the same in every session.
            self.is_old_format = False
        turn = self._add_turn(key, kind, message, timestamp(record.get("timestamp")))
        if kind is TurnKind.PROMPT:
            turn.typed = plain_text(record.get("displayContent")) or None

    def _result(self, piece: Entity, at: int | None) -> Message:
        tool = self._tools_by_id.get(piece.call_id or "")
        if tool is None:
            original = self._originals.find(piece.message) or piece.message
            self._originals.add(original)
            return original
        if not tool.has_result_record and tool.record_id in self._history:
            moved = (tool.call.result, tool.turn.message if tool.turn.kind is TurnKind.TOOL_RUN else None)
            kept = [each for each in self._history.messages_of(tool.record_id) if each not in moved]
            self._history.put(tool.record_id, kept)
        return tool.take_result(piece, at, was_sent=tool.call.result in self.execution.pool.positions)

    def _gemini(self, record_id: str, record: Json) -> None:
        content, listed = record.get("content"), mappings(record.get("toolCalls"))
        asked = [each for each in listed if not is_typed_skill(each)]
        answer, is_first = self._answers.get(record_id), record_id not in self._answers
        if answer is None and (answer := self._answer_for(record_id, record, asked)):
            self._answers[record_id] = answer
            asked = asked or [call for block in blocks_of(content) if (call := mapping(block.get("functionCall")))]
        tools = self._update_call(answer, record_id, record, asked) if answer else []
        tools += [self._typed_skill(each, record_id) for each in listed if is_typed_skill(each)]

        if answer and answer.turn.key != record_id:
            messages = []  # Its tool calls are in the message of the call that they belong to.
        elif answer and (is_first or isinstance(content, str)):
            messages = [answer.sent]
        else:
            messages = self._repeated_answer(record_id, content)
        for tool in tools:
            if isinstance(content, str) and tool.call.result and not tool.has_result_record:
                messages += [tool.turn.message] if tool.turn.kind is TurnKind.TOOL_RUN else []
                messages.append(tool.call.result)
                self._input_at = max(self._input_at or 0, tool.call.ended_at or 0) or None
        self._history.put(record_id, messages)

    def _answer_for(self, record_id: str, record: Json, asked: list[Json]) -> Answer | None:
        """The call that a record belongs to. None for filler and copies, which no model wrote just now."""
        last = self._last_answer
        if not mapping(record.get("tokens")):
            has_words = bool(answer_parts(record.get("content")) or mappings(record.get("thoughts")))
            # After a notice, release 0.61 lists a call's tools in a record of their own.
            awaits_tools = last and (not last.tools or self.execution.turns[-1] is not last.turn)
            if asked and awaits_tools and not (has_words or self._has_user_record):
                return last
            if not (text(record.get("model")) and (has_words or asked)):
                return None
        return self._begin_call(record_id, record)

    def _begin_call(self, record_id: str, record: Json) -> Answer:
        last = self._last_answer
        if self._compressed_ids:
            before, after = last and last.call.usage, usage_of(record)
            if not (before and after) or after.prompt < before.prompt:  # Otherwise the compression was given up.
                self._history.remove(self._compressed_ids)
            self._compressed_ids = []
        if last and not last.tools and not self._has_user_record:
            self._notes[_HISTORY_MISSING] = None  # Something led to this call, such as the tools of a 0.36 subagent.
        provenance = Provenance.PARTIAL if self._notes else Provenance.RECONSTRUCTED
        request = Request(self._history.runs_before(record_id), provenance, notes=tuple(map(Note, self._notes)))
        call = ModelCall(last.call.model if last else None, "google", request=request)
        answer = self._last_answer = Answer(record_id, record, call, self._input_at)
        if record_id in self._seen:  # It had no usage at first, or a damaged log gave its id to another record.
            self.execution.turns = [turn for turn in self.execution.turns if turn.key != record_id]
        self.execution.turns.append(answer.turn)
        self._turn_of[answer.turn.message] = answer.turn
        self._input_at, self._has_user_record, self._in_copies = None, False, False
        return answer

    def _update_call(self, answer: Answer, record_id: str, record: Json, asked: list[Json]) -> list[Tool]:
        answer.call.model = text(record.get("model")) or answer.call.model
        answer.call.usage = usage_of(record) or answer.call.usage
        tools = []
        for number, logged in enumerate(asked):
            call_id = text(logged.get("id")) or f"{record_id}-{number}"
            is_new = call_id not in answer.tools
            tool = answer.tool(call_id, logged, record_id)
            if is_new:
                self._add_tool(tool)
            tool.update(logged)
            tools.append(tool)
        self._originals.add(answer.sent)
        return tools

    def _typed_skill(self, logged: Json, record_id: str) -> Tool:
        call_id = logged["id"]
        if call_id not in self._tools_by_id:
            message = Message(MessageRole.ASSISTANT, Category.ASSISTANT, [])
            turn = self._add_turn(f"skill:{call_id}", TurnKind.TOOL_RUN, message, timestamp(logged.get("timestamp")))
            self._add_tool(Tool.begin(call_id, logged, turn, record_id))
            self._originals.add(message)
        tool = self._tools_by_id[call_id]
        tool.update(logged)
        return tool

    def _repeated_answer(self, record_id: str, content: object) -> list[Message]:
        """What is sent for a `gemini` record that is a copy, filler or a patch."""
        message = Message(MessageRole.ASSISTANT, Category.ASSISTANT, answer_parts(content))
        answer = self._answers.get(record_id)
        if not message.parts:
            return [answer.sent] if answer and not answer.sent.parts else []
        if message.text.startswith(_FILLERS):
            message.category, message.label = Category.INJECTED, "filler"
            self._in_copies |= message.text == _SUMMARY_ACCEPTED and record_id not in self._seen
        if original := self._originals.find(message, self._history.messages_of(record_id)):
            return [original]
        self._originals.add(message)
        if message.category is Category.ASSISTANT:
            call_ids = (text(mapping(block.get("functionCall")).get("id")) for block in blocks_of(content))
            tool = next((self._tools_by_id[each] for each in call_ids if each in self._tools_by_id), None)
            owner = answer or tool
            message.stands_for = owner.turn.message if owner else None
        return [message]

    def _notice(self, record_id: str, record: Json, kind: str) -> None:
        self._history.put(record_id, [])
        if record_id in self._seen:
            return
        self._in_copies = False
        said, at = plain_text(record.get("content")), timestamp(record.get("timestamp"))
        message = Message.of(MessageRole.SYSTEM, Category.INJECTED, said, kind)
        if kind == "info" and (not said or said.startswith(_COMPRESSED)):  # For `/compress` it is empty.
            if self.is_old_format and self._last_answer and self._last_kind() is not TurnKind.COMPACTION:
                self._add_turn(record_id, TurnKind.COMPACTION, message, at)
                self._notes[_HISTORY_MISSING] = None
                self._compressed_ids = self._answered_ids()
        elif kind == "error" and said.startswith(_FAILED_REQUEST):
            turn = self._add_turn(
                record_id, TurnKind.MODEL_CALL, Message(MessageRole.ASSISTANT, Category.ASSISTANT, []), at
            )
            turn.call = ModelCall(provider="google", error=said)
        else:
            is_cancel = kind == "info" and said.startswith(_CANCELLED)
            self._add_turn(record_id, TurnKind.INTERRUPTION if is_cancel else TurnKind.NOTICE, message, at)

    def _answered_ids(self) -> list[str]:
        """The live records up to the last call. A prompt after it is yet to be sent."""
        ids = list(self._history.ids)
        while ids and ids[-1] not in self._answers:
            ids.pop()
        return ids

    def _add_turn(self, key: str, kind: TurnKind, message: Message, at: int | None) -> Turn:
        turn = self._turn_of[message] = Turn(key, kind, message=message, created_at=at)
        self.execution.turns.append(turn)
        return turn

    def _add_tool(self, tool: Tool) -> None:
        self.tools.append(tool)
        self._tools_by_id[tool.call.call_id] = tool

    def _last_kind(self) -> TurnKind | None:
        return self.execution.turns[-1].kind if self.execution.turns else None

    def _latest_time(self) -> int | None:
        return self._input_at or (self._last_answer.ended_at if self._last_answer else None)
