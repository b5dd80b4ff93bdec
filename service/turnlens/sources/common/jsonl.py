"""JSON and JSON Lines as agents really leave them: appended to, cut short and sometimes damaged."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import msgspec

from turnlens.sources.common.encoding import file_text, utf8_text
from turnlens.sources.common.fields import Json
from turnlens.transcript import Problem
from turnlens.wording import Parameters

Decoded = TypeVar("Decoded")

MAX_LINE_BYTES = 128 * 2**20
MAX_NESTING = 1024  # About where the parser stops, which is at Python's limit on recursion.

_decode_object = msgspec.json.Decoder(Json).decode
# msgspec refuses what JSON forbids and agents still write: lone surrogates, raw control characters, NaN and Infinity.
_LENIENT = json.JSONDecoder(strict=False, parse_constant=lambda name: None)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_PADDING = re.compile(r"[\s\x00\ufeff]*")
_MAX_RESTARTS = 64
_PEEK_BAD_LINES = 200


def parse_json(data: bytes | str) -> Any:
    """One JSON value, with what is not valid Unicode replaced. Raises `ValueError`."""
    try:
        return msgspec.json.decode(data)
    except (ValueError, RecursionError):
        source = file_text(data) if isinstance(data, bytes) else data
        try:
            return _valid_unicode(_LENIENT.decode(source))
        except RecursionError:
            raise ValueError(f"nested over {MAX_NESTING} levels deep") from None


def _valid_unicode(value: object) -> Any:
    return msgspec.json.decode(_LONE_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))


class JsonLines:
    """The objects in a file, in order. Once they are read, it can say what had to be skipped."""

    def __init__(self, path: Path, *, peek: bool = False) -> None:
        """`peek` is for a look at the start of a file: it reads little ahead, and gives up on what is not JSON."""
        self.path = path
        self.peek = peek
        self.line_count = 0
        self.skipped: list[int] = []
        self.too_long = False
        self.unfinished = False

    def open(self) -> BinaryIO:
        """A source whose logs are compressed overrides this."""
        return self.path.open("rb", buffering=2**14 if self.peek else 2**18)

    def __iter__(self) -> Iterator[Json]:
        return self.decoded(_decode_object)

    def decoded(self, decode: Callable[[bytes], Decoded]) -> Iterator[Decoded | Json]:
        """Each line as `decode` reads it. One that it refuses is given as the plain objects that it holds."""
        with self.open() as file:
            while line := file.readline(MAX_LINE_BYTES):
                self.line_count += 1
                if len(line) == MAX_LINE_BYTES and not line.endswith(b"\n"):
                    while (rest := file.readline(2**20)) and not rest.endswith(b"\n"):
                        pass
                    self.too_long = True
                    self.skipped.append(self.line_count)
                    continue
                try:
                    record = decode(line)
                except (ValueError, RecursionError):
                    records, whole = _objects_in(line)
                else:
                    yield record
                    continue
                yield from records
                if not whole and line.endswith(b"\n"):
                    self.skipped.append(self.line_count)
                elif not whole:
                    self.unfinished = True
                if self.peek and len(self.skipped) >= _PEEK_BAD_LINES:
                    return

    def warnings(self) -> list[Problem]:
        found = []
        if self.skipped:
            listed = ", ".join(map(str, self.skipped[:10])) + (", …" if len(self.skipped) > 10 else "")
            facts: Parameters = {"count": len(self.skipped), "lines": listed, "levels": MAX_NESTING}
            if self.too_long:
                found.append(Problem.of("SKIPPED_LINES.long", **facts, mebibytes=MAX_LINE_BYTES // 2**20))
            else:
                found.append(Problem.of("SKIPPED_LINES.lines", **facts))
        if self.unfinished:
            found.append(Problem.of("UNFINISHED_LINE"))
        return [warning.at(self.path.name) for warning in found]


def _objects_in(line: bytes) -> tuple[list[Json], bool]:
    try:
        return [_decode_object(line)], True
    except (ValueError, RecursionError):
        return _recover_records(utf8_text(line))


def _recover_records(line: str) -> tuple[list[Json], bool]:
    """The records of a line that is padded, joined to another or torn, and whether nothing was lost."""
    records, position = _decode_run(line, 0)
    if position == len(line):
        return records, True
    # A write that was torn is followed, on the same line, by the next whole record. Only a run of objects
    # that reaches the end of a finished line can be that record, rather than a piece of the torn one.
    if line.endswith("\n"):
        for _ in range(_MAX_RESTARTS):
            position = line.find('{"', position + 1)
            if position < 0:
                break
            rest, end = _decode_run(line, position)
            if end == len(line):
                return records + rest, False
            position = max(position, end - 1)
    return records, False


def _decode_run(line: str, position: int) -> tuple[list[Json], int]:
    records: list[Json] = []
    while True:
        padding = _PADDING.match(line, position)
        position = padding.end() if padding else position
        if not line.startswith("{", position):
            return records, position
        try:
            record, end = _LENIENT.raw_decode(line, position)
            records.append(_valid_unicode(record))
        except (ValueError, RecursionError):
            return records, position
        position = end


def json_or_text(content: str) -> object:
    """Parse text that may be JSON. If it is not, return the text itself."""
    try:
        return parse_json(content)
    except ValueError:
        return content
