"""Tell a tool call's running from its waiting for a person: as logged, or else only where it is safe to infer."""

from __future__ import annotations

from collections.abc import Sequence

from turnlens.analysis.graph import Timing, ToolCallRecord
from turnlens.subjects import Access

_BRIEF_MS = 3000  # People take longer than this to answer.
_LONGEST_QUICK_RUN_MS = 30_000  # Reading or editing a file takes no minutes, even with a hook after it.
# In the words of the tools that agents ship with, in lower case and without underscores.
_QUICK_TOOLS = ("skill", "activateskill", "todowrite", "updateplan", "enterplanmode", "taskcreate", "taskupdate")
_QUESTIONS = ("askuserquestion", "exitplanmode", "question", "askuser", "requestuserinput", "userinput")


def split_call(
    call: ToolCallRecord, earlier: Sequence[ToolCallRecord], is_unattended: bool
) -> tuple[Timing, int, bool]:
    """How it is known, when it began to run at the earliest, and whether it was waiting for a person until then.

    It must have a start and an end. `earlier` are the calls before it in its turn.
    """
    start, end = call.started_at or 0, call.ended_at or 0
    name = call.name.lower().replace("_", "")
    if name in _QUESTIONS and not call.mcp_server:
        return Timing.LOGGED, end, True
    may_have_asked = not is_unattended if call.asked_person is None else call.asked_person
    if call.running_at is not None:
        running_at = min(max(call.running_at, start), end)
        is_long = running_at - (call.asked_at or start) > _BRIEF_MS
        return Timing.LOGGED, running_at, bool(call.asked_person) or (may_have_asked and is_long)
    if end - start <= _BRIEF_MS:
        return Timing.INFERRED, start, False

    is_quick = name in _QUICK_TOOLS or call.access in (Access.READ, Access.WRITE, Access.EDIT)
    longest = call.longest_run_ms or (_LONGEST_QUICK_RUN_MS if is_quick else end - start)
    is_quick = is_quick or longest <= _BRIEF_MS
    # Agents run an edit by itself, and whatever is quick and ends late was held up by the calls before it.
    queue = (each.ended_at or 0 for each in earlier if is_quick or each.changes_files)
    ready_at = max([start, *(ended_at for ended_at in queue if ended_at <= end)])
    if not may_have_asked:
        return Timing.INFERRED, ready_at, False
    if call.is_refused and is_quick:
        return Timing.INFERRED, end, True
    waited = end - ready_at > longest + _BRIEF_MS  # Stopping a command takes a moment.
    running_at = end - longest if waited else ready_at
    return Timing.INFERRED if end - running_at <= _BRIEF_MS else Timing.UNCLEAR, running_at, waited
