"""One log file in memory: its conversation rows, and the facts on its other lines."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from msgspec import Struct

from turnlens.remotes import remote_name
from turnlens.sources.claude_code.cost_state import read_cost_state
from turnlens.sources.claude_code.files.queue import Queue
from turnlens.sources.claude_code.files.records import Outcome, Record, RowType, decode_usual, record_of
from turnlens.sources.common.fields import Json, json_text, mapping, text, timestamp
from turnlens.sources.common.jsonl import JsonLines
from turnlens.sources.common.warnings import unknown_records
from turnlens.sources.common.wire.anthropic import blocks_of
from turnlens.transcript import NO_BRANCH, AgentCost, Message, Problem, PullRequest, Turn

_CHAINED = frozenset(get_args(RowType))
_TITLES = {"custom-title": "customTitle", "ai-title": "aiTitle", "agent-name": "agentName"}
KNOWN_TYPES = frozenset(
    {
        *_CHAINED,
        *_TITLES,
        *("api-request", "api-request-blob", "api-request-route", "api-request-shape", "call-started"),
        "declined-call",
        *("summary", "queue-operation", "last-prompt", "cost-state", "tools-used", "tag", "pr-link"),
        *("file-history-snapshot", "file-history-delta", "attribution-snapshot"),
        *("mode", "permission-mode", "worktree-state", "atis-latch", "agent-color", "agent-setting"),
        *("bridge-session", "relocated", "isolation-latch", "history-suppression", "speculation-accept"),
        *("task-summary", "fork-context-ref", "saved_hook_context"),
    }
)


class Row(Struct, eq=False):
    """A record with a place in a conversation. The fields after `answer_id` are filled in as its thread is read."""

    record: Record
    type: str
    uuid: str
    parent_id: str | None
    at: int | None
    position: int
    subtype: str | None = None  # Of a `system` row.
    answer_id: str = ""  # Of the answer that an `assistant` row is part of, if the log names it.
    parent: Row | None = None
    after_gap: bool = False  # Its parent is lost, and `parent` is only the row before it.
    turn: Turn | None = None
    sent: Message | None = None  # What later calls receive of it, answers and tool results apart.
    answer: Turn | None = None  # The call that it is a piece of, or that it holds a tool result for.
    results: tuple[Message, ...] = ()

    @property
    def blocks(self) -> list[Json]:
        """The content of a user or assistant row."""
        return blocks_of(self.record.message.content)

    @property
    def outcome(self) -> Outcome:
        logged = self.record.tool_use_result
        return logged if isinstance(logged, dict) else {}

    @property
    def has_launched(self) -> bool:
        """Whether it holds the result of a tool that started a subagent."""
        return not self.outcome.keys().isdisjoint(("agentId", "agent_id", "runId"))

    def unread(self) -> Row:
        """A copy with nothing filled in."""
        return Row(
            self.record, self.type, self.uuid, self.parent_id, self.at, self.position, self.subtype, self.answer_id
        )


@dataclass(slots=True)
class Log:
    path: Path
    rows: list[Row] = field(default_factory=list)
    began_at: int | None = None
    titles: dict[str, str] = field(default_factory=dict)
    summaries: dict[str, str] = field(default_factory=dict)  # By the uuid of the row that each is a title for.
    shapes: dict[str, Json] = field(default_factory=dict)
    blobs: dict[str, Json] = field(default_factory=dict)
    tool_starts: dict[str, int | None] = field(default_factory=dict)
    agent_of_tool: dict[str, str] = field(default_factory=dict)
    versions_with_progress: set[str] = field(default_factory=set)  # Those seen to report on a running command.
    queued: list[tuple[str, int | None]] = field(default_factory=list)  # Notifications, delivered or not.
    pull_requests: dict[str, PullRequest] = field(default_factory=dict)  # By URL.
    queue: Queue = field(default_factory=Queue)
    record_ids: list[str] = field(default_factory=list)
    other_line_counts: dict[str, int] = field(default_factory=dict)  # By type, of the lines that are no messages.
    agent_cost: AgentCost | None = None
    skipped_lines: int = 0
    warnings: list[Problem] = field(default_factory=list)

    @property
    def title(self) -> str | None:
        named = next((self.titles[kind] for kind in _TITLES if kind in self.titles), None)
        return named or next((self.summaries[row.uuid] for row in self.rows[::-1] if row.uuid in self.summaries), None)


def read_log(path: Path) -> Log:
    log = Log(path)
    add_lines(log, JsonLines(path))
    return log


def add_lines(log: Log, lines: JsonLines, reshaped: Iterable[Json] | None = None) -> None:
    """`reshaped` is read in place of lines that must first be put into the shape of a log's."""
    add_rows(log, lines.decoded(decode_usual) if reshaped is None else reshaped)
    log.skipped_lines, log.warnings = len(lines.skipped), lines.warnings()
    unknown = Counter[str]()
    for kind, line_count in log.other_line_counts.items():
        if kind not in KNOWN_TYPES:
            unknown[kind[:40] or "no type"] += line_count
    if unknown:
        log.warnings.append(unknown_records(unknown).at(log.path.name))


