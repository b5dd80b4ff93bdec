"""Read some records, without the rest of their sessions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from msgspec import Raw

from turnlens.analysis.graph import Numbered
from turnlens.store.db.ids import first_row_id, number_of, session_id_of, sibling_id
from turnlens.store.db.sql import Db, within_ranges
from turnlens.store.encode.records import CHUNK_LENGTH, chunk_no, decode_chunks, decode_record, split_chunk

Record = TypeVar("Record", bound=Numbered)


class RecordReader:
    """It remembers what it has read, so use one with one snapshot. Each call is one statement at most."""

    def __init__(self) -> None:
        self._chunks: dict[int, Sequence[Raw]] = {}
        self._records: dict[tuple[type, int], Any] = {}

    async def by_ids(self, db: Db, kind: type[Record], ids: Collection[int]) -> dict[int, Record]:
        """An id that no record has is left out."""
        chunk_ids = {each: sibling_id(each, chunk_no(kind, number_of(each))) for each in ids}
        if lacking := set(chunk_ids.values()) - self._chunks.keys():
            where = db.among("id", lacking)
            for chunk_id, data in await db.fetch(f"SELECT id, data FROM records WHERE {where.sql}", where.params):
                self._chunks[chunk_id] = split_chunk(data)
        for record_id, chunk_id in chunk_ids.items():
            chunk, position = self._chunks.get(chunk_id, ()), record_id % CHUNK_LENGTH
            if (kind, record_id) not in self._records and position < len(chunk):
                record = self._records[kind, record_id] = decode_record(kind, chunk[position])
                record.id = record_id
        return {each: self._records[kind, each] for each in ids if (kind, each) in self._records}


async def records_in(db: Db, kind: type[Record], spans: Sequence[range]) -> list[list[Record]]:
    """For each span of ids, which lies within one session, the records that it has."""

    def chunk_id(record_id: int) -> int:
        return sibling_id(record_id, chunk_no(kind, number_of(record_id)))

    chunk_spans = [range(chunk_id(span.start), chunk_id(max(span.stop - 1, span.start)) + 1) for span in spans]
    where = within_ranges([(each.start, each.stop) for each in chunk_spans])
    chunks: defaultdict[int, list[Any]] = defaultdict(list)  # By session.
    for row in await db.fetch(f"SELECT id, data FROM records WHERE {where.sql} ORDER BY id", where.params):
        chunks[session_id_of(row[0])].append(row)
    found = []
    for span, chunk_ids in zip(spans, chunk_spans, strict=True):
        records = decode_chunks(kind, (data for each, data in chunks[session_id_of(span.start)] if each in chunk_ids))
        records = records[span.start % CHUNK_LENGTH :][: len(span)]
        for record, record_id in zip(records, span, strict=False):
            record.id = record_id
        found.append(records)
    return found


async def records_of_sessions(db: Db, kind: type[Record], session_ids: Sequence[int]) -> list[list[Record]]:
    return await records_in(db, kind, [range(first_row_id(each), first_row_id(each + 1)) for each in session_ids])
