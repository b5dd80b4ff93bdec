"""Open a rollout, which is the log of one thread, and read what its first line says about it."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import zstandard

from turnlens.sources.common.fields import Json, count, mapping, text, timestamp
from turnlens.sources.common.jsonl import Decoded, JsonLines
from turnlens.sources.listing import once_per_change
from turnlens.transcript import Problem

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_NAME = re.compile(rf"rollout-.*?(?P<thread>{_UUID})(?:_(?P<rollout>{_UUID}))?")
_SNIFFED_BYTES = 256


class RolloutLines(JsonLines):
    """The records of a rollout, plain or compressed."""

    is_damaged = False

    def open(self) -> BinaryIO:
        if self.path.suffix != ".zst":
            return super().open()
        stream = zstandard.ZstdDecompressor().stream_reader(super().open(), read_across_frames=True)
        return io.BufferedReader(stream, 2**16)

    def decoded(self, decode: Callable[[bytes], Decoded]) -> Iterator[Decoded | Json]:
        try:
            yield from super().decoded(decode)
        except zstandard.ZstdError:
            self.is_damaged = True

    def warnings(self) -> list[Problem]:
        damage = [Problem.of("DAMAGED_FILE.compressed", file=self.path.name)] if self.is_damaged else []
        return super().warnings() + damage


@dataclass(frozen=True, slots=True)
class Base:
    """The history that a rollout continues: another rollout's records below the ordinal `end`."""

    rollout_id: str
    end: int


@dataclass(frozen=True, slots=True)
class Rollout:
    path: Path
    thread_id: str
    rollout_id: str  # The thread's id, unless this file continues the thread after an undo.
    created_at: int | None = None
    base: Base | None = None
    forked_from: str | None = None
    parent_id: str | None = None
    subagent_kind: str | None = None  # "thread_spawn", "review", "guardian"…
    role: str | None = None
    nickname: str | None = None


def read_head(path: Path) -> Rollout | Problem | None:
    """The rollout, or the reason why it is of no use, or `None` if the file is not Codex's."""
    return _read_head(path) if path.name.endswith((".jsonl", ".jsonl.zst")) else None


@once_per_change
def _read_head(path: Path) -> Rollout | Problem | None:
    named = _NAME.search(path.name)
    if not named and not _opens_like_a_rollout(path):
        return None
    lines = RolloutLines(path, peek=True)
    first = next(iter(lines), None)
    if first and first.get("type") == "session_meta" and not lines.skipped:
        meta = mapping(first.get("payload"))
        if thread_id := text(meta.get("id")):
            return _rollout(path, thread_id, named["rollout"] if named else None, meta)
    if not named:
        return None
    if first is None and not (lines.skipped or lines.is_damaged):
        return Problem.of("IGNORED.codex_empty")
    if first is not None and "payload" not in first and not lines.skipped:
        return Problem.of("IGNORED.codex_old")
    return Rollout(path, named["thread"], named["rollout"] or named["thread"])  # Its first line is damaged.


def _opens_like_a_rollout(path: Path) -> bool:
    """A cheap test for a renamed file, which spares parsing the first line of every other agent's logs."""
    try:
        with RolloutLines(path, peek=True).open() as file:
            opening = file.read(_SNIFFED_BYTES)
    except zstandard.ZstdError:
        return False
    return b'"session_meta"' in opening or b'"payload"' in opening


def _rollout(path: Path, thread_id: str, rollout_id: str | None, meta: Json) -> Rollout:
    history = mapping(meta.get("history_base"))
    base_id, end = text(history.get("thread_id")), count(history.get("end_ordinal_exclusive"))
    base = Base(base_id, end) if base_id and end is not None else None
    if rollout_id is None and base_id == thread_id:  # A continuation that has lost its name.
        rollout_id = f"{thread_id} from {end}"
    subagent = mapping(meta.get("source")).get("subagent")
    details = mapping(subagent)
    spawn = mapping(details.get("thread_spawn"))
    kind = text(subagent) or text(details.get("other")) or next(iter(details), None)
    return Rollout(
        path,
        thread_id,
        rollout_id or thread_id,
        created_at=timestamp(meta.get("timestamp")),
        base=base,
        forked_from=text(meta.get("forked_from_id")),
        parent_id=(text(meta.get("parent_thread_id")) or text(spawn.get("parent_thread_id"))) if kind else None,
        subagent_kind=kind,
        role=text(spawn.get("agent_role")),
        nickname=text(spawn.get("agent_nickname")),
    )
