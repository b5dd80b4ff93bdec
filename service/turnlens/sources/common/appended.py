"""Read only what was appended to a JSON Lines file since it was last read."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from xxhash import xxh3_128

from turnlens.sources.common.fields import Json
from turnlens.sources.common.jsonl import Decoded, JsonLines
from turnlens.sources.following import MustReadWhole

_CHUNK_BYTES = 2**18


class AppendedLines(JsonLines):
    """Each pass over it gives the objects that are new. It raises `MustReadWhole` if the file did not only grow."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._length = 0  # Of the lines that were read to their line break, as is the digest.
        self._digest = xxh3_128()
        self._ends_in_mid_line = False

    def decoded(self, decode: Callable[[bytes], Decoded]) -> Iterator[Decoded | Json]:
        self.unfinished, last_used_line = False, 0
        for record in super().decoded(decode):
            last_used_line = self.line_count
            yield record
        if self.unfinished and last_used_line < self.line_count:
            # Nothing was taken from the half-written line, so the next pass can read it from its start.
            self.line_count -= 1
            self._ends_in_mid_line = False

    def open(self) -> BinaryIO:
        with self.path.open("rb") as file:
            if self._ends_in_mid_line or not self._begins_as_before(file):
                raise MustReadWhole
            added = file.read()
        finished_length = added.rfind(b"\n") + 1
        self._length += finished_length
        self._digest.update(memoryview(added)[:finished_length])
        self._ends_in_mid_line = finished_length < len(added)
        return BytesIO(added)

    def _begins_as_before(self, file: BinaryIO) -> bool:
        digest, left = xxh3_128(), self._length
        while chunk := file.read(min(left, _CHUNK_BYTES)):
            digest.update(chunk)
            left -= len(chunk)
        return digest.digest() == self._digest.digest()
