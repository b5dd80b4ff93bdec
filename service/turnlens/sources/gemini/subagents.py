"""Link subagents' chats to the tool calls that started them."""

from __future__ import annotations

import re

from turnlens.sources.common.fields import Json, text
from turnlens.sources.gemini.tools import Tool
from turnlens.subagents import link_child
from turnlens.transcript import BridgeStatus, Dispatch, Execution, Problem, ToolCallState, TurnKind

_DISPATCH_TOOLS = ("invoke_agent", "delegate_to_agent")
_REPORT = re.compile(r"Subagent '([^'\n]+)' (?:finished\.\nTermination Reason: (\w+)\nResult:\n?)?")
_ENDINGS = {"GOAL": BridgeStatus.COMPLETED, "TIMEOUT": BridgeStatus.TIMEOUT, "ABORTED": BridgeStatus.CANCELLED}


def prompt_in(arguments: Json) -> str | None:
    """What a subagent was asked. In release 0.36 each agent is a tool, with its own name for that argument."""
    names = ("prompt", "request", "objective", "question", "query", "task")
    return next((value for name in names if (value := text(arguments.get(name)))), None)


def link_subagents(parent: Execution, tools: list[Tool], children: list[Execution]) -> list[Problem]:
    """Give `parent` its dispatches and its children, which are in order of time. Returns what is missing."""
    parent.children = children
    named = {tool.agent_id for tool in tools}
    by_id = {child.agent_id: child for child in children if child.agent_id}
    unclaimed = [child for child in children if not child.agent_id or child.agent_id not in named]
    missing = 0
    for tool in tools:
        is_certain = bool(tool.agent_id or tool.call.name in _DISPATCH_TOOLS or _report_of(tool))
        # A 0.36 dispatch that never reported looks like any other tool, until a child fits it.
        if not is_certain and tool.call.state is ToolCallState.OK:
            continue
        child = by_id.pop(tool.agent_id, None) if tool.agent_id else _claim(tool, unclaimed)
        if not (is_certain or child):
            continue
        dispatch = _dispatch(tool)
        parent.dispatches.append(dispatch)
        if child:
            link_child(child, [dispatch])
        elif tool.agent_id or _report_of(tool):
            missing += 1
    warnings = [Problem.of("MISSING_TRACE.count", count=missing)] if missing else []
    return warnings + ([Problem.of("MISSING_DISPATCH.count", count=len(unclaimed))] if unclaimed else [])


def _report_of(tool: Tool) -> re.Match[str] | None:
    report = _REPORT.match(tool.call.result.text) if tool.call.result else None
    is_own = report and (tool.agent_id or tool.call.name in (*_DISPATCH_TOOLS, report[1]))
    return report if is_own else None


def _dispatch(tool: Tool) -> Dispatch:
    call, report = tool.call, _report_of(tool)
    if call.state is ToolCallState.UNFINISHED:
        status = BridgeStatus.DISPATCHED
    elif tool.status == "cancelled":
        status = BridgeStatus.CANCELLED
    else:  # The tool call succeeds even when the subagent fails.
        status = _ENDINGS.get(report[2] if report else "", BridgeStatus.FAILED)
    return Dispatch(
        status,
        turn=tool.turn,
        tool_call=call,
        subagent_type=text(tool.arguments.get("agent_name")) or call.name,
        prompt=prompt_in(tool.arguments),
        response=report.string[report.end() :] if report and report[2] else None,
        dispatched_at=call.started_at,
        responded_at=call.ended_at,
        agent_id=tool.agent_id,
    )


def _claim(tool: Tool, unclaimed: list[Execution]) -> Execution | None:
    """Take the child that began during the tool call and was given its prompt. Some agents wrap the prompt."""
    prompt, fitting = prompt_in(tool.arguments), []
    if not prompt:
        return None
    for child in unclaimed:
        brief = next((turn for turn in child.turns if turn.kind is TurnKind.PROMPT), None)
        began = brief.created_at if brief else None
        is_in_time = began and (tool.call.started_at or 0) <= began <= (tool.call.ended_at or began)
        if brief and is_in_time and prompt in brief.message.text:
            fitting.append((not brief.message.text.endswith(prompt), child))
    if not fitting:
        return None
    child = min(fitting, key=lambda each: each[0])[1]
    unclaimed.remove(child)
    return child
