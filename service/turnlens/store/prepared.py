"""A session made ready for the writer, which is all the work that needs no database."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import orjson
from xxhash import xxh3_128_hexdigest

from turnlens.analysis.graph import SessionGraph
from turnlens.store.flat import Rows, session_columns, to_rows
from turnlens.store.packing import Packed, pack
from turnlens.transcript import Part


@dataclass(slots=True)
class PreparedSession:
    task_id: str
    columns: dict[str, Any]  # Of the session's own row.
    rows: Rows
    packed: Packed
    salvaged: bool = False  # It has been merged with its stored copy.


def prepare(
    graph: SessionGraph, bodies: list[list[Part]] | None, fingerprint: str, masked_secret_count: int | None
) -> PreparedSession:
    """Without `bodies`, only metadata is stored."""
    packed = Packed() if bodies is None else pack(graph, bodies)
    rows = to_rows(graph)
    columns = session_columns(graph.session)
    columns |= {"metadata_only": bodies is None, "masked_secret_count": masked_secret_count}
    columns["content_bytes"] = sum(map(len, [*packed.packs, *(blob.data for blob in packed.blobs.values())]))
    columns |= {"digest": xxh3_128_hexdigest(orjson.dumps([columns, rows])), "fingerprint": fingerprint}
    return PreparedSession(graph.session.task_id, columns, rows, packed)
