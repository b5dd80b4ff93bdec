"""Read a chat file of either format as one stream of records."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from turnlens.limits import LimitExceeded
from turnlens.sources.common.fields import Json, json_text, mapping, mappings, text
from turnlens.sources.common.jsonl import JsonLines, parse_json
from turnlens.sources.common.warnings import skipped_records
from turnlens.transcript import Problem, TurnlensError

MAX_DOCUMENT_BYTES = 256 * 2**20  # A document cannot be streamed, and takes several times its size in memory.


def is_document(path: Path) -> bool:
    """Whether the file is one JSON document that the agent writes again after every change."""
    if path.suffix.lower() == ".json":
        return True
    with path.open("rb") as file:  # Tools that save chats may give one another name.
        return file.readline(16).removeprefix(BOM_UTF8).strip() == b"{"


class ChatFile:
    """The header, then each message or change. Once they are read, it can say what had to be skipped."""

    def __init__(self, path: Path, *, peek: bool = False) -> None:
        self.path = path
        self._lines = JsonLines(path, peek=peek)
        self._skipped_messages = 0

    def __iter__(self) -> Iterator[Json]:
        for record in [self._document()] if is_document(self.path) else self._lines:
            messages = record.pop("messages", None) if "sessionId" in record else None
            yield record
            if isinstance(messages, list):
                self._skipped_messages += len(messages) - len(mappings(messages))
                yield from mappings(messages)

    @property
    def skipped(self) -> int:
        """How many records have been skipped so far."""
        return len(self._lines.skipped) + self._skipped_messages

    def warnings(self) -> list[Problem]:
        if self._skipped_messages:
            return [*self._lines.warnings(), skipped_records(self._skipped_messages).at(self.path.name)]
        return self._lines.warnings()

    def _document(self) -> Json:
        if self.path.stat().st_size > MAX_DOCUMENT_BYTES:
            raise LimitExceeded(
                f"{self.path.name} is over the limit of {MAX_DOCUMENT_BYTES // 2**20} MiB for a Gemini CLI chat that "
                "is one JSON document. Resume it in a current Gemini CLI, which converts it to JSON Lines."
            )
        try:
            document = mapping(parse_json(self.path.read_bytes()))
        except ValueError:
            document = {}
        if not isinstance(document.get("messages"), list):
            raise TurnlensError.of("UNREADABLE.gemini", file=self.path.name)
        return document


def messages_in(record: Json) -> list[Json]:
    """The whole messages that a record holds: itself, or the list that it sets."""
    return [record] if "id" in record else mappings(mapping(record.get("$set")).get("messages"))


def ids_in(record: Json) -> Iterator[str]:
    """Name each fact that a record adds, so that a copy of the log that lacks one is known to be older or damaged.

    A message is written again under the same id as it progresses, so its id alone is not enough.
    """
    for message in messages_in(record):
        if not (message_id := text(message.get("id"))):
            continue
        yield message_id
        if message.get("tokens"):
            yield f"{message_id}/tokens"
        for tool in mappings(message.get("toolCalls")):
            yield f"{tool.get('id')}"
            yield f"{message_id}/{tool.get('id')}/{tool.get('status')}"
    if "$patch" in record or "$rewindTo" in record or mapping(record.get("$set")).keys() & {"messages", "summary"}:
        yield xxh3_64_hexdigest(json_text(record).encode())
