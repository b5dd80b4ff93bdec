"""Follow each skill's body into the context and out of it."""

from __future__ import annotations

from dataclasses import dataclass

from turnlens.analysis import runs
from turnlens.analysis.graph import SessionGraph, SkillEventRecord, TurnRecord
from turnlens.analysis.sizes import growth_of
from turnlens.transcript import CallPurpose, Category, SkillEventType


@dataclass(slots=True, eq=False)
class _Body:
    load: SkillEventRecord
    forms: list[int]  # The message as logged, and as captured requests worded it.


def follow_skills(graph: SessionGraph) -> None:
    """Size each body, and add an UNLOAD at the first conversation call that is no longer sent it."""
    bodies = {each.body_no: _Body(each, [each.body_no]) for each in graph.skill_events if each.body_no is not None}
    if bodies:
        for no, message in enumerate(graph.messages):
            if message.stands_for_no in bodies and message.category == Category.SKILL:
                bodies[message.stands_for_no].forms.append(no)
        graph.skill_events += _unloads(graph, _arrivals(graph, list(bodies.values())))
    graph.skill_events.sort(key=lambda event: event.turn_no)


def _arrivals(graph: SessionGraph, bodies: list[_Body]) -> dict[int, list[_Body]]:
    """The bodies whose end the source does not report itself, by the first call that was sent them."""
    reported = {(e.execution_no, e.skill_name) for e in graph.skill_events if e.event_type == SkillEventType.UNLOAD}
    arrivals: dict[int, list[_Body]] = {}
    for body in bodies:
        forms = [graph.messages[no] for no in body.forms]
        sent = [(form.first_call_no, form.token_count) for form in forms if form.first_call_no is not None]
        body.load.token_count = min(sent)[1] if sent else forms[0].token_count
        if sent and (body.load.execution_no, body.load.skill_name) not in reported:
            arrivals.setdefault(min(sent)[0], []).append(body)
    return arrivals


def _unloads(graph: SessionGraph, arrivals: dict[int, list[_Body]]) -> list[SkillEventRecord]:
    unloads = []
    for turn_nos in graph.turn_numbers():
        loaded: list[_Body] = []
        for turn_no in turn_nos:
            turn = graph.turns[turn_no]
            if loaded and _may_drop_history(graph, turn):
                held = runs.billed_runs(turn)
                gone = [body for body in loaded if not any(runs.holds(held, no) for no in body.forms)]
                loaded = [body for body in loaded if body not in gone]
                unloads += [_unload(body.load, turn_no, turn) for body in gone]
            loaded += arrivals.get(turn_no, [])
    return unloads


def _may_drop_history(graph: SessionGraph, turn: TurnRecord) -> bool:
    if turn.purpose != CallPurpose.CONVERSATION or turn.runs is None:
        return False
    return turn.previous_call_no is None or growth_of(graph.turns[turn.previous_call_no], turn) is None


def _unload(load: SkillEventRecord, turn_no: int, turn: TurnRecord) -> SkillEventRecord:
    return SkillEventRecord(
        turn_no=turn_no,
        execution_no=load.execution_no,
        skill_name=load.skill_name,
        event_type=SkillEventType.UNLOAD,
        is_use=False,
        version=load.version,
        occurred_at=turn.created_at,
        token_count=load.token_count,
    )
