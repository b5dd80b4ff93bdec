"""Everything that depends on prices and on which turns are inherited.

It reads only the graph's records, so the store runs it again when either changes, without the log.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import compress
from operator import attrgetter, ne
from typing import NamedTuple

from turnlens.analysis.certainty import lacks_trace
from turnlens.analysis.graph import BridgeRecord, Json, SessionGraph, SliceRecord, Status, TurnRecord
from turnlens.analysis.profile.carrying import CallBill, bills_of, charge_messages
from turnlens.analysis.profile.rebuilds import find_rebuilds
from turnlens.analysis.profile.subject_costs import Place, SubjectSums, add_up_subjects
from turnlens.analysis.profile.subject_table import UNTYPED_SUBAGENT
from turnlens.analysis.timing import time_executions
from turnlens.analysis.tool_sums import add_up_tools
from turnlens.analysis.totals import Totals, add_up, without_defaults
from turnlens.transcript import BridgeStatus, CallPurpose, TurnKind

QUARTER_MS = 15 * 60_000

_ENDINGS = {
    TurnKind.PROMPT.value: Status.UNFINISHED,
    TurnKind.NOTIFICATION.value: Status.UNFINISHED,
    TurnKind.INTERRUPTION.value: Status.INTERRUPTED,
}


class Accounts(NamedTuple):
    """What `account` worked out, for it to reuse when the session has grown."""

    terms: list[object]  # For each turn, what its bill depends on apart from its messages.
    bills: list[CallBill]
    subject_sums: SubjectSums


_NO_ACCOUNTS = Accounts([], [], SubjectSums({}, []))
_terms_of = attrgetter("inherited", "cost", "rates", "startup_tokens", "history_tokens", "skill_use_count")


def account(graph: SessionGraph, earlier: Accounts | None = None, unchanged_count: int = 0) -> Accounts:
    """`earlier` is what this gave before the session grew, since when that many turns kept their messages and sizes."""
    pays_remainder = _settle_remainders(graph)
    for call in graph.tool_calls:
        call.inherited = graph.turns[call.turn_no].inherited
    for event in graph.skill_events:
        event.inherited = graph.turns[event.turn_no].inherited
    find_rebuilds(graph)
    time_executions(graph)
    turn_nos, places = graph.turn_numbers(), places_of(graph)

    earlier = earlier or _NO_ACCOUNTS
    terms: list[object] = list(zip(map(_terms_of, graph.turns), places, strict=True))
    first_no = next(compress(range(unchanged_count), map(ne, terms, earlier.terms)), unchanged_count)
    bills = [*(bill for bill in earlier.bills if bill.turn_no < first_no), *bills_of(graph, first_no)]
    charge_messages(graph, bills)
    subject_sums = earlier.subject_sums.before(first_no)
    if graph.session.analysis_version:
        subject_sums = add_up_subjects(graph, bills, places, subject_sums)
        graph.tool_sums = add_up_tools(graph.tool_calls, QUARTER_MS)
    _add_up_totals(graph, turn_nos, places, pays_remainder)
    return Accounts(terms, bills, subject_sums)


def _add_up_totals(graph: SessionGraph, turn_nos: list[list[int]], places: list[Place], pays_remainder: bool) -> None:
    graph.slices = []
    for no in range(len(graph.executions)):
        _total_execution(graph, no, turn_nos[no], places, pays_remainder)
    below: list[list[Json]] = [[] for _ in graph.executions]
    for bridge in graph.bridges:
        if _is_untraced(graph, bridge):
            below[bridge.dispatch_execution_no].append(_untraced_totals())
            graph.slices.append(_untraced_slice(graph, bridge))
    for no, execution in reversed(list(enumerate(graph.executions))):
        execution.subtree_totals = without_defaults(add_up([execution.totals, *below[no]]))
        if execution.parent_no is not None:
            below[execution.parent_no].append(execution.subtree_totals)
    if pays_remainder:
        _mark_subagents_short_of_output(graph)
    _total_bridges(graph, turn_nos, pays_remainder)
    _total_session(graph)


def places_of(graph: SessionGraph) -> list[Place]:
    """Where each turn is counted. One with no model or time counts with the next turn that has one, or the last."""
    places: list[Place] = [(None, None)] * len(graph.turns)
    for execution, own_nos in zip(graph.executions, graph.turn_numbers(), strict=True):
        model = next((model for no in reversed(own_nos) if (model := graph.turns[no].model)), None)
        moment = execution.end_time or graph.executions[0].end_time or graph.session.created_at
        for no in reversed(own_nos):
            turn = graph.turns[no]
            model = turn.model if turn.prompt_tokens is not None else turn.model or model
            moment = turn.created_at or turn.completed_at or moment
            places[no] = (moment and moment // QUARTER_MS, model)
    return places


def _settle_remainders(graph: SessionGraph) -> bool:
    """A session pays for its remainders only while it pays for every call that they complete. Returns whether it does.

    Another session's copy of such a call has the whole output, or a remainder of its own.
    """
    completed = [turn for turn in graph.turns if turn.output_in_remainder]
    pays = not any(turn.inherited for turn in completed)
    if completed:
        for turn in graph.turns:
            if turn.purpose == CallPurpose.REMAINDER:
                turn.inherited = not pays
    return pays


def _mark_subagents_short_of_output(graph: SessionGraph) -> None:
    """A remainder completes the session's totals, but it is the main agent's turn: a subagent's own stay too low."""
    short = Counter(
        turn.execution_no
        for turn in graph.turns
        if turn.execution_no and turn.output_in_remainder and turn.output_is_lower_bound and not turn.inherited
    )
    for no, count in short.items():
        execution, lacking = graph.executions[no], {"lower_bound_call_count": count}
        execution.totals = without_defaults(add_up([execution.totals, lacking]))
        execution.subtree_totals = without_defaults(add_up([execution.subtree_totals, lacking]))


