"""Write, read and remove message bodies."""

from __future__ import annotations

import base64
from collections.abc import Mapping, Sequence
from typing import Protocol

from turnlens.store.db.ids import first_row_id, number_of, sibling_id
from turnlens.store.db.models import BlobRow
from turnlens.store.db.sql import Db, in_session
from turnlens.store.encode.packing import ZSTD, Packed, decode_body, decompress
from turnlens.transcript import Part, PartKind


class BodyLocation(Protocol):
    """The columns of a message that say where its body is stored."""

    @property
    def id(self) -> int: ...
    @property
    def pack_no(self) -> int | None: ...
    @property
    def pack_start(self) -> int | None: ...
    @property
    def pack_end(self) -> int | None: ...
    @property
    def blob(self) -> str | None: ...


async def read_bodies(db: Db, messages: Sequence[BodyLocation]) -> list[list[Part]]:
    """Each body, or no parts where it is not kept. One pack at a time is held unpacked."""
    bodies: list[list[Part]] = [[] for _ in messages]
    in_pack: dict[int, list[int]] = {}
    in_blob: dict[str, list[int]] = {}
    for index, message in enumerate(messages):
        if message.blob:
            in_blob.setdefault(message.blob, []).append(index)
        elif message.pack_no is not None:
            in_pack.setdefault(sibling_id(message.id, message.pack_no), []).append(index)
    if in_pack:
        where = db.among("id", in_pack)
        for pack_id, codec, data in await db.fetch(
            f"SELECT id, codec, data FROM packs WHERE {where.sql}", where.params
        ):
            unpacked = decompress(codec, data)
            for index in in_pack[pack_id]:
                bodies[index] = decode_body(unpacked[messages[index].pack_start : messages[index].pack_end])
    if in_blob:
        for blob in await db.select(BlobRow).filter(digest__in=list(in_blob)):
            parts = decode_body(decompress(blob.codec, blob.data))
            for index in in_blob[blob.digest]:
                bodies[index] = parts
    return bodies


async def read_image(db: Db, digest: str) -> tuple[str, bytes] | None:
    """The media type that the log claimed, and the bytes."""
    blob = await db.select(BlobRow).filter(digest=digest, media_type__isnull=False).first()
    return (blob.media_type or "", decompress(blob.codec, blob.data)) if blob else None


async def inline_images(db: Db, bodies: Sequence[list[Part]]) -> None:
    """Give each image its data back, as a transcript holds it."""
    for part in (part for parts in bodies for part in parts if part.kind == PartKind.IMAGE):
        image = await read_image(db, part.text)
        part.text = base64.b64encode(image[1]).decode() if image else ""


async def add_content(db: Db, session_id: int, packed: Packed) -> None:
    await _add_packs(db, session_id, packed.packs)
    await _add_blobs(db, session_id, packed, already_used=[])


async def replace_content(db: Db, session_id: int, packed: Packed, stored_packs: Mapping[int, bytes]) -> None:
    """Write only the packs and blobs that differ from the stored ones. Those are read if `stored_packs` is empty."""
    where = in_session(session_id)
    if not stored_packs:
        found = await db.fetch(f"SELECT id, data FROM packs WHERE {where.sql}", where.params)
        stored_packs = {number_of(pack_id): data for pack_id, data in found}
    stale = [(first_row_id(session_id) + no,) for no, data in stored_packs.items() if packed.packs.get(no) != data]
    await db.execute_many("DELETE FROM packs WHERE id = ?", stale)
    await _add_packs(db, session_id, {no: data for no, data in packed.packs.items() if stored_packs.get(no) != data})

    used = await _used_blobs(db, session_id)
    if set(used) != packed.blobs.keys():
        await db.fetch(f"DELETE FROM blob_uses WHERE {where.sql}", where.params)
        await _add_blobs(db, session_id, packed, used)
        await sweep_blobs(db, used)


async def _add_packs(db: Db, session_id: int, packs: dict[int, bytes]) -> None:
    rows = [(first_row_id(session_id) + no, ZSTD, len(data), data) for no, data in packs.items()]
    await db.insert("packs", ("id", "codec", "size", "data"), rows)


async def _add_blobs(db: Db, session_id: int, packed: Packed, already_used: Sequence[str]) -> None:
    await db.insert("blob_uses", ("id", "digest"), list(enumerate(packed.blobs, first_row_id(session_id))))
    stored = set(already_used)
    await db.execute_many(
        "INSERT INTO blobs (digest, codec, media_type, size, data) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        [
            (digest, blob.codec, blob.media_type, len(blob.data), blob.data)
            for digest, blob in packed.blobs.items()
            if digest not in stored
        ],
    )


async def _used_blobs(db: Db, session_id: int) -> list[str]:
    where = in_session(session_id)
    return [digest for (digest,) in await db.fetch(f"SELECT digest FROM blob_uses WHERE {where.sql}", where.params)]


async def delete_content(db: Db, session_id: int) -> list[str]:
    """Delete a session's bodies. Returns the shared blobs that it used, for `sweep_blobs`."""
    where, used = in_session(session_id), await _used_blobs(db, session_id)
    await db.fetch(f"DELETE FROM packs WHERE {where.sql}", where.params)
    await db.fetch(f"DELETE FROM blob_uses WHERE {where.sql}", where.params)
    return used


async def sweep_blobs(db: Db, digests: Sequence[str]) -> None:
    """Remove those of `digests` that no session uses any more."""
    unused = "NOT EXISTS (SELECT 1 FROM blob_uses WHERE blob_uses.digest = blobs.digest)"
    await db.execute_many(f"DELETE FROM blobs WHERE digest = ? AND {unused}", [(digest,) for digest in digests])
