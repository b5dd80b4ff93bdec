"""Which records each file of a log held. Comparing two readings tells an older or damaged copy from a newer one."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterable
from dataclasses import dataclass, field

from xxhash import xxh3_64_intdigest

from turnlens.transcript import Transcript

_CHUNK_LENGTH = 250  # Two chunks fit a page of SQLite.


def _hash(name: str) -> int:
    return xxh3_64_intdigest(name.encode())


@dataclass(frozen=True, slots=True)
class LogContents:
    """For each file, its records' ids in order. Both are hashed. It is empty where they are not known."""

    files: dict[int, list[int]] = field(default_factory=dict)

    @classmethod
    def of(cls, transcript: Transcript) -> LogContents:
        listed = transcript.record_ids.items()
        return cls({_hash(file): list(map(_hash, dict.fromkeys(ids))) for file, ids in listed})

    @classmethod
    def decode(cls, chunks: Iterable[bytes]) -> LogContents:
        files: dict[int, list[int]] = {}
        for chunk in chunks:
            file, *ids = struct.unpack(f"<{len(chunk) // 8}Q", chunk)
            files.setdefault(file, []).extend(ids)
        return cls(files)

    def encode(self) -> list[bytes]:
        """Each chunk is a file and some of its records. So most stay the same as a log grows."""
        chunks = [
            (file, *ids[start : start + _CHUNK_LENGTH])
            for file, ids in self.files.items()
            for start in range(0, len(ids) or 1, _CHUNK_LENGTH)
        ]
        return [struct.pack(f"<{len(chunk)}Q", *chunk) for chunk in chunks]

    def __bool__(self) -> bool:
        return bool(self.files)

    def files_with_more_than(self, other: LogContents) -> set[int]:
        """The files in which this has a record that `other` lacks."""
        return {file for file, ids in self.files.items() if not _is_within(ids, other.files.get(file, []))}

    def covers(self, other: LogContents) -> bool:
        """Whether this is known to have every record of `other`."""
        return bool(self and other) and not other.files_with_more_than(self)

    def union(self, other: LogContents) -> LogContents:
        """It is unknown if either is, since it would otherwise claim to list everything."""
        if not (self and other):
            return LogContents()
        both = {file: [*self.files.get(file, ()), *other.files.get(file, ())] for file in self.files | other.files}
        return LogContents({file: list(dict.fromkeys(ids)) for file, ids in both.items()})


def _is_within(ids: list[int], others: list[int]) -> bool:
    return ids == others[: len(ids)] or set(others).issuperset(ids)


class Comparison:
    """Says, for each turn, whether the new reading of a log or the stored one saw more of the file it came from.

    A record whose neighbour is damaged can be read as a turn that the whole log does not have, such as a tool result
    with no call. The side that saw both records knows better, so such a turn is not kept.
    """

    def __init__(self, new: LogContents, stored: LogContents) -> None:
        self._new_files, self._stored_files = _files_by_record(new), _files_by_record(stored)
        self._incomplete = stored.files_with_more_than(new)
        self._mended = {file for file, ids in new.files.items() if self._fills_a_hole(ids)}
        self.is_known = bool(new and stored)

    def new_is_complete(self, turn_key: str) -> bool:
        """Whether the new reading has all that was stored of this turn's files."""
        record = _record_of(turn_key)
        return self.is_known and record in self._new_files and self._incomplete.isdisjoint(self._files_of(record))

    def new_disproves(self, stored_key: str) -> bool:
        record = _record_of(stored_key)
        return record in self._new_files and self._files_of(record) & self._incomplete <= self._mended

    def stored_disproves(self, new_key: str) -> bool:
        record = _record_of(new_key)
        in_both = self._stored_files.get(record, set()) & self._new_files.get(record, set())
        return bool(in_both) and in_both <= self._incomplete

    def _files_of(self, record: int) -> set[int]:
        """A subagent's file can repeat its parent's records."""
        return self._new_files[record] | self._stored_files.get(record, set())

    def _fills_a_hole(self, ids: list[int]) -> bool:
        known = [record in self._stored_files for record in ids]
        return False in known and True in known[known.index(False) :]


def _files_by_record(contents: LogContents) -> dict[int, set[int]]:
    files: dict[int, set[int]] = {}
    for file, ids in contents.files.items():
        for record in ids:
            files.setdefault(record, set()).add(file)
    return files


def _record_of(turn_key: str) -> int:
    """A key is a record's id, perhaps after a `prefix:`, and perhaps before `:advisor`, a `:number` or a `#number`."""
    return _hash(re.sub(r"(:advisor|[:#]\d+)+$", "", turn_key).rpartition(":")[2])
