"""Dispatches: which tool call started which trace, and how each ended."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace

from turnlens.sources.claude_code.files.layout import workflow_of
from turnlens.sources.claude_code.markup import tagged
from turnlens.sources.claude_code.thread import Thread, ToolUse
from turnlens.sources.claude_code.turns import INTERRUPTION
from turnlens.sources.common.fields import Json, mapping, text
from turnlens.sources.common.wire.anthropic import parts_of, usage_of
from turnlens.transcript import (
    BridgeStatus,
    Category,
    ContentState,
    Dispatch,
    Message,
    MessageRole,
    ToolCallState,
    Turn,
    TurnKind,
)

_DISPATCH_TOOLS = ("Task", "Agent", "Workflow")
_LAUNCHED = ("async_launched", "teammate_spawned", "remote_launched")
_STOPPED = (INTERRUPTION, "The user doesn't want to", "[Tool call interrupted")
_ENDINGS = {
    "completed": BridgeStatus.COMPLETED,
    "failed": BridgeStatus.FAILED,
    "killed": BridgeStatus.CANCELLED,
    "stopped": BridgeStatus.CANCELLED,
    "cancelled": BridgeStatus.CANCELLED,
    "timeout": BridgeStatus.TIMEOUT,
}


@dataclass(slots=True, eq=False)
class Launch:
    """A tool call that starts a subagent."""

    use: ToolUse
    parent: Thread
    outcome: Json  # What the result's row says of the subagent.
    agent_id: str | None
    trace: Thread | None = None

    @property
    def prompt(self) -> str | None:
        return text(self.use.arguments.get("prompt")) or text(self.use.arguments.get("script"))


@dataclass(slots=True)
class _Ending:
    """Word that a background job has stopped."""

    status: BridgeStatus
    response: str | None
    at: int | None
    carrier: Message | None


def find_launches(threads: list[Thread]) -> list[Launch]:
    """Every launch, with its trace where an id names that."""
    by_agent = {thread.execution.agent_id: thread for thread in threads if thread.execution.agent_id}
    by_tool = {text(thread.meta.get("toolUseId")): thread for thread in threads}
    launches = []
    for thread in threads:
        for use in thread.tool_uses:
            tool = use.call
            outcome = mapping(use.result_row.record.get("launch")) if use.result_row else {}
            forked_skill = tool.name == "Skill" and (outcome or tool.call_id in by_tool)
            if tool.name not in _DISPATCH_TOOLS and not forked_skill:
                continue
            agent_id = (
                text(outcome.get("agentId"))
                or thread.log.agent_of_tool.get(tool.call_id)
                or (text(use.arguments.get("resume")) if tool.state is not ToolCallState.ERROR else None)
                or _agent_named_in(tool.result)
            )
            # A gateway may repeat a tool call's id, so the agent that the result names comes first.
            named = by_agent.get(text(outcome.get("agentId")) or "")
            trace = named or by_tool.get(tool.call_id) or by_agent.get(agent_id or "")
            agent_id = trace.execution.agent_id if trace else agent_id
            launches.append(Launch(use, thread, outcome, agent_id, trace if trace is not thread else None))
    return launches


def _agent_named_in(result: Message | None) -> str | None:
    _, found, rest = (f"\n{result.text}" if result else "").rpartition("\nagentId: ")
    return rest.split(maxsplit=1)[0] if found and rest.strip() else None


def match_by_content(launches: list[Launch], traces: list[Thread]) -> None:
    """Pair launches with traces that no id ties to them: version 1.0's, and those that are still running."""
    waiting: dict[str | None, list[Launch]] = defaultdict(list)
    for launch in launches:
        if launch.trace is None and launch.agent_id is None and launch.use.call.name != "Workflow":
            waiting[(launch.prompt or "").strip()].append(launch)
    everyone = [launch for same in waiting.values() for launch in same]
    left = []
    # Twins share a prompt, and are told apart by their answers first.
    for trace in traces:
        answer = _final_text(trace.execution.turns)
        twins = [each for each in waiting.get(_prompt_of(trace), []) if _may_have_started(each, trace)]
        found = [each for each in twins if answer and each.use.call.result and answer in each.use.call.result.text]
        if found:
            min(found, key=lambda each: _distance(each, trace)).trace = trace
        else:
            left.append(trace)
    for trace in left:
        prompt = _prompt_of(trace)
        if prompt is None:
            found = [each for each in everyone if _may_have_started(each, trace) and _was_open(each, trace)]
            found = found if len(found) == 1 else []
        else:
            same = waiting.get(prompt) or [each for each in everyone if each.prompt and each.prompt in prompt]
            found = [each for each in same if _may_have_started(each, trace)]
        if found:
            min(found, key=lambda each: not _was_open(each, trace)).trace = trace


