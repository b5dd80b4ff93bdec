"""What people typed and models answered, taken from raw logs by rules that share no code with the readers."""

from __future__ import annotations

import json
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

import zstandard

from turnlens.transcript import Source

Json = dict[str, Any]
TYPED, ANSWER = "typed message", "answer"

# What the agents write in the person's place.
_CLAUDE_MACHINE_TEXT = re.compile(
    r"\s*(<[a-z_-]+[ >]|\[Request interrupted|Caveat: |Tool loaded|This session is being continued"
    r"|Operation stopped by hook|Warmup$|Your task is to create a detailed summary)"
)
_GEMINI_MACHINE_TEXT = re.compile(
    r"(?s)\s*(<[a-z_]+>|\[?System:|You have stopped calling|I ran the following shell)|.*<state_snapshot>"
)


class Said(NamedTuple):
    role: str
    text: str
    record: object = None  # What tells it from an equal message. None where the log's copies get new ids.


def records_in(file: Path) -> Iterator[Json]:
    """Of a JSON document or JSON Lines. Damaged lines are passed over."""
    data = file.read_bytes()
    if file.suffix == ".zst":
        data = zstandard.ZstdDecompressor().stream_reader(data, read_across_frames=True).read()
    is_document = file.suffix == ".json" or data.startswith((b"{\n", b"{\r\n"))
    for line in [data] if is_document else data.split(b"\n"):
        with suppress(ValueError):
            if isinstance(record := json.loads(line), dict):
                yield record


def texts_in(content: Any) -> list[str]:
    blocks = [{"text": content}] if isinstance(content, str) else content or []
    return [block["text"] for block in blocks if block.get("text") and not block.get("thought")]


def claude_code(file: Path) -> Iterator[Said]:
    records = list(records_in(file))
    interrupted = {each.get("parentUuid") for each in records if "[Request interrupted" in str(each.get("message"))}
    yield from _claude_queue(records)
    for outer in records:
        record = outer["data"]["message"] if outer.get("data", {}).get("type") == "agent_progress" else outer
        message, uuid = record.get("message"), record.get("uuid")
        if record.get("type") == "assistant":
            if message.get("model") != "<synthetic>" or (uuid in interrupted and not record.get("isApiErrorMessage")):
                yield from (Said(ANSWER, text, uuid) for text in texts_in(message["content"]))
        elif record.get("type") == "user" and not (record.get("isMeta") or record.get("isSynthetic")):
            results = [each for each in message["content"] if isinstance(each, dict) and each.get("is_error")]
            reasons = [text.partition("the user said:\n")[2] for each in results for text in texts_in(each["content"])]
            typed = (text.partition("<system-reminder>")[0] for text in texts_in(message["content"]) + reasons)
            yield from (Said(TYPED, text, uuid) for text in typed if not _CLAUDE_MACHINE_TEXT.match(text))


def _claude_queue(records: list[Json]) -> Iterator[Said]:
    """The messages that entered the queue, and left it for the model."""
    steps = [each for each in records if each.get("type") == "queue-operation"]
    for number, step in enumerate(steps):
        leaving = next((each["operation"] for each in steps[number:] if each["operation"] != "enqueue"), None)
        if step["operation"] == "enqueue" and leaving == "remove":
            typed = (text for text in texts_in(step.get("content")) if not _CLAUDE_MACHINE_TEXT.match(text))
            yield from (Said(TYPED, text, step["timestamp"]) for text in typed)


def codex(file: Path) -> Iterator[Said]:
    """A subagent's copy of its parent's history is left out."""
    records = [each for each in records_in(file) if "payload" in each]
    header = records[0]["payload"] if records else {}
    is_copy = is_reviewing = False
    for record in records:
        payload = record["payload"].get("item") or record["payload"]
        kind = str(payload.get("type")).lower().replace("_", "")
        if kind == "taskstarted" and "subagent" in str(header.get("source")):
            is_copy = payload["turn_id"][:13] < header["id"][:13]
        elif record["type"] == "session_meta" and payload["id"] != header["id"]:
            is_copy = "subagent" in str(header.get("source"))
        elif kind.endswith("reviewmode"):
            is_reviewing = kind.startswith("entered")
        elif kind == "usermessage" and not (is_copy or is_reviewing):
            yield from (Said(TYPED, text) for text in texts_in(payload.get("message") or payload.get("content")))
        elif kind == "message" and payload["role"] == "assistant" and not is_copy:
            yield from (Said(ANSWER, text) for text in texts_in(payload["content"]))


def gemini(file: Path) -> Iterator[Said]:
    for record in records_in(file):
        for message in record.get("messages", [record]):
            texts = texts_in(message.get("content"))
            if message.get("type") == "gemini" and message.get("tokens"):
                yield from (Said(ANSWER, text) for text in texts)
            elif message.get("type") == "user":
                yield from (Said(TYPED, text) for text in texts[:1] if not _GEMINI_MACHINE_TEXT.match(text))


def kun(file: Path) -> Iterator[Said]:
    roles = {"user_message": TYPED, "assistant_text": ANSWER}
    items = {each["id"]: each for each in records_in(file)} if file.name == "messages.jsonl" else {}
    for item in items.values():
        if item["kind"] in roles and not item.get("messageSource"):
            yield Said(roles[item["kind"]], item["text"], item["id"])


def opencode(file: Path) -> Iterator[Said]:
    """Of a database. An export is passed over."""
    if file.suffix != ".db":
        return
    with closing(sqlite3.connect(file)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        parts = "SELECT message.data, part.data FROM part JOIN message ON message.id = part.message_id"
        for message, part in (map(json.loads, row) for row in (database.execute(parts) if "part" in tables else ())):
            is_skill = "Base directory for this skill" in part.get("text", "")
            if part["type"] == "text" and not (part.get("synthetic") or is_skill):
                yield Said(TYPED if message["role"] == "user" else ANSWER, part["text"])
        rows = "SELECT type, data FROM session_message"
        for kind, data in database.execute(rows) if "session_v2" in tables else ():
            if kind == "user":
                yield Said(TYPED, json.loads(data)["text"])
            elif kind == "assistant":
                yield from (
                    Said(ANSWER, each["text"]) for each in json.loads(data)["content"] if each["type"] == "text"
                )


def atif(file: Path) -> Iterator[Said]:
    pending = list(records_in(file)) if file.suffix == ".json" else []
    for trajectory in pending:
        pending += trajectory.get("subagent_trajectories") or []
        for step in trajectory.get("steps", []):
            texts = [] if step.get("is_copied_context") else texts_in(step["message"])
            if step["source"] == "agent" and step.get("model_name") != "<synthetic>":
                yield from (Said(ANSWER, text) for text in texts)
            elif step["source"] == "user":
                typed = (text for text in texts if not text.startswith("Base directory for this skill"))
                yield from (Said(TYPED, text) for text in typed if not _CLAUDE_MACHINE_TEXT.match(text))


SAID_IN: dict[Source, Callable[[Path], Iterator[Said]]] = {
    Source.CLAUDE_JSONL: claude_code,
    Source.CODEX: codex,
    Source.GEMINI: gemini,
    Source.KUN: kun,
    Source.OPENCODE_DB: opencode,
    Source.ATIF: atif,
}
