"""The agent's list of live messages, which its log appends to, patches, reorders and cuts."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from turnlens.transcript import Message, MessagePool, Runs


class _Placed(NamedTuple):
    """What one record added to the runs, and how to take it back."""

    messages: list[Message]
    run_count: int
    last_run: tuple[int, int] | None


class History:
    """The messages of each live record, in order.

    A change takes time in its distance from the end, where nearly all changes are. So a log is read in linear time.
    """

    def __init__(self, pool: MessagePool) -> None:
        self._pool = pool
        self.ids: list[str] = []
        self._places: dict[str, int] = {}
        self._messages: dict[str, list[Message]] = {}
        self._runs: list[tuple[int, int]] = []
        self._placed: list[_Placed] = []  # For the first records, whose runs are up to date.
        self._present: set[Message] = set()
        self._repeats: dict[Message, Message] = {}

    def __contains__(self, record_id: str) -> bool:
        return record_id in self._places

    def messages_of(self, record_id: str) -> list[Message]:
        return self._messages.get(record_id, [])

    def put(self, record_id: str, messages: list[Message]) -> None:
        """Append a record, or replace it where it stands."""
        if record_id not in self._places:
            self._places[record_id] = len(self.ids)
            self.ids.append(record_id)
        elif messages != self._messages[record_id]:
            self._forget_runs_from(self._places[record_id])
        self._messages[record_id] = messages

    def remove(self, record_ids: Iterable[str]) -> None:
        gone = {each for each in record_ids if each in self._places}
        if not gone:
            return
        first = min(self._places[each] for each in gone)
        self._forget_runs_from(first)
        for each in gone:
            del self._places[each], self._messages[each]
        self.ids[first:] = [each for each in self.ids[first:] if each not in gone]
        self._places.update((each, place) for place, each in enumerate(self.ids[first:], first))

    def move_to_end(self, record_ids: Iterable[str]) -> None:
        moved = {each: self._messages[each] for each in record_ids if each in self._places}
        self.remove(moved)
        for record_id, messages in moved.items():
            self.put(record_id, messages)

    def ids_from(self, record_id: str) -> list[str]:
        """A record and all after it. Everything, if it is not live."""
        return self.ids[self._places.get(record_id, 0) :]

    def runs_before(self, record_id: str) -> Runs:
        """What the call that wrote this record was sent. Everything, if the record is not in the list yet."""
        end = self._places.get(record_id, len(self.ids))
        self._forget_runs_from(end)
        for each in self.ids[len(self._placed) : end]:
            self._place(self._messages[each])
        return tuple(self._runs)

    def _place(self, messages: list[Message]) -> None:
        runs = self._runs
        placed = _Placed([], len(runs), runs[-1] if runs else None)
        for message in messages:
            while message in self._present:  # It is sent twice, and so it is paid for twice.
                if message not in self._repeats:
                    self._repeats[message] = replace(message, stands_for=message.stands_for or message)
                message = self._repeats[message]
            self._present.add(message)
            placed.messages.append(message)
            position = self._pool.add(message)
            if runs and runs[-1][1] == position:
                runs[-1] = (runs[-1][0], position + 1)
            else:
                runs.append((position, position + 1))
        self._placed.append(placed)

    def _forget_runs_from(self, place: int) -> None:
        while len(self._placed) > place:
            placed = self._placed.pop()
            self._present.difference_update(placed.messages)
            del self._runs[placed.run_count :]
            if placed.last_run:
                self._runs[-1] = placed.last_run
