"""Add up each subject's cost, dated by the calls that carried it. `series` explains the form."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields
from operator import attrgetter

from turnlens import subjects
from turnlens.analysis import runs
from turnlens.analysis.graph import BucketRecord, Evidence, MessageRecord, SessionGraph, SubjectCostRecord, TurnRecord
from turnlens.analysis.identity import derive_id
from turnlens.analysis.profile.carrying import CallBill
from turnlens.analysis.profile.pieces import subject_record
from turnlens.analysis.profile.series import (
    ADDED_TOKENS,
    CHANGE_LENGTH,
    COST,
    EDITS,
    HELD,
    READS,
    REREADS,
    TOKENS,
    USES,
    Change,
    ChosenBuckets,
)
from turnlens.subjects import Access, Subject, SubjectKind
from turnlens.transcript import Runs

Place = tuple[int | None, str | None]
"""The quarter of an hour and the model under which a turn is counted."""

_COUNTED_BY_COPY = (SubjectKind.INSTRUCTIONS, SubjectKind.CONVERSATION)  # Each copy that is sent is one use.
_COST_DECIMALS = 13
_DIGEST_BITS = 40  # The sum of millions of digests still fits a column.
_summed_fields = attrgetter(*(field.name for field in fields(SubjectCostRecord) if field.name != "series"))


def add_up_subjects(graph: SessionGraph, bills: Sequence[CallBill], places: Sequence[Place]) -> None:
    """Set the graph's buckets and subject costs. `places` has one item for each turn."""
    lanes: defaultdict[tuple[int, str | None], list[int]] = defaultdict(list)
    for turn_no, turn in enumerate(graph.turns):
        if not turn.inherited and (turn.purpose or turn.skill_use_count or turn.tool_call_count):
            lanes[turn.execution_no, places[turn_no][1]].append(turn_no)
    adder = _Adder(graph, bills)
    for lane, ((_, model), turn_nos) in enumerate(lanes.items()):
        adder.add_lane(lane, model, [(no, places[no][0]) for no in turn_nos])
    graph.buckets = adder.buckets
    graph.subject_costs = list(adder.records())
    note_subjects_digest(graph)


def note_subjects_digest(graph: SessionGraph) -> None:
    """Call it after any change to the subject costs. It tells the store that sums made from them are out of date."""
    digest = derive_id(graph.session.task_id, *map(_summed_fields, graph.subject_costs))
    graph.session.subjects_digest = digest % 2**_DIGEST_BITS


def pieces_with_evidence(message: MessageRecord) -> list[tuple[int, Evidence, int]]:
    """Each piece's subject number and tokens, with those of what arrived unlogged with the message."""
    own = Evidence.STARTUP if message.is_startup else Evidence.LOGGED
    found = [(subject_no, own, tokens) for subject_no, tokens in message.pieces or ()]
    return found + [(subject_no, Evidence.INFERRED, tokens) for subject_no, tokens in message.arrivals or ()]


