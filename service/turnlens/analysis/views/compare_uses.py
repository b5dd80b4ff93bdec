"""The tools, skills, subagents and files of two sessions, side by side."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from turnlens.analysis.account import account
from turnlens.analysis.certainty import Certainty
from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.measures import add_known
from turnlens.analysis.profile.subject_table import UNTYPED_SUBAGENT
from turnlens.subjects import SubjectKind


class UseKind(StrEnum):
    TOOL = auto()
    SKILL = auto()
    SUBAGENT = auto()
    FILE = auto()


@dataclass(slots=True)
class Use:
    count: int = 0
    cost: float | None = None
    certainty: Certainty = Certainty.UNKNOWN


class PairedUse(NamedTuple):
    kind: UseKind
    name: str
    a: Use
    b: Use


_Part = tuple[str, int, float | None]  # A name, and what to add to its count and its cost.
_NOT_USED = Use(0, 0, Certainty.EXACT)


def paired_uses(a: SessionGraph, b: SessionGraph, kind: UseKind) -> list[PairedUse]:
    """Those whose counts differ most come first."""
    of_a, of_b = _uses(a, kind), _uses(b, kind)
    pairs = [PairedUse(kind, name, of_a.get(name, _NOT_USED), of_b.get(name, _NOT_USED)) for name in of_a | of_b]
    return sorted(pairs, key=lambda pair: (-abs(pair.b.count - pair.a.count), -pair.b.count, pair.name))


def _uses(graph: SessionGraph, kind: UseKind) -> dict[str, Use]:
    parts = {UseKind.TOOL: _tools, UseKind.SKILL: _skills, UseKind.SUBAGENT: _subagents, UseKind.FILE: _files}[kind]
    coverage = graph.session.totals.coverage
    uses: defaultdict[str, Use] = defaultdict(Use)
    for name, count, cost in parts(graph):
        use = uses[name]
        use.count += count
        use.cost = add_known(use.cost, cost)
        if use.cost is not None:
            use.certainty = coverage.cost if kind is UseKind.SUBAGENT else coverage.prompt_cost
    return {name: use for name, use in uses.items() if use.count or use.cost}


def _tools(graph: SessionGraph) -> Iterator[_Part]:
    """A script's cost is counted for the tools that it ran."""
    for call in graph.tool_calls:
        yield call.name, not call.inherited, None if call.nested_count else call.carrying_cost


def _skills(graph: SessionGraph) -> Iterator[_Part]:
    for event in graph.skill_events:
        yield event.name, event.is_use and not event.inherited, event.carrying_cost


def _subagents(graph: SessionGraph) -> Iterator[_Part]:
    """Dispatches, and the cost of the subagents' own calls. One subagent can be dispatched several times."""
    unpaid = dict(enumerate(execution.totals.cost for execution in graph.executions))
    for bridge in graph.bridges:
        is_inherited = bridge.dispatch_turn_no is not None and graph.turns[bridge.dispatch_turn_no].inherited
        cost = None if bridge.response_execution_no is None else unpaid.pop(bridge.response_execution_no, None)
        yield bridge.subagent_type or UNTYPED_SUBAGENT, not is_inherited, cost


def _files(graph: SessionGraph) -> Iterator[_Part]:
    account(graph)  # A stored graph comes without its ledger.
    assert graph.ledger
    for _, subject_no, figures in graph.ledger.subject_entries:
        if graph.subjects[subject_no].kind is SubjectKind.FILE:
            yield graph.subjects[subject_no].name, figures.use_count, figures.cost