def _prompt_of(trace: Thread) -> str | None:
    return next((turn.message.text.strip() for turn in trace.execution.turns if turn.kind is TurnKind.PROMPT), None)


def _final_text(turns: list[Turn]) -> str | None:
    last = next((turn for turn in reversed(turns) if turn.call and (turn.call.error or turn.message.parts)), None)
    return (last.call.error or last.message.text).strip() if last and last.call else None


def _began_at(trace: Thread) -> int | None:
    return next((row.at for row in trace.rows if row.at), None)


def _may_have_started(launch: Launch, trace: Thread) -> bool:
    began_at, ended_at = _began_at(trace), launch.use.call.ended_at
    over = began_at and ended_at and ended_at < began_at and launch.outcome.get("status") not in _LAUNCHED
    return launch.trace is None and launch.parent is not trace and not over


def _was_open(launch: Launch, trace: Thread) -> bool:
    began_at, tool = _began_at(trace), launch.use.call
    return bool(began_at and tool.started_at and tool.started_at <= began_at <= (tool.ended_at or began_at))


def _distance(launch: Launch, trace: Thread) -> int:
    """An inline trace is written just before its result."""
    result = launch.use.result_row
    return abs(result.position - trace.rows[-1].position) if result and launch.parent.log is trace.log else 0


def add_dispatches(launches: list[Launch], threads: list[Thread]) -> None:
    """Record each launch on its parent, and hang every trace in the tree. `threads` opens with the root."""
    root, parents = threads[0], dict[Thread, Thread]()
    endings = _endings(threads)
    runs: dict[Thread, list[Launch]] = defaultdict(list)
    workflows: dict[str | None, list[Thread]] = defaultdict(list)
    for trace in threads[1:]:
        workflows[workflow_of(trace.log.path)].append(trace)
    for launch in launches:
        if launch.trace and _adopt(launch.trace, launch.parent, parents):
            runs[launch.trace].append(launch)
        else:
            launch.trace = None
    for trace in threads[1:]:
        _add_brief(trace, runs[trace][0] if trace in runs else None)
    shares = {launch: share for trace, own in runs.items() for launch, share in _shares(trace, own)}

    for launch in launches:
        turns = shares.get(launch, [])
        dispatch = _dispatch(launch, turns, endings)
        if launch.trace and len(runs[launch.trace]) > 1 and turns:
            dispatch.first_turn, dispatch.last_turn = turns[0], turns[-1]
        crew = workflows.pop(text(launch.outcome.get("runId")) or "", [])
        crew = [trace for trace in crew if trace not in parents and _adopt(trace, launch.parent, parents)]
        launch.parent.execution.dispatches += [_crew_dispatch(dispatch, trace) for trace in crew] or [dispatch]

    by_agent = {thread.execution.agent_id: thread for thread in threads[1:] if thread.execution.agent_id}
    for trace in threads[1:]:
        if trace not in parents:
            named = by_agent.get(text(trace.meta.get("parentAgentId")) or "", root)
            parents[trace] = named if _adopt(trace, named, parents) else root
    for trace in sorted(threads[1:], key=lambda trace: (_began_at(trace) or 0, trace.execution.key)):
        parents[trace].execution.children.append(trace.execution)


