"""Messages as they were on the wire, traced back to the turns and tool calls that hold them."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace

from turnlens.sources.claude_code.markup import unwrapped
from turnlens.sources.claude_code.thread import Thread
from turnlens.sources.common.fields import Json, text
from turnlens.sources.common.wire.anthropic import answer_part_of, blocks_of, part_of, result_of
from turnlens.transcript import Category, Message, MessageRole, Part, PartKind, Runs

_OPENING = 12  # Characters by which a reminder is looked up within a longer text.
_RECENT = 16  # How far back a message is looked for that was sent inside other words.
_MAX_PARTS = 32


def _key(parts: list[Part]) -> Hashable:
    return tuple(unwrapped(part.text) for part in parts if part.kind is not PartKind.REASONING)


class Matcher:
    """Equal words can be several messages ("yes", twice), so each takes the latest that the request has not used."""

    def __init__(self, thread: Thread) -> None:
        self.pool = thread.execution.pool
        self.undone: set[Message] = set()
        self.known: dict[Hashable, list[tuple[int, Message]]] = defaultdict(list)
        self.spoken: list[tuple[int, Message]] = []
        self.reminder_lengths: dict[str, set[int]] = defaultdict(set)
        self.wire_only: dict[Hashable, list[Message]] = defaultdict(list)
        self.position = 0
        self.kept: Runs = ()
        self.used: set[Message] = set()
        self.cursors: dict[Hashable, int] = {}

        tool_ids = {use.call.result: use.call.call_id for use in thread.tool_uses}
        for row in thread.rows:
            turn = row.turn or row.answer
            own = [row.sent] if row.sent else [row.turn.message] if row.turn and row.turn.call else []
            for message in own:
                self.known[message.role is MessageRole.ASSISTANT, _key(message.parts)].append((row.position, message))
            if row.type == "attachment" and row.sent and len(row.sent.parts) > 1:
                for part in row.sent.parts:  # They can be sent in different messages.
                    piece = replace(row.sent, parts=[part], stands_for=row.sent)
                    self.known[False, _key([part])].append((row.position, piece))
            for result in row.results:
                self.known[tool_ids.get(result)].append((row.position, result))
            if turn and turn.undone:
                self.undone.update(own, row.results)
            if row.sent and row.sent.role is not MessageRole.ASSISTANT:
                self.spoken.append((row.position, row.sent))
                if row.type == "attachment":
                    said = unwrapped(row.sent.text)
                    self.reminder_lengths[said[:_OPENING]].add(len(said))

    def match(self, wire: list[Json], position: int, kept: Runs) -> list[list[Message]]:
        """The messages for each of `wire`, which follows `kept` in the request of the call at `position`."""
        self.position, self.kept, self.used, self.cursors = position, kept, set(), {}
        return [list(self._last_first(message))[::-1] for message in reversed(wire)][::-1]

    def _last_first(self, message: Json) -> Iterator[Message]:
        blocks = blocks_of(message.get("content"))
        if message.get("role") == "assistant":
            sent = Message(MessageRole.ASSISTANT, Category.ASSISTANT, [*map(answer_part_of, blocks)])
            yield self._as_sent(self._take((True, _key(sent.parts))), sent)
            return
        role = MessageRole.SYSTEM if message.get("role") == "system" else MessageRole.USER
        parts: list[Part] = []
        for block in reversed(blocks):
            if block.get("type") == "tool_result":
                yield from self._spoken_last_first(parts[::-1], role)
                parts = []
                yield self._as_sent(self._take(text(block.get("tool_use_id"))), result_of(block, None))
            else:
                parts.append(part_of(block))
        yield from self._spoken_last_first(parts[::-1], role)

    def _spoken_last_first(self, parts: list[Part], role: MessageRole) -> Iterator[Message]:
        end = len(parts)
        while end:
            for start in range(max(end - _MAX_PARTS, 0), end):
                if original := self._take((False, _key(parts[start:end]))):
                    yield self._as_sent(original, Message(role, Category.INJECTED, parts[start:end]))
                    end = start
                    break
            else:
                end -= 1
                for piece in reversed(self._split(parts[end])):
                    original = self._take((False, _key([piece]))) or self._quoted_in(piece.text)
                    yield self._as_sent(original, Message(role, Category.INJECTED, [piece]))

    def _split(self, part: Part) -> list[Part]:
        """Reminders are sent joined into one text. Take them apart again, keeping whatever lies between them."""
        if part.kind is not PartKind.TEXT:
            return [part]
        said, pieces, start, line = part.text, [], 0, 0
        while line < len(said):
            lengths = sorted(self.reminder_lengths.get(said[line : line + _OPENING], ()), reverse=True)
            length = next((size for size in lengths if (False, (said[line : line + size],)) in self.known), 0)
            if length:
                pieces += [said[start:line], said[line : line + length]]
                start = line = line + length
            line = said.find("\n", line) + 1 or len(said)
        if not pieces:
            return [part]
        return [Part(PartKind.TEXT, piece.strip()) for piece in (*pieces, said[start:]) if piece.strip()]

    def _is_free(self, message: Message) -> bool:
        return message not in self.used and not self.pool.holds(self.kept, message)

    def _take(self, key: Hashable) -> Message | None:
        candidates = self.known.get(key)
        if not candidates or key is None:
            return None
        before = self.cursors.get(key)
        if before is None:
            before = bisect_left(candidates, self.position, key=lambda candidate: candidate[0])
        if before == 0 or not self._is_free(message := candidates[before - 1][1]):
            return None
        self.cursors[key] = before - 1
        self.used.add(message)
        return message

    def _quoted_in(self, said: str) -> Message | None:
        """A notification, for one, is sent inside a warning that its row lacks."""
        before = bisect_left(self.spoken, self.position, key=lambda candidate: candidate[0])
        for _, message in reversed(self.spoken[max(before - _RECENT, 0) : before]):
            own = unwrapped(message.text)
            if len(own) > 2 * _OPENING and own in said and self._is_free(message):
                self.used.add(message)
                return message
        return None

    def _as_sent(self, original: Message | None, sent: Message) -> Message:
        """`original`, if it differs from what was sent by no more than the blank space around its parts."""
        key = sent.role, tuple(part.text.strip() for part in sent.parts)
        if original and key == (original.role, tuple(part.text.strip() for part in original.parts)):
            return original
        if original:
            sent.category, sent.label = original.category, original.label
            sent.stands_for = original.stands_for or original
            if original in self.undone:
                self.undone.add(sent)
        earlier = self.wire_only[original, key]
        message = next((each for each in earlier[:_RECENT] if self._is_free(each)), sent)
        if message is sent:
            earlier.append(sent)
        self.used.add(message)
        return message
