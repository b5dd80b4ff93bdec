"""A prepared session as its changes from an earlier one, which is all that a worker need send of a log that grew."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import compress, count
from operator import is_not
from typing import TypeVar

from turnlens.store.encode.columns import Row
from turnlens.store.encode.packing import Blob, Packed
from turnlens.store.encode.prepared import PreparedSession

Key = TypeVar("Key")
Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Changes:
    header: PreparedSession  # All but its rows and text.
    row_counts: dict[str, int]
    rows: dict[str, dict[int, Row]]  # By table and number.
    packs: dict[int, bytes | None]  # None: as before.
    blobs: dict[str, Blob | None]

    @classmethod
    def between(cls, earlier: PreparedSession, later: PreparedSession) -> Changes:
        """What was reused from `earlier` is the very same object in `later`."""
        return cls(
            replace(later, rows={}, packed=Packed()),
            {name: len(rows) for name, rows in later.rows.items()},
            {name: _new_rows(rows, earlier.rows[name]) for name, rows in later.rows.items()},
            _new_values(later.packed.packs, earlier.packed.packs),
            _new_values(later.packed.blobs, earlier.packed.blobs),
        )

    def applied_to(self, earlier: PreparedSession) -> PreparedSession:
        tables = {}
        for name, row_count in self.row_counts.items():
            rows = tables[name] = earlier.rows[name][:row_count]
            rows += [()] * (row_count - len(rows))
            for no, row in self.rows[name].items():
                rows[no] = row
        packs = {no: data or earlier.packed.packs[no] for no, data in self.packs.items()}
        blobs = {digest: blob or earlier.packed.blobs[digest] for digest, blob in self.blobs.items()}
        return replace(self.header, rows=tables, packed=Packed(packs, blobs))


def _new_rows(rows: list[Row], earlier: list[Row]) -> dict[int, Row]:
    return {no: rows[no] for no in (*compress(count(), map(is_not, rows, earlier)), *range(len(earlier), len(rows)))}


def _new_values(values: Mapping[Key, Value], earlier: Mapping[Key, Value]) -> dict[Key, Value | None]:
    return {key: None if earlier.get(key) is value else value for key, value in values.items()}
