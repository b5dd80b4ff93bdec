"""Add up each subject's figures in each cell.

The work grows with what enters and leaves a context, and not with how many calls carry it. Within a stretch of calls,
a subject pays for the tokens that it holds at the end as if it had held them throughout, less what it had not yet.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from msgspec import structs

from turnlens import runs, subjects
from turnlens.analysis.graph import (
    Cell,
    Evidence,
    MessageRecord,
    SessionGraph,
    SkillEventRecord,
    SubjectEntry,
    ToolOutcome,
)
from turnlens.analysis.ledger.subject_times import hook_subject, subject_times
from turnlens.analysis.measures import SubjectFigures, add_known
from turnlens.analysis.profile.carrying import CallBill
from turnlens.analysis.profile.subject_table import subject_record
from turnlens.subjects import Access, Subject, SubjectKind
from turnlens.transcript import Runs

Holding = tuple[int, Evidence]
"""A subject's key, and how the tokens are known to be its own. Keys stay the same as a log grows, unlike numbers."""

_COUNTED_BY_COPY = (SubjectKind.INSTRUCTIONS, SubjectKind.CONVERSATION)  # Each copy that is sent is one use.
_EVIDENCE_OF_CHARGES = {subjects.STARTUP_NOT_LOGGED: Evidence.STARTUP, subjects.REASONING: Evidence.INFERRED}
_SMALLEST_COST = 1e-10  # Anything less is what rounding left of nothing.


@dataclass(slots=True)
class Stretch:
    """One agent's consecutive turns with one model in one cell."""

    turn_nos: list[int]
    held: Runs = ()  # What its last call was sent.
    held_tokens: dict[Holding, int] = field(default_factory=dict)  # The same, by subject.
    figures: dict[int, SubjectFigures] = field(default_factory=dict)  # By subject key.
    unnumbered: dict[int, Subject] = field(default_factory=dict)  # Those of its subjects that are no message's.


def add_up_subjects(
    graph: SessionGraph, bills: Sequence[CallBill], cells: Sequence[Cell], earlier: Sequence[Stretch]
) -> tuple[list[SubjectEntry], list[Stretch]]:
    """`cells` has one item for each turn. `earlier` are stretches from before the log grew, which still hold."""
    lanes: defaultdict[tuple[int, str | None], list[int]] = defaultdict(list)
    for turn_no, turn in enumerate(graph.turns):
        if not turn.inherited and (turn.call.purpose or turn.skill_use_count or turn.tool_call_count):
            lanes[turn.execution_no, cells[turn_no].model].append(turn_no)
    adder, known = _Adder(graph, bills), {tuple(each.turn_nos): each for each in earlier}
    stretches = []
    for lane in lanes.values():
        last = Stretch([])
        for _, group in groupby(lane, key=cells.__getitem__):
            turn_nos = list(group)
            last = known.get(tuple(turn_nos)) or adder.add_up(turn_nos, last)
            stretches.append(last)
    stretches.sort(key=lambda stretch: stretch.turn_nos[0])
    return list(_entries(graph, stretches, cells)), stretches


def pieces_with_evidence(message: MessageRecord) -> list[tuple[int, Evidence, int]]:
    """Each piece's subject number and tokens, with those of what arrived unlogged with the message."""
    own = Evidence.STARTUP if message.is_startup else Evidence.LOGGED
    found = [(subject_no, own, tokens) for subject_no, tokens in message.pieces or ()]
    if message.arrivals:
        found += [(subject_no, Evidence.INFERRED, tokens) for subject_no, tokens in message.arrivals]
    return found


def evidence_of(subject: Subject) -> Evidence:
    """Of a part of a bill that belongs to no message."""
    return _EVIDENCE_OF_CHARGES.get(subject) or Evidence.LOGGED


