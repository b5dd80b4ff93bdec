"""Read the events that report a finished tool. For a tool that a script ran, they are the only record."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable
from urllib.parse import unquote

from turnlens.sources.codex.content import Content
from turnlens.sources.codex.tools import Tools, ToolUse
from turnlens.sources.common.fields import Json, count, json_text, mapping, text, texts, timestamp
from turnlens.sources.common.jsonl import json_or_text
from turnlens.sources.common.patches import as_patch, unified_edits
from turnlens.subjects import Edit
from turnlens.transcript import Category, Message, MessageRole, PartKind, ToolCall, ToolCallState

# The tool behind each event, by its name in paginated logs and in legacy logs.
FINISHED_TOOLS = {
    **dict.fromkeys(("CommandExecution", "exec_command_end"), "exec_command"),
    **dict.fromkeys(("FileChange", "patch_apply_end"), "apply_patch"),
    **dict.fromkeys(("McpToolCall", "mcp_tool_call_end"), "mcp"),
    **dict.fromkeys(("DynamicToolCall", "dynamic_tool_call_response"), "dynamic"),
    **dict.fromkeys(("ImageView", "view_image_tool_call"), "view_image"),
    **dict.fromkeys(("WebSearch", "web_search_end"), "web_search"),
}

_NESTED_ID = "exec-"
_MOST_SCRIPTS_SEARCHED = 500


def note_finished_tool(tools: Tools, content: Content, report: Json, event: Json, now: int | None) -> None:
    """`report` describes the tool. `event` is the record that holds it, which has its times."""
    tool = FINISHED_TOOLS[report["type"]]
    call_id = text(report.get("call_id")) or text(report.get("id")) or ""
    started_at, ended_at = timestamp(event.get("started_at_ms")), timestamp(event.get("completed_at_ms"))
    if use := tools.by_id.get(call_id):
        use.is_reported_failed = tool in ("mcp", "dynamic") and _has_failed(tool, report)
        if use.is_reported_failed and use.call.result:
            use.call.state = ToolCallState.ERROR
        use.call.patch = _applied_patch(tool, report, content) or use.call.patch
        if started_at and ended_at and not use.call.result:
            use.call.started_at, use.call.ended_at = started_at, ended_at
    elif call_id.startswith(_NESTED_ID):
        call = _nested_call(call_id, tool, report, content)
        call.ended_at, call.patch = ended_at or now, _applied_patch(tool, report, content)
        call.running_at = _start_of(call.ended_at, mapping(report.get("duration")))
        call.started_at, call.asked_person = started_at or call.running_at, False if tools.never_asks else None
        if outer := _outer_call(tools, text(event.get("turn_id")), call):
            outer.call.nested.append(call)


def _outer_call(tools: Tools, exchange_id: str | None, inner: ToolCall) -> ToolUse | None:
    """The log does not link the two. The inner call's output goes to the script, or wait, that is under way."""

    def could_have_run_it(use: ToolUse) -> bool:
        return use.call.name == "exec" and (not inner.started_at or (use.call.started_at or 0) <= inner.started_at)

    under_way = [use for use in tools.unanswered if could_have_run_it(use) or "cell_id" in use.arguments]
    if under_way:
        clue = text(mapping(json_or_text(inner.arguments or "")).get("cmd")) or inner.name
        return next((use for use in under_way if clue in str(use.arguments.get("input"))), under_way[0])
    recent = [use for use in tools.uses[-_MOST_SCRIPTS_SEARCHED:] if use.call.name == "exec"]
    earlier = [use for use in recent if could_have_run_it(use) and exchange_id in (None, use.exchange_id)]
    return next(reversed(earlier or recent), None)


