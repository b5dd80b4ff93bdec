"""Follow each skill's body into the context and out of it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

from turnlens import runs
from turnlens.analysis.graph import SessionGraph, SkillEventRecord, TurnRecord
from turnlens.analysis.profile.steps import growth_of
from turnlens.transcript import CallPurpose, Category, SkillEventType, SkillTrigger, TurnKind


@dataclass(slots=True, eq=False)
class _Body:
    load: SkillEventRecord
    forms: list[int]  # The message as logged, and as captured requests worded it.


def follow_skills(graph: SessionGraph) -> None:
    """Size each body, and add an UNLOAD at the first conversation call that is sent no copy of it."""
    loads = [(event, event.body_no) for event in graph.skill_events if event.body_no is not None]
    if loads:
        forms = {body_no: [body_no] for _, body_no in loads}
        for no, message in enumerate(graph.messages):
            if message.stands_for_no in forms and message.category == Category.SKILL:
                forms[message.stands_for_no].append(no)
        _pass_on_versions(graph.skill_events)
        graph.skill_events += _unloads(graph, _arrivals(graph, [_Body(load, forms[no]) for load, no in loads]))
    graph.skill_events.sort(key=lambda event: event.turn_no)
    _describe_uses(graph)


def _describe_uses(graph: SessionGraph) -> None:
    latest: dict[tuple[int, str], SkillEventRecord] = {}
    for event in graph.skill_events:
        if event.is_use:
            latest[event.execution_no, event.name] = event
            if event.success is False and event.tool_call_no is not None:
                event.failure = graph.tool_calls[event.tool_call_no].failure
        if (use := latest.get((event.execution_no, event.name))) and use.success is not False:
            use.run_version = use.run_version or event.version


def _pass_on_versions(events: list[SkillEventRecord]) -> None:
    """A body that is sent again may be cut short, and is still the version that was loaded last."""
    latest: dict[str, str | None] = {}
    for event in sorted(events, key=lambda event: event.turn_no):
        if event.trigger == SkillTrigger.COMPACTION:
            event.version = latest.get(event.name)
        elif event.type == SkillEventType.LOAD:
            latest[event.name] = event.version


def _arrivals(graph: SessionGraph, bodies: list[_Body]) -> defaultdict[int, list[_Body]]:
    """The bodies whose end the source does not report itself, by the first call that was sent them."""
    reported = {(e.execution_no, e.name) for e in graph.skill_events if e.type == SkillEventType.UNLOAD}
    arrivals: defaultdict[int, list[_Body]] = defaultdict(list)
    for body in bodies:
        forms = [graph.messages[no] for no in body.forms]
        sent = [(form.first_call_no, form.token_count) for form in forms if form.first_call_no is not None]
        message_tokens = min(sent)[1] if sent else forms[0].token_count
        body.load.token_count = round(message_tokens * (body.load.body_share or 1))
        if sent and (body.load.execution_no, body.load.name) not in reported:
            arrivals[min(sent)[0]].append(body)
    return arrivals


def _unloads(graph: SessionGraph, arrivals: defaultdict[int, list[_Body]]) -> list[SkillEventRecord]:
    unloads = []
    for turn_nos in graph.turn_numbers():
        loaded: list[_Body] = []
        was_compacted = False
        for turn_no in turn_nos:
            turn = graph.turns[turn_no]
            was_compacted |= turn.kind == TurnKind.COMPACTION or turn.call.purpose == CallPurpose.COMPACTION
            loaded += arrivals.get(turn_no, ())
            if loaded and _may_drop_history(graph, turn):
                held = runs.billed_runs(turn)
                latest = {body.load.name: body for body in loaded}
                loaded = [body for body in loaded if any(runs.holds(held, no) for no in body.forms)]
                still_sent = {body.load.name for body in loaded}
                gone = (body for name, body in latest.items() if name not in still_sent)
                unloads += [_unload(body.load, turn_no, turn, was_compacted) for body in gone]
            if turn.call.purpose == CallPurpose.CONVERSATION:
                was_compacted = False
    return unloads


def _may_drop_history(graph: SessionGraph, turn: TurnRecord) -> bool:
    if turn.call.purpose != CallPurpose.CONVERSATION or turn.runs is None:
        return False
    return turn.previous_call_no is None or growth_of(graph.turns[turn.previous_call_no], turn) is None


def _unload(load: SkillEventRecord, turn_no: int, turn: TurnRecord, was_compacted: bool) -> SkillEventRecord:
    return SkillEventRecord(
        load.name,
        SkillEventType.UNLOAD,
        turn_no=turn_no,
        execution_no=load.execution_no,
        trigger=SkillTrigger.COMPACTION if was_compacted else None,
        version=load.version,
        at=turn.created_at,
        token_count=load.token_count,
    )
