"""Everything that depends on prices and on which turns are inherited.

It reads only the graph's records, so the store runs it again when either changes, without the log.
"""

from __future__ import annotations

from collections import Counter
from itertools import compress
from operator import ne
from typing import NamedTuple

from msgspec import structs

from turnlens.analysis.graph import BridgeRecord, Ledger, SessionGraph, Status, TurnRecord
from turnlens.analysis.ledger.cells import cells_of_turns, lacks_calls, total_cells
from turnlens.analysis.ledger.subjects import Stretch, add_up_subjects
from turnlens.analysis.ledger.tools import add_up_tools
from turnlens.analysis.measures import Totals
from turnlens.analysis.outcomes import settle_tool_calls, status_of
from turnlens.analysis.profile.carrying import CallBill, bills_of, charge_messages
from turnlens.analysis.profile.compactions import compactions_of, mark_compactions, sizes_of
from turnlens.analysis.profile.rebuilds import find_rebuilds
from turnlens.analysis.profile.redundancy import add_redundancy, mark_redundancy
from turnlens.analysis.timing import time_executions
from turnlens.analysis.totals import total_turns
from turnlens.analysis.trace_warnings import count_in_warnings
from turnlens.transcript import BridgeStatus, CallPurpose


class Accounts(NamedTuple):
    """What `account` worked out, for it to reuse when the session has grown."""

    turns: list[object]  # Each turn's fields and its cell, as they were.
    bills: list[CallBill]
    stretches: list[Stretch]


def account(graph: SessionGraph, earlier: Accounts | None = None, unchanged_count: int = 0) -> Accounts:
    """`earlier` is what this gave before the session grew, since when that many turns kept their messages and sizes."""
    pays_remainder = _settle_remainders(graph)
    for call in graph.tool_calls:
        call.inherited = graph.turns[call.turn_no].inherited
    for event in graph.skill_events:
        event.inherited = graph.turns[event.turn_no].inherited
    for bridge in graph.bridges:
        bridge.inherited = bridge.dispatch_turn_no is not None and graph.turns[bridge.dispatch_turn_no].inherited
    settle_tool_calls(graph)
    count_in_warnings(graph)
    mark_compactions(graph)
    mark_redundancy(graph)
    find_rebuilds(graph)
    time_executions(graph)
    cells = cells_of_turns(graph)
    ledger = graph.ledger = Ledger(total_cells(graph, cells, pays_remainder))

    earlier = earlier or Accounts([], [], [])
    turns: list[object] = list(zip(map(structs.astuple, graph.turns), cells, strict=True))
    first_no = next(compress(range(unchanged_count), map(ne, turns, earlier.turns)), unchanged_count)
    bills = [*(bill for bill in earlier.bills if bill.turn_no < first_no), *bills_of(graph, first_no)]
    charge_messages(graph, bills)
    for bill in bills:
        add_redundancy(ledger.cells[graph.turns[bill.turn_no].cell_no or 0][1], graph, bill)
    unchanged = [stretch for stretch in earlier.stretches if stretch.turn_nos[-1] < first_no]
    ledger.subject_entries, stretches = add_up_subjects(graph, bills, cells, unchanged)
    ledger.tool_entries = add_up_tools(graph)

    turns_by_execution = [[graph.turns[no] for no in own] for own in graph.turn_numbers()]
    _total_executions(graph, ledger, turns_by_execution, pays_remainder)
    _total_bridges(graph, pays_remainder)
    _total_session(graph)
    return Accounts(turns, bills, stretches)


def _settle_remainders(graph: SessionGraph) -> bool:
    """A session pays for its remainders only while it pays for every call that they complete. Returns whether it does.

    Another session's copy of such a call has the whole output, or a remainder of its own.
    """
    completed = [turn for turn in graph.turns if turn.call.output_in_remainder]
    pays = not any(turn.inherited for turn in completed)
    if completed:
        for turn in graph.turns:
            if turn.call.purpose is CallPurpose.REMAINDER:
                turn.inherited = not pays
    return pays


