"""Give a row to each message that reached the model from the queue, where the log has none."""

from __future__ import annotations

from turnlens.sources.claude_code.files.log import Log, Row
from turnlens.sources.claude_code.files.queue import Queued
from turnlens.sources.claude_code.files.records import Record
from turnlens.sources.common.fields import mapping

QUEUED_COMMAND = "queued_command"


def is_queued(row: Row) -> bool:
    return row.type == "attachment" and mapping(row.record.attachment).get("type") == QUEUED_COMMAND


def add_queued_rows(log: Log) -> None:
    """Each goes after the answer that was under way and its results, as the attachment of later versions does."""
    if not log.queue.delivered:
        return
    versions_that_log_them = {row.record.version for row in log.rows if is_queued(row)}
    rows: list[Row] = []
    due: list[Queued] = []
    open_answer_id = None
    for row in log.rows:
        if due and _carries_on(row, open_answer_id):
            is_linked = bool(row.parent_id)
            rows += _rows_of(due, row.parent_id or rows[-1].uuid, rows[-1])
            row.parent_id, due = rows[-1].uuid if is_linked else None, []
        rows.append(row)
        open_answer_id = row.answer_id or open_answer_id
        if row.record.version not in versions_that_log_them:
            due += log.queue.delivered.get(row.uuid, ())
    if due and not any(row.type == "attachment" for row in rows):  # Or its own row may be about to be written.
        rows += _rows_of(due, rows[-1].uuid, rows[-1])
    log.rows = rows
    for position, row in enumerate(rows):
        row.position = position


def _carries_on(row: Row, open_answer_id: str | None) -> bool:
    """Whether the conversation goes on from the last answer with this row."""
    if row.record.is_sidechain is True:
        return False
    if row.type == "assistant":
        return row.answer_id != open_answer_id
    if row.type == "user":
        return not row.record.is_meta and all(block.get("type") != "tool_result" for block in row.blocks)
    return row.subtype == "compact_boundary"


def _rows_of(messages: list[Queued], parent_id: str, neighbour: Row) -> list[Row]:
    rows = []
    for message in messages:
        record = Record(type="attachment", uuid=message.id, session_id=neighbour.record.session_id)
        record.git_branch = neighbour.record.git_branch
        record.attachment = {"type": QUEUED_COMMAND, "prompt": message.content}
        rows.append(Row(record, record.type, record.uuid, parent_id, message.at, neighbour.position))
        parent_id = message.id
    return rows