class _Adder:
    def __init__(self, graph: SessionGraph, bills: Sequence[CallBill]) -> None:
        self.graph = graph
        self.bills = {bill.turn_no: bill for bill in bills}
        self.pieces = [pieces_with_evidence(message) for message in graph.messages]
        self.numbers = {(each.kind, each.name): no for no, each in enumerate(graph.subjects)}
        self.skill_uses: defaultdict[int, list[str]] = defaultdict(list)
        for event in graph.skill_events:
            if event.is_use:
                self.skill_uses[event.turn_no].append(event.skill_name)
        self.rereads = _rereads(graph)
        self.buckets: list[BucketRecord] = []
        self.changes: defaultdict[tuple[int, Evidence, str | None], list[Change]] = defaultdict(list)
        self.model: str | None = None
        self.in_bucket: dict[tuple[int, Evidence], Change] = {}

    def add_lane(self, lane: int, model: str | None, turns: list[tuple[int, int | None]]) -> None:
        self.model = model
        held: Runs = ()
        for turn_no, quarter in turns:
            if not self.buckets or (self.buckets[-1].lane, self.buckets[-1].quarter) != (lane, quarter):
                self.buckets.append(BucketRecord(lane, quarter))
                self.in_bucket = {}
            self._add_uses(turn_no, self.graph.turns[turn_no])
            if bill := self.bills.get(turn_no):
                self._hold(held, bill)
                self._charge(bill)
                held = bill.held

    def _change(self, subject_no: int, evidence: Evidence = Evidence.LOGGED) -> Change:
        """The subject's entry for the current bucket."""
        change = self.in_bucket.get((subject_no, evidence))
        if change is None:
            change = self.in_bucket[subject_no, evidence] = [len(self.buckets) - 1, *[0] * (CHANGE_LENGTH - 1)]
            self.changes[subject_no, evidence, self.model].append(change)
        return change

    def _number(self, subject: Subject) -> int:
        if subject not in self.numbers:
            self.numbers[subject] = len(self.graph.subjects)
            self.graph.subjects.append(subject_record(subject, None))
        return self.numbers[subject]

    def _hold(self, before: Runs, bill: CallBill) -> None:
        """Note what entered and left the context. The bucket's earlier calls had not seen the change."""
        bucket = self.buckets[-1]
        for start, end, copies in runs.difference(before, bill.held):
            for no in range(start, end):
                is_new = copies > 0 and self.graph.messages[no].first_call_no == bill.turn_no
                for subject_no, evidence, size in self.pieces[no]:
                    change, tokens = self._change(subject_no, evidence), size * copies
                    change[HELD] += tokens
                    change[COST] -= tokens * bucket.token_price
                    change[TOKENS] -= tokens * bucket.call_count
                    if is_new:
                        change[ADDED_TOKENS] += size
                        is_copy = self.graph.subjects[subject_no].kind in _COUNTED_BY_COPY
                        change[USES] += is_copy and evidence is not Evidence.INFERRED

    def _charge(self, bill: CallBill) -> None:
        self.buckets[-1].token_price += bill.main_rate
        self.buckets[-1].call_count += 1
        for start, end, rate in bill.other_rates:
            for no in range(start, end):
                for subject_no, evidence, tokens in self.pieces[no]:
                    self._change(subject_no, evidence)[COST] += tokens * (rate - bill.main_rate)
        for subject, _, _, tokens, cost in bill.charges:
            change = self._change(self._number(subject), evidence_of(subject))
            change[COST] += cost
            change[TOKENS] += tokens
            if subject is subjects.OUTPUT:
                change[USES] += 1
            elif subject is subjects.FEES:
                change[USES] += self.graph.turns[bill.turn_no].web_search_count

    def _add_uses(self, turn_no: int, turn: TurnRecord) -> None:
        for call_no in (*turn.tool_call_nos(), *turn.nested_call_nos()):
            call = self.graph.tool_calls[call_no]
            if call.nested_count:
                continue  # The calls that it ran are the uses.
            for subject_no in call.subject_nos or ():
                change = self._change(subject_no)
                change[USES] += 1
                change[READS] += call.access == Access.READ
                change[REREADS] += call_no in self.rereads
                change[EDITS] += call.access in (Access.EDIT, Access.WRITE)
        for name in self.skill_uses.get(turn_no, ()):
            self._change(self._number(Subject(SubjectKind.SKILL, name)))[USES] += 1

    def records(self) -> Iterator[SubjectCostRecord]:
        graph, everything = self.graph, ChosenBuckets(self.buckets, [True] * len(self.buckets))
        priced_models = {turn.model for turn in graph.turns if turn.cost is not None and not turn.inherited}
        is_one_quarter = len({bucket.quarter for bucket in self.buckets}) == 1
        used = _used_offers(graph)
        for (subject_no, evidence, model), changes in sorted(self.changes.items(), key=lambda item: item[0][0]):
            if figures := everything.add_up(changes):
                subject = graph.subjects[subject_no]
                named = Subject(SubjectKind(subject.kind), subject.name)
                cost, *counts = figures.values()
                yield SubjectCostRecord(
                    subject.key,
                    subject_no,
                    subject.kind,
                    evidence,
                    model,
                    subjects.is_offer(named) and named not in used,
                    None if is_one_quarter else [_trimmed(change) for change in changes],
                    cost if model in priced_models else None,
                    *counts,
                )


def evidence_of(subject: Subject) -> Evidence:
    """Of a part of a bill that belongs to no message."""
    if subject is subjects.STARTUP_NOT_LOGGED:
        return Evidence.STARTUP
    return Evidence.INFERRED if subject is subjects.REASONING else Evidence.LOGGED


def _trimmed(change: Change) -> Change:
    change[COST] = round(change[COST], _COST_DECIMALS)
    while len(change) > COST and not change[-1]:
        change.pop()
    return change


def _rereads(graph: SessionGraph) -> set[int]:
    """The tool calls that read a file which their agent had read before."""
    seen: set[tuple[int, ...]] = set()
    found = set()
    for call_no, call in enumerate(graph.tool_calls):
        if call.access == Access.READ:
            reading = (call.execution_no, *(call.subject_nos or ()))
            if reading in seen:
                found.add(call_no)
            seen.add(reading)
    return found


def _used_offers(graph: SessionGraph) -> set[Subject]:
    used = {subjects.listing_of(event.skill_name) for event in graph.skill_events}
    for call in graph.tool_calls:
        used.add(
            Subject(SubjectKind.MCP_SERVER, call.mcp_server) if call.mcp_server else subjects.schema_of(call.tool_name)
        )
    return used
