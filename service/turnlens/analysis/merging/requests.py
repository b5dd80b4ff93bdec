"""Move what stored calls were sent into the message pool of the execution that they join."""

from __future__ import annotations

from msgspec.structs import replace

from turnlens import runs
from turnlens.transcript import Execution, Message, Provenance, Request, Runs

_EXACTNESS = {Provenance.PARTIAL: 0, Provenance.RECONSTRUCTED: 1, Provenance.CAPTURED: 2}


def says_more(stored: Request | None, new: Request | None, *, new_is_behind: bool) -> bool:
    """Whether the stored request of a call is better than the one that the log now gives."""
    if stored is None or new is None:
        return stored is not None
    if stored.provenance is new.provenance:
        return new_is_behind and runs.length(stored.messages) > runs.length(new.messages)
    return _EXACTNESS[stored.provenance] > _EXACTNESS[new.provenance]


class RequestMover:
    """Moves requests from one stored execution to one new one. Taken in order, each costs only what it adds."""

    def __init__(self, stored: Execution, new: Execution, twins: dict[Message, Message]) -> None:
        """`twins` gives the new message for each stored one that a turn or a tool call holds."""
        self._stored_pool, self._new_pool, self._twins = stored.pool, new.pool, twins
        requests = [turn.call.request for turn in new.turns if turn.call and turn.call.request]
        heads = [head for request in requests for head in (request.system, request.tools) if head]
        claimed = set(twins.values())
        self._by_content = {
            _content(message): message for message in (*new.pool.messages, *heads) if message not in claimed
        }
        self._last: tuple[Runs, Runs] = ((), ())  # The last request's messages, in the stored pool and the new.

    def move(self, request: Request) -> Request:
        last_stored, last_new = self._last
        added = runs.appended(last_stored, request.messages)
        if added is None:
            last_new, added = (), request.messages
        messages = (self._twin(self._stored_pool.messages[position]) for position in runs.numbers(added))
        self._last = request.messages, self._new_pool.extend(last_new, messages)
        return replace(
            request,
            messages=self._last[1],
            system=request.system and self._twin(request.system),
            tools=request.tools and self._twin(request.tools),
        )

    def _twin(self, message: Message) -> Message:
        if message not in self._twins:
            self._twins[message] = self._by_content.pop(_content(message), message) if message.parts else message
            if message.stands_for:
                message.stands_for = self._twin(message.stands_for)
        return self._twins[message]


def _content(message: Message) -> tuple[object, ...]:
    return message.role, *((part.kind, part.text) for part in message.parts)
