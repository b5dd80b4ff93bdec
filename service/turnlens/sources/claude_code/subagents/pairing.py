"""Pair launches with traces when no id links them: in version 1.0, and while a subagent is still running."""

from __future__ import annotations

from collections import defaultdict

from turnlens.sources.claude_code.subagents.launches import Launch
from turnlens.sources.claude_code.subagents.traces import final_text, first_prompt, start_time
from turnlens.sources.claude_code.thread import Thread


def match_by_content(launches: list[Launch], traces: list[Thread]) -> None:
    """Give each trace to the launch that most likely started it, judging by prompts, answers and times."""
    by_prompt: dict[str | None, list[Launch]] = defaultdict(list)
    for launch in launches:
        if launch.trace is None and launch.agent_id is None and launch.use.call.name != "Workflow":
            by_prompt[(launch.prompt or "").strip()].append(launch)
    unpaired = [launch for same_prompt in by_prompt.values() for launch in same_prompt]

    # Several launches may share a prompt, so answers are compared first.
    remaining = []
    for trace in traces:
        if found := _by_answer(trace, by_prompt.get(first_prompt(trace), [])):
            found.trace = trace
        else:
            remaining.append(trace)
    for trace in remaining:
        prompt = first_prompt(trace)
        if prompt is None:
            found = _by_time(trace, unpaired)
        else:
            quoted = (launch for launch in unpaired if launch.prompt and launch.prompt in prompt)
            possible = [launch for launch in by_prompt.get(prompt) or quoted if _may_have_started(launch, trace)]
            found = min(possible, key=lambda launch: not _was_open(launch, trace), default=None)
        if found:
            found.trace = trace


def _by_answer(trace: Thread, launches: list[Launch]) -> Launch | None:
    """Find the nearest launch whose result holds the trace's last answer."""
    answer = final_text(trace.execution.turns)
    if not answer:
        return None
    possible = [launch for launch in launches if _may_have_started(launch, trace)]
    answered = [launch for launch in possible if (result := launch.use.call.result) and answer in result.text]
    return min(answered, key=lambda launch: _distance(launch, trace), default=None)


def _by_time(trace: Thread, launches: list[Launch]) -> Launch | None:
    """Find the launch that was running when the trace began, if there is only one."""
    running = [launch for launch in launches if _may_have_started(launch, trace) and _was_open(launch, trace)]
    return running[0] if len(running) == 1 else None


def _may_have_started(launch: Launch, trace: Thread) -> bool:
    began_at, ended_at = start_time(trace), launch.use.call.ended_at
    ended_earlier = began_at and ended_at and ended_at < began_at and not launch.went_to_background
    return launch.trace is None and launch.parent is not trace and not ended_earlier


def _was_open(launch: Launch, trace: Thread) -> bool:
    began_at, tool = start_time(trace), launch.use.call
    return bool(began_at and tool.started_at and tool.started_at <= began_at <= (tool.ended_at or began_at))


def _distance(launch: Launch, trace: Thread) -> int:
    """Count the rows between a trace's end and a launch's result. In a shared file, the two are written together."""
    result = launch.use.result_row
    return abs(result.position - trace.rows[-1].position) if result and launch.parent.log is trace.log else 0
