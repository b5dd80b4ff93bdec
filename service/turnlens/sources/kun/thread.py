"""One thread's files, reduced to the latest state of each thing in them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from turnlens.sources.common.fields import Json, count, mapping, mappings, text, timestamp
from turnlens.sources.common.jsonl import JsonLines
from turnlens.sources.common.warnings import damaged_json
from turnlens.sources.kun.layout import ThreadFiles, read_object
from turnlens.sources.kun.wire import Capture, WireReader
from turnlens.transcript import CallPurpose, Problem

_CALL_EVENTS = ("usage", "context_snapshot", "model_request_retry")

_PLACEHOLDER_TITLE = "New chat"


@dataclass(slots=True)
class Thread:
    files: ThreadFiles
    info: Json = field(default_factory=dict)
    run: Json = field(default_factory=dict)
    exchanges: dict[str, Json] = field(default_factory=dict)  # What Kun calls turns: a prompt and all that follows.
    items: dict[str, Json] = field(default_factory=dict)  # In the order of the file, which is that of the context.
    removed_items: dict[str, Json] = field(default_factory=dict)  # Those that only the events still hold.
    events: list[Json] = field(default_factory=list)  # Only those about model calls.
    attempts: dict[str, Json] = field(default_factory=dict)
    inline_captures: dict[str, Capture] = field(default_factory=dict)  # By attempt id.
    mcp_servers: dict[str, str] = field(default_factory=dict)  # By tool name.
    wire: WireReader = field(default_factory=WireReader)
    warnings: list[Problem] = field(default_factory=list)
    skipped_lines: int = 0
    history_damaged: bool = False

    @property
    def title(self) -> str | None:
        """The thread's title, or `None` while it still has the default one."""
        title = text(self.info.get("title"))
        return None if title == _PLACEHOLDER_TITLE else title

    def purpose_of(self, attempt: Json) -> CallPurpose:
        exchange, purpose = exchange_id(attempt), text(attempt.get("purpose")) or ""
        if "compact" in purpose or "_compact" in exchange:
            return CallPurpose.COMPACTION
        if purpose == "title" or exchange.endswith("_title") or exchange.rpartition("_")[0] in self.exchanges:
            return CallPurpose.HOUSEKEEPING
        return CallPurpose.CONVERSATION

    def warn(self, warning: Problem) -> None:
        problem = warning.at(self.files.id)
        if problem not in self.warnings:
            self.warnings.append(problem)

    def lines(self, path: Path | None) -> Iterator[Json]:
        if path:
            lines = JsonLines(path)
            yield from lines
            self.skipped_lines += len(lines.skipped)
            for problem in lines.warnings():
                self.warn(problem)


def exchange_id(record: Json) -> str:
    return text(record.get("turnId")) or ""


def read_metadata(files: ThreadFiles) -> Thread:
    thread = Thread(files)
    for line in thread.lines(files.own.get("metadata.jsonl")):
        thread.info = mapping(line.get("thread")) or thread.info
    if not thread.info and "thread.json" in files.own:
        thread.info = read_object(files.own["thread.json"])
    thread.exchanges = {key: turn for turn in mappings(thread.info.get("turns")) if (key := text(turn.get("id")))}
    return thread


def read_items(files: ThreadFiles) -> Thread:
    thread = read_metadata(files)
    skipped = thread.skipped_lines
    for path in (*files.archives, files.own.get("messages.jsonl")):
        for item in thread.lines(path):
            thread.items[text(item.get("id")) or f"{files.id}:{len(thread.items)}"] = item
    thread.history_damaged = thread.skipped_lines > skipped
    return thread


def read_thread(files: ThreadFiles) -> Thread:
    thread = read_items(files)
    if files.run:
        thread.run = read_object(files.run)
        if not thread.run:
            thread.warn(damaged_json(f"child-runs/{files.run.name}"))
    if files.has_trace and not thread.info:
        thread.warn(Problem.of("MISSING_METADATA"))
    _read_events(thread)
    for path in files.records:
        for record in thread.lines(path):
            _keep_attempt(thread, record)
    return thread


def _read_events(thread: Thread) -> None:
    seen = set()
    for event in thread.lines(thread.files.own.get("events.jsonl")):
        kind, item = event.get("kind"), mapping(event.get("item"))
        if event.get("child"):  # A subagent's progress, echoed in its parent.
            continue
        if kind == "compaction_completed":  # The next compaction deletes this one's item.
            item = event | {"id": event.get("itemId"), "kind": "compaction", "createdAt": event.get("timestamp")}
        elif kind not in ("item_created", "item_updated", "item_completed"):
            item = {}
        key = text(item.get("id"))
        if key and key not in thread.items and item.get("threadId", thread.files.id) == thread.files.id:
            thread.removed_items[key] = item
        if kind in _CALL_EVENTS or event.get("stage") == "pre_send":
            identity = (count(event.get("seq")) or id(event), timestamp(event.get("timestamp")))
            if identity not in seen:
                seen.add(identity)
                thread.events.append(event)


def _keep_attempt(thread: Thread, record: Json) -> None:
    key = text(record.get("id"))
    if key is None:
        return
    # Each request repeats the whole conversation, so bodies are taken apart as they are read and not kept whole.
    body = mapping(mapping(record.pop("request", None)).get("body"))
    if content := text(body.get("text")):
        thread.inline_captures[key] = thread.wire.read_body(content, truncated=body.get("truncated") is True)
    mapping(record.get("response")).pop("body", None)
    for tool in mappings(record.pop("toolCatalog", None)):
        if tool.get("providerKind") == "mcp" and (name := text(tool.get("name"))):
            thread.mcp_servers[name] = (text(tool.get("providerId")) or "mcp").removeprefix("mcp:")
    thread.attempts[key] = record
