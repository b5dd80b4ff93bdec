"""A whole session in the form in which it is stored. It is cheap to load, and to send to a worker or back."""

from __future__ import annotations

import base64
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from xxhash import xxh3_128

from turnlens.analysis.graph import MessageRecord, SessionGraph
from turnlens.analysis.merging.contents import LogContents
from turnlens.analysis.merging.readings import Reading
from turnlens.analysis.merging.restore import restore
from turnlens.store.encode.packing import ZSTD, Blob, Packed, decode_body, decompress
from turnlens.store.encode.records import CHUNK_LENGTH, ChunkMaker, chunk_no, decode_chunks, decode_graph
from turnlens.store.encode.rows import Rows, changed_rows, rows_of, session_columns, session_record
from turnlens.transcript import Part, PartKind, PlanReading, Problem

Record = TypeVar("Record")


@dataclass(slots=True)
class EncodedSession:
    columns: dict[str, Any]  # Of the session's own row.
    rows: Rows
    blobs: dict[str, Blob]

    @property
    def task_id(self) -> str:
        return str(self.columns["task_id"])

    @property
    def is_masked(self) -> bool:
        return self.columns["masked_secret_count"] is not None

    @property
    def log_contents(self) -> LogContents:
        return LogContents.decode(data for _, (data,) in sorted(self.rows["log_contents"].items()))

    def graph(self) -> SessionGraph:
        return decode_graph(session_record(self.columns), {no: data for no, (data,) in self.rows["records"].items()})

    def records(self, kind: type[Record], nos: Collection[int]) -> dict[int, Record]:
        chunks = {no: decode_chunks(kind, self.rows["records"][no]) for no in {chunk_no(kind, no) for no in nos}}
        return {no: chunks[chunk_no(kind, no)][no % CHUNK_LENGTH] for no in nos}

    def bodies(self, messages: Iterable[MessageRecord]) -> list[list[Part]]:
        """One whose text is not kept has no parts."""
        unpack = lru_cache(maxsize=1)(lambda pack_no: decompress(ZSTD, self.rows["packs"][pack_no][-1]))
        bodies = []
        for message in messages:
            if message.blob:
                bodies.append(decode_body(decompress(ZSTD, self.blobs[message.blob].data)))
            elif message.pack_no is None:
                bodies.append([])
            else:
                bodies.append(decode_body(unpack(message.pack_no)[message.pack_start : message.pack_end]))
        return bodies

    def reading(self, *, keep_previews: bool = True) -> Reading:
        """The transcript that it was made from."""
        graph = self.graph()
        bodies = self.bodies(graph.messages)
        for part in (part for parts in bodies for part in parts if part.kind is PartKind.IMAGE):
            image = self.blobs.get(part.text)
            part.text = base64.b64encode(decompress(image.codec, image.data)).decode() if image else ""
        return restore(graph, bodies, self.log_contents, keep_previews=keep_previews)


def encode_session(
    graph: SessionGraph,
    packed: Packed | None,
    contents: LogContents,
    masked_secret_count: int | None,
    chunk_maker: ChunkMaker | None = None,
) -> EncodedSession:
    """With nothing `packed`, it is metadata only."""
    packs, blobs = (packed.packs, packed.blobs) if packed else ({}, {})
    rows: Rows = rows_of(graph, chunk_maker) | {
        "packs": {no: (ZSTD, len(data), data) for no, data in packs.items()},
        "blob_uses": dict(enumerate(zip(blobs))),
        "log_contents": log_contents_rows(contents),
    }
    columns = session_columns(graph.session)
    columns |= {"metadata_only": packed is None, "masked_secret_count": masked_secret_count}
    columns["content_bytes"] = sum(map(len, [*packs.values(), *(blob.data for blob in blobs.values())]))
    digest = xxh3_128(msgspec.json.encode(columns))
    for (chunk,) in rows["records"].values():  # A message's record has a digest of its text.
        digest.update(chunk)
    return EncodedSession(columns | {"digest": digest.hexdigest()}, rows, blobs)


def log_contents_rows(contents: LogContents) -> dict[int, tuple[Any, ...]]:
    return dict(enumerate(zip(contents.encode())))


@dataclass(frozen=True, slots=True)
class Growth:
    """A session as its changes from an earlier one, which is all that a worker need send of a log that grew."""

    changed: EncodedSession
    removed: dict[str, set[int]]

    @classmethod
    def between(cls, earlier: EncodedSession, later: EncodedSession) -> Growth:
        rows = {table: changed_rows(own, earlier.rows[table]) for table, own in later.rows.items()}
        blobs = {digest: blob for digest, blob in later.blobs.items() if digest not in earlier.blobs}
        removed = {table: own.keys() - later.rows[table].keys() for table, own in earlier.rows.items()}
        return cls(replace(later, rows=rows, blobs=blobs), removed)

    def applied_to(self, earlier: EncodedSession) -> EncodedSession:
        rows = {table: own | self.changed.rows[table] for table, own in earlier.rows.items()}
        for table, nos in self.removed.items():
            for no in nos:
                del rows[table][no]
        return EncodedSession(self.changed.columns, rows, earlier.blobs | self.changed.blobs)


@dataclass(frozen=True, slots=True)
class Proposal:
    """What a worker made of a log."""

    session: EncodedSession | None  # None: the stored session stays as it is.
    is_another_run: bool = False  # The stored session that has its id is a different one.
    lacks_evicted_text: bool = False  # Some messages came from the store without their text, and the log lacks them.
    removes_text: bool = False
    absorbed: Sequence[str] = ()  # The ids of the stored sessions that are now parts of it.
    warnings: Sequence[Problem] = ()
    printed_plan_readings: Sequence[PlanReading] = ()  # They outlive the printed output, which gives way to the log.