def _adopt(trace: Thread, parent: Thread, parents: dict[Thread, Thread]) -> bool:
    """The first to launch a trace is its parent, unless that would close a cycle."""
    above: Thread | None = parent
    while above and above is not trace:
        above = parents.get(above)
    if above is None:
        parents.setdefault(trace, parent)
    return above is None


def _shares(trace: Thread, launches: list[Launch]) -> list[tuple[Launch, list[Turn]]]:
    """A resumed subagent appends to its trace. Cut that where each later launch begins."""
    turns, starts, first = trace.execution.turns, [0], launches[0]
    execution = trace.execution
    execution.subagent_type = execution.subagent_type or _type_of(first)
    execution.name = text(first.use.arguments.get("name")) or execution.name or _description_of(first)
    for launch in launches[1:]:
        later, began_at = range(starts[-1] + 1, len(turns)), launch.use.call.started_at
        by_prompt = (
            at for at in later if turns[at].kind is TurnKind.PROMPT and turns[at].message.text == launch.prompt
        )
        by_time = (at for at in later if began_at and (turns[at].created_at or turns[at].completed_at or 0) >= began_at)
        starts.append(next(by_prompt, None) or next(by_time, len(turns)))
    ends = [*starts[1:], len(turns)]
    return [(launch, turns[start:end]) for launch, start, end in zip(launches, starts, ends, strict=True)]


def _add_brief(trace: Thread, launch: Launch | None) -> None:
    """Version 2.0 leaves a subagent's prompt out of its trace. The turn is there even while no launch is known."""
    first = next((row for row in trace.rows if row.type in ("user", "assistant")), None)
    if first is None or first.type != "assistant" or first.parent or trace.is_fork:
        return
    prompt = launch.prompt if launch else None
    brief = Turn(f"brief:{first.uuid}", TurnKind.PROMPT, Message.of(MessageRole.USER, Category.USER, prompt or ""))
    trace.execution.turns.insert(0, brief)
    if launch and prompt:
        trace.brief, brief.created_at = brief, launch.use.call.started_at
    else:
        brief.message.state, brief.created_at = ContentState.NOT_CAPTURED, first.at


def _type_of(launch: Launch) -> str | None:
    return text(launch.use.arguments.get("subagent_type")) or text(launch.outcome.get("agentType"))


def _description_of(launch: Launch) -> str | None:
    return text(launch.use.arguments.get("description")) or text(launch.use.arguments.get("skill"))


def _dispatch(launch: Launch, turns: list[Turn], endings: dict[str, list[_Ending]]) -> Dispatch:
    tool, child = launch.use.call, launch.trace.execution if launch.trace else None
    said = tool.result.text if tool.result else ""
    launched = launch.outcome.get("status") in _LAUNCHED or said.startswith("Async agent launched")
    dispatch = Dispatch(
        status=BridgeStatus.RUNNING if child else BridgeStatus.DISPATCHED,
        turn=launch.use.turn,
        tool_call=tool,
        subagent_type=_type_of(launch) or (child.subagent_type if child else None),
        description=_description_of(launch),
        prompt=launch.prompt,
        dispatched_at=tool.started_at,
        background=launched or launch.use.arguments.get("run_in_background") is True,
        child=child,
    )
    last = next((turn.call for turn in reversed(turns) if turn.call), None)
    if tool.state is ToolCallState.ERROR:
        dispatch.status = BridgeStatus.CANCELLED if said.startswith(_STOPPED) else BridgeStatus.FAILED
        dispatch.response, dispatch.responded_at = said, tool.ended_at
    elif launched:
        task_id = launch.agent_id or text(launch.outcome.get("taskId")) or ""
        heard = endings.get(tool.call_id) or [
            ending for ending in endings.get(task_id, []) if (ending.at or 0) >= (tool.started_at or 0) or not ending.at
        ]
        if heard:
            dispatch.status, dispatch.responded_at, dispatch.answer = heard[0].status, heard[0].at, heard[0].carrier
            dispatch.response = heard[0].response or _final_text(turns)
    elif tool.state is ToolCallState.OK:
        reported = "\n".join(part.text for part in parts_of(launch.outcome.get("content")))
        dispatch.status, dispatch.responded_at = BridgeStatus.COMPLETED, tool.ended_at
        dispatch.response = reported or _unframed(said, _final_text(turns))
        # The result repeats the last call's usage, with the output count that the trace may never have been given.
        final = usage_of(launch.outcome.get("usage"))
        if last and last.usage and final and final.prompt == last.usage.prompt and final.total > last.usage.total:
            last.corrected_output = final.total - final.prompt - (last.usage.reasoning or 0)
    # Older versions report a subagent that died on an API error as a success.
    died = (last and last.error) or (dispatch.response or "").startswith("API Error:")
    if dispatch.status is BridgeStatus.COMPLETED and died and (not launched or last is None or _died_first(turns)):
        dispatch.status = BridgeStatus.FAILED
    return dispatch


