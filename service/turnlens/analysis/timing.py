"""When each execution ran, and what each instant of it went on."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum, auto
from heapq import heappop, heappush
from operator import attrgetter
from typing import NamedTuple

from turnlens import runs
from turnlens.analysis.graph import SessionGraph, Timing, TurnRecord
from turnlens.analysis.measures import Activity, TimeSpent
from turnlens.analysis.tool_times import split_call
from turnlens.transcript import TurnKind

Spans = list[tuple[int, int]]

_WAITS = (Activity.WAITING, Activity.INFERRED_WAITING)
_FIELDS = {activity: f"{activity}_ms" for activity in Activity}
_NONE = -1
_STOP_HOOK_DELAY_MS = 60_000  # A hook that begins later is of a resume, and adds nothing to the session.


class _Rank(IntEnum):
    """An instant counts once, for the first of these that is under way."""

    MODEL = auto()
    HOOK = auto()
    RUNNING = auto()
    RUNNING_OR_WAITING = auto()
    SUBAGENT_AT_WORK = auto()
    SUBAGENT_WAITING = auto()
    DISPATCH = auto()
    WAITING = auto()
    QUEUED = auto()
    UNTIMED_CALL = auto()
    IDLE = auto()


class _Claim(NamedTuple):
    """Of two with the same rank, the one that ends sooner comes first: the other may be queued behind it."""

    rank: _Rank
    end: int
    start: int
    activity: Activity
    turn_no: int = _NONE  # With none, it counts for the turn that the instant before did.
    tool_call_no: int = _NONE


def time_executions(graph: SessionGraph) -> None:
    """An execution lasts until its last subagent ends. Inherited turns are another session's, and left out."""
    claims: list[list[_Claim]] = [[] for _ in graph.executions]
    moments: list[list[int | None]] = [[] for _ in graph.executions]
    turn_nos: list[list[int]] = [[] for _ in graph.executions]
    is_unattended, has_own_turns = False, not all(turn.inherited for turn in graph.turns)
    for no, turn in enumerate(graph.turns):
        if turn.kind is TurnKind.PROMPT and not turn.execution_no:
            is_unattended = turn.is_unattended
        turn.time, own_moments = None, moments[turn.execution_no]
        of_tools = [*_tool_claims(graph, no, is_unattended)] if turn.tool_call_count else ()
        if not (turn.inherited and has_own_turns):
            turn_nos[turn.execution_no].append(no)
            claims[turn.execution_no] += _turn_claims(turn, no)
            own_moments += turn.created_at, turn.completed_at if turn.call.purpose else None
        if not turn.inherited:
            claims[turn.execution_no] += of_tools
            answered_at = turn.completed_at or 0
            own_moments += [end for start, end in _hook_spans(turn) if start < answered_at + _STOP_HOOK_DELAY_MS]
    for call in graph.tool_calls:
        if not call.inherited:
            moments[call.execution_no] += call.started_at, call.ended_at
    for bridge in graph.bridges:
        # A subagent with no trace is still known to be out from its dispatch to its answer.
        is_own = bridge.dispatch_turn_no is not None and not graph.turns[bridge.dispatch_turn_no].inherited
        if is_own and bridge.response_execution_no is None and bridge.latency_ms:
            start, end = bridge.dispatched_at or 0, bridge.responded_at or 0
            claims[bridge.dispatch_execution_no].append(_Claim(_Rank.DISPATCH, end, start, Activity.SUBAGENT))
            moments[bridge.dispatch_execution_no] += start, end

    for no, execution in reversed(list(enumerate(graph.executions))):
        execution.start_time = execution.end_time = execution.duration_ms = execution.time = None
        if not (known := [moment for moment in moments[no] if moment is not None]):
            continue
        execution.start_time, execution.end_time = start, end = min(known), max(known)
        execution.duration_ms = end - start
        turns = [graph.turns[turn_no] for turn_no in turn_nos[no]]
        untimed = _untimed_stretches(turns, start, end)
        claims[no] += [_Claim(_Rank.UNTIMED_CALL, until, since, Activity.UNKNOWN) for since, until in untimed]
        slices = list(_slices(claims[no], start, end))
        execution.time = _share_out(graph, slices, turn_nos[no])
        if execution.parent_no is not None:
            moments[execution.parent_no] += start, end
            claims[execution.parent_no] += _as_subagent(slices)


def _turn_claims(turn: TurnRecord, no: int) -> Iterator[_Claim]:
    if turn.call.purpose and turn.created_at is not None and turn.completed_at is not None:
        sent_at, attempts = turn.created_at, turn.call.attempts
        if len(attempts) > 1:
            sent_at = min(max(attempts[-1].started_at or attempts[-2].ended_at or 0, sent_at), turn.completed_at)
            yield _Claim(_Rank.MODEL, sent_at, turn.created_at, Activity.RETRY, no)
        yield _Claim(_Rank.MODEL, turn.completed_at, sent_at, Activity.MODEL, no)
    for start, end in _hook_spans(turn):
        yield _Claim(_Rank.HOOK, end, start, Activity.HOOK, no)


def _hook_spans(turn: TurnRecord) -> Spans:
    return [(hook.ended_at - hook.duration_ms, hook.ended_at) for hook in turn.hooks or () if hook.duration_ms]


