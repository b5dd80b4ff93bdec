"""Puts a thread's items in order of time, and gathers them into rounds: one model call each, with its retries.

Items, events and request records each show where a round begins, and any of them may be missing. A round is known by
its place in its exchange, which all three agree on, so it keeps its key as the files grow and in a fork's copy.
"""

from __future__ import annotations

from collections import Counter, deque
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter

from turnlens.sources.common.fields import Json, count, text, timestamp
from turnlens.sources.kun.thread import Thread, exchange_id
from turnlens.sources.kun.usage import Spend, spend_of, unrecorded_spend
from turnlens.transcript import CallPurpose

ANSWER_KINDS = ("assistant_text", "assistant_reasoning", "tool_call")
INJECTED_KINDS = ("model_context", "goal_context", "interruption_note")


@dataclass(slots=True)
class Item:
    key: str
    exchange: str
    at: int  # When it was created, or else the last time before it.
    fields: Json
    result: Item | None = None  # Of a tool call.

    @property
    def kind(self) -> str:
        return text(self.fields.get("kind")) or "untyped"


@dataclass(slots=True)
class Round:
    key: str
    exchange: str
    at: int
    purpose: CallPurpose = CallPurpose.CONVERSATION
    attempts: list[Json] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    retries: list[Json] = field(default_factory=list)  # Events, which are all there is where no records were kept.
    snapshot: Json = field(default_factory=dict)
    sent_at: int | None = None
    usage_event: Json = field(default_factory=dict)
    spend: Spend = field(default_factory=Spend)  # From the events, where the attempts have none.
    closed: bool = False  # Whatever the model says next belongs to another round.
    is_last: bool = True  # Of its exchange.


def timeline(thread: Thread) -> list[Item | Round]:
    return _Timeline(thread).entries


class _Timeline:
    def __init__(self, thread: Thread) -> None:
        self.entries: list[Item | Round] = []
        self._thread = thread
        self._current: dict[str, Round] = {}
        self._snapshots: dict[str, Json] = {}
        self._counts: Counter[str] = Counter()
        self._calls: dict[str | None, Item] = {}
        self._spend = {id(event): spend for event, spend in unrecorded_spend(thread)}
        signals = deque(self._signals())
        for item in self._items():
            while signals and signals[0][0] < item.at + (item.kind in ANSWER_KINDS):
                self._signal(*signals.popleft())
            self._item(item)
        for signal in signals:
            self._signal(*signal)

    def _items(self) -> list[Item]:
        items, at = [], 0
        for key, fields in (self._thread.items | self._thread.removed_items).items():
            at = timestamp(fields.get("createdAt")) or at
            if fields.get("kind") == "user_message":  # A queued prompt is stored long before it is sent.
                at = max(at, timestamp(self._thread.exchanges.get(exchange_id(fields), {}).get("startedAt")) or 0)
            items.append(Item(key, exchange_id(fields), at, fields))
        return sorted(items, key=attrgetter("at"))

    def _signals(self) -> list[tuple[int, Json | list[Json]]]:
        signals: list[tuple[int, Json | list[Json]]] = []
        at = 0
        for event in self._thread.events:
            at = timestamp(event.get("timestamp")) or at
            signals.append((at, event))
        rounds: dict[tuple[str, str | None], list[Json]] = {}
        at, started = 0, []
        for attempt in self._thread.attempts.values():
            at = timestamp(attempt.get("startedAt")) or at
            started.append((at, attempt))
        for at, attempt in sorted(started, key=itemgetter(0)):
            round_id = text(attempt.get("roundId"))
            key = (exchange_id(attempt), round_id)
            if key not in rounds or (round_id is None and (count(attempt.get("attempt")) or 1) == 1):
                rounds[key] = []
                signals.append((at, rounds[key]))
            rounds[key].append(attempt)
        return sorted(signals, key=itemgetter(0))

    def _signal(self, at: int, signal: Json | list[Json]) -> None:
        if isinstance(signal, list):
            self._attempts(at, signal)
            return
        exchange, kind = exchange_id(signal), signal.get("kind")
        current = self._current.get(exchange)
        if kind == "context_snapshot":
            self._snapshots[exchange] = signal
            if current:
                current.closed = True
        elif kind == "model_request_retry":
            (current or self._open(exchange, at)).retries.append(signal)
        elif kind != "usage":
            self._open(exchange, at).sent_at = at
        elif id(signal) in self._spend:
            if not current or current.usage_event or any(spend_of(attempt).is_known for attempt in current.attempts):
                current = self._open(exchange, at)
            current.usage_event, current.spend = signal, self._spend[id(signal)]

    def _attempts(self, at: int, attempts: list[Json]) -> None:
        exchange, purpose = exchange_id(attempts[0]), self._thread.purpose_of(attempts[0])
        if purpose is not CallPurpose.CONVERSATION:
            # Kun's own calls may run beside the conversation, and take no place in it.
            aside = Round(f"aside:{attempts[0]['id']}", exchange, at, purpose, attempts)
            self.entries.append(aside)
            return
        current = self._current.get(exchange)
        if not current or current.attempts or current.items or current.closed or current.usage_event:
            current = self._open(exchange, at)
        current.attempts = attempts

    def _item(self, item: Item) -> None:
        current, call_id = self._current.get(item.exchange), text(item.fields.get("callId"))
        if item.kind in ANSWER_KINDS:
            (current if current and not current.closed else self._open(item.exchange, item.at)).items.append(item)
            if item.kind == "tool_call":
                self._calls[call_id] = item
            return
        if current and current.items and item.kind in ("tool_result", "user_message", *INJECTED_KINDS):
            current.closed = True
        if item.kind == "tool_result" and call_id in self._calls:
            self._calls[call_id].result = item
        else:
            self.entries.append(item)

    def _open(self, exchange: str, at: int) -> Round:
        if exchange in self._current:
            self._current[exchange].is_last = False
        key = f"{exchange or self._thread.files.id}:call:{self._counts[exchange]}"
        self._counts[exchange] += 1
        opened = self._current[exchange] = Round(key, exchange, at, snapshot=self._snapshots.pop(exchange, {}))
        self.entries.append(opened)
        return opened
