"""Match the messages of a captured request to the turns and tool calls that hold them."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from turnlens.sources.claude_code.markup import unwrapped
from turnlens.sources.claude_code.thread import Thread
from turnlens.sources.common.fields import Json, text
from turnlens.sources.common.wire.anthropic import answer_part_of, blocks_of, part_of, result_of
from turnlens.transcript import Category, Message, MessageRole, Part, PartKind, Runs

_LOOKUP_LENGTH = 12  # A reminder is looked up, within a longer text, by this many of its first characters.
_MIN_QUOTED_LENGTH = 24  # Text no longer than this could be inside another by chance.
_RECENT = 16  # How many candidates are tried where there is no exact key.
_MAX_PARTS = 32  # The most parts that are tried together as one logged message.


class _Logged(NamedTuple):
    position: int  # Of its row.
    message: Message


class _Key(NamedTuple):
    """What a message is looked up by. A tool result is looked up by its call's id instead."""

    is_answer: bool
    texts: tuple[str, ...]


def _key(parts: list[Part], *, is_answer: bool = False) -> _Key:
    return _Key(is_answer, tuple(unwrapped(part.text) for part in parts if part.kind is not PartKind.REASONING))


def _exact_content(message: Message) -> Hashable:
    return message.role, tuple(part.text.strip() for part in message.parts)


