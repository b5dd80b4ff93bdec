"""A session made ready for the writer, which is all the work that needs no database."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import orjson
from xxhash import xxh3_128

from turnlens.analysis.graph import SessionGraph, SessionRecord
from turnlens.analysis.merging.contents import LogContents
from turnlens.store.encode.columns import Rows, pick, session_columns, to_rows
from turnlens.store.encode.packing import ZSTD, Packed, decode_body, decompress, pack
from turnlens.store.encode.terms import index_terms, searchable_text
from turnlens.transcript import Part

_DIGESTED_AT_ONCE = 256


@dataclass(slots=True)
class PreparedSession:
    task_id: str
    columns: dict[str, Any]  # Of the session's own row.
    rows: Rows
    packed: Packed
    log_contents: list[bytes]  # An encoded `LogContents`.
    merged_with: str | None = None  # The digest of the stored copy that it was merged with.

    def bodies(self, message_nos: Sequence[int]) -> list[list[Part]]:
        """Unpack some messages again. One whose text is not kept has no parts."""
        chosen = {"messages": [self.rows["messages"][no] for no in message_nos]}
        unpack = lru_cache(maxsize=1)(lambda pack_no: decompress(ZSTD, self.packed.packs[pack_no]))
        bodies = []
        for blob, pack_no, start, end in pick(chosen, "messages", "blob", "pack_no", "pack_start", "pack_end"):
            if blob:
                bodies.append(decode_body(decompress(ZSTD, self.packed.blobs[blob].data)))
            else:
                bodies.append([] if pack_no is None else decode_body(unpack(pack_no)[start:end]))
        return bodies

    def search_terms(self, message_nos: Sequence[int]) -> list[bytes]:
        lacking = [no for no in message_nos if no not in self.packed.terms]
        made = {
            no: index_terms(searchable_text(parts)) for no, parts in zip(lacking, self.bodies(lacking), strict=True)
        }
        return [made[no] if no in made else self.packed.terms[no] for no in message_nos]


@dataclass(frozen=True, slots=True)
class StoredCopy:
    """A stored session, whole, as the analysis made it."""

    graph: SessionGraph
    bodies: list[list[Part]]
    contents: LogContents
    digest: str
    is_masked: bool


class ImportFacts(NamedTuple):
    fingerprint: str
    masked_secret_count: int | None
    metadata_only: bool = False


def prepare(
    graph: SessionGraph,
    bodies: list[list[Part]] | None,
    contents: LogContents,
    fingerprint: str,
    masked_secret_count: int | None,
    *,
    with_terms: bool = True,
) -> PreparedSession:
    """Turn a graph into what the writer stores. Without `bodies`, only metadata is stored."""
    packed = Packed() if bodies is None else pack(graph, bodies, with_terms=with_terms)
    facts = ImportFacts(fingerprint, masked_secret_count, metadata_only=bodies is None)
    return assemble(graph.session, to_rows(graph), packed, contents, facts)


def assemble(
    session: SessionRecord, rows: Rows, packed: Packed, contents: LogContents, facts: ImportFacts
) -> PreparedSession:
    columns = session_columns(session)
    columns |= {"metadata_only": facts.metadata_only, "masked_secret_count": facts.masked_secret_count}
    columns["content_bytes"] = sum(map(len, [*packed.packs.values(), *(blob.data for blob in packed.blobs.values())]))
    digest = xxh3_128(orjson.dumps(columns))
    for listed in rows.values():
        for start in range(0, len(listed), _DIGESTED_AT_ONCE):
            digest.update(orjson.dumps(listed[start : start + _DIGESTED_AT_ONCE]))
    columns |= {"digest": digest.hexdigest(), "fingerprint": facts.fingerprint}
    return PreparedSession(session.task_id, columns, rows, packed, contents.encode())
