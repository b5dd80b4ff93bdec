"""Know a message again when the log repeats it, in a patch or under a new id."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from turnlens.transcript import Message


class Originals:
    """A repeated message must be the same object as before, so that its cost leads back to where it came from."""

    def __init__(self) -> None:
        self._latest: dict[Hashable, Message] = {}

    def add(self, message: Message) -> None:
        self._latest[_content(message)] = message

    def find(self, message: Message, likely: Sequence[Message] = ()) -> Message | None:
        """An earlier message that says the same. Two can be alike, so the `likely` ones come first."""
        content = _content(message)
        return next((each for each in likely if _content(each) == content), None) or self._latest.get(content)


def _content(message: Message) -> Hashable:
    # The agent trims an answer when it first logs it, and not when it repeats it.
    return message.role, *((part.kind, part.name, part.text.strip()) for part in message.parts)
