"""Add up each subject's cost, dated by the calls that carried it. `series` explains the form."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import orjson
from xxhash import xxh3_64_intdigest

from turnlens import runs, subjects
from turnlens.analysis.graph import (
    BucketRecord,
    Evidence,
    MessageRecord,
    SessionGraph,
    SubjectCostRecord,
    SubjectRecord,
)
from turnlens.analysis.profile.carrying import CallBill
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
from turnlens.analysis.profile.subject_table import subject_record
from turnlens.subjects import Access, Subject, SubjectKind
from turnlens.transcript import Runs

Place = tuple[int | None, str | None]
"""The quarter of an hour and the model under which a turn is counted."""

_COUNTED_BY_COPY = (SubjectKind.INSTRUCTIONS, SubjectKind.CONVERSATION)  # Each copy that is sent is one use.
_COUNTER_OF_ACCESS: dict[str | None, int] = {Access.READ: READS, Access.EDIT: EDITS, Access.WRITE: EDITS}
_EVIDENCE_IF_STARTUP = {True: Evidence.STARTUP, False: Evidence.LOGGED}
_EVIDENCE_OF_CHARGES = {subjects.STARTUP_NOT_LOGGED: Evidence.STARTUP, subjects.REASONING: Evidence.INFERRED}
_COST_DECIMALS = 13
_DIGEST_BITS = 40  # The sum of millions of digests still fits a column.
_summed_fields = attrgetter(*(field.name for field in fields(SubjectCostRecord) if field.name != "series"))


class _Bucket(NamedTuple):
    record: BucketRecord
    turn_nos: list[int]
    held: Runs  # After its last call.
    changes: dict[tuple[int, Evidence], Change]  # By subject number and evidence.


class SubjectSums(NamedTuple):
    """What `add_up_subjects` worked out, for it to reuse when the session has grown."""

    buckets: dict[int, _Bucket]  # By their numbers.
    subjects: list[SubjectRecord]

    def before(self, turn_no: int) -> SubjectSums:
        buckets = {no: bucket for no, bucket in self.buckets.items() if bucket.turn_nos[-1] < turn_no}
        return SubjectSums(buckets, self.subjects)


def add_up_subjects(
    graph: SessionGraph, bills: Sequence[CallBill], places: Sequence[Place], earlier: SubjectSums
) -> SubjectSums:
    """Set the graph's buckets and subject costs. `places` has one item for each turn."""
    lanes: defaultdict[tuple[int, str | None], list[int]] = defaultdict(list)
    for turn_no, turn in enumerate(graph.turns):
        if not turn.inherited and (turn.purpose or turn.skill_use_count or turn.tool_call_count):
            lanes[turn.execution_no, places[turn_no][1]].append(turn_no)
    adder = _Adder(graph, bills, earlier)
    for lane, ((_, model), turn_nos) in enumerate(lanes.items()):
        held: Runs = ()
        for (quarter, _), in_quarter in groupby(turn_nos, key=places.__getitem__):
            held = adder.add_bucket(BucketRecord(lane, quarter), model, list(in_quarter), held)
    graph.buckets = [bucket.record for bucket in adder.buckets]
    graph.subject_costs = list(adder.records())
    note_subjects_digest(graph)
    return SubjectSums(dict(enumerate(adder.buckets)), graph.subjects)


def note_subjects_digest(graph: SessionGraph) -> None:
    """Call it after any change to the subject costs. It tells the store that sums made from them are out of date."""
    summed = orjson.dumps([graph.session.task_id, *map(_summed_fields, graph.subject_costs)])
    graph.session.subjects_digest = xxh3_64_intdigest(summed) % 2**_DIGEST_BITS


def pieces_with_evidence(message: MessageRecord) -> list[tuple[int, Evidence, int]]:
    """Each piece's subject number and tokens, with those of what arrived unlogged with the message."""
    found = []
    for subject_no, tokens in message.pieces or ():
        found.append((subject_no, _EVIDENCE_IF_STARTUP[message.is_startup], tokens))
    for subject_no, tokens in message.arrivals or ():
        found.append((subject_no, Evidence.INFERRED, tokens))
    return found


class _BucketChanges(dict[tuple[int, Evidence], Change]):
    """One bucket's changes, by subject number and evidence. Each begins as zeros."""

    def __init__(self, bucket_no: int) -> None:
        self._unchanged = [bucket_no, *[0] * (CHANGE_LENGTH - 1)]

    def __missing__(self, key: tuple[int, Evidence]) -> Change:
        change = self[key] = self._unchanged.copy()
        return change


