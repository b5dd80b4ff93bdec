"""Records as they are stored: in chunks of MessagePack, compressed. This is the only copy of what the log said."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar, cast

import zstandard
from msgspec import Raw, msgpack
from xxhash import xxh3_128_digest

from turnlens.analysis.graph import RECORDS, SessionGraph, SessionRecord

Record = TypeVar("Record")

CHUNK_LENGTH = 128  # Records. One is read by unpacking its chunk, which takes less time than a statement does.
_CHUNKS_OF_A_KIND = 2**17  # Enough for the most records that a session may have.
_FIRST_CHUNK_NOS = {kind: position * _CHUNKS_OF_A_KIND for position, kind in enumerate(RECORDS)}


def chunk_no(kind: type, record_no: int) -> int:
    return _FIRST_CHUNK_NOS[kind] + record_no // CHUNK_LENGTH


def chunk_nos(kind: type) -> range:
    return range(_FIRST_CHUNK_NOS[kind], _FIRST_CHUNK_NOS[kind] + _CHUNKS_OF_A_KIND)


class ChunkMaker:
    """Makes a graph's chunks, and again after it has grown. One that has not changed is not compressed again."""

    def __init__(self) -> None:
        self._by_digest: dict[bytes, bytes] = {}

    def chunks_of(self, graph: SessionGraph) -> dict[int, bytes]:
        compress, earlier, chunks = zstandard.ZstdCompressor(level=1).compress, self._by_digest, {}
        self._by_digest = {}
        for kind, name in RECORDS.items():
            for start in range(0, len(getattr(graph, name)), CHUNK_LENGTH):
                plain = msgpack.encode(getattr(graph, name)[start : start + CHUNK_LENGTH])
                digest = xxh3_128_digest(plain)
                chunks[chunk_no(kind, start)] = self._by_digest[digest] = earlier.get(digest) or compress(plain)
        return chunks


def decode_chunks(kind: type[Record], chunks: Iterable[bytes]) -> list[Record]:
    return [record for data in chunks for record in _decoder(list[kind]).decode(zstandard.decompress(data))]  # type: ignore[valid-type]


def split_chunk(data: bytes) -> Sequence[Raw]:
    """Its records, for `decode_record`. Most reads need only a few of them."""
    records: list[Raw] = _decoder(list[Raw]).decode(zstandard.decompress(data))
    return records


def decode_record(kind: type[Record], data: Raw) -> Record:
    record: Record = _decoder(cast("type", kind)).decode(data)
    return record


def decode_graph(session: SessionRecord, chunks: Mapping[int, bytes]) -> SessionGraph:
    graph, numbers = SessionGraph(session), sorted(chunks)
    for kind, name in RECORDS.items():
        setattr(graph, name, decode_chunks(kind, (chunks[no] for no in numbers if no in chunk_nos(kind))))
    return graph


@cache
def _decoder(kind: Any) -> msgpack.Decoder[Any]:
    return msgpack.Decoder(kind)
