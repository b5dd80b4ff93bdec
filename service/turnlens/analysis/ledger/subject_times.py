"""Whose time a turn took. Every agent's calls count, as on a bill, so calls that ran side by side each count."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.profile.subject_table import WITHHELD_NAME
from turnlens.subjects import OUTPUT, Subject, SubjectKind
from turnlens.transcript import HookRun


class SubjectTime(NamedTuple):
    subject: Subject | int  # Or its number, if it has one already.
    time_ms: int  # Without what is known to be waiting for a person.
    run_ms: int | None = None
    waiting_ms: int = 0
    tool_call_no: int | None = None


def hook_subject(hook: HookRun) -> Subject:
    return Subject(SubjectKind.HOOK, hook.name or WITHHELD_NAME)


def subject_times(graph: SessionGraph, turn_no: int) -> Iterator[SubjectTime]:
    """The subjects of one tool call share its time equally."""
    turn = graph.turns[turn_no]
    if turn.latency_ms:
        yield SubjectTime(OUTPUT, turn.latency_ms)
    for hook in turn.hooks or ():
        yield SubjectTime(hook_subject(hook), hook.duration_ms or 0, hook.duration_ms)
    for no in turn.all_tool_call_nos():
        call = graph.tool_calls[no]
        subject_nos, run_ms = () if call.nested_count else call.subject_nos or (), call.known_run_ms
        for place, subject_no in enumerate(subject_nos):
            times = (call.time_ms, run_ms or 0, call.waiting_ms)
            time, run, waiting = ((each + place) // len(subject_nos) for each in times)
            yield SubjectTime(subject_no, time, None if run_ms is None else run, waiting, no)
