"""Mark the messages that a context carried for nothing new, from the call at which that became true.

Each call looks again only at the messages that its step can affect, so the work grows with calls plus messages.
"""

from __future__ import annotations

from bisect import bisect, bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from turnlens import runs
from turnlens.analysis.graph import Mark, Redundancy, SessionGraph, ToolCallRecord, ToolOutcome, TurnRecord
from turnlens.analysis.measures import Totals
from turnlens.analysis.profile.carrying import CallBill
from turnlens.subjects import Access, SubjectKind
from turnlens.transcript import Category, Runs

_NO_MARK = Mark(0, None, 0)
_NOTICE_SHARE = 0.25  # A much smaller answer to the same read only says that the file is unchanged.


@dataclass(frozen=True, slots=True)
class _Result:
    """What a tool's result answers."""

    call_no: int
    call: ToolCallRecord
    files: frozenset[int]  # The numbers of the subjects that it read.
    request: object  # The same for the same command, or for the same lines of the same file. None if it is not known.


def mark_redundancy(graph: SessionGraph) -> None:
    for message in graph.messages:
        message.marks = None
    edits: defaultdict[int, list[int]] = defaultdict(list)  # For each file, the numbers of tool calls so far.
    contexts = [_Context(graph, edits) for _ in graph.executions]
    readers: defaultdict[int, set[_Context]] = defaultdict(set)
    for turn_no, turn in enumerate(graph.turns):
        context = contexts[turn.execution_no]
        if turn.runs is not None:
            context.move_to(turn_no, turn)
        for call_no in turn.all_tool_call_nos():
            call = graph.tool_calls[call_no]
            for file in call.subject_nos or ():
                if call.access is Access.READ:
                    readers[file].add(context)
                elif call.changes_files and call.outcome is ToolOutcome.SUCCEEDED:
                    edits[file].append(call_no)
                    for reader in readers[file]:
                        reader.note_edit(file)


def add_redundancy(totals: Totals, graph: SessionGraph, bill: CallBill) -> None:
    """Each message pays the rate of its place in the prompt, as in its carrying cost."""
    tokens = graph.turns[bill.turn_no].redundant_tokens
    if not tokens:
        return
    costs = {reason: count * bill.main_rate for reason, count in zip(Redundancy, tokens, strict=True)}
    for start, end, rate in bill.other_rates:
        for message in graph.messages[start:end]:
            if message.marks and (mark := message.mark_at(bill.turn_no)) and mark.reason:
                costs[mark.reason] += mark.tokens * (rate - bill.main_rate)
    totals.duplicate_tokens += tokens[0]
    totals.superseded_tokens += tokens[1]
    totals.changed_since_tokens += tokens[2]
    totals.duplicate_cost += costs[Redundancy.DUPLICATE]
    totals.superseded_cost += costs[Redundancy.SUPERSEDED]
    totals.changed_since_cost += costs[Redundancy.CHANGED_SINCE]


