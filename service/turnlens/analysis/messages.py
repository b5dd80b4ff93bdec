"""Number a session's messages."""

from __future__ import annotations

from collections.abc import Mapping

from turnlens.analysis.graph import MessageRecord
from turnlens.analysis.text import preview_of, storable
from turnlens.transcript import Category, Message, MessageRole, PartKind, Turn

KeptFields = dict[object, dict[str, object]]
"""For pieces of a transcript that came from the store: the fields of their records that cannot be worked out again."""

_FEWEST_WITH_ROOM = 64


class LostText(str):
    """An empty stand-in for a stored text that is gone, such as a dispatch's prompt. It still has its message."""

    message: Message


def set_fields(record: object, values: Mapping[str, object] | None) -> None:
    if values:
        for name, value in values.items():
            setattr(record, name, value)


class MessageTable:
    """Takes one execution at a time, so that its messages lie together and its pool keeps its order."""

    def __init__(self, records: list[MessageRecord], kept: KeptFields) -> None:
        self._kept = kept
        self.records = records
        self.numbered: list[Message] = []
        self._execution_no = 0
        self._numbers: dict[Message, int] = {}
        self._texts: dict[tuple[str, Category], int] = {}
        self._pool: list[Message] = []

    def leave_room(self, up_to_no: int) -> None:
        """Fill the list with blank messages, which the execution that was added last can grow into."""
        while len(self.records) < up_to_no:
            self.add(Message(MessageRole.SYSTEM, Category.INJECTED, []))

    def begin(self, execution_no: int, pool: list[Message]) -> None:
        self._execution_no, self._numbers, self._texts = execution_no, {}, {}
        for message in pool:
            self.add(message)
        self._pool = pool

    def add(self, message: Message, turn_no: int | None = None, tool_call_no: int | None = None) -> int:
        """The message's number. The first turn and tool call to claim it are the ones that brought it in."""
        no = self._numbers.get(message)
        if no is None:
            no = self._numbers[message] = len(self.records)
            self.records.append(_record(message, self._execution_no))
            set_fields(self.records[no], self._kept.get(message))
            self.numbered.append(message)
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
        firsts: dict[tuple[str, ...], int] = {}
        for message in self._pool:
            record = self.records[self._numbers[message]]
            original, seen = message, {message}
            while original.stands_for and original.stands_for not in seen:
                original = original.stands_for
                seen.add(original)
            if original is not message:
                record.stands_for_no = self.add(original)
                if record.turn_no is None:
                    replaced = self.records[record.stands_for_no]
                    record.turn_no, record.tool_call_no = replaced.turn_no, replaced.tool_call_no
            elif record.byte_count or record.image_count:
                no = self._numbers[message]
                first = firsts.setdefault(tuple([part.text for part in message.parts]), no)
                record.duplicate_of_no = first if first != no and any(part.text for part in message.parts) else None


def room_for(count: int) -> int:
    """How many numbers that many messages take. It rises in steps, so that what follows is seldom renumbered."""
    step = 2 ** (count.bit_length() - 3) if count >= _FEWEST_WITH_ROOM else 1
    return -(-count // step) * step


def byte_count(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def _record(message: Message, execution_no: int) -> MessageRecord:
    size = images = 0
    for part in message.parts:
        if part.kind is PartKind.IMAGE:
            images += 1
            continue
        size += byte_count(part.text) + (len(part.name or "") if part.kind is PartKind.TOOL_USE else 0)
    return MessageRecord(
        execution_no=execution_no,
        role=message.role,
        category=message.category,
        label=storable(message.label),
        preview=preview_of(message.parts),
        state=message.state,
        byte_count=size,
        image_count=images,
    )
