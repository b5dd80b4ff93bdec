"""What a log says of when its tools really ran, and of its hooks."""

from __future__ import annotations

from turnlens.sources.claude_code.files.log import Row
from turnlens.sources.claude_code.thread import Thread, ToolUse
from turnlens.sources.common.actions import timeout_of
from turnlens.sources.common.fields import count, mapping, mappings, text
from turnlens.transcript import HookRun

_FIRST_PROGRESS_MS = 3000  # A command that is still running has been reported on by then.


def note_times(thread: Thread) -> None:
    """Call it once the thread's turns are read."""
    starts: dict[str | None, int] = {}
    turn = thread.calls[0].turn if thread.calls else None
    for row in thread.rows:
        if row.type == "assistant":
            turn = row.turn if row.turn and row.turn.call else turn
        elif row.type == "progress":
            if row.at and (elapsed_ms := _elapsed_ms(row)) is not None and elapsed_ms < row.at:
                starts.setdefault(row.record.parent_tool_use_id, row.at - elapsed_ms)
        elif turn and row.type != "user" and (hooks := _hooks_in(row)):
            turn.hooks = [*(turn.hooks or ()), *hooks]
    for use in thread.tool_uses:
        if use.result_row:
            _note_run(use, use.result_row, thread, starts.get(use.call.call_id))


def _elapsed_ms(row: Row) -> int | None:
    if (progress := row.record.data) is None:
        return None
    seconds = count(progress.elapsed_time_seconds)
    return count(progress.elapsed_time_ms) if seconds is None else seconds * 1000


def _note_run(use: ToolUse, result: Row, thread: Thread, reported_start: int | None) -> None:
    call, record = use.call, result.record
    call.running_at = thread.log.tool_starts.get(call.call_id) or reported_start
    if record.tool_denial_by_person is True and not (call.running_at or record.tool_call_ended):
        call.running_at, call.asked_person = call.ended_at, True
    elif record.permission_decision and (decided_by := text(mapping(record.permission_decision).get("source"))):
        call.asked_person = decided_by.startswith("user")
    if call.name == "Bash" and not call.running_at:
        is_reported = record.version in thread.log.versions_with_progress
        call.longest_run_ms = _FIRST_PROGRESS_MS if is_reported else timeout_of(use.arguments)


def _hooks_in(row: Row) -> list[HookRun]:
    """A stop hook that prints something is in an attachment as well as in the summary."""
    attachment = mapping(row.record.attachment)
    event, logged = text(attachment.get("hookEvent")), [attachment]
    if row.subtype == "stop_hook_summary":
        event, logged = "Stop", mappings(row.record.hook_infos)
    elif event in (None, "Stop", "SubagentStop") or "durationMs" not in attachment:
        return []
    return [
        HookRun(f"{event}: {text(hook.get('command')) or 'prompt'}", row.at, count(hook.get("durationMs")))
        for hook in logged
        if row.at
    ]
