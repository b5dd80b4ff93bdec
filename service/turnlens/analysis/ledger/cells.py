"""Put each turn that a session pays for in a cell, and total the cells."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict

from turnlens.analysis.certainty import has_gap, lacks_trace
from turnlens.analysis.graph import PROMPT_BANDS, QUARTER_MS, BridgeRecord, Cell, SessionGraph, TurnRecord
from turnlens.analysis.ledger.branches import branches_of
from turnlens.analysis.ledger.skill_runs import runs_of_turns
from turnlens.analysis.measures import Totals
from turnlens.analysis.profile.subject_table import UNTYPED_SUBAGENT
from turnlens.analysis.totals import total_turns
from turnlens.transcript import Problem

_BAND_LIMITS = list(PROMPT_BANDS.values())


def cells_of_turns(graph: SessionGraph) -> list[Cell]:
    """Each turn's cell. One with no model, prompt or time counts with the next turn that has one, or else the last."""
    cells: dict[int, Cell] = {}
    branches = list(branches_of(graph))
    moments, skill_runs = turn_moments(graph), runs_of_turns(graph)
    for execution_no, own_nos in enumerate(graph.turn_numbers()):
        execution = graph.executions[execution_no]
        subagent_type = (execution.subagent_type or UNTYPED_SUBAGENT) if execution_no else None
        model = next((model for no in reversed(own_nos) if (model := graph.turns[no].call.model)), None)
        band = next((_band(graph.turns[no]) for no in reversed(own_nos) if graph.turns[no].prompt_tokens), None)
        for no in reversed(own_nos):
            turn = graph.turns[no]
            model = turn.call.model if turn.prompt_tokens is not None else turn.call.model or model
            moment = moments[no]
            band = band if turn.prompt_tokens is None else _band(turn)
            quarter = moment and moment // QUARTER_MS
            cells[no] = Cell(execution_no, quarter, model, subagent_type, *branches[no], band, skill_runs[no])
    return [cells[no] for no in range(len(cells))]


def turn_moments(graph: SessionGraph) -> list[int | None]:
    """The time at which each turn counts."""
    last = graph.executions[0].end_time or graph.session.created_at
    following = [execution.end_time or last for execution in graph.executions]
    moments = []
    for turn in reversed(graph.turns):
        following[turn.execution_no] = turn.created_at or turn.completed_at or following[turn.execution_no]
        moments.append(following[turn.execution_no])
    return moments[::-1]


def moment_of_dispatch(graph: SessionGraph, bridge: BridgeRecord) -> int | None:
    return bridge.dispatched_at or graph.executions[bridge.dispatch_execution_no].end_time


def _band(turn: TurnRecord) -> int | None:
    return (
        None if turn.prompt_tokens != turn.single_prompt_tokens else bisect_left(_BAND_LIMITS, turn.prompt_tokens or 0)
    )


def total_cells(graph: SessionGraph, cells: list[Cell], pays_remainder: bool) -> list[tuple[Cell, Totals]]:
    """Number the turns' cells in order of time, so that they keep their numbers as the log grows, and total them."""
    members: defaultdict[Cell, list[TurnRecord]] = defaultdict(list)
    for turn, cell in zip(graph.turns, cells, strict=True):
        turn.cell_no = None
        if not turn.inherited:
            members[cell].append(turn)
    for cell_no, turns in enumerate(members.values()):
        for turn in turns:
            turn.cell_no = cell_no
    totalled = [(cell, total_turns(graph, turns, pays_remainder)) for cell, turns in members.items()]
    totalled += [_untraced_cell(graph, cells, bridge) for bridge in graph.bridges if bridge.is_untraced]
    if lacks_calls(graph):
        moment = graph.executions[0].end_time or graph.session.created_at
        totalled = totalled or [(Cell(0, moment and moment // QUARTER_MS, None, None), Totals())]
        for _, totals in totalled:  # Nothing says when or where the missing calls were made.
            totals.gap_count = 1
    return totalled


def lacks_calls(graph: SessionGraph) -> bool:
    untraced = (lacks_trace(each.status, each.background, each.response_execution_no) for each in graph.bridges)
    return has_gap(map(Problem.from_stored, graph.session.warnings), traces_are_counted=any(untraced))


def _untraced_cell(graph: SessionGraph, cells: list[Cell], bridge: BridgeRecord) -> tuple[Cell, Totals]:
    """Its time, type and branch are known from the dispatch. Its model is not."""
    no = bridge.dispatch_execution_no
    moment = moment_of_dispatch(graph, bridge)
    cell = Cell(no, moment and moment // QUARTER_MS, None, bridge.subagent_type or UNTYPED_SUBAGENT)
    if bridge.dispatch_turn_no is not None:
        asking = cells[bridge.dispatch_turn_no]
        cell = asking._replace(quarter=cell.quarter, model=None, subagent_type=cell.subagent_type)
    return cell, Totals(missing_trace_count=1)