def _nested_call(call_id: str, tool: str, report: Json, content: Content) -> ToolCall:
    call = ToolCall(call_id, tool, ToolCallState.ERROR if _has_failed(tool, report) else ToolCallState.OK)
    arguments: object
    output: object = None
    if tool == "exec_command":
        arguments = {"cmd": _command_line(texts(report.get("command"))), "workdir": _path_of(report.get("cwd"))}
        output, exit_code = report.get("aggregated_output"), report.get("exit_code")
        call.exit_code = exit_code if type(exit_code) is int and abs(exit_code) < 2**31 else None
    elif tool == "apply_patch":
        arguments = {"input": _patch_of(mapping(report.get("changes")))}
        output = report.get("stdout") or report.get("stderr")
    elif tool == "view_image":
        arguments = {"path": _path_of(report.get("path"))}
    elif tool == "web_search":
        arguments = {"query": report.get("query")}
    else:
        invocation = mapping(report.get("invocation")) or report
        call.name, server = text(invocation.get("tool")) or tool, text(invocation.get("server"))
        call.mcp_server = server and re.sub(r"\W", "_", server)  # As it is spelled in its tools' names.
        arguments = mapping(invocation.get("arguments"))
        output = _mcp_result(report).get("content") or report.get("content_items") or report.get("error")
    call.arguments = content.part(PartKind.TOOL_USE, json_text(arguments)).text
    call.result = Message(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, content.parts(output or ""), call.name)
    return call


def _applied_patch(tool: str, report: Json, content: Content) -> str | None:
    if tool != "apply_patch" or _has_failed(tool, report):
        return None
    changes = mapping(report.get("changes")).items()
    patch = as_patch(edit for path, change in changes for edit in _edits_of(path, mapping(change)))
    content.count(len(patch or ""))
    return patch


def _edits_of(path: str, change: Json) -> Iterable[Edit]:
    whole = text(change.get("content")) or ""
    line_count = len(whole.removesuffix("\n").split("\n")) if whole else 0
    if change.get("type") == "add":
        return [Edit(path, None, whole, 1, added_lines=line_count, removed_lines=0)]
    if change.get("type") == "delete":
        return [Edit(path, whole, "", 1, deletes_file=True, added_lines=0, removed_lines=line_count)]
    return unified_edits(path, change.get("unified_diff"))


def _has_failed(tool: str, report: Json) -> bool:
    if tool == "exec_command":  # Its status is "failed" for any exit code but 0, which is no error of the tool.
        return report.get("status") == "declined"
    is_refused = report.get("status") in ("failed", "declined") or report.get("success") is False
    return is_refused or "Err" in mapping(report.get("result")) or _mcp_result(report).get("isError") is True


def _mcp_result(report: Json) -> Json:
    result = mapping(report.get("result"))
    return mapping(result.get("Ok")) or result


def _start_of(ended_at: int | None, duration: Json) -> int | None:
    seconds, nanoseconds = count(duration.get("secs")), count(duration.get("nanos")) or 0
    if ended_at is None or seconds is None:
        return None
    return timestamp(ended_at - seconds * 1000 - nanoseconds // 10**6)


def _command_line(words: list[str]) -> str:
    """The line that the model wrote, without the shell that Codex ran it in."""
    return words[-1] if len(words) > 2 and words[-2].lower() in ("-c", "-lc", "-command") else shlex.join(words)


def _path_of(location: object) -> str:
    path = text(location) or ""
    if not path.startswith("file://"):
        return path
    path = unquote(path.removeprefix("file://"))
    return path[1:] if path[2:3] == ":" else path  # Such as /C:/work.


def _patch_of(changes: Json) -> str:
    """Write the changes in the format in which the model asks for them."""
    lines = ["*** Begin Patch"]
    for path, logged in changes.items():
        change = mapping(logged)
        if change.get("type") == "add":
            lines += [
                f"*** Add File: {path}",
                *(f"+{line}" for line in (text(change.get("content")) or "").splitlines()),
            ]
        elif change.get("type") == "delete":
            lines.append(f"*** Delete File: {path}")
        else:
            lines += [f"*** Update File: {path}", text(change.get("unified_diff")) or ""]
    return "\n".join([*lines, "*** End Patch"])
