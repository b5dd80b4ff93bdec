"""What one subject's cost in one session was made of, over any choice of that session's calls."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from turnlens.analysis.graph import Evidence, SessionGraph
from turnlens.analysis.ledger.subject_times import subject_times
from turnlens.analysis.ledger.subjects import evidence_of, pieces_with_evidence
from turnlens.analysis.measures import add_known
from turnlens.analysis.profile.carrying import CallBill, bills_of, carried_by
from turnlens.analysis.profile.subject_table import subject_key


@dataclass(slots=True)
class Item:
    """A tool call with its arguments and result, another message, or a part of one call's bill."""

    turn_no: int | None
    tool_call_no: int | None
    message_no: int | None
    is_inferred: bool
    size: int = 0
    call_count: int = 0
    tokens: int = 0
    cost: float | None = None
    time_ms: int = 0


def timed_items(graph: SessionGraph, key: int, turn_nos: Collection[int]) -> Iterator[Item]:
    """The tool calls, hooks or model calls that make up a subject's time."""
    for turn_no in sorted(turn_nos):
        for subject, time_ms, _, _, tool_call_no in subject_times(graph, turn_no):
            if key == (graph.subjects[subject].key if isinstance(subject, int) else subject_key(subject)):
                yield Item(turn_no, tool_call_no, None, False, time_ms=time_ms)


def items_of(graph: SessionGraph, key: int, turn_nos: Collection[int]) -> list[Item]:
    """The most expensive first. They add up to the subject's cost in the calls that `turn_nos` chooses."""
    bills = [bill for bill in bills_of(graph) if bill.turn_no in turn_nos]
    merged: dict[tuple[object, ...], Item] = {}
    for item in (*_carried_items(graph, key, bills), *_charged_items(graph, key, bills)):
        same = (item.tool_call_no,) if item.tool_call_no is not None else (item.turn_no, item.message_no)
        whole = merged.setdefault((*same, item.is_inferred), item)
        if whole is not item:
            whole.size, whole.tokens = whole.size + item.size, whole.tokens + item.tokens
            whole.call_count, whole.cost = max(whole.call_count, item.call_count), add_known(whole.cost, item.cost)
    return sorted(merged.values(), key=lambda item: (-(item.cost or 0), -item.tokens))


def _carried_items(graph: SessionGraph, key: int, bills: list[CallBill]) -> Iterator[Item]:
    subject_nos = {no for no, subject in enumerate(graph.subjects) if subject.key == key}
    for no, (message, (calls, price)) in enumerate(zip(graph.messages, carried_by(graph, bills), strict=True)):
        for subject_no, evidence, size in pieces_with_evidence(message) if calls else ():
            if subject_no in subject_nos and size:
                turn_no = message.first_call_no if message.turn_no is None else message.turn_no
                call_no = _tool_call_of(graph, no, subject_no)
                cost = None if price is None else price * size
                yield Item(turn_no, call_no, no, evidence is Evidence.INFERRED, size, calls, size * calls, cost)


def _tool_call_of(graph: SessionGraph, message_no: int, subject_no: int) -> int | None:
    """The call whose result a message is, or else the first of an answer's calls that acts on the subject.

    If that call ran others, it is the first of those that acts on the subject.
    """
    message, calls = graph.messages[message_no], graph.tool_calls
    if message.turn_no is None:
        return message.tool_call_no
    turn = graph.turns[message.turn_no]
    acting = [no for no in turn.all_tool_call_nos() if subject_no in (calls[no].subject_nos or ())]
    found = next(iter(acting), None) if message.tool_call_no is None else message.tool_call_no
    return next((no for no in acting if calls[no].parent_no == found), found)


def _charged_items(graph: SessionGraph, key: int, bills: list[CallBill]) -> Iterator[Item]:
    keys = {subject: subject_key(subject) for subject in {each.subject for bill in bills for each in bill.charges}}
    for bill in bills:
        for charge in (each for each in bill.charges if keys[each.subject] == key):
            cost = None if graph.turns[bill.turn_no].cost is None else charge.cost
            is_inferred = evidence_of(charge.subject) is Evidence.INFERRED
            yield Item(bill.turn_no, None, None, is_inferred, charge.tokens, 1, charge.tokens, cost)