def _tool_claims(graph: SessionGraph, turn_no: int, is_unattended: bool) -> Iterator[_Claim]:
    """It also gives each of the turn's tool calls its run time."""
    turn = graph.turns[turn_no]
    waits_within: defaultdict[int | None, Spans] = defaultdict(list)  # Of each script, whose tools come first here.
    for no in reversed(turn.all_tool_call_nos()):
        call = graph.tool_calls[no]
        call.timing, call.run_ms, call.running_or_waiting_ms, call.waiting_ms = None, None, 0, 0
        if call.started_at is None or call.ended_at is None or call.duration_ms is None:
            continue
        start, end = call.asked_at or call.started_at, call.ended_at
        if call.bridge_no is not None:
            yield _Claim(_Rank.DISPATCH, end, start, Activity.SUBAGENT, turn_no, no)
            continue
        earlier = graph.tool_calls[turn.first_tool_call_no : no]
        call.timing, running_at, waited = split_call(call, earlier, is_unattended)
        run = runs.without([(running_at, end)], waits_within[no]) if call.nested_count else [(running_at, end)]
        if running_at < end or not waited:
            call.run_ms = runs.length(runs.without(run, _hook_spans(turn)) if turn.hooks else run)
        if call.timing is not Timing.UNCLEAR:
            yield from (_Claim(_Rank.RUNNING, until, since, Activity.TOOL, turn_no) for since, until in run)
        else:  # The tools that a script ran say more than the script does.
            rank = _Rank.QUEUED if call.nested_count else _Rank.RUNNING_OR_WAITING
            yield _Claim(rank, end, running_at, Activity.RUNNING_OR_WAITING, turn_no, no)
        if waited:
            waits_within[call.parent_no].append((start, running_at))
            activity = Activity.WAITING if call.timing is Timing.LOGGED else Activity.INFERRED_WAITING
            yield _Claim(_Rank.WAITING, running_at, start, activity, turn_no, no)
        elif start < running_at:
            yield _Claim(_Rank.QUEUED, running_at, start, Activity.TOOL, turn_no)


def _slices(claims: list[_Claim], start: int, end: int) -> Iterator[tuple[int, int, _Claim]]:
    """Cut a span into stretches, each with the claim that comes first in it."""
    coming = sorted(claims, key=attrgetter("start"), reverse=True)
    under_way, now = [_Claim(_Rank.IDLE, end, start, Activity.IDLE)], start
    while now < end:
        while coming and coming[-1].start <= now:
            heappush(under_way, coming.pop())
        while under_way[0].end <= now:
            heappop(under_way)
        until = min(under_way[0].end, coming[-1].start if coming else end, end)
        yield now, until, under_way[0]
        now = until


def _share_out(graph: SessionGraph, slices: list[tuple[int, int, _Claim]], turn_nos: list[int]) -> TimeSpent:
    """Give an execution's slices to its turns and tool calls, and return their sum."""
    times = {no: TimeSpent(untimed_call_count=1) for no in turn_nos if _is_untimed(graph.turns[no])}
    turn_no = turn_nos[0] if turn_nos else _NONE
    for start, end, claim in slices:
        turn_no = turn_no if claim.turn_no == _NONE else claim.turn_no
        time, name = times.get(turn_no) or times.setdefault(turn_no, TimeSpent()), _FIELDS[claim.activity]
        setattr(time, name, getattr(time, name) + end - start)
        if claim.tool_call_no != _NONE and claim.activity in _WAITS:
            graph.tool_calls[claim.tool_call_no].waiting_ms += end - start
        elif claim.tool_call_no != _NONE:
            graph.tool_calls[claim.tool_call_no].running_or_waiting_ms += end - start
    for no in turn_nos:
        graph.turns[no].time = times.get(no)
    return TimeSpent.sum(times.values())


def _as_subagent(slices: list[tuple[int, int, _Claim]]) -> Iterator[_Claim]:
    """What a parent sees of them. A subagent that waits for the person keeps its parent waiting too."""
    for start, end, claim in slices:
        if claim.activity in _WAITS:
            yield _Claim(_Rank.SUBAGENT_WAITING, end, start, claim.activity)
        elif claim.rank < _Rank.UNTIMED_CALL:
            yield _Claim(_Rank.SUBAGENT_AT_WORK, end, start, Activity.SUBAGENT)


def _is_untimed(turn: TurnRecord) -> bool:
    return turn.call.purpose is not None and turn.call.error is None and turn.latency_ms is None


def _untimed_stretches(turns: list[TurnRecord], start: int, end: int) -> Spans:
    """For each call with no duration, the stretch between the turns around it that do have times."""
    stretches: Spans = []
    waiting: list[TurnRecord] = []
    since = start

    def close(until: int) -> None:
        for call in waiting:
            # History that was written again has a later stamp than what follows it. Any other stamp ends the call.
            ended = until if call.completed_at is None else min(call.completed_at, until)
            if ended > since:
                stretches.append((since, ended))
        waiting.clear()

    for turn in turns:
        if _is_untimed(turn):
            waiting.append(turn)
        elif turn.created_at is not None:
            close(turn.created_at)
            since = turn.completed_at or turn.created_at
    close(end)
    return stretches
