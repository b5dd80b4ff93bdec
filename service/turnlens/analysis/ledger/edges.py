"""Add up a session's cells again, for only the turns that lie in a period which cuts through them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from turnlens.analysis.graph import SessionGraph, SubjectEntry, TurnRecord
from turnlens.analysis.ledger.cells import cells_of_turns, lacks_calls, moment_of_dispatch, turn_moments
from turnlens.analysis.ledger.subjects import add_up_subjects
from turnlens.analysis.measures import Totals
from turnlens.analysis.profile.carrying import bills_of
from turnlens.analysis.profile.redundancy import add_redundancy
from turnlens.analysis.totals import total_turns


class CellParts(NamedTuple):
    totals: dict[int, Totals]  # By cell number. A cell with nothing in the period is left out.
    subject_entries: list[SubjectEntry]
    outside_turn_nos: list[int]


def parts_in_period(graph: SessionGraph, cell_nos: Collection[int], period: range) -> CellParts:
    """What those cells hold of a period, which is in milliseconds. The graph is of no use afterwards."""
    pays_remainder = not any(turn.inherited for turn in graph.turns if turn.call.output_in_remainder)
    untraced = [bridge for bridge in graph.bridges if bridge.is_untraced]
    inside: defaultdict[int, list[TurnRecord]] = defaultdict(list)
    outside_turn_nos = []
    for turn_no, (turn, moment) in enumerate(zip(graph.turns, turn_moments(graph), strict=True)):
        if turn.cell_no is None or turn.cell_no not in cell_nos:
            turn.inherited = True  # Which is how every sum passes over a turn.
        elif (moment or 0) in period:
            inside[turn.cell_no].append(turn)
        else:
            turn.inherited = True
            outside_turn_nos.append(turn_no)

    totals = {cell_no: total_turns(graph, turns, pays_remainder) for cell_no, turns in inside.items()}
    turn_cell_count = len({turn.cell_no for turn in graph.turns} - {None})
    for cell_no, bridge in enumerate(untraced, turn_cell_count):  # As `total_cells` numbers them.
        if cell_no in cell_nos and (moment_of_dispatch(graph, bridge) or 0) in period:
            totals[cell_no] = Totals(missing_trace_count=1)
    if lacks_calls(graph):
        for each in totals.values():
            each.gap_count = 1
    bills = list(bills_of(graph))
    for bill in bills:
        add_redundancy(totals[graph.turns[bill.turn_no].cell_no or 0], graph, bill)
    entries = add_up_subjects(graph, bills, cells_of_turns(graph), [])[0] if inside else []
    return CellParts(totals, entries, outside_turn_nos)
