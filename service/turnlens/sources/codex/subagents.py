"""Put each subagent below its parent, and link its runs to the tool calls that started them."""

from __future__ import annotations

from collections import defaultdict

from turnlens.sources.codex.content import encrypted, message_of
from turnlens.sources.codex.delegation import Run
from turnlens.sources.codex.thread import Thread
from turnlens.sources.codex.tools import ToolUse, is_ciphertext
from turnlens.sources.common import warnings
from turnlens.sources.common.actions import first_text
from turnlens.sources.common.fields import mapping, mappings, text
from turnlens.sources.common.jsonl import json_or_text
from turnlens.subagents import are_copies, split_turns
from turnlens.subjects import Action, Subject, SubjectKind
from turnlens.transcript import BridgeStatus, Category, Dispatch, MessageRole, Problem, ToolCallState, TurnKind

_SPAWN = "spawn_agent"
_DISPATCH_TOOLS = (_SPAWN, "send_input", "followup_task")
_ANSWERING_TOOLS = ("wait", "wait_agent", "close_agent")
_SPAWNED = "thread_spawn"
_DEFAULT_TYPE = "default"

Briefed = list[tuple[Dispatch, str]]
"""One subagent's dispatches in order, each with its brief as logged."""


def link_subagents(threads: list[Thread]) -> list[Problem]:
    """`threads` is one session, with its main thread first."""
    children: defaultdict[str | None, dict[str, Thread]] = defaultdict(dict)
    for thread in threads[1:]:
        children[thread.head.parent_id][thread.head.thread_id] = thread
    return [problem for thread in threads for problem in _link_children(thread, children[thread.head.thread_id])]


def _link_children(parent: Thread, children: dict[str, Thread]) -> list[Problem]:
    problems = []
    by_target = _read_dispatches(parent, children)
    for thread_id, child in children.items():
        head, execution = child.head, child.timeline.execution
        execution.agent_id, execution.name, execution.subagent_type = thread_id, head.nickname, _type_of(child)
        parent.timeline.execution.children.append(execution)
        if head.subagent_kind == _SPAWNED and thread_id not in by_target:
            problems.append(warnings.missing_dispatch(thread_id))
        else:
            _link_runs(parent, child, by_target.get(thread_id, []))
    for thread_id, briefed in by_target.items():
        is_spawned_here = any(
            each.tool_call and each.tool_call.name == _SPAWN and not are_copies([each]) for each, _ in briefed
        )
        if thread_id not in children and is_spawned_here:
            problems.append(warnings.missing_trace(thread_id))
    _note_answers(parent, by_target)
    if missing := _count_missing_reviewers(parent, list(children.values())):
        problems.append(Problem.of("MISSING_TRACE.count", count=missing))
    return problems


def _type_of(child: Thread) -> str | None:
    return child.head.role or (_DEFAULT_TYPE if child.head.subagent_kind == _SPAWNED else child.head.subagent_kind)


def _read_dispatches(parent: Thread, children: dict[str, Thread]) -> dict[str, Briefed]:
    """Add the parent's dispatches, and return them by the thread that they went to."""
    by_target: dict[str, Briefed] = {}
    own_turns = set(parent.timeline.execution.turns)
    for use in parent.tools.uses:
        if use.call.name not in _DISPATCH_TOOLS or use.call.mcp_server or use.turn not in own_turns:
            continue
        target, brief = _target_of(use, parent.delegation.thread_of), _brief_of(use)
        dispatch = _dispatch_of(use, brief)
        parent.timeline.execution.dispatches.append(dispatch)
        if target is None or dispatch.status is BridgeStatus.FAILED:
            continue
        dispatch.agent_id = target
        earlier = by_target.setdefault(target, [])
        if target in children:
            dispatch.subagent_type = _type_of(children[target])
        elif earlier:
            dispatch.subagent_type = earlier[0][0].subagent_type
        earlier.append((dispatch, brief))
    return by_target


def _target_of(use: ToolUse, thread_of: dict[str, str]) -> str | None:
    named = text(_output_of(use).get("agent_id")) or first_text(use.arguments, "id", "target")
    return thread_of.get(use.call.call_id) or thread_of.get(named or "", named)


def _output_of(use: ToolUse) -> dict[str, object]:
    return mapping(json_or_text(use.call.result.text)) if use.call.result else {}


def _brief_of(use: ToolUse) -> str:
    items = (text(item.get("text")) for item in mappings(use.arguments.get("items")))
    return text(use.arguments.get("message")) or "\n".join(filter(None, items))


