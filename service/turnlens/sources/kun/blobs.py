"""Captured requests of the newer layout: a manifest for each attempt, which lists Brotli files shared by all."""

from __future__ import annotations

import re
from pathlib import Path

from turnlens.sources.common.encoding import utf8_text
from turnlens.sources.common.fields import Json, mapping, mappings, text
from turnlens.sources.common.jsonl import json_or_text
from turnlens.sources.kun.layout import read_object
from turnlens.sources.kun.thread import Thread
from turnlens.sources.kun.wire import Capture, Entity
from turnlens.transcript import MessageRole, PartKind, Problem

MAX_BLOB_BYTES = 16 * 2**20  # Twice what Kun keeps whole.

_ROLE = re.compile(r'"role":"(\w+)"')
_CALL_ID = re.compile(r'"(?:tool_call_id|tool_use_id|call_id)":"([^"]+)"')
_ROLES = {"system": MessageRole.SYSTEM, "assistant": MessageRole.ASSISTANT}


class BlobReader:
    def __init__(self, thread: Thread) -> None:
        self._thread = thread
        self._pieces: dict[tuple[str, str], list[Entity] | None] = {}
        self._options: dict[str, Json] = {}

    def capture(self, manifest_id: str) -> Capture | None:
        """Read one captured request. `None` if its manifest, or any blob that it lists, is gone or unreadable."""
        path = self._thread.files.manifests.get(manifest_id)
        if path is None:
            return None
        blobs, capture = mappings(read_object(path).get("blobs")), Capture()
        if not blobs:
            self._thread.warn(Problem.of("DAMAGED_FILE.request"))
            return None
        for blob in blobs:
            kind, blob_id = key = text(blob.get("kind")) or "", text(blob.get("blobId")) or ""
            if key not in self._pieces:
                self._pieces[key] = self._load(kind, blob_id, truncated=blob.get("truncated") is True)
            pieces = self._pieces[key]
            if pieces is None:
                return None
            capture.add(kind, pieces)
            if kind == "config":
                capture.options = self._options[blob_id]
        return capture

    def _load(self, kind: str, blob_id: str, *, truncated: bool) -> list[Entity] | None:
        path = self._thread.files.blob(blob_id)
        if path is None or not path.is_file():
            return None
        content = _decompress(path)
        if content is None:
            self._thread.warn(Problem.of("DAMAGED_FILE.blob", blob=blob_id[:12], mebibytes=MAX_BLOB_BYTES // 2**20))
            return None
        if kind == "config":
            self._options[blob_id] = mapping(json_or_text(content))
            return []
        return [_head_and_tail(kind, content)] if truncated else self._thread.wire.read(kind, json_or_text(content))


def _decompress(path: Path) -> str | None:
    import brotli

    decompressor = brotli.Decompressor()
    try:
        with path.open("rb") as file:
            data: bytes = decompressor.process(file.read(MAX_BLOB_BYTES), output_buffer_limit=MAX_BLOB_BYTES)
    except brotli.error:
        return None
    return utf8_text(data) if decompressor.is_finished() and len(data) <= MAX_BLOB_BYTES else None


def _head_and_tail(kind: str, content: str) -> Entity:
    """Read a blob that Kun cut short. It is no longer JSON, but it still shows whose message it was."""
    role, call_id = _ROLE.search(content, 0, 200), _CALL_ID.search(content)
    parts = ((PartKind.TEXT, content, None),)
    if kind != "message":
        return Entity(MessageRole.SYSTEM, parts, truncated=True)
    if call_id:
        return Entity(MessageRole.TOOL_RESULT, parts, call_id[1], truncated=True)
    return Entity(_ROLES.get(role[1] if role else "", MessageRole.USER), parts, truncated=True)
