"""Find the records that say how background subagents ended."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from turnlens.sources.claude_code.files.log import Row
from turnlens.sources.claude_code.markup import tagged
from turnlens.sources.claude_code.thread import Thread
from turnlens.sources.common.fields import mapping, text
from turnlens.transcript import (
    BridgeStatus,
    Message,
    TurnKind,
)

_STATUSES = {
    "completed": BridgeStatus.COMPLETED,
    "failed": BridgeStatus.FAILED,
    "killed": BridgeStatus.CANCELLED,
    "stopped": BridgeStatus.CANCELLED,
    "cancelled": BridgeStatus.CANCELLED,
    "timeout": BridgeStatus.TIMEOUT,
}


@dataclass(slots=True)
class Ending:
    """A report that a background job has stopped."""

    status: BridgeStatus
    response: str | None
    at: int | None
    message: Message | None  # What told the model. None if the report was only queued.


def find_endings(threads: list[Thread]) -> dict[str, list[Ending]]:
    """Collect the endings, by tool call id and by task id. Those that reached the model come before queued ones."""
    endings: dict[str, list[Ending]] = defaultdict(list)
    for job_id, ending in _reported(threads):
        endings[job_id].append(ending)
    return endings


def endings_in(row: Row) -> Iterator[tuple[str, Ending]]:
    """The endings that a row reports, each with the id of its job."""
    if row.turn and row.turn.kind is TurnKind.NOTIFICATION:
        yield from _read_notifications(row.turn.message.text, row.at, row.turn.message)
    elif row.results and (task := mapping(row.outcome.get("task"))).get("task_type") == "local_agent":
        status, task_id = _STATUSES.get(text(task.get("status")) or ""), text(task.get("task_id"))
        if status and task_id and not row.has_launched:
            response = text(task.get("result")) or text(task.get("output"))
            yield task_id, Ending(status, response, row.at, row.results[0])


def _reported(threads: list[Thread]) -> Iterator[tuple[str, Ending]]:
    for thread in threads:
        for row in thread.rows:
            if row.type != "assistant" and (row.turn or row.results):
                yield from endings_in(row)
    for content, at in threads[0].log.queued:
        yield from _read_notifications(content, at, None)


def _read_notifications(content: str, at: int | None, message: Message | None) -> Iterator[tuple[str, Ending]]:
    for notification in content.split("<task-notification>")[1:]:
        head = notification.partition("<result>")[0]
        if status := _STATUSES.get(tagged(head, "status") or ""):
            failure = tagged(head, "summary") if status is not BridgeStatus.COMPLETED else None
            ending = Ending(status, tagged(notification, "result", outermost=True) or failure, at, message)
            for job_id in filter(None, (tagged(head, "tool-use-id"), tagged(head, "task-id"))):
                yield job_id, ending
