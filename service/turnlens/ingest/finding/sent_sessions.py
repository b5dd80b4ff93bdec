"""The file in which `import --server` sends a session. It holds what a store would, so it is masked before it leaves.

It has two lines of JSON: the log's ids, and then the session's records and text. Anyone with a token can send one, so
the server checks it, and takes from it only what a log could have said.
"""

from __future__ import annotations

import re
import struct
from pathlib import Path
from typing import Annotated, Any

import msgspec

from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.merging.contents import LogContents
from turnlens.analysis.merging.readings import Reading
from turnlens.analysis.merging.restore import restore
from turnlens.sources.adapter import SessionRef, stat_fingerprint
from turnlens.sources.common.fields import MAX_COUNT, YEAR_9999_MS
from turnlens.transcript import Part, Problem, Source, TurnlensError, Usage
from turnlens.wording import Note

SUFFIX = ".turnlens"

_LONGEST_HEAD = 2**20
_HASHES = ("public_id", "turn_public_id", "shared_key", "key")
# A number that a log could not give would spoil the sums and the lists of the whole store.
_AMOUNTS = {
    *Usage.__struct_fields__,
    *("byte_count", "image_count", "token_count", "reasoning_tokens", "corrected_output", "web_searches"),
    *("cost", "rates", "logged_cost", "fallback_cost", "time_to_first_token_ms", "skipped_lines"),
}
_TIMES = re.compile(r"at|as_of|.*_at|.*_time")
_LARGEST_NUMBER = 2**48  # Sums of counts fit.


class _Head(msgspec.Struct):
    source: Source
    task_id: Annotated[str, msgspec.Meta(min_length=1)]
    log_id: Annotated[str, msgspec.Meta(min_length=1)]
    parent_id: str | None
    part_ids: tuple[str, ...]
    began_at: int | None


class _Body(msgspec.Struct):
    graph: SessionGraph
    texts: list[list[Part]]  # Of each message. Empty with metadata only.
    log_contents: list[bytes]
    masked_count: Annotated[int, msgspec.Meta(ge=0, lt=2**31)]


def encode_sent(
    log: SessionRef, graph: SessionGraph, texts: list[list[Part]], contents: LogContents, masked_count: int
) -> bytes:
    graph.ledger = None
    head = _Head(*(getattr(log, name) for name in _Head.__struct_fields__))
    return msgspec.json.Encoder().encode_lines([head, _Body(graph, texts, contents.encode(), masked_count)])


def sent_log(file: Path) -> SessionRef:
    try:
        with file.open("rb") as opened:
            head = msgspec.json.decode(opened.readline(_LONGEST_HEAD), type=_Head)
    except msgspec.DecodeError:
        raise _damaged(file) from None
    fingerprint, size = stat_fingerprint([file])
    return SessionRef(files=(file,), fingerprint=fingerprint, size=size, **msgspec.structs.asdict(head))


def read_sent(log: SessionRef) -> tuple[Reading, int]:
    """The session, and how many credentials were masked in it."""
    try:
        with log.files[0].open("rb") as opened:
            opened.readline()
            body = msgspec.json.decode(opened.read(), type=_Body)
        graph = body.graph
        if not _is_sound(graph) or graph.session.source is not log.source:
            raise ValueError
        texts = body.texts or [[] for _ in graph.messages]
        return restore(graph, texts, LogContents.decode(body.log_contents)), body.masked_count
    except (msgspec.DecodeError, struct.error, LookupError, TypeError, ValueError):
        raise _damaged(log.files[0]) from None


def _is_sound(graph: SessionGraph) -> bool:
    """A sentence that lacks a parameter raises. It could be stored, and never shown."""
    has_places = all(0 <= each.first_message_no <= len(graph.messages) for each in graph.executions)
    sentences: list[Problem | Note] = [*map(Problem.from_stored, graph.session.warnings)]
    has_codes = all(isinstance(warning["code"], str) for warning in graph.session.warnings)
    sentences += [note for turn in graph.turns for note in turn.context_notes]
    has_sentences = all(isinstance(each.message, str) for each in sentences)
    return has_places and has_codes and has_sentences and _is_within_bounds(msgspec.to_builtins(graph))


def _is_within_bounds(value: Any, name: str = "") -> bool:
    if isinstance(value, dict):
        return all(_is_within_bounds(each, key) for key, each in value.items() if key not in _HASHES)
    if isinstance(value, list | tuple):
        return all(_is_within_bounds(each, name) for each in value)
    if not isinstance(value, int | float):
        return True
    if _TIMES.fullmatch(name):
        return 0 < value < YEAR_9999_MS
    return 0 <= value < MAX_COUNT if name in _AMOUNTS else abs(value) < _LARGEST_NUMBER


def _damaged(file: Path) -> TurnlensError:
    return TurnlensError(
        "UNRECOGNISED", f"{file.name} is not a session that this release can take. Upgrade the server."
    )
