"""Write, read and remove message bodies."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from turnlens.analysis.graph import MessageRecord
from turnlens.store.db.ids import sibling_id
from turnlens.store.db.models import BlobRow, MessageRow
from turnlens.store.db.sql import Db, Where
from turnlens.store.encode.packing import Blob, decode_body, decompress
from turnlens.transcript import Part


async def read_bodies(db: Db, messages: Sequence[MessageRecord | MessageRow]) -> list[list[Part]]:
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
        packs = await db.fetch(f"SELECT id, codec, data FROM packs WHERE {where.sql}", where.params)
        for pack_id, codec, data in packs:
            unpacked = decompress(codec, data)
            for index in in_pack[pack_id]:
                bodies[index] = decode_body(unpacked[messages[index].pack_start : messages[index].pack_end])
    if in_blob:
        for digest, blob in (await read_blobs(db, in_blob)).items():
            parts = decode_body(decompress(blob.codec, blob.data))
            for index in in_blob[digest]:
                bodies[index] = parts
    return bodies


async def read_image(db: Db, digest: str) -> tuple[str, bytes] | None:
    """The media type that the log claimed, and the bytes."""
    blob = await db.select(BlobRow).filter(digest=digest, media_type__isnull=False).first()
    return (blob.media_type or "", decompress(blob.codec, blob.data)) if blob else None


async def read_blobs(db: Db, digests: Collection[str], *, with_images: bool = True) -> dict[str, Blob]:
    where = db.among("digest", digests) & Where("TRUE" if with_images else "media_type IS NULL")
    found = await db.fetch(f"SELECT digest, codec, media_type, data FROM blobs WHERE {where.sql}", where.params)
    return {row[0]: Blob(*row[1:]) for row in found}


async def add_blobs(db: Db, blobs: Mapping[str, Blob]) -> None:
    await db.execute_many(
        "INSERT INTO blobs (digest, codec, media_type, size, data) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        [(digest, blob.codec, blob.media_type, len(blob.data), blob.data) for digest, blob in blobs.items()],
    )


async def sweep_blobs(db: Db, digests: Collection[str]) -> None:
    """Remove those of `digests` that no session uses any more."""
    unused = "NOT EXISTS (SELECT 1 FROM blob_uses WHERE blob_uses.digest = blobs.digest)"
    await db.execute_many(f"DELETE FROM blobs WHERE digest = ? AND {unused}", [(digest,) for digest in digests])
