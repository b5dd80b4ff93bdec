"""The use of a skill that each turn ran under."""

from __future__ import annotations

from collections import defaultdict

from turnlens.analysis.graph import SessionGraph, SkillEventRecord, TurnRecord
from turnlens.transcript import CallPurpose, TurnKind


def runs_of_turns(graph: SessionGraph) -> list[int | None]:
    """For each turn, the number of a skill event. It also notes which uses the log attributes calls to.

    A run is the calls that the log attributes to the skill, or else the rest of its exchange, with their subagents.
    The use of another skill ends it, so that no call is in two.
    """
    found: list[int | None] = [None] * len(graph.turns)
    uses = {event.turn_no: no for no, event in enumerate(graph.skill_events) if event.is_use and _has_run(event)}
    if not uses:
        return found
    of_tool_calls = {graph.skill_events[no].tool_call_no: no for no in uses.values()}
    dispatches = defaultdict(list)
    for dispatch in graph.bridges:
        dispatches[dispatch.response_execution_no].append(dispatch)
    for execution_no, turn_nos in enumerate(graph.turn_numbers()):  # Parents come first.
        briefed = {each.first_turn_no: each for each in dispatches[execution_no]}
        outer, own, has_begun = None, None, False
        for no in turn_nos:
            turn = graph.turns[no]
            if (bridge := briefed.get(no)) and bridge.dispatch_turn_no is not None:
                is_skill = bridge.tool_call_no is not None and bridge.tool_call_no in of_tool_calls
                outer = of_tool_calls[bridge.tool_call_no] if is_skill else found[bridge.dispatch_turn_no]
            if own is not None and _ends_run(graph.skill_events[own], turn, has_begun):
                own = None
            if no in uses and not turn.call.purpose:  # The call that asks for a skill is not yet under it.
                own, has_begun = uses[no], False
            found[no] = outer if own is None else own
            has_begun = has_begun or bool(turn.call.purpose) or turn.kind is TurnKind.PROMPT
            if no in uses and turn.call.purpose:
                own = uses[no]
    return found


def _has_run(event: SkillEventRecord) -> bool:
    return event.success is True or event.run_version is not None


def _ends_run(use: SkillEventRecord, turn: TurnRecord, has_begun: bool) -> bool:
    """Some agents put a skill's body just ahead of the prompt that asks for it."""
    use.is_attributed = use.is_attributed or turn.skill == use.name
    if use.is_attributed:
        return turn.call.purpose is CallPurpose.CONVERSATION and turn.call.error is None and turn.skill != use.name
    return turn.kind is TurnKind.PROMPT and has_begun