def _dispatch_of(use: ToolUse, brief: str) -> Dispatch:
    call = use.call
    is_refused = call.state is ToolCallState.ERROR or (call.name == _SPAWN and call.result and not _output_of(use))
    dispatch = Dispatch(
        BridgeStatus.FAILED if is_refused else BridgeStatus.DISPATCHED,
        turn=use.turn,
        tool_call=call,
        subagent_type=text(use.arguments.get("agent_type")) or _DEFAULT_TYPE,
        description=text(use.arguments.get("task_name")),
        dispatched_at=call.started_at,
        background=not is_refused,
    )
    if is_refused and call.result:
        dispatch.response, dispatch.responded_at = call.result.text, call.ended_at
    if is_ciphertext(brief):
        dispatch.encrypted_prompt = message_of(MessageRole.USER, Category.USER, [encrypted(brief)])
    else:
        dispatch.prompt = brief or None
    return dispatch


def _dispatch_without_call(child: Thread, run: Run) -> Dispatch:
    """Codex starts reviews and guardians by itself. And a subagent's log may go on for longer than its parent's."""
    brief = run.first_turn
    dispatch = Dispatch(BridgeStatus.DISPATCHED, subagent_type=_type_of(child), dispatched_at=brief.created_at)
    if is_ciphertext(run.brief):
        dispatch.encrypted_prompt = brief.message
    else:
        dispatch.prompt = run.brief
    return dispatch


def _link_runs(parent: Thread, child: Thread, briefed: Briefed) -> None:
    execution = child.timeline.execution
    places = {turn: place for place, turn in enumerate(execution.turns)}
    runs = [run for run in child.delegation.runs if run.first_turn.kind is TurnKind.PROMPT]
    dispatch_of: dict[Run, Dispatch] = {}
    later = list(runs)
    for dispatch, brief in briefed:
        is_spawn = dispatch.tool_call is not None and dispatch.tool_call.name == _SPAWN
        same_brief = (place for place, run in enumerate(later) if is_spawn or run.brief == brief)
        place = next(same_brief, None)
        if place is not None:
            dispatch_of[later[place]] = dispatch
            del later[: place + 1]
        elif is_spawn:  # The subagent has not read its brief yet.
            dispatch.child, dispatch.status = execution, BridgeStatus.RUNNING
        if is_spawn:
            execution.name = dispatch.description or execution.name
    if not runs:
        return

    starts = [0, *(places[run.first_turn] for run in runs[1:])]
    for run, turns in zip(runs, split_turns(execution, starts), strict=True):
        dispatch = dispatch_of.get(run) or _dispatch_without_call(child, run)
        if run not in dispatch_of:
            parent.timeline.execution.dispatches.append(dispatch)
        dispatch.child, dispatch.status = execution, run.status
        dispatch.response, dispatch.responded_at = run.answer, run.ended_at
        if len(runs) > 1 and turns:
            dispatch.first_turn, dispatch.last_turn = turns[0], turns[-1]
        if dispatch.encrypted_prompt:
            dispatch.encrypted_prompt = run.first_turn.message
        if dispatch.turn and dispatch.turn.undone:
            for turn in turns:
                turn.undone = True


def _note_answers(parent: Thread, by_target: dict[str, Briefed]) -> None:
    """Find what carried each answer to the parent. Up to gpt-5.5 that is both a wait's output and a notification."""
    own_turns = set(parent.timeline.execution.turns)
    for delivery in parent.delegation.deliveries:
        at = delivery.turn.created_at
        briefed = by_target.get(parent.delegation.thread_of.get(delivery.sender, delivery.sender), [])
        before = [each for each, _ in briefed if (each.dispatched_at or 0) <= (at or 0) and not each.answer]
        if before and delivery.turn in own_turns:
            dispatch = before[-1]
            dispatch.answer = delivery.turn.message
            if dispatch.child is None or dispatch.status is BridgeStatus.RUNNING:
                dispatch.status, dispatch.response, dispatch.responded_at = delivery.status, delivery.answer, at
                if dispatch.child:  # Its own log stops before the end of the run.
                    dispatch.child.is_partial = True
    for use in parent.tools.uses:
        if use.call.name in _ANSWERING_TOOLS and not use.call.mcp_server:
            targets = [*mapping(_output_of(use).get("status")), first_text(use.arguments, "id", "target") or ""]
            types = {by_target[each][0][0].subagent_type or _DEFAULT_TYPE for each in targets if each in by_target}
            if types:
                use.call.action = Action(tuple(Subject(SubjectKind.SUBAGENT, name) for name in sorted(types)))


def _count_missing_reviewers(parent: Thread, children: list[Thread]) -> int:
    """How many reviews and guardians the parent's log reports, whose own logs are not here."""
    reviews = sum(child.head.subagent_kind == "review" for child in children)
    logged = {turn.call.response_id for child in children for turn in child.timeline.execution.turns if turn.call}
    return max(parent.delegation.review_count - reviews, 0) + bool(parent.delegation.guardian_response_ids - logged)
