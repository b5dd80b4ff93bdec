"""Number a session's messages.

An execution's messages lie together: first its pool, then those that no call was sent. In a long execution, blank
messages follow each of the two groups, so that few messages change their numbers as the log grows.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from turnlens.analysis.graph import MessageRecord
from turnlens.analysis.text import preview_of
from turnlens.transcript import Category, Message, MessageRole, PartKind, Turn

KeptFields = dict[object, dict[str, object]]
"""For pieces of a transcript that came from the store: the fields of their records that cannot be worked out again."""

_FEWEST_WITH_ROOM = 128
_BLANK = Message(MessageRole.SYSTEM, Category.INJECTED, [])


class LostText(str):
    """An empty stand-in for a stored text that is gone, such as a dispatch's prompt. It still has its message."""

    message: Message


def set_fields(record: object, values: Mapping[str, object] | None) -> None:
    if values:
        for name, value in values.items():
            setattr(record, name, value)


def is_blank(record: MessageRecord) -> bool:
    """Whether it only holds a place."""
    if record.byte_count or record.turn_no is not None or record.first_call_no is not None:
        return False
    return (record.role, record.category, record.label) == (_BLANK.role, _BLANK.category, None)


class MessageTable:
    """Takes one execution at a time. A message that had the same number in `earlier` keeps its record."""

    def __init__(self, kept: KeptFields, earlier: MessageTable | None = None) -> None:
        self.records: list[MessageRecord] = []
        self.numbered: list[Message] = []
        self._kept = kept
        self._earlier_records: Sequence[MessageRecord] = earlier.records if earlier else ()
        self._earlier_messages: Sequence[Message] = earlier.numbered if earlier else ()
        self._execution_no = 0
        self._numbers: dict[Message, int] = {}
        self._texts: dict[tuple[str, Category], int] = {}
        self._pool: list[Message] = []

    def begin(self, execution_no: int, pool: list[Message]) -> None:
        self._execution_no, self._texts, self._pool = execution_no, {}, pool
        self._numbers = {message: self._append(message) for message in pool}

    def leave_room(self, up_to_no: int) -> None:
        """Fill the list with blank messages, which those that were added last can grow into."""
        while len(self.records) < up_to_no:
            self._append(_BLANK)

    def add(self, message: Message, turn_no: int | None = None, tool_call_no: int | None = None) -> int:
        """The message's number. The first turn and tool call to claim it are the ones that brought it in."""
        no = self._numbers.get(message)
        if no is None:
            no = self._numbers[message] = self._append(message)
        record = self.records[no]
        if record.turn_no is None:
            record.turn_no, record.tool_call_no = turn_no, tool_call_no
        return no

    def add_text(self, text: str | None, role: MessageRole, category: Category) -> int | None:
        """Keep a text that is no part of any context, once however often it recurs."""
        if text is None:
            return None
        if isinstance(text, LostText):
            return self.add(text.message)
        if (text, category) not in self._texts:
            self._texts[text, category] = self.add(Message.of(role, category, text))
        return self._texts[text, category]

    def add_skill_name(self, name: str, turn: Turn, turn_no: int) -> None:
        """Keep the name of a skill that a turn used, if nothing else holds it for a search to find."""
        stored = self._kept.get((turn, name), {}).get("message")
        text_is_gone = not turn.message.parts and turn.message in self._kept
        if isinstance(stored, Message) and stored not in self._numbers:
            self.add(stored, turn_no)
        elif not text_is_gone and name not in turn.message.text:
            self.add(Message.of(MessageRole.SYSTEM, Category.SKILL, name), turn_no)

    def finish(self) -> None:
        """Trace each stand-in to what it replaced, and each repeat to the first message with its content."""
        firsts: dict[object, int] = {}
        for message in self._pool:
            no = self._numbers[message]
            record, parts = self.records[no], message.parts
            if message.stands_for and (original := _original_of(message)) is not message:
                record.stands_for_no = self.add(original)
                if record.turn_no is None:
                    replaced = self.records[record.stands_for_no]
                    record.turn_no, record.tool_call_no = replaced.turn_no, replaced.tool_call_no
            elif message.repeats:
                record.duplicate_of_no = self._numbers.get(message.repeats)
            elif record.byte_count or record.image_count:
                content = parts[0].text if len(parts) == 1 else tuple([part.text for part in parts])
                first = firsts.setdefault(content, no)
                record.duplicate_of_no = first if first != no and any(content) else None

    def _append(self, message: Message) -> int:
        no = len(self.records)
        is_known = no < len(self._earlier_messages) and self._earlier_messages[no] is message
        if is_known and (record := self._earlier_records[no]).execution_no == self._execution_no:
            record.turn_no = record.tool_call_no = None  # It is claimed again, since turns may have new numbers.
        else:
            record = _record(message, self._execution_no)
            if self._kept:
                set_fields(record, self._kept.get(message))
        self.records.append(record)
        self.numbered.append(message)
        return no


def room_for(count: int) -> int:
    """How many numbers that many messages take, with at least one to spare. It rises in steps of 6 to 12%."""
    if count < _FEWEST_WITH_ROOM:
        return count
    step = 1 << (count.bit_length() - 4)
    return (count // step + 1) * step


def byte_count(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode())


def _original_of(message: Message) -> Message:
    original, seen = message, {message}
    while original.stands_for and original.stands_for not in seen:
        original = original.stands_for
        seen.add(original)
    return original


def _record(message: Message, execution_no: int) -> MessageRecord:
    size = images = 0
    for part in message.parts:
        if part.kind is PartKind.IMAGE:
            images += 1
        else:
            size += byte_count(part.text) + (len(part.name or "") if part.kind is PartKind.TOOL_USE else 0)
    return MessageRecord(
        execution_no=execution_no,
        role=message.role,
        category=message.category,
        label=message.label,
        preview=preview_of(message.parts),
        state=message.state,
        byte_count=size,
        image_count=images,
    )