class _Adder:
    def __init__(self, graph: SessionGraph, bills: Sequence[CallBill]) -> None:
        self._graph = graph
        self._bills = {bill.turn_no: bill for bill in bills}
        self._keys = [subject.key for subject in graph.subjects]
        self._counted_by_copy = {subject.key for subject in graph.subjects if subject.kind in _COUNTED_BY_COPY}
        self._skill_uses: defaultdict[int, list[SkillEventRecord]] = defaultdict(list)
        for event in graph.skill_events:
            if event.is_use:
                self._skill_uses[event.turn_no].append(event)
        self._rereads = _rereads(graph)
        self._unnumbered_keys: dict[Subject, int] = {}

    def add_up(self, turn_nos: list[int], before: Stretch) -> Stretch:
        self._stretch = stretch = Stretch(turn_nos, before.held, dict(before.held_tokens))
        self._figures: defaultdict[int, SubjectFigures] = defaultdict(SubjectFigures)
        self._costs: defaultdict[Holding, float] = defaultdict(float)
        token_price, call_count = 0.0, 0  # What its calls so far paid together to carry one token.
        for turn_no in turn_nos:
            self._add_uses(turn_no)
            self._add_times(turn_no)
            if bill := self._bills.get(turn_no):
                self._hold(bill, token_price, call_count)
                self._charge(bill)
                token_price, call_count = token_price + bill.main_rate, call_count + 1
        for holding, tokens in stretch.held_tokens.items():
            self._costs[holding] += tokens * token_price
            self._figures[holding[0]].tokens += tokens * call_count
        for (key, evidence), cost in self._costs.items():
            figures = self._figures[key]
            figures.cost = (figures.cost or 0) + cost
            if evidence is Evidence.STARTUP:
                figures.startup_cost += cost
            elif evidence is Evidence.INFERRED:
                figures.inferred_cost += cost
        stretch.held_tokens = {holding: tokens for holding, tokens in stretch.held_tokens.items() if tokens}
        stretch.figures = {
            key: each
            for key, each in self._figures.items()
            if each.tokens or each.use_count or each.time_ms or abs(each.cost or 0) > _SMALLEST_COST
        }
        return stretch

    def _hold(self, bill: CallBill, token_price: float, call_count: int) -> None:
        """Note what entered and left the context. The stretch's earlier calls had not seen the change."""
        held_tokens = self._stretch.held_tokens
        for start, end, copies in runs.difference(self._stretch.held, bill.held):
            for message in self._graph.messages[start:end]:
                is_new = copies > 0 and message.first_call_no == bill.turn_no
                for subject_no, evidence, size in pieces_with_evidence(message):
                    key, tokens = self._keys[subject_no], size * copies
                    figures, holding = self._figures[key], (key, evidence)
                    held_tokens[holding] = held_tokens.get(holding, 0) + tokens
                    self._costs[holding] -= tokens * token_price
                    figures.tokens -= tokens * call_count
                    if is_new:
                        figures.added_tokens += size
                        figures.use_count += key in self._counted_by_copy and evidence is not Evidence.INFERRED
        self._stretch.held = bill.held

    def _charge(self, bill: CallBill) -> None:
        for start, end, rate in bill.other_rates:
            for message in self._graph.messages[start:end]:
                for subject_no, evidence, tokens in pieces_with_evidence(message):
                    self._costs[self._keys[subject_no], evidence] += tokens * (rate - bill.main_rate)
        for charge in bill.charges:
            key = self._key_of(charge.subject)
            figures = self._figures[key]
            self._costs[key, evidence_of(charge.subject)] += charge.cost
            figures.tokens += charge.tokens
            if charge.subject is subjects.OUTPUT:
                figures.use_count += 1
            elif charge.subject is subjects.FEES:
                figures.use_count += self._graph.turns[bill.turn_no].call.web_searches

    def _add_uses(self, turn_no: int) -> None:
        for call_no in self._graph.turns[turn_no].all_tool_call_nos():
            call = self._graph.tool_calls[call_no]
            if call.nested_count:
                continue  # The calls that it ran are the uses.
            for subject_no in call.subject_nos or ():
                figures = self._figures[self._keys[subject_no]]
                figures.use_count += 1
                figures.read_count += call.access is Access.READ
                figures.reread_count += call_no in self._rereads
                figures.edit_count += call.changes_files
                figures.failure_count += call.outcome is ToolOutcome.FAILED
        for event in self._skill_uses.get(turn_no, ()):
            figures = self._figures[self._key_of(Subject(SubjectKind.SKILL, event.name))]
            figures.use_count += 1
            figures.failure_count += event.success is False
        for hook in self._graph.turns[turn_no].hooks or ():
            self._figures[self._key_of(hook_subject(hook))].use_count += 1

    def _add_times(self, turn_no: int) -> None:
        for subject, time_ms, run_ms, waiting_ms, _ in subject_times(self._graph, turn_no):
            figures = self._figures[self._keys[subject] if isinstance(subject, int) else self._key_of(subject)]
            figures.time_ms += time_ms
            figures.run_ms = add_known(figures.run_ms, run_ms)
            figures.waiting_ms += waiting_ms

    def _key_of(self, subject: Subject) -> int:
        if subject not in self._unnumbered_keys:
            self._unnumbered_keys[subject] = subject_record(subject, None).key
        key = self._unnumbered_keys[subject]
        self._stretch.unnumbered[key] = subject
        return key


def _entries(graph: SessionGraph, stretches: list[Stretch], cells: Sequence[Cell]) -> Iterator[SubjectEntry]:
    """It also numbers the subjects that are no message's."""
    numbers = {subject.key: no for no, subject in reversed(list(enumerate(graph.subjects)))}
    for key, subject in (each for stretch in stretches for each in stretch.unnumbered.items()):
        if key not in numbers:
            numbers[key] = len(graph.subjects)
            graph.subjects.append(subject_record(subject, None))
    priced_models = {turn.call.model for turn in graph.turns if turn.cost is not None and not turn.inherited}
    unused = _unused_offers(graph)
    for stretch in stretches:
        first_no = stretch.turn_nos[0]
        cell_no, is_priced = graph.turns[first_no].cell_no or 0, cells[first_no].model in priced_models
        for key, figures in stretch.figures.items():
            if key in unused:
                figures = structs.replace(figures, unused_cost=figures.cost or 0, unused_tokens=figures.tokens)
            if is_priced == (figures.cost is None):
                figures = structs.replace(figures, cost=0.0 if is_priced else None)
            yield SubjectEntry(cell_no, numbers[key], figures)


def _rereads(graph: SessionGraph) -> set[int]:
    """The tool calls that ask for lines of a file which their agent had asked for before, and got."""
    seen: set[tuple[int, ...]] = set()
    found = set()
    for call_no, call in enumerate(graph.tool_calls):
        if call.access is Access.READ and call.request_key is not None and call.outcome is ToolOutcome.SUCCEEDED:
            reading = (call.execution_no, call.request_key, *(call.subject_nos or ()))
            if reading in seen:
                found.add(call_no)
            seen.add(reading)
    return found


def _unused_offers(graph: SessionGraph) -> set[int]:
    """The keys of the subjects that were offered to the model, and never used."""
    used = {subjects.listing_of(event.name) for event in graph.skill_events}
    used |= {subjects.schema_of(call.name) for call in graph.tool_calls if not call.mcp_server}
    acted_on = {graph.subjects[no].key for call in graph.tool_calls for no in call.subject_nos or ()}
    offers = (each for each in graph.subjects if each.kind in subjects.KINDS_OF_OFFER)
    named = {each.key: Subject(each.kind, each.name) for each in offers}
    return {key for key, subject in named.items() if subjects.is_offer(subject) and subject not in used} - acted_on