def _total_executions(
    graph: SessionGraph, ledger: Ledger, turns_by_execution: list[list[TurnRecord]], pays_remainder: bool
) -> None:
    gaps = Totals(gap_count=int(lacks_calls(graph)))
    own = [[gaps] for _ in graph.executions]
    below: list[list[Totals]] = [[] for _ in graph.executions]
    by_end = sorted(graph.bridges, key=lambda bridge: bridge.last_turn_no or 0)
    last_dispatches = {bridge.response_execution_no: bridge for bridge in by_end}
    for cell, totals in ledger.cells:
        (below if totals.missing_trace_count else own)[cell.execution_no].append(totals)
    for no, execution in reversed(list(enumerate(graph.executions))):
        turns = turns_by_execution[no]
        execution.model, execution.status = next(iter(_models(turns)), None), status_of(turns, last_dispatches.get(no))
        execution.totals = Totals.sum(own[no])
        execution.subtree_totals = Totals.sum([execution.totals, *below[no]])
        execution.largest_call_no = None
        if execution.parent_no is not None:
            below[execution.parent_no].append(structs.replace(execution.subtree_totals))
        # A remainder completes the session's totals, but it is the main agent's turn: a subagent's own stay too low.
        if no and pays_remainder and (short := sum(map(_leaves_output_to_remainder, turns))):
            execution.totals.lower_bound_call_count += short
            execution.subtree_totals.lower_bound_call_count += short
    largest = [0] * len(graph.executions)
    for turn_no, turn in enumerate(graph.turns):
        if (turn.total_tokens or 0) > largest[turn.execution_no] and not turn.inherited:
            largest[turn.execution_no] = turn.total_tokens or 0
            graph.executions[turn.execution_no].largest_call_no = turn_no


def _leaves_output_to_remainder(turn: TurnRecord) -> bool:
    return turn.call.output_in_remainder and turn.usage.output_is_lower_bound and not turn.inherited


def _models(turns: list[TurnRecord]) -> list[str]:
    """The models that were called, the one that did most of the conversation first."""
    calls = dict.fromkeys([turn.call.model for turn in turns if turn.call.model], 0)
    for turn in turns:
        if turn.call.model and turn.call.purpose is CallPurpose.CONVERSATION:
            calls[turn.call.model] += 1
    return sorted(calls, key=calls.__getitem__, reverse=True)


def _total_bridges(graph: SessionGraph, pays_remainder: bool) -> None:
    dispatch_counts = Counter(bridge.response_execution_no for bridge in graph.bridges)
    for bridge in reversed(graph.bridges):  # A subagent's own bridges come after the one that started it.
        child_no = bridge.response_execution_no
        if child_no is None:
            bridge.totals = None
        elif dispatch_counts[child_no] == 1:
            bridge.totals = graph.executions[child_no].subtree_totals
        else:
            bridge.totals = _total_run(graph, bridge, pays_remainder)


def _total_run(graph: SessionGraph, bridge: BridgeRecord, pays_remainder: bool) -> Totals:
    """One dispatch's share of a subagent that was resumed."""
    span = range(bridge.first_turn_no or 0, min((bridge.last_turn_no or 0) + 1, len(graph.turns)))
    run = {no: graph.turns[no] for no in span if graph.turns[no].execution_no == bridge.response_execution_no}
    own = total_turns(graph, (turn for turn in run.values() if not turn.inherited), pays_remainder)
    dispatches = [each for each in graph.bridges if each.dispatch_turn_no in run]
    own.missing_trace_count = sum(each.is_untraced for each in dispatches)
    own.gap_count = graph.executions[0].totals.gap_count
    return Totals.sum([own, *(each.totals for each in dispatches if each.totals)])


def _total_session(graph: SessionGraph) -> None:
    session, root = graph.session, graph.executions[0]
    totals = session.totals = root.subtree_totals
    session.models = _models(graph.turns)
    session.model = root.model or next(iter(session.models), None)
    waiting = any(bridge.status is BridgeStatus.RUNNING for bridge in graph.bridges)
    session.status = Status.UNFINISHED if waiting and root.status is Status.COMPLETED else root.status
    session.start_time = root.start_time or session.created_at
    session.end_time = root.end_time or session.created_at
    session.duration_ms = root.duration_ms
    session.subagent_count = len(graph.executions) - 1
    session.inherited_turn_count = sum(turn.inherited for turn in graph.turns)
    own = (sizes_of(graph, each) for each in compactions_of(graph) if not each.after.inherited)
    session.compaction_sizes = list(filter(None, own)) or None
    session.cost = totals.cost
    session.total_tokens = totals.total_tokens
    session.turn_count = totals.turn_count
    session.skill_use_count = totals.skill_use_count
    session.error_count = totals.failed_call_count + totals.tool_failure_count
