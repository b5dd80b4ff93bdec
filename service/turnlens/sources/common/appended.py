"""Read only what was appended to a JSON Lines file since it was last read."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from xxhash import xxh3_128

from turnlens.sources.common.jsonl import JsonLines
from turnlens.sources.following import MustReadWhole

_CHUNK_BYTES = 2**18


class AppendedLines(JsonLines):
    """Each pass over it gives the objects that are new. It raises `MustReadWhole` if the file did not only grow."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._length = 0
        self._digest = xxh3_128()
        self._ends_in_mid_line = False

    def open(self) -> BinaryIO:
        with self.path.open("rb") as file:
            if self._ends_in_mid_line or not self._begins_as_before(file):
                raise MustReadWhole
            added = file.read()
        self._length += len(added)
        self._digest.update(added)
        self._ends_in_mid_line = added[-1:] not in (b"", b"\n")
        return BytesIO(added)

    def _begins_as_before(self, file: BinaryIO) -> bool:
        digest, left = xxh3_128(), self._length
        while chunk := file.read(min(left, _CHUNK_BYTES)):
            digest.update(chunk)
            left -= len(chunk)
        return digest.digest() == self._digest.digest()