def _is_untraced(graph: SessionGraph, bridge: BridgeRecord) -> bool:
    """An inherited dispatch belongs to another session, and so does its trace."""
    inherited = bridge.dispatch_turn_no is not None and graph.turns[bridge.dispatch_turn_no].inherited
    return not inherited and lacks_trace(bridge.status, bridge.background, bridge.response_execution_no)


def _untraced_totals() -> Json:
    return vars(Totals(missing_trace_count=1))


def _untraced_slice(graph: SessionGraph, bridge: BridgeRecord) -> SliceRecord:
    """Its time and type are known from the dispatch. Its model is not."""
    moment = bridge.dispatched_at or graph.executions[bridge.dispatch_execution_no].end_time
    subagent_type = bridge.subagent_type or UNTYPED_SUBAGENT
    return SliceRecord(moment and moment // QUARTER_MS, None, subagent_type, _untraced_totals())


def _total_execution(
    graph: SessionGraph, no: int, turn_nos: list[int], places: list[Place], pays_remainder: bool
) -> None:
    execution = graph.executions[no]
    turns = [graph.turns[turn_no] for turn_no in turn_nos]
    models = _models(turns)
    execution.model = models[0] if models else None
    execution.status = _status(turns)
    calls = [
        turn_no for turn_no in turn_nos if graph.turns[turn_no].total_tokens and not graph.turns[turn_no].inherited
    ]
    execution.largest_call_no = max(calls, key=lambda turn_no: graph.turns[turn_no].total_tokens or 0, default=None)

    slices: defaultdict[Place, Totals] = defaultdict(Totals)
    for turn_no, turn in zip(turn_nos, turns, strict=True):
        if not turn.inherited:
            slices[places[turn_no]].add_turn(turn, graph.messages[turn.message_no].token_count, pays_remainder)
    subagent_type = None if execution.parent_no is None else execution.subagent_type or UNTYPED_SUBAGENT
    graph.slices += [SliceRecord(*key, subagent_type, vars(totals)) for key, totals in slices.items()]
    execution.totals = without_defaults(add_up(map(vars, slices.values())))


def _models(turns: list[TurnRecord]) -> list[str]:
    """The models that were called, the one that did most of the conversation first."""
    calls = dict.fromkeys([turn.model for turn in turns if turn.model], 0)
    for (model, purpose), count in Counter(map(attrgetter("model", "purpose"), turns)).items():
        if model and purpose == CallPurpose.CONVERSATION:
            calls[model] = count
    return sorted(calls, key=calls.__getitem__, reverse=True)


def _status(turns: list[TurnRecord]) -> Status:
    for turn in reversed(turns):
        if turn.undone:
            continue
        if turn.kind in _ENDINGS:
            return _ENDINGS[turn.kind]
        if turn.purpose == CallPurpose.CONVERSATION:
            if turn.attempts and turn.attempts[-1]["status"] == "cancelled":
                return Status.INTERRUPTED
            if turn.error is not None:
                return Status.FAILED
            answered = turn.prompt_tokens is not None or turn.finish_reason is not None
            return Status.COMPLETED if answered and not turn.tool_call_count else Status.UNFINISHED
    return Status.COMPLETED


def _total_bridges(graph: SessionGraph, turn_nos: list[list[int]], pays_remainder: bool) -> None:
    dispatch_counts = Counter(bridge.response_execution_no for bridge in graph.bridges)
    for bridge in reversed(graph.bridges):  # A subagent's own bridges come after the one that started it.
        child_no = bridge.response_execution_no
        if child_no is None:
            bridge.totals = None
        elif dispatch_counts[child_no] == 1:
            bridge.totals = graph.executions[child_no].subtree_totals
        else:
            bridge.totals = _total_run(graph, bridge, turn_nos[child_no], pays_remainder)


def _total_run(graph: SessionGraph, bridge: BridgeRecord, child_turn_nos: list[int], pays_remainder: bool) -> Json:
    """One dispatch's share of a subagent that was resumed."""
    run = {no for no in child_turn_nos if (bridge.first_turn_no or 0) <= no <= (bridge.last_turn_no or 0)}
    own = Totals()
    for turn in (graph.turns[no] for no in sorted(run)):
        if not turn.inherited:
            own.add_turn(turn, graph.messages[turn.message_no].token_count, pays_remainder)
    dispatches = [each for each in graph.bridges if each.dispatch_turn_no in run]
    own.missing_trace_count = sum(_is_untraced(graph, each) for each in dispatches)
    return add_up([vars(own), *(each.totals for each in dispatches if each.totals)])


def _total_session(graph: SessionGraph) -> None:
    session, root = graph.session, graph.executions[0]
    totals = Totals(**root.subtree_totals)
    session.totals = root.subtree_totals
    session.models = _models(graph.turns)
    session.model = root.model or next(iter(session.models), None)
    waiting = any(bridge.status == BridgeStatus.RUNNING for bridge in graph.bridges)
    session.status = Status.UNFINISHED if waiting and root.status == Status.COMPLETED else root.status
    session.start_time = root.start_time or session.created_at
    session.end_time = root.end_time or session.created_at
    session.duration_ms = root.duration_ms
    session.subagent_count = len(graph.executions) - 1
    session.inherited_turn_count = sum(turn.inherited for turn in graph.turns)
    session.cost = totals.cost
    session.total_tokens = totals.total_tokens
    session.turn_count = totals.turn_count
    session.skill_use_count = totals.skill_use_count
    session.error_count = totals.failed_call_count + totals.tool_error_count