class _Adder:
    def __init__(self, graph: SessionGraph, bills: Sequence[CallBill], earlier: SubjectSums) -> None:
        self.graph, self.earlier = graph, earlier
        self.bills = {bill.turn_no: bill for bill in bills}
        self.numbers = {(each.kind, each.name): no for no, each in enumerate(graph.subjects)}
        self.counted_by_copy = {no for no, each in enumerate(graph.subjects) if each.kind in _COUNTED_BY_COPY}
        self.skill_uses: defaultdict[int, list[str]] = defaultdict(list)
        for event in graph.skill_events:
            if event.is_use:
                self.skill_uses[event.turn_no].append(event.skill_name)
        self.rereads = _rereads(graph)
        self.buckets: list[_Bucket] = []
        self.changes: defaultdict[tuple[int, Evidence, str | None], list[Change]] = defaultdict(list)

    def add_bucket(self, record: BucketRecord, model: str | None, turn_nos: list[int], held: Runs) -> Runs:
        """Add a lane's next bucket. `held` is what its context held before, and the result is what it holds after."""
        bucket = self.earlier.buckets.get(len(self.buckets))
        if bucket and bucket.turn_nos == turn_nos:
            changes = {(self._renumbered(no), evidence): each for (no, evidence), each in bucket.changes.items()}
            bucket = bucket._replace(changes=changes)
        else:
            bucket = self._new_bucket(record, turn_nos, held)
        self.buckets.append(bucket)
        for (subject_no, evidence), change in bucket.changes.items():
            self.changes[subject_no, evidence, model].append(change)
        return bucket.held

    def _new_bucket(self, record: BucketRecord, turn_nos: list[int], held: Runs) -> _Bucket:
        changes = _BucketChanges(len(self.buckets))
        for turn_no in turn_nos:
            self._add_uses(changes, turn_no)
            if bill := self.bills.get(turn_no):
                self._hold(changes, record, held, bill)
                self._charge(changes, bill)
                record.token_price += bill.main_rate
                record.call_count += 1
                held = bill.held
        return _Bucket(record, turn_nos, held, changes)

    def _renumbered(self, earlier_no: int) -> int:
        """The subjects that are no message's come last, so their numbers move as the session grows."""
        subject = self.earlier.subjects[earlier_no]
        if earlier_no < len(self.graph.subjects) and self.graph.subjects[earlier_no] is subject:
            return earlier_no
        return self._number(Subject(SubjectKind(subject.kind), subject.name))

    def _number(self, subject: Subject) -> int:
        if subject not in self.numbers:
            self.numbers[subject] = len(self.graph.subjects)
            self.graph.subjects.append(subject_record(subject, None))
        return self.numbers[subject]

    def _hold(self, changes: _BucketChanges, bucket: BucketRecord, before: Runs, bill: CallBill) -> None:
        """Note what entered and left the context. The bucket's earlier calls had not seen the change."""
        for start, end, copies in runs.difference(before, bill.held):
            for message in self.graph.messages[start:end]:
                is_new = copies > 0 and message.first_call_no == bill.turn_no
                for subject_no, evidence, size in pieces_with_evidence(message):
                    change, tokens = changes[subject_no, evidence], size * copies
                    change[HELD] += tokens
                    change[COST] -= tokens * bucket.token_price
                    change[TOKENS] -= tokens * bucket.call_count
                    if is_new:
                        change[ADDED_TOKENS] += size
                        change[USES] += subject_no in self.counted_by_copy and evidence is not Evidence.INFERRED

    def _charge(self, changes: _BucketChanges, bill: CallBill) -> None:
        for start, end, rate in bill.other_rates:
            for message in self.graph.messages[start:end]:
                for subject_no, evidence, tokens in pieces_with_evidence(message):
                    changes[subject_no, evidence][COST] += tokens * (rate - bill.main_rate)
        for charge in bill.charges:
            change = changes[self._number(charge.subject), evidence_of(charge.subject)]
            change[COST] += charge.cost
            change[TOKENS] += charge.tokens
            if charge.subject is subjects.OUTPUT:
                change[USES] += 1
            elif charge.subject is subjects.FEES:
                change[USES] += self.graph.turns[bill.turn_no].web_search_count

    def _add_uses(self, changes: _BucketChanges, turn_no: int) -> None:
        for call_no in self.graph.turns[turn_no].all_tool_call_nos():
            call = self.graph.tool_calls[call_no]
            if call.nested_count:
                continue  # The calls that it ran are the uses.
            for subject_no in call.subject_nos or ():
                change = changes[subject_no, Evidence.LOGGED]
                change[USES] += 1
                change[REREADS] += call_no in self.rereads
                if counter := _COUNTER_OF_ACCESS.get(call.access):
                    change[counter] += 1
        for name in self.skill_uses.get(turn_no, ()):
            changes[self._number(Subject(SubjectKind.SKILL, name)), Evidence.LOGGED][USES] += 1

    def records(self) -> Iterator[SubjectCostRecord]:
        graph, everything = self.graph, ChosenBuckets(self.graph.buckets, [True] * len(self.buckets))
        priced_models = {turn.model for turn in graph.turns if turn.cost is not None and not turn.inherited}
        is_one_quarter = len({bucket.quarter for bucket in graph.buckets}) == 1
        unused_nos = _unused_offers(graph)
        for (subject_no, evidence, model), changes in sorted(self.changes.items(), key=lambda item: item[0][0]):
            if figures := everything.add_up(changes):
                subject = graph.subjects[subject_no]
                cost, *counts = figures.values()
                yield SubjectCostRecord(
                    subject.key,
                    subject_no,
                    subject.kind,
                    evidence,
                    model,
                    subject_no in unused_nos,
                    None if is_one_quarter else list(map(_trimmed, changes)),
                    cost if model in priced_models else None,
                    *counts,
                )


def evidence_of(subject: Subject) -> Evidence:
    """Of a part of a bill that belongs to no message."""
    return _EVIDENCE_OF_CHARGES.get(subject) or Evidence.LOGGED


def _trimmed(change: Change) -> Change:
    change = change.copy()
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


def _unused_offers(graph: SessionGraph) -> set[int]:
    """The numbers of the subjects that were offered to the model, and never used."""
    used = {subjects.listing_of(event.skill_name) for event in graph.skill_events}
    for server, tool in {(call.mcp_server, call.tool_name) for call in graph.tool_calls}:
        used.add(Subject(SubjectKind.MCP_SERVER, server) if server else subjects.schema_of(tool))
    may_be_offers = {
        no: Subject(SubjectKind(each.kind), each.name)
        for no, each in enumerate(graph.subjects)
        if each.kind in subjects.KINDS_OF_OFFER
    }
    return {no for no, subject in may_be_offers.items() if subjects.is_offer(subject) and subject not in used}