class Matcher:
    """Finds the logged message behind each message of a thread's captured requests.

    Several messages can have the same words ("yes", twice). So a request is read from its end, and each of its
    messages takes the latest logged one that the request has not used yet.
    """

    def __init__(self, thread: Thread) -> None:
        self.undone: set[Message] = set()  # The messages of turns that the person took back.
        self._pool = thread.execution.pool
        self._by_key: dict[Hashable, list[_Logged]] = defaultdict(list)
        self._inputs: list[_Logged] = []  # Prompts and injected text, in order.
        self._reminder_lengths: dict[str, set[int]] = defaultdict(set)  # By their first characters.
        self._variants: dict[Hashable, list[Message]] = defaultdict(list)  # Sent in a form that no row holds.
        self._index(thread)

        # About the request being matched. `match` resets them.
        self._position = 0
        self._kept: Runs = ()
        self._used: set[Message] = set()
        self._candidates_left: dict[Hashable, int] = {}

    def _index(self, thread: Thread) -> None:
        call_ids = {use.call.result: use.call.call_id for use in thread.tool_uses}
        for row in thread.rows:
            message = row.sent or (row.turn.message if row.turn and row.turn.call else None)
            if message:
                key = _key(message.parts, is_answer=message.role is MessageRole.ASSISTANT)
                self._by_key[key].append(_Logged(row.position, message))
            if row.type == "attachment" and row.sent and len(row.sent.parts) > 1:
                for part in row.sent.parts:  # They can be sent in different messages.
                    piece = replace(row.sent, parts=[part], stands_for=row.sent)
                    self._by_key[_key([part])].append(_Logged(row.position, piece))
            for result in row.results:
                self._by_key[call_ids.get(result)].append(_Logged(row.position, result))
            turn = row.turn or row.answer
            if turn and turn.undone:
                self.undone.update([message] if message else [], row.results)
            if row.sent and row.sent.role is not MessageRole.ASSISTANT:
                self._inputs.append(_Logged(row.position, row.sent))
                if row.type == "attachment":
                    reminder = unwrapped(row.sent.text)
                    self._reminder_lengths[reminder[:_LOOKUP_LENGTH]].add(len(reminder))

    def match(self, wire: list[Json], position: int, kept: Runs) -> list[list[Message]]:
        """Return the transcript's messages for each of `wire`.

        `wire` is the end of the request of the call at row `position`. `kept` is its start, which is matched already.
        """
        self._position, self._kept, self._used, self._candidates_left = position, kept, set(), {}
        backwards = [list(self._match_backwards(message)) for message in reversed(wire)]
        return [messages[::-1] for messages in reversed(backwards)]

    def _match_backwards(self, message: Json) -> Iterator[Message]:
        blocks = blocks_of(message.get("content"))
        if message.get("role") == "assistant":
            sent = Message(MessageRole.ASSISTANT, Category.ASSISTANT, [*map(answer_part_of, blocks)])
            yield self._as_sent(self._take(_key(sent.parts, is_answer=True)), sent)
            return
        role = MessageRole.SYSTEM if message.get("role") == "system" else MessageRole.USER
        parts: list[Part] = []
        for block in reversed(blocks):
            if block.get("type") == "tool_result":
                yield from self._match_inputs_backwards(parts[::-1], role)
                parts = []
                yield self._as_sent(self._take(text(block.get("tool_use_id"))), result_of(block, None))
            else:
                parts.append(part_of(block))
        yield from self._match_inputs_backwards(parts[::-1], role)

    def _match_inputs_backwards(self, parts: list[Part], role: MessageRole) -> Iterator[Message]:
        """Match prompts and injected text. Each step takes the longest run of last parts that is one message."""
        end = len(parts)
        while end:
            for start in range(max(end - _MAX_PARTS, 0), end):
                if original := self._take(_key(parts[start:end])):
                    yield self._as_sent(original, Message(role, Category.INJECTED, parts[start:end]))
                    end = start
                    break
            else:  # No run matches, so the last part may be several messages joined, or one in other words.
                end -= 1
                for piece in reversed(self._split(parts[end])):
                    original = self._take(_key([piece])) or self._quoted_in(piece.text)
                    yield self._as_sent(original, Message(role, Category.INJECTED, [piece]))

    def _split(self, part: Part) -> list[Part]:
        """Take apart a text in which reminders were joined. Whatever lies between them is kept too."""
        if part.kind is not PartKind.TEXT:
            return [part]
        content = part.text
        pieces: list[str] = []
        taken = line_start = 0
        while line_start < len(content):
            if reminder := self._reminder_at(content, line_start):
                pieces += [content[taken:line_start], reminder]
                taken = line_start = line_start + len(reminder)
            line_start = content.find("\n", line_start) + 1 or len(content)
        if not pieces:
            return [part]
        return [Part(PartKind.TEXT, piece.strip()) for piece in (*pieces, content[taken:]) if piece.strip()]

    def _reminder_at(self, content: str, start: int) -> str | None:
        """Find the longest logged reminder that begins at `start`."""
        for length in sorted(self._reminder_lengths.get(content[start : start + _LOOKUP_LENGTH], ()), reverse=True):
            candidate = content[start : start + length]
            if _Key(is_answer=False, texts=(candidate,)) in self._by_key:
                return candidate
        return None

    def _is_unused(self, message: Message) -> bool:
        return message not in self._used and not self._pool.holds(self._kept, message)

    def _count_before_call(self, logged: list[_Logged]) -> int:
        return bisect_left(logged, self._position, key=lambda each: each.position)

    def _take(self, key: Hashable) -> Message | None:
        """Use the latest message with this key that was logged before the call, and is not taken yet."""
        candidates = self._by_key.get(key)
        if not candidates or key is None:
            return None
        left = self._candidates_left.get(key)
        if left is None:
            left = self._count_before_call(candidates)
        if left == 0 or not self._is_unused(message := candidates[left - 1].message):
            return None
        self._candidates_left[key] = left - 1
        self._used.add(message)
        return message

    def _quoted_in(self, content: str) -> Message | None:
        """Use a recent message that `content` quotes. For example, a notification is sent inside a warning."""
        end = self._count_before_call(self._inputs)
        for _, message in reversed(self._inputs[max(end - _RECENT, 0) : end]):
            quoted = unwrapped(message.text)
            if len(quoted) > _MIN_QUOTED_LENGTH and quoted in content and self._is_unused(message):
                self._used.add(message)
                return message
        return None

    def _as_sent(self, original: Message | None, sent: Message) -> Message:
        """Choose the message for the request: `original` if only blank space differs, and otherwise what was sent.

        What was sent then stands for `original`, and is shared with earlier requests that sent the same.
        """
        content = _exact_content(sent)
        if original and content == _exact_content(original):
            return original
        if original:
            sent.category, sent.label = original.category, original.label
            sent.stands_for = original.stands_for or original
            if original in self.undone:
                self.undone.add(sent)
        earlier = self._variants[original, content]
        message = next((each for each in earlier[:_RECENT] if self._is_unused(each)), sent)
        if message is sent:
            earlier.append(sent)
        self._used.add(message)
        return message
