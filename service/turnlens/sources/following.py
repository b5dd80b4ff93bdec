"""The optional hook by which a source reads only the end of a log that has grown."""

from __future__ import annotations

from typing import Protocol, runtime_checkable

from turnlens.sources.adapter import SessionRef
from turnlens.transcript import Message, Transcript, Turn


class MustReadWhole(Exception):
    """The log was rewritten, or what was added to it may change the meaning of something earlier."""


class GrowingSession(Protocol):
    transcript: Transcript

    def read_on(self, session: SessionRef) -> list[Turn | Message]:
        """Make `transcript` what `Adapter.read` would now give, and return the turns and messages that are new in it.

        It may replace the last turns of an execution, add to its pool, and change the transcript's own fields, but for
        its project and title. The texts that it gave out may have been masked since. After `MustReadWhole` it is of no
        more use.
        """


@runtime_checkable
class Follower(Protocol):
    def follow(self, session: SessionRef) -> GrowingSession:
        """Read a session as `Adapter.read` does, and remember where its files ended."""