class _Context:
    """The messages that one agent holds, by number. A higher number is later."""

    def __init__(self, graph: SessionGraph, edits: defaultdict[int, list[int]]) -> None:
        self._graph, self._edits = graph, edits
        self._held: Runs = ()
        self._copies: Counter[int] = Counter()
        self._results: dict[int, _Result | None] = {}
        self._tokens: Counter[Redundancy | None] = Counter()
        self._in_doubt: set[int] = set()
        # What is held, each list in order. Results go by their call's number and their own.
        self._by_text: defaultdict[int, list[int]] = defaultdict(list)
        self._by_request: defaultdict[object, list[tuple[int, int]]] = defaultdict(list)
        self._by_file: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        # The results whose reason may change when something happens. Any of them may have gone meanwhile.
        self._until_repeat: defaultdict[object, set[int]] = defaultdict(set)  # By request.
        self._until_edit: defaultdict[int, set[int]] = defaultdict(set)  # By file.
        self._until_reread: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)  # By file, and first line.
        self._until_gone: defaultdict[int, set[int]] = defaultdict(set)  # By the result that supersedes them.

    def note_edit(self, file: int) -> None:
        self._in_doubt.update(self._until_edit.pop(file, ()))

    def move_to(self, turn_no: int, turn: TurnRecord) -> None:
        held = turn.runs or ()
        for start, end, copies in runs.difference(self._held, held):
            for no in range(start, end):
                self._count(no, copies)
        self._held = held
        for no in self._in_doubt:
            if self._copies[no]:
                self._mark(no, Mark(turn_no, *self._reason_of(no)))
        self._in_doubt.clear()
        tokens = tuple(map(self._tokens.__getitem__, Redundancy))
        turn.redundant_tokens = tokens if any(tokens) else ()

    def _count(self, no: int, copies: int) -> None:
        mark = self._mark_of(no)
        self._tokens[mark.reason] += mark.tokens * copies
        self._copies[no] += copies
        same_text, result = self._by_text[self._text_of(no)], self._result(no)
        if self._copies[no] == copies:  # It has come.
            insort(same_text, no)
            self._in_doubt.update(same_text[:2] if same_text[0] == no else [no])
            if result:
                self._doubt_what_it_supersedes(no, result)
                for held in self._lists_with(result):
                    insort(held, (result.call_no, no))
        elif not self._copies[no]:
            self._in_doubt.update(same_text[:2] if same_text[0] == no else (), self._until_gone.pop(no, ()))
            del same_text[bisect_left(same_text, no)]
            if result:
                for held in self._lists_with(result):
                    del held[bisect_left(held, (result.call_no, no))]

    def _lists_with(self, result: _Result) -> list[list[tuple[int, int]]]:
        return [self._by_request[result.request], *(self._by_file[file] for file in result.files)]

    def _doubt_what_it_supersedes(self, later_no: int, later: _Result) -> None:
        def stands(no: int) -> bool:
            if self._copies[no] and not self._supersedes(later_no, no):
                return True
            self._in_doubt.add(no)
            return False

        self._until_repeat[later.request] = set(filter(stands, self._until_repeat[later.request]))
        if lines := later.call.lines:
            for stale in (self._until_reread[file] for file in later.files):
                inside = slice(bisect_left(stale, (lines[0],)), bisect_left(stale, (lines[1] + 1,)))
                stale[inside] = [each for each in stale[inside] if stands(each[1])]

    def _mark(self, no: int, mark: Mark) -> None:
        old, message = self._mark_of(no), self._graph.messages[no]
        if (mark.reason, mark.tokens) != (old.reason, old.tokens):
            message.marks = [*(message.marks or ()), mark]
            self._tokens[old.reason] -= old.tokens * self._copies[no]
            self._tokens[mark.reason] += mark.tokens * self._copies[no]

    def _reason_of(self, no: int) -> tuple[Redundancy | None, int]:
        """It also notes what could change the answer."""
        message, result = self._graph.messages[no], self._result(no)
        if self._by_text[self._text_of(no)][0] < no:
            return Redundancy.DUPLICATE, message.token_count
        if result is None:
            return None, 0
        for later_no in self._rivals_of(result):
            if self._supersedes(later_no, no):
                self._until_gone[later_no].add(no)
                return Redundancy.SUPERSEDED, message.token_count
        edited = self._edited_files(result, before_no=len(self._graph.tool_calls))
        if result.request:
            self._until_repeat[result.request].add(no)
        for file in result.files:
            if file not in edited:
                self._until_edit[file].add(no)
            elif result.call.lines:
                insort(self._until_reread[file], (result.call.lines[0], no))
        tokens = sum(size for subject_no, size in message.pieces or () if subject_no in edited)
        return Redundancy.CHANGED_SINCE if tokens else None, tokens

    def _rivals_of(self, result: _Result) -> Iterator[int]:
        """The later answers to its request, and the reads of its file since that was edited."""
        if result.request:
            yield from _after(result.call_no, self._by_request[result.request])
        for file in result.files if result.call.lines else ():
            edits = self._edits[file]
            if (place := bisect(edits, result.call_no)) < len(edits):
                yield from _after(edits[place], self._by_file[file])

    def _supersedes(self, later_no: int, no: int) -> bool:
        later, result, messages = self._result(later_no), self._result(no), self._graph.messages
        if not (later and result and later.call_no > result.call_no) or self._text_of(later_no) == self._text_of(no):
            return False
        was_edited = bool(self._edited_files(result, before_no=later.call_no))
        if result.request and later.request == result.request:
            is_notice = messages[later_no].token_count < _NOTICE_SHARE * messages[no].token_count
            return was_edited or not (result.files and is_notice)
        new, old = later.call.lines, result.call.lines
        return bool(was_edited and new and old and new[0] <= old[0] and old[1] <= new[1])

    def _edited_files(self, result: _Result, before_no: int) -> set[int]:
        edits = self._edits
        return {file for file in result.files if bisect(edits[file], result.call_no) < bisect(edits[file], before_no)}

    def _text_of(self, no: int) -> int:
        first_no = self._graph.messages[no].duplicate_of_no
        return no if first_no is None else first_no

    def _mark_of(self, no: int) -> Mark:
        marks = self._graph.messages[no].marks
        return marks[-1] if marks else _NO_MARK

    def _result(self, no: int) -> _Result | None:
        if no not in self._results:
            self._results[no] = _result_of(self._graph, no)
        return self._results[no]


def _after(call_no: int, held: list[tuple[int, int]]) -> Iterator[int]:
    return (no for _, no in takewhile(lambda each: each[0] > call_no, reversed(held)))


def _result_of(graph: SessionGraph, no: int) -> _Result | None:
    """A stand-in for a pruned result no longer holds what was read."""
    message = graph.messages[no]
    if message.category != Category.TOOL_RESULT or message.tool_call_no is None or message.stands_for_no is not None:
        return None
    call = graph.tool_calls[message.tool_call_no]
    if call.outcome is ToolOutcome.REFUSED or (call.access is Access.READ and call.outcome is ToolOutcome.FAILED):
        return None
    files = frozenset(files_read(graph, message.tool_call_no))
    # The key of a read names only its lines. Of an instruction file or a skill, the subject tells the rest.
    request = None if call.request_key is None else (call.request_key, files or tuple(call.subject_nos or ()))
    return _Result(message.tool_call_no, call, files, request) if files or request else None


def files_read(graph: SessionGraph, call_no: int) -> Iterable[int]:
    """The numbers of the files that a tool call read, itself or through the calls that it ran."""
    call = graph.tool_calls[call_no]
    siblings = graph.turns[call.turn_no].all_tool_call_nos() if call.nested_count else ()
    calls = [call, *(graph.tool_calls[no] for no in siblings if graph.tool_calls[no].parent_no == call_no)]
    reads = (no for each in calls if each.access is Access.READ for no in each.subject_nos or ())
    return (no for no in reads if graph.subjects[no].kind is SubjectKind.FILE)