def _died_first(turns: list[Turn]) -> bool:
    """Whether a background agent never got as far as an answer. It may be sent messages, and fail, after one."""
    return not any(turn.call and not turn.call.error and not turn.tool_calls for turn in turns)


def _unframed(result: str, answer: str | None) -> str:
    """The subagent's own words, if the result is those in a frame, which may indent them."""
    return answer if answer and " ".join(answer.split()) in " ".join(result.split()) else result


def _crew_dispatch(workflow: Dispatch, trace: Thread) -> Dispatch:
    """A workflow's script, not the model, briefs each of its agents."""
    execution = trace.execution
    last = next((turn for turn in reversed(execution.turns) if turn.call), None)
    dispatch = replace(workflow, child=execution, prompt=_prompt_of(trace), subagent_type=execution.subagent_type)
    dispatch.dispatched_at, dispatch.answer, dispatch.is_one_of_many = _began_at(trace), None, True
    if last and last.call and (last.call.error or last.call.finish_reason == "end_turn" or workflow.responded_at):
        answered = BridgeStatus.COMPLETED if last.call.finish_reason == "end_turn" else workflow.status
        dispatch.status = BridgeStatus.FAILED if last.call.error else answered
        dispatch.response, dispatch.responded_at = _final_text(execution.turns), last.completed_at
        dispatch.answer = workflow.answer
    elif workflow.status is BridgeStatus.DISPATCHED:
        dispatch.status = BridgeStatus.RUNNING
    return dispatch


def _endings(threads: list[Thread]) -> dict[str, list[_Ending]]:
    """By tool call id and by task id. What was delivered to the model comes before what was only queued."""
    endings: dict[str, list[_Ending]] = defaultdict(list)

    def notified(notice: str, at: int | None, carrier: Message | None) -> None:
        for one in notice.split("<task-notification>")[1:]:
            head = one.partition("<result>")[0]
            if status := _ENDINGS.get(tagged(head, "status") or ""):
                failure = tagged(head, "summary") if status is not BridgeStatus.COMPLETED else None
                ending = _Ending(status, tagged(one, "result", outermost=True) or failure, at, carrier)
                for name in filter(None, (tagged(head, "tool-use-id"), tagged(head, "task-id"))):
                    endings[name].append(ending)

    for thread in threads:
        for row in thread.rows:
            if row.turn and row.turn.kind is TurnKind.NOTIFICATION:
                notified(row.turn.message.text, row.at, row.turn.message)
            elif row.results and (task := mapping(row.record.get("fetched"))):
                status, task_id = _ENDINGS.get(text(task.get("status")) or ""), text(task.get("task_id"))
                if status and task_id:
                    response = text(task.get("result")) or text(task.get("output"))
                    endings[task_id].append(_Ending(status, response, row.at, row.results[0]))
    for notice, at in threads[0].log.queued:
        notified(notice, at, None)
    return endings
