"""The tool calls of two sessions, aligned by tool and subject."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from turnlens.analysis.graph import SessionGraph
from turnlens.subjects import SubjectKind


class Presence(StrEnum):
    BOTH = auto()
    ONLY_A = auto()
    ONLY_B = auto()


class Likeness(NamedTuple):
    """Two steps are alike if all this is equal. Subjects go by name, so that two checkouts of a project match."""

    tool_name: str
    subjects: tuple[str, ...]
    depth: int


class Step(NamedTuple):
    number: int  # From 1, in its own session.
    tool_call_no: int
    likeness: Likeness


@dataclass(frozen=True, slots=True)
class AlignedStep:
    likeness: Likeness
    a: Step | None
    b: Step | None

    @property
    def presence(self) -> Presence:
        if self.a and self.b:
            return Presence.BOTH
        return Presence.ONLY_A if self.a else Presence.ONLY_B


def align(a: list[Step], b: list[Step]) -> list[AlignedStep]:
    """Every step of both, in order, with as many pairs as their order allows.

    difflib does not promise that, and on steps that repeat it either finds no pairs or takes cubic time.
    """
    from rapidfuzz.distance import Indel  # Only a comparison needs it.

    aligned: list[AlignedStep] = []
    at_a = at_b = 0
    # The last block is empty, and lies at the end of both.
    for block in Indel.editops([step.likeness for step in a], [step.likeness for step in b]).as_matching_blocks():
        aligned += [AlignedStep(step.likeness, step, None) for step in a[at_a : block.a]]
        aligned += [AlignedStep(step.likeness, None, step) for step in b[at_b : block.b]]
        at_a, at_b = block.a + block.size, block.b + block.size
        pairs = zip(a[block.a : at_a], b[block.b : at_b], strict=True)
        aligned += [AlignedStep(one.likeness, one, other) for one, other in pairs]
    return aligned


def steps_of(graph: SessionGraph) -> list[Step]:
    """A session's tool calls. A subagent's follow its dispatch, since agents that run at once mix by chance."""
    calls_of: defaultdict[int, list[int]] = defaultdict(list)
    for no, call in enumerate(graph.tool_calls):
        calls_of[call.execution_no].append(no)
    started_by = {bridge.tool_call_no: bridge.response_execution_no for bridge in graph.bridges}

    steps: list[Step] = []
    for execution_no in range(len(graph.executions)):
        waiting = calls_of.pop(execution_no, [])[::-1]
        while waiting:
            no = waiting.pop()
            steps.append(Step(len(steps) + 1, no, _likeness(graph, no)))
            if (subagent_no := started_by.get(no)) is not None:
                waiting += calls_of.pop(subagent_no, [])[::-1]
    return steps


def _likeness(graph: SessionGraph, tool_call_no: int) -> Likeness:
    call = graph.tool_calls[tool_call_no]
    subjects = (graph.subjects[no] for no in call.subject_nos or ())
    names = sorted({subject.name for subject in subjects if subject.kind != SubjectKind.TOOL})
    return Likeness(call.name, tuple(names), graph.executions[call.execution_no].depth)
