"""How each call's prompt differs from that of the call before it."""

from __future__ import annotations

from dataclasses import dataclass

from turnlens import runs
from turnlens.analysis.graph import SessionGraph, TurnRecord
from turnlens.transcript import CallPurpose, Provenance, Runs


@dataclass(slots=True)
class Step:
    turn_no: int
    turn: TurnRecord
    previous: TurnRecord | None  # None: nothing earlier says how large the part is that the log lacks.
    added: list[int]  # Message numbers, in the order sent. With no `previous`, all of them.
    dropped: list[int]


def growth_of(before: runs.Sent, after: runs.Sent) -> Runs | None:
    """The messages that `after` adds to `before`, or None if anything else differs."""
    if before.runs is None or (before.system_no, before.tools_no) != (after.system_no, after.tools_no):
        return None
    return runs.appended(before.runs, after.runs or ())


def steps_from(graph: SessionGraph, first_turn_no: int) -> dict[int, Step]:
    """By turn number, one for each call whose input is known."""
    return {
        turn_no: _step(turn_no, turn, None if turn.previous_call_no is None else graph.turns[turn.previous_call_no])
        for turn_no, turn in enumerate(graph.turns[first_turn_no:], first_turn_no)
        if turn.runs is not None
    }


def _step(turn_no: int, turn: TurnRecord, previous: TurnRecord | None) -> Step:
    held = runs.billed_runs(turn)
    if previous and _is_comparable(previous, turn):
        if (growth := growth_of(previous, turn)) is not None:
            return Step(turn_no, turn, previous, runs.numbers(growth), [])
        earlier = runs.billed_runs(previous)
        added = runs.numbers(runs.without(held, earlier))
        is_own_conversation = turn.call.purpose == CallPurpose.HOUSEKEEPING and len(added) == runs.length(held)
        if not is_own_conversation:
            return Step(turn_no, turn, previous, added, runs.numbers(runs.without(earlier, held)))
    return Step(turn_no, turn, None, runs.numbers(held), [])


def _is_comparable(previous: TurnRecord, turn: TurnRecord) -> bool:
    """Whether the log lacks the same things of both. History can go missing in between, which is then measured."""
    if previous.runs is None or not previous.prompt_tokens:
        return False
    provenances = (previous.context_provenance, turn.context_provenance)
    return provenances[0] == provenances[1] or provenances == (Provenance.RECONSTRUCTED, Provenance.PARTIAL)
