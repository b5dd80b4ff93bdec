"""Find a session's remote in what git printed, for the logs that do not state it."""

from __future__ import annotations

import re
from collections.abc import Sequence

from turnlens.analysis.graph import SessionGraph
from turnlens.remotes import remote_name
from turnlens.transcript import ToolCall

_TALKS_TO_REMOTE = re.compile(r"\bgit (?:push|pull|fetch|remote)\b")
_IS_ELSEWHERE = re.compile(r"\b(?:cd|pushd) |://|@")
_PRINTED = re.compile(r"^(?:To|From|origin)[ \t]+((?:\w+://)?(?:\S+@)?[\w.-]+\.[a-z]+[:/][\w.:/-]+)", re.MULTILINE)


def seen_remote(graph: SessionGraph, calls: Sequence[ToolCall]) -> str | None:
    """From the first push or fetch in the session's own folder, else the first pull request linked from a branch."""
    for record, call in zip(graph.tool_calls, calls, strict=True):
        command = record.args_preview
        is_telling = "git " in command and _TALKS_TO_REMOTE.search(command) and not _IS_ELSEWHERE.search(command)
        if is_telling and call.result and (printed := _PRINTED.search(call.result.text)):
            return remote_name(printed[1][:500])
    return next((each.remote for each in graph.session.pull_requests if each.branch), None)
