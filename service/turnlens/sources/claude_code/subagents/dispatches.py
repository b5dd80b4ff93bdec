"""Turn a launch into a dispatch: what the subagent was asked, what it answered, and how it ended."""

from __future__ import annotations

from msgspec.structs import replace

from turnlens.sources.claude_code.subagents.endings import Ending
from turnlens.sources.claude_code.subagents.launches import Launch
from turnlens.sources.claude_code.subagents.traces import final_text, first_prompt, start_time
from turnlens.sources.claude_code.thread import Thread
from turnlens.sources.claude_code.turns import INTERRUPTION
from turnlens.sources.common.fields import text
from turnlens.sources.common.wire.anthropic import parts_of, usage_of
from turnlens.transcript import (
    BridgeStatus,
    Dispatch,
    ModelCall,
    ToolCallState,
    Turn,
    Usage,
)

_STOPPED = (INTERRUPTION, "The user doesn't want to", "[Tool call interrupted")


def dispatch_of(launch: Launch, turns: list[Turn], endings: dict[str, list[Ending]]) -> Dispatch:
    """Describe one launch. `turns` are those of the subagent's turns that this launch caused."""
    tool, child = launch.use.call, launch.trace.execution if launch.trace else None
    result = tool.result.text if tool.result else ""
    in_background = launch.went_to_background or result.startswith("Async agent launched")
    dispatch = Dispatch(
        status=BridgeStatus.RUNNING if child else BridgeStatus.DISPATCHED,
        turn=launch.use.turn,
        tool_call=tool,
        subagent_type=launch.subagent_type or (child.subagent_type if child else None),
        description=launch.description,
        prompt=launch.prompt,
        dispatched_at=tool.started_at,
        background=in_background or launch.use.arguments.get("run_in_background") is True,
        agent_id=launch.agent_id,
        child=child,
    )
    last_call = next((turn.call for turn in reversed(turns) if turn.call), None)
    if tool.state is ToolCallState.ERROR:
        dispatch.status = BridgeStatus.CANCELLED if result.startswith(_STOPPED) else BridgeStatus.FAILED
        dispatch.response, dispatch.responded_at = result, tool.ended_at
    elif in_background:
        if ending := _ending_of(launch, endings):
            dispatch.status, dispatch.responded_at, dispatch.answer = ending.status, ending.at, ending.message
            dispatch.response = ending.response or final_text(turns)
    elif tool.state is ToolCallState.OK:
        reported = "\n".join(part.text for part in parts_of(launch.outcome.get("content")))
        dispatch.status, dispatch.responded_at = BridgeStatus.COMPLETED, tool.ended_at
        dispatch.response = reported or _unframed(result, final_text(turns))
        if last_call:
            _correct_output(last_call, usage_of(launch.outcome.get("usage")))

    # Older versions report a subagent that died on an API error as a success.
    died = (last_call and last_call.error) or (dispatch.response or "").startswith("API Error:")
    if dispatch.status is BridgeStatus.COMPLETED and died and not (in_background and _has_answered(turns)):
        dispatch.status = BridgeStatus.FAILED
    return dispatch


def _ending_of(launch: Launch, endings: dict[str, list[Ending]]) -> Ending | None:
    """Find how a background launch ended. A resumed task keeps its id, so earlier endings are passed over."""
    tool = launch.use.call
    if own := endings.get(tool.call_id):
        return own[0]
    task_id = launch.agent_id or text(launch.outcome.get("taskId")) or ""
    return next((each for each in endings.get(task_id, []) if not each.at or each.at >= (tool.started_at or 0)), None)


def _correct_output(call: ModelCall, final: Usage | None) -> None:
    """Take the last call's output count from the launch's result. The trace may hold only an early, lower one."""
    if call.usage and final and final.prompt == call.usage.prompt and final.total > call.usage.total:
        call.corrected_output = final.total - final.prompt - (call.usage.reasoning or 0)


def _has_answered(turns: list[Turn]) -> bool:
    """Whether the subagent gave an answer. One in the background may be sent more messages, and fail, after that."""
    return any(turn.call and not turn.call.error and not turn.tool_calls for turn in turns)


def _unframed(result: str, answer: str | None) -> str:
    """Return the subagent's own answer if the result only wraps or indents it, and otherwise the result."""
    return answer if answer and " ".join(answer.split()) in " ".join(result.split()) else result


def workflow_agent_dispatch(workflow: Dispatch, trace: Thread) -> Dispatch:
    """Describe one agent of a workflow. Its prompt comes from its trace, since the workflow's script wrote it."""
    execution = trace.execution
    last = next((turn for turn in reversed(execution.turns) if turn.call), None)
    dispatch = replace(workflow, child=execution, prompt=first_prompt(trace), subagent_type=execution.subagent_type)
    dispatch.agent_id = execution.agent_id
    dispatch.dispatched_at, dispatch.answer, dispatch.is_one_of_many = start_time(trace), None, True
    if last and last.call and (last.call.error or last.call.finish_reason == "end_turn" or workflow.responded_at):
        answered = BridgeStatus.COMPLETED if last.call.finish_reason == "end_turn" else workflow.status
        dispatch.status = BridgeStatus.FAILED if last.call.error else answered
        dispatch.response, dispatch.responded_at = final_text(execution.turns), last.completed_at
        dispatch.answer = workflow.answer
    elif workflow.status is BridgeStatus.DISPATCHED:
        dispatch.status = BridgeStatus.RUNNING
    return dispatch
