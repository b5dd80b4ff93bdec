"""Turn message bodies into packs, blobs and search terms. It touches no database, so that workers can do it."""

from __future__ import annotations

import base64
import binascii
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

import orjson
import zstandard
from xxhash import xxh3_64_intdigest

from turnlens.analysis.graph import MessageRecord, SessionGraph
from turnlens.analysis.text import storable
from turnlens.store.encode.terms import index_terms, searchable_text
from turnlens.transcript import Category, ContentState, Part, PartKind

ZSTD, RAW = "zstd", "raw"
MAX_BODY_BYTES = 8 * 2**20
_PACK_BYTES = 64 * 1024  # Four times as much would save a tenth of the space, and slow every read.
_SMALLEST_PACK_BYTES = 16 * 1024
_SHARED_CATEGORIES = (Category.SYSTEM, Category.TOOL_SCHEMAS)
_SMALLEST_BLOB = 2048
_CUT_NOTE = "bytes not kept: the limit is"


class Blob(NamedTuple):
    codec: str
    media_type: str | None
    data: bytes


@dataclass(slots=True)
class Packed:
    packs: dict[int, bytes] = field(default_factory=dict)  # Each has the number of its first message.
    blobs: dict[str, Blob] = field(default_factory=dict)
    terms: dict[int, bytes] = field(
        default_factory=dict
    )  # By message number. The writer makes any that it needs and lacks.


def decode_body(data: bytes) -> list[Part]:
    """The parts of a stored message. An image's `text` is the digest of its blob, or empty."""
    return [Part(PartKind(kind), text, name) for kind, text, name in orjson.loads(data)]


def decompress(codec: str, data: bytes) -> bytes:
    return zstandard.decompress(data) if codec == ZSTD else data


def pack(graph: SessionGraph, bodies: list[list[Part]], *, with_terms: bool = True) -> Packed:
    """Compress and index the bodies, and note in each message's record where its body went.

    It empties `bodies` as it goes, so that a long session's text and its search terms are not both in memory.
    """
    packed, compressor = Packed(), zstandard.ZstdCompressor(level=3)
    pending, pack_no = bytearray(), 0
    execution_starts = {execution.first_message_no for execution in graph.executions}
    for no, (message, parts) in enumerate(zip(graph.messages, bodies, strict=True)):
        bodies[no] = []
        # An execution begins a new pack, so that its packs stay the same while another one grows.
        if len(pending) >= (_SMALLEST_PACK_BYTES if no in execution_starts else _PACK_BYTES):
            packed.packs[pack_no] = compressor.compress(pending)
            pending.clear()
        if message.state == ContentState.EVICTED and not parts:
            continue
        if message.byte_count > MAX_BODY_BYTES and not _was_cut(message, parts):
            parts = _head_and_tail(message, parts)
        if message.image_count:
            parts = [_keep_image(part, packed) if part.kind == PartKind.IMAGE else part for part in parts]
        body = orjson.dumps([(part.kind, part.text, part.name) for part in parts])
        message.digest = xxh3_64_intdigest(body) >> 1
        if message.turn_no is not None and message.stands_for_no is None:
            message.indexed = True
            if with_terms:
                packed.terms[no] = index_terms(searchable_text(parts))
        if len(body) >= _SMALLEST_BLOB and message.category in _SHARED_CATEGORIES:
            digest = message.blob = sha256(body).hexdigest()
            if digest not in packed.blobs:
                packed.blobs[digest] = Blob(ZSTD, None, compressor.compress(body))
            continue
        pack_no = pack_no if pending else no
        message.pack_no, message.pack_start = pack_no, len(pending)
        pending += body
        message.pack_end = len(pending)
    if pending:
        packed.packs[pack_no] = compressor.compress(pending)
    return packed


def _keep_image(part: Part, packed: Packed) -> Part:
    try:
        data = base64.b64decode(part.text)
    except (binascii.Error, ValueError):
        data = b""
    digest = sha256(data).hexdigest() if data else ""
    if data:
        packed.blobs[digest] = Blob(RAW, storable(part.name) or "application/octet-stream", data)
    return Part(PartKind.IMAGE, digest, part.name)


def _was_cut(message: MessageRecord, parts: list[Part]) -> bool:
    """A body that comes from the store keeps its first size, and must not be cut a second time."""
    return message.state == ContentState.TRUNCATED and any(_CUT_NOTE in part.text for part in parts)


def _head_and_tail(message: MessageRecord, parts: list[Part]) -> list[Part]:
    message.state = ContentState.TRUNCATED

    def cut(part: Part) -> Part:
        data = part.text.encode()
        kept = len(data) * MAX_BODY_BYTES // message.byte_count // 2
        if part.kind == PartKind.IMAGE or len(data) < _PACK_BYTES:
            return part
        note = f"\n[… {len(data) - 2 * kept:,} {_CUT_NOTE} {MAX_BODY_BYTES // 2**20} MiB a message …]\n"
        text = data[:kept].decode(errors="ignore") + note + data[-kept:].decode(errors="ignore")
        return Part(part.kind, text, part.name)

    return [cut(part) for part in parts]
