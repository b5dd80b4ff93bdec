"""Turn message bodies into packs and blobs. It touches no database, so that workers can do it."""

from __future__ import annotations

import base64
import binascii
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

import msgspec
import zstandard
from xxhash import xxh3_64_intdigest

from turnlens.analysis.graph import MessageRecord, SessionGraph
from turnlens.analysis.messages import is_blank
from turnlens.analysis.text import storable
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


def decode_body(data: bytes) -> list[Part]:
    """The parts of a stored message. An image's `text` is the digest of its blob, or empty."""
    return [Part(PartKind(kind), text, name) for kind, text, name in msgspec.json.decode(data)]


def decompress(codec: str, data: bytes) -> bytes:
    return zstandard.decompress(data) if codec == ZSTD else data


def pack(graph: SessionGraph, bodies: list[list[Part]], earlier: Packed | None = None) -> Packed:
    """Compress the bodies, and note in each message's record where its body went.

    It empties `bodies` as it goes, so that a long session's text is freed as it is packed.
    `earlier` is what this gave before the session grew. Records that it has already seen keep their packs if they can.
    """
    packer = _Packer(earlier or Packed())
    execution_starts = {execution.first_message_no for execution in graph.executions}
    for no, (message, parts) in enumerate(zip(graph.messages, bodies, strict=True)):
        bodies[no] = []
        # A pack ends where the messages may grow, so that the packs after it stay the same.
        if packer.size >= (_SMALLEST_PACK_BYTES if no in execution_starts else _PACK_BYTES):
            packer.close()
        if not parts and is_blank(message):
            packer.close()
        elif parts or message.state != ContentState.EVICTED:
            packer.add(no, message, parts)
            message.searchable = message.turn_no is not None and message.stands_for_no is None
    packer.close()
    return packer.packed


class _Packer:
    """Fills one pack at a time."""

    def __init__(self, earlier: Packed) -> None:
        self.packed = Packed(blobs=dict(earlier.blobs))
        self.size = 0
        self._earlier_packs = earlier.packs
        self._compressor = zstandard.ZstdCompressor(level=3)
        self._pack_no = 0
        self._pending: list[bytes | tuple[MessageRecord, list[Part]]] = []  # The latter are encoded only if needed.
        self._is_as_before = True  # So far, each body lies where it did in an earlier pack.

    def add(self, no: int, message: MessageRecord, parts: list[Part]) -> None:
        if message.blob:
            return
        pack_no = self._pack_no = self._pack_no if self._pending else no
        if message.pack_start is not None and message.pack_end is not None:
            self._is_as_before &= message.pack_no == pack_no and message.pack_start == self.size
            self._pending.append((message, parts))
            length = message.pack_end - message.pack_start
        else:
            parts = self._as_kept(message, parts)
            body = _encode_body(parts)
            message.digest, length = xxh3_64_intdigest(body) >> 1, len(body)
            if length >= _SMALLEST_BLOB and message.category in _SHARED_CATEGORIES:
                message.blob = self._add_blob(body)
                return
            self._is_as_before = False
            self._pending.append(body)
        message.pack_no, message.pack_start, message.pack_end = pack_no, self.size, self.size + length
        self.size += length

    def close(self) -> None:
        if not self._pending:
            return
        data = self._earlier_packs.get(self._pack_no) if self._is_as_before else None
        if data is None or zstandard.frame_content_size(data) != self.size:
            bodies = [each if isinstance(each, bytes) else _encode_body(self._as_kept(*each)) for each in self._pending]
            data = self._compressor.compress(b"".join(bodies))
        self.packed.packs[self._pack_no] = data
        self._pending, self.size, self._is_as_before = [], 0, True

    def _as_kept(self, message: MessageRecord, parts: list[Part]) -> list[Part]:
        if message.byte_count > MAX_BODY_BYTES and not _was_cut(message, parts):
            parts = _head_and_tail(message, parts)
        if message.image_count:
            parts = [_keep_image(part, self.packed) if part.kind == PartKind.IMAGE else part for part in parts]
        return parts

    def _add_blob(self, body: bytes) -> str:
        digest = sha256(body).hexdigest()
        if digest not in self.packed.blobs:
            self.packed.blobs[digest] = Blob(ZSTD, None, self._compressor.compress(body))
        return digest


def _encode_body(parts: list[Part]) -> bytes:
    return msgspec.json.encode([(part.kind, part.text, part.name) for part in parts])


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
