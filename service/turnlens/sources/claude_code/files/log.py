"""One log file in memory: its conversation rows, and the facts on its other lines."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from turnlens.sources.claude_code.cost_state import read_cost_state
from turnlens.sources.common.fields import Json, json_text, mapping, text, timestamp
from turnlens.sources.common.jsonl import JsonLines
from turnlens.sources.common.warnings import unknown_records
from turnlens.sources.common.wire.anthropic import blocks_of
from turnlens.transcript import AgentCost, Message, Problem, Turn

_CHAINED = frozenset({"user", "assistant", "attachment", "system", "progress"})
_TITLES = {"custom-title": "customTitle", "ai-title": "aiTitle", "agent-name": "agentName"}
KNOWN_TYPES = frozenset(
    {
        *_CHAINED,
        *_TITLES,
        *("api-request", "api-request-blob", "api-request-route", "api-request-shape", "call-started"),
        *("summary", "queue-operation", "last-prompt", "cost-state", "tools-used", "tag", "pr-link"),
        *("file-history-snapshot", "file-history-delta", "attribution-snapshot"),
        *("mode", "permission-mode", "worktree-state", "atis-latch", "agent-color", "agent-setting"),
        *("bridge-session", "relocated", "isolation-latch", "history-suppression", "speculation-accept"),
        *("task-summary", "fork-context-ref", "saved_hook_context"),
    }
)
_MANY_ROWS = 5000
_LAUNCH_FIELDS = ("agentId", "agent_id", "agentType", "status", "content", "usage", "runId", "taskId")


@dataclass(slots=True, eq=False)
class Row:
    """A record with a place in a conversation. The fields after `subtype` are filled in as its thread is read."""

    record: Json
    type: str
    uuid: str
    parent_id: str | None
    at: int | None
    position: int
    subtype: str | None  # Of a `system` row.
    parent: Row | None = None
    after_gap: bool = False  # Its parent is lost, and `parent` is only the row before it.
    turn: Turn | None = None
    sent: Message | None = None  # What later calls receive of it, answers and tool results apart.
    answer: Turn | None = None  # The call that it is a piece of, or that it holds a tool result for.
    results: tuple[Message, ...] = ()

    def unread(self) -> Row:
        """A copy with nothing filled in."""
        return Row(self.record, self.type, self.uuid, self.parent_id, self.at, self.position, self.subtype)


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
    queued: list[tuple[str, int | None]] = field(default_factory=list)  # Notifications, delivered or not.
    record_ids: list[str] = field(default_factory=list)
    other_line_counts: dict[str, int] = field(default_factory=dict)  # By type, of the lines that are no messages.
    agent_cost: AgentCost | None = None
    skipped_lines: int = 0
    warnings: list[Problem] = field(default_factory=list)

    @property
    def title(self) -> str | None:
        named = next((self.titles[kind] for kind in _TITLES if kind in self.titles), None)
        return named or next((self.summaries[row.uuid] for row in self.rows[::-1] if row.uuid in self.summaries), None)


def read_log(path: Path, as_records: Callable[[Iterable[Json]], Iterable[Json]] = iter) -> Log:
    """`as_records` is for a file whose lines must first be put into the shape of a log's."""
    log = Log(path)
    add_lines(log, JsonLines(path), as_records)
    return log


def add_lines(log: Log, lines: JsonLines, as_records: Callable[[Iterable[Json]], Iterable[Json]] = iter) -> None:
    rows, record_ids = log.rows, log.record_ids
    for record in as_records(lines):
        kind = text(record.get("type")) or ""
        if log.began_at is None:
            log.began_at = timestamp(record.get("timestamp"))
        if kind in _CHAINED:
            uuid = text(record.get("uuid")) or hashlib.sha256(json_text(record).encode()).hexdigest()[:32]
            if kind != "assistant":
                _drop_bulk(record, kind, log)
            if len(rows) > _MANY_ROWS:
                _share_repeats(record, rows[-1].record)
        else:
            line_count = log.other_line_counts[kind] = log.other_line_counts.get(kind, 0) + 1
            uuid = _id_of_other(record, kind, log) or ""
            if not uuid:
                record_ids.append(f"{kind} {line_count}")
                continue
        at, subtype = timestamp(record.get("timestamp")), text(record.get("subtype")) if kind == "system" else None
        position = rows[-1].position + 1 if rows else 0
        rows.append(row := Row(record, kind, uuid, text(record.get("parentUuid")), at, position, subtype))
        record_ids.append(uuid)
        if kind == "assistant" and (name := answer_id(row)):
            record_ids.append(name)  # The turn's key is made from it.
    log.skipped_lines, log.warnings = len(lines.skipped), lines.warnings()
    unknown = Counter[str]()
    for kind, line_count in log.other_line_counts.items():
        if kind not in KNOWN_TYPES:
            unknown[kind[:40] or "no type"] += line_count
    if unknown:
        log.warnings.append(unknown_records(unknown).at(log.path.name))


def answer_id(row: Row) -> str:
    """The id of the answer that a row is part of, or an empty string."""
    return text(mapping(row.record.get("message")).get("id")) or text(row.record.get("requestId")) or ""


def _id_of_other(record: Json, kind: str, log: Log) -> str | None:
    """Take note of a line that is no message. It has an id if it is a request, or if rows may hang from it."""
    if kind == "api-request":
        return text(record.get("id"))
    _note(record, kind, log)
    return text(record.get("uuid")) if "parentUuid" in record else None


def _drop_bulk(record: Json, kind: str, log: Log) -> None:
    """Save memory by dropping what the model never saw, which is about half of a log's bytes."""
    if kind == "user":
        outcome = mapping(record.pop("toolUseResult", None))
        if "searchCount" in outcome:
            record["searchCount"] = outcome["searchCount"]
        if "agentId" in outcome or "agent_id" in outcome or "runId" in outcome:
            record["launch"] = {name: outcome[name] for name in _LAUNCH_FIELDS if name in outcome}
        elif mapping(outcome.get("task")).get("task_type") == "local_agent":
            record["fetched"] = outcome["task"]
    elif kind == "progress":
        agent_id, tool_id = text(mapping(record.pop("data", None)).get("agentId")), text(record.get("parentToolUseID"))
        if agent_id and tool_id:
            log.agent_of_tool[tool_id] = agent_id
    elif kind == "attachment" and mapping(record.get("attachment")).get("type") == "prompt_snapshot":
        record["attachment"] = {"type": "prompt_snapshot"}


def _share_repeats(record: Json, before: Json) -> None:
    """Save memory by holding once what a row repeats from the one before it, such as its folder and its usage."""
    for name, value in record.items():
        if name == "message":
            _share_repeats(mapping(value), mapping(before.get(name)))
        elif type(value) in (str, dict) and value == before.get(name):
            record[name] = before[name]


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
    elif kind == "call-started":
        log.tool_starts[text(record.get("toolUseId")) or ""] = timestamp(record.get("timestamp"))
    elif kind == "queue-operation" and (content := text(record.get("content")) or "").startswith("<task-notification>"):
        log.queued.append((content, timestamp(record.get("timestamp"))))


def message_blocks(record: Json) -> list[Json]:
    """List the content blocks of a user or assistant record."""
    message = record.get("message")
    return blocks_of(message.get("content") if isinstance(message, dict) else message)


def first_value(rows: Iterable[Row], name: str) -> str | None:
    return next((value for row in rows if (value := text(row.record.get(name)))), None)