def add_rows(log: Log, lines: Iterable[Record | Json]) -> None:
    rows, record_ids = log.rows, log.record_ids
    position = rows[-1].position + 1 if rows else 0
    for line in lines:
        record = line if isinstance(line, Record) else _read_unusual(line, log)
        if record is None:
            continue
        kind = record.type
        row = Row(record, kind, record.uuid, record.parent_uuid or None, timestamp(record.timestamp), position)
        if log.began_at is None:
            log.began_at = row.at
        rows.append(row)
        record_ids.append(record.uuid)
        position += 1
        if kind == "assistant":
            row.answer_id = record.message.id or text(record.request_id) or ""
            if row.answer_id:
                record_ids.append(row.answer_id)  # The turn's key is made from it.
        elif kind == "progress":
            if record.data and record.data.agent_id and record.parent_tool_use_id:
                log.agent_of_tool[record.parent_tool_use_id] = record.data.agent_id
            elif record.data and record.data.type == "bash_progress" and record.version:
                log.versions_with_progress.add(record.version)
        elif kind == "system":
            row.subtype = record.subtype
        else:
            _drop_bulk(row)


def _read_unusual(line: Json, log: Log) -> Record | None:
    """Take note of a line that is no message, or lacks an id, or has a field of the wrong type.

    It makes a row if it is a message or a request, or if rows may hang from it.
    """
    kind = text(line.get("type")) or ""
    if log.began_at is None:
        log.began_at = timestamp(line.get("timestamp"))
    if kind in _CHAINED:
        return record_of(line, text(line.get("uuid")) or hashlib.sha256(json_text(line).encode()).hexdigest()[:32])
    line_count = log.other_line_counts[kind] = log.other_line_counts.get(kind, 0) + 1
    _note(line, kind, log)
    if uuid := text(line.get("id") if kind == "api-request" else line.get("uuid") if "parentUuid" in line else None):
        return record_of(line, uuid)
    log.record_ids.append(f"{kind} {line_count}")
    return None


def _drop_bulk(row: Row) -> None:
    """Save memory by dropping what is read only from some rows, and is large in the others."""
    record, outcome = row.record, row.record.tool_use_result
    if not isinstance(outcome, dict):
        record.tool_use_result = None
    elif "content" in outcome and not row.has_launched:
        del outcome["content"]
    if record.attachment and mapping(record.attachment).get("type") == "prompt_snapshot":
        record.attachment = {"type": "prompt_snapshot"}


def _note(record: Json, kind: str, log: Log) -> None:
    if kind in _TITLES:
        if title := text(record.get(_TITLES[kind])):
            log.titles[kind] = title
    elif kind == "summary":
        log.summaries[text(record.get("leafUuid")) or ""] = text(record.get("summary")) or ""
    elif kind == "api-request-shape" and isinstance(record.get("shape"), dict):
        log.shapes.setdefault(text(record.get("shapeHash")) or "", record["shape"])
    elif kind == "api-request-blob" and isinstance(mapping(record.get("message")).get("content"), str | list):
        log.blobs.setdefault(text(record.get("hash")) or "", record["message"])
    elif kind == "cost-state":
        last_row_at = next((row.at for row in reversed(log.rows) if row.at), None)
        log.agent_cost = read_cost_state(record, last_row_at) or log.agent_cost  # A running total: the last wins.
    elif kind == "pr-link" and (address := remote_name(text(record.get("prUrl")))):
        remote = f"{address.partition('/')[0]}/{text(record.get('prRepository')) or '/'.join(address.split('/')[1:3])}"
        branch = first_value(reversed(log.rows), "git_branch")
        link = PullRequest(
            f"https://{address}", remote, None if branch == NO_BRANCH else branch, timestamp(record.get("timestamp"))
        )
        log.pull_requests.setdefault(link.url, link)  # It is written again and again, also from other branches.
    elif kind == "call-started":
        log.tool_starts[text(record.get("toolUseId")) or ""] = timestamp(record.get("timestamp"))
    elif kind == "queue-operation":
        if message_id := log.queue.read(record, log.rows[-1].uuid if log.rows else ""):
            log.record_ids.append(message_id)
        if (content := text(record.get("content")) or "").startswith("<task-notification>"):
            log.queued.append((content, timestamp(record.get("timestamp"))))


def first_value(rows: Iterable[Row], name: str) -> str | None:
    """The first text that a field of `Record` has in these rows."""
    return next((value for row in rows if (value := getattr(row.record, name))), None)
