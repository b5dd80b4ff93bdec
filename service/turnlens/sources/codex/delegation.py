"""What one thread's log shows of work handed to or from it. `subagents.py` joins these across threads."""

from __future__ import annotations

from dataclasses import dataclass, field

from turnlens.sources.common.fields import Json, mapping, mappings, text
from turnlens.sources.common.jsonl import json_or_text
from turnlens.transcript import BridgeStatus, Turn


@dataclass(slots=True, eq=False)
class Run:
    """A subagent's work on one brief."""

    first_turn: Turn
    brief: str  # Its text, or its ciphertext.
    status: BridgeStatus = BridgeStatus.RUNNING
    answer: str | None = None
    ended_at: int | None = None


@dataclass(slots=True)
class Delivery:
    """A message that brought a subagent's answer to its parent."""

    sender: str  # A thread id, or a path such as /root/scout.
    turn: Turn
    status: BridgeStatus
    answer: str | None


@dataclass(slots=True)
class Delegation:
    runs: list[Run] = field(default_factory=list)
    deliveries: list[Delivery] = field(default_factory=list)
    thread_of: dict[str, str] = field(default_factory=dict)  # The subagent that a tool call's id, or a path, means.
    review_count: int = 0
    guardian_response_ids: set[str] = field(default_factory=set)

    def note_activity(self, report: Json) -> None:
        if thread_id := text(report.get("agent_thread_id")):
            names = (text(report.get(key)) for key in ("id", "event_id", "agent_path"))
            self.thread_of |= {name: thread_id for name in names if name}

    def note_notification(self, turn: Turn) -> None:
        body = turn.message.text.partition(">")[2].rpartition("<")[0]
        fields = mapping(json_or_text(body))
        sender = text(fields.get("agent_id")) or text(fields.get("agent_path")) or ""
        status = mapping(fields.get("status"))
        outcome = BridgeStatus.COMPLETED if "completed" in status else BridgeStatus.FAILED
        if "completed" in status or "errored" in status:
            answer = text(status.get("completed")) or text(status.get("errored"))
            self.deliveries.append(Delivery(sender, turn, outcome, answer))

    def note_final_answer(self, turn: Turn, item: Json) -> None:
        """It is sent even if the subagent failed, so it shows only that the run has ended."""
        answer = turn.message.text.partition("Payload:\n")[2]
        self.deliveries.append(Delivery(text(item.get("author")) or "", turn, BridgeStatus.COMPLETED, answer))

    def end_runs(self, status: BridgeStatus, answer: str | None, at: int | None) -> None:
        for run in reversed(self.runs):
            if run.status is not BridgeStatus.RUNNING:
                break
            run.status, run.answer, run.ended_at = status, answer, at


def as_agent_message(communication: Json) -> Json:
    """Some releases log a message between agents as a record of its own, and not as the item that they send."""
    content = [{"type": "input_text", "text": text(communication.get("content")) or ""}]
    if ciphertext := text(communication.get("encrypted_content")):
        content.append({"type": "encrypted_content", "encrypted_content": ciphertext})
    return communication | {"type": "agent_message", "content": content}


def ciphertext_of(item: Json) -> str | None:
    return next(
        (found for block in mappings(item.get("content")) if (found := text(block.get("encrypted_content")))), None
    )
