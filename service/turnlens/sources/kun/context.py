"""What each call was sent: Kun's capture where there is one, and otherwise the thread's items."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable

from turnlens.sources.common.context import RunningContext
from turnlens.sources.common.fields import json_text
from turnlens.sources.kun.wire import Capture, Entity
from turnlens.transcript import (
    Category,
    ContentState,
    Message,
    MessagePool,
    MessageRole,
    Part,
    PartKind,
    Provenance,
    Request,
)
from turnlens.wording import Note

_REDACTED = "[REDACTED]"
_BINARY_OMITTED = "[BINARY OMITTED]"
_CATEGORIES = {
    MessageRole.SYSTEM: Category.INJECTED,
    MessageRole.USER: Category.USER,
    MessageRole.ASSISTANT: Category.ASSISTANT,
    MessageRole.TOOL_RESULT: Category.TOOL_RESULT,
}
_WHY_REBUILT = {
    ContentState.NOT_CAPTURED: Note("context.capture_off"),
    ContentState.EVICTED: Note("context.capture_evicted"),
    ContentState.TRUNCATED: Note("context.capture_truncated"),
}

_Handle = tuple[MessageRole, str]


class ThreadHistory:
    def __init__(self, pool: MessagePool, *, incomplete: bool) -> None:
        self.messages: list[Message] = []
        self.injected: set[Message] = set()  # What Kun blanks out of a capture.
        self._pool = pool
        self._incomplete = incomplete
        self._context = RunningContext(pool)
        self._pooled = 0  # How many of the messages are in `_context`. They join it only when a request is rebuilt.
        self._handles: dict[Message, _Handle] = {}
        self._forms: dict[tuple[Entity, Message | Category | None, int], Message] = {}

    def send(self, message: Message, call_id: str | None = None) -> None:
        self.messages.append(message)
        self._handles[message] = (message.role, call_id or message.text)

    def restart(self, messages: Iterable[Message]) -> None:
        self.messages, self._pooled = list(messages), 0
        self._context.restart()

    def rebuilt(self, state: ContentState) -> Request:
        self._context.append(self.messages[self._pooled :])
        self._pooled = len(self.messages)
        provenance = Provenance.PARTIAL if self._incomplete else Provenance.RECONSTRUCTED
        notes = (_WHY_REBUILT[state], Note("context.results_shortened"))
        return Request(self._context.runs, provenance, notes=notes, capture_state=state)

    def captured(self, capture: Capture, *, of_conversation: bool) -> Request:
        """Make a request from a capture, using the thread's own messages wherever they say the same."""
        known = self.messages if of_conversation else []
        pieces, system = capture.messages, capture.system
        if not system and pieces and pieces[0].role is MessageRole.SYSTEM and pieces[0].text != _REDACTED:
            system, pieces = pieces[0], pieces[1:]  # Chat completions have no other place for it.
        blanks = [index for index, piece in enumerate(pieces) if _is_blank(piece)]
        injected = [message for message in known if message in self.injected]
        refills = dict(zip(blanks, injected, strict=True)) if len(blanks) == len(injected) else {}

        waiting: dict[_Handle, deque[Message]] = defaultdict(deque)
        for message in known:
            waiting[self._handles[message]].append(message)
        origins = [
            refills.get(index) or _take(waiting.get((piece.role, piece.call_id or piece.text)))
            for index, piece in enumerate(pieces)
        ]
        unclaimed = dict.fromkeys(known)
        for claimed in filter(None, origins):
            unclaimed.pop(claimed, None)
        repeats: dict[Entity, int] = {}
        messages = []
        for index, (piece, origin) in enumerate(zip(pieces, origins, strict=True)):
            origin = origin or _take_quoted(unclaimed, piece)
            repeat = 0 if origin else repeats.get(piece, 0)
            if not origin:
                repeats[piece] = repeat + 1
            messages.append(refills.get(index) or self._form(piece, origin, repeat))

        request = Request(self._pool.extend((), messages), Provenance.CAPTURED)
        request.system = self._form(system, Category.SYSTEM) if system else None
        request.tools = self._form(capture.tools, Category.TOOL_SCHEMAS) if capture.tools else None
        request.options = json_text(capture.options) if capture.options else None
        states = {message.state for message in (*messages, request.system, request.tools) if message}
        _qualify(request, states, len(blanks), len(refills))
        return request

    def _form(self, piece: Entity, origin: Message | Category | None, repeat: int = 0) -> Message:
        """The one message for this content: `origin` itself if they agree, or else one that stands for it."""
        key = (piece, origin, repeat)
        if key not in self._forms:
            parts = [Part(*part) for part in piece.parts]
            if not isinstance(origin, Message):
                category = origin or (Category.INJECTED if _is_blank(piece) else _CATEGORIES[piece.role])
                self._forms[key] = Message(piece.role, category, parts, state=_state(piece))
            elif parts == origin.parts:
                self._forms[key] = origin
            else:
                original = origin.stands_for or origin
                form = Message(piece.role, origin.category, parts, origin.label, original, _state(piece))
                self._forms[key] = original if parts == original.parts else form
        return self._forms[key]


def _take(messages: deque[Message] | None) -> Message | None:
    return messages.popleft() if messages else None


def _take_quoted(unclaimed: dict[Message, None], piece: Entity) -> Message | None:
    """The prompt or summary that Kun wrapped in words of its own to make this piece."""
    if piece.role in (MessageRole.USER, MessageRole.SYSTEM):
        for message in unclaimed:
            is_comparable = message.category is Category.SUMMARY or message.role is piece.role
            if is_comparable and message.text and message.text[:200] in piece.text:
                del unclaimed[message]
                return message
    return None


def _is_blank(piece: Entity) -> bool:
    return piece.role in (MessageRole.SYSTEM, MessageRole.USER) and piece.text == _REDACTED


def _state(piece: Entity) -> ContentState:
    if piece.truncated:
        return ContentState.TRUNCATED
    removed = any(
        kind is PartKind.IMAGE or _REDACTED in content or _BINARY_OMITTED in content for kind, content, _ in piece.parts
    )
    return ContentState.REDACTED if removed else ContentState.AVAILABLE


def _qualify(request: Request, states: set[ContentState], blanks: int, refilled: int) -> None:
    notes = []
    request.capture_state = ContentState.AVAILABLE
    if blanks or ContentState.REDACTED in states:
        request.capture_state = ContentState.REDACTED
        if refilled:
            notes.append(Note("context.blanks_refilled", {"count": refilled}))
        elif blanks:
            request.provenance = Provenance.PARTIAL
            notes.append(Note("context.blanks", {"count": blanks}))
        else:
            notes.append(Note("context.redacted"))
    if ContentState.TRUNCATED in states:
        request.capture_state, request.provenance = ContentState.TRUNCATED, Provenance.PARTIAL
        notes.append(Note("context.message_truncated"))
    request.notes = tuple(notes)
