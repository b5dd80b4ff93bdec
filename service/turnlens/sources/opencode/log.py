"""One opencode session as it is stored, before any meaning is read into it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from turnlens.sources.common.fields import Json, mapping, text, timestamp

_PLACEHOLDER_TITLE = re.compile(r"(New|Child) session - \d{4}-\d\d-\d\dT[\d:.]+Z( \(fork #\d+\))*")


@dataclass(slots=True)
class SessionLog:
    """One stored session. Messages are shaped as in exports: `{info, parts}` in 1.x, and `{id, type, …}` in 2.x.

    A session that lived through an upgrade holds both shapes.
    """

    id: str
    parent_id: str | None = None
    title: str | None = None
    directory: str | None = None
    version: str | None = None  # The release that created the session; later ones may have added to it.
    agent: str | None = None
    created_at: int | None = None
    updated_at: int | None = None
    revert: Json = field(default_factory=dict)
    messages: list[Json] = field(default_factory=list)
    unreadable: int = 0

    @property
    def given_title(self) -> str | None:
        """The title, unless it is the timestamp that stands in until one is made."""
        return None if _PLACEHOLDER_TITLE.fullmatch(self.title or "") else self.title


def is_v1(message: Json) -> bool:
    return "info" in message


def header(message: Json) -> Json:
    return mapping(message["info"]) if is_v1(message) else message


def message_id(message: Json) -> str | None:
    return text(header(message).get("id"))


def time_of(record: Json, moment: str) -> int | None:
    return timestamp(mapping(record.get("time")).get(moment))
