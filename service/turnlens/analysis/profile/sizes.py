"""Size every piece of every message, by how much it made the reported prompt grow."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from turnlens import runs, subjects
from turnlens.analysis.build import common_length
from turnlens.analysis.graph import MessageRecord, SessionGraph, SessionRecord, TurnRecord
from turnlens.analysis.messages import is_blank
from turnlens.analysis.profile.estimates import Estimates, size_of
from turnlens.analysis.profile.pieces import Piece, SubjectSplitter
from turnlens.analysis.profile.steps import Step, steps_from
from turnlens.analysis.profile.subject_table import SubjectTable
from turnlens.subjects import Subject
from turnlens.transcript import CallPurpose, Category, Provenance, TurnKind

# A growth outside these multiples of the estimate was not caused by the logged messages alone.
_LEAST_GROWTH, _MOST_GROWTH = 0.3, 3.5
# Where messages were also dropped, the errors in their sizes blur the growth.
_LEAST_NET_GROWTH, _MOST_NET_GROWTH = 0.6, 1.6
_FRAMING_TOKENS = 40  # What a message can take beyond its text.
_KNOWN_SIZE_ERROR = 0.2  # How far sizes known from elsewhere may be stretched, if nothing else can explain a step.
_ESTIMATE_ERROR = 0.15
_SIZE_IS_KNOWN = (Category.ASSISTANT, Category.SYSTEM, Category.TOOL_SCHEMAS)  # Nothing arrives hidden in these.


@dataclass(slots=True)
class _Prompt:
    """What is known of one call's prompt, in tokens."""

    held: int = 0  # Its messages, and what arrived unlogged with them.
    reasoning: int = 0  # The part of `held` that is reasoning.
    startup: int = 0
    history: int = 0
    dropped_reasoning: int = 0
    unexplained: int = 0
    searched: int = 0  # What the provider's own web searches read. It is billed as this prompt, and is in no later one.

    def handed_on(self) -> _Prompt:
        unlogged = (self.startup, self.history, self.dropped_reasoning, self.unexplained)
        return _Prompt(self.held, self.reasoning, *unlogged)

    @property
    def total(self) -> int:
        return self.held + self.startup + self.history - self.dropped_reasoning + self.unexplained + self.searched


class Sizes:
    """Gives each message its size, its pieces and its first call, and each call the parts that its log lacks.

    It takes the turns in order, and what it finds for one depends on later ones only through the weights. So when a
    session has grown, it goes on from the first turn that is new, or whose model has new weights.
    """

    def __init__(self, session: SessionRecord) -> None:
        self._found = _Found(SubjectTable(session), Estimates())
        self._turns: list[TurnRecord] = []  # Those that it has taken.
        self._subject_counts: list[int] = [0]  # Before each of them, and after the last.
        self._first_sent: dict[int, MessageRecord] = {}  # By number.

    def measure(self, splitter: SubjectSplitter) -> int:
        """Returns how many of the first turns are as they were, with the sizes of all that they were sent."""
        graph, found = splitter.graph, self._found
        first_no = self._first_changed_turn(graph)
        steps = steps_from(graph, first_no)
        if refitted := found.estimates.learn(splitter, steps.values(), first_no):
            affected_no = next((no for no, turn in enumerate(graph.turns) if turn.call.model in refitted), first_no)
            if affected_no < first_no:
                first_no, steps = affected_no, steps_from(graph, affected_no)
        self._forget_from(first_no)

        sizer = _Sizer(splitter, found)
        for turn_no, turn in enumerate(graph.turns[first_no:], first_no):
            if step := steps.get(turn_no):
                self._note_first_calls(graph, step)
                if turn.prompt_tokens:
                    sizer.measure(step)
            self._number_subjects(splitter, turn)
        sizer.estimate_the_rest()
        self._turns, graph.subjects = graph.turns, list(found.subjects.records)
        _set_unlogged_parts(graph, found.prompts)
        return first_no

    def _first_changed_turn(self, graph: SessionGraph) -> int:
        """The first turn whose record is new, or that was sent a message which has since got another number."""
        first_no, messages = common_length(graph.turns, self._turns), graph.messages
        for no, message in self._first_sent.items():
            if no >= len(messages) or messages[no] is not message:
                return min(first_no, message.first_call_no or 0)
        return first_no

    def _note_first_calls(self, graph: SessionGraph, step: Step) -> None:
        for no in step.added:
            if no not in self._first_sent:
                message = self._first_sent[no] = graph.messages[no]
                message.first_call_no = step.turn_no

    def _number_subjects(self, splitter: SubjectSplitter, turn: TurnRecord) -> None:
        """Subjects are numbered in order of time, so that they keep their numbers as the session grows."""
        table = self._found.subjects
        if not turn.call.purpose:  # No call may ever be sent it.
            for piece in splitter.pieces_of(turn.message_no):
                table.number(piece.subject)
        for no in turn.all_tool_call_nos():
            action, record = splitter.action_of(no), splitter.graph.tool_calls[no]
            record.subject_nos, record.access = list(map(table.number, action.subjects)), action.access
        self._subject_counts.append(len(table.records))

    def _forget_from(self, turn_no: int) -> None:
        """Each of these was filled in the order of the turns."""
        found, sent = self._found, self._first_sent
        while sent and (next(reversed(sent.values())).first_call_no or 0) >= turn_no:
            sent.popitem()[1].first_call_no = None
        while found.sized_by and next(reversed(found.sized_by.values())) >= turn_no:
            found.sized_by.popitem()
        while found.prompts and next(reversed(found.prompts)) >= turn_no:
            found.prompts.popitem()
        found.estimates.forget_from(turn_no)
        found.subjects.keep_first(self._subject_counts[turn_no])
        del self._subject_counts[turn_no + 1 :]


@dataclass(slots=True)
class _Found:
    """What the turns so far have shown."""

    subjects: SubjectTable
    estimates: Estimates
    prompts: dict[int, _Prompt] = field(default_factory=dict)  # By turn number.
    sized_by: dict[int, int] = field(default_factory=dict)  # For each message's number, that of a turn.


def whole_shares(total: int, weights: Sequence[float]) -> list[int]:
    """Whole numbers in proportion to `weights`, which add up to `total` exactly."""
    reached = list(accumulate(weights if any(weights) else [1] * len(weights)))
    edges = [0, *(round(total * each / reached[-1]) for each in reached)]
    return [edges[at + 1] - edges[at] for at in range(len(weights))]


class _Sizer:
    def __init__(self, splitter: SubjectSplitter, found: _Found) -> None:
        self.graph, self.messages, self.pieces_of = splitter.graph, splitter.messages, splitter.pieces_of
        self.action_of, self.table, self.estimates = splitter.action_of, found.subjects, found.estimates
        self.prompts, self.sized_by = found.prompts, found.sized_by

    def measure(self, step: Step) -> None:
        """A message is sized once, by the first call that is sent it."""
        turn, prompt = step.turn, self._carried_over(step)
        new_copies = [no for no in step.added if no not in self.sized_by]
        if len(new_copies) < len(step.added):
            self._hold(prompt, [no for no in step.added if no in self.sized_by], 1)
        new_nos = list(dict.fromkeys(new_copies))
        new: list[Piece] = []
        estimated: list[Piece] = []
        for no in new_nos:
            new += self.pieces_of(no)
            estimated += self.estimates.set_sizes(no, self.pieces_of(no), turn.call.model)

        growth = (turn.prompt_tokens or 0) - prompt.total
        can_measure = step.previous is not None or turn.context_provenance == Provenance.CAPTURED
        can_measure = can_measure and not (self._has_searched(turn) or all(map(self._was_left_an_estimate, new_nos)))
        measured = can_measure and not self._dropped_reasoning(step, prompt, new, growth)
        measured = measured and _stretch(new, estimated, growth, len(new_nos), is_net=bool(step.dropped))
        _round(new)
        if measured:
            self.estimates.remember(new, step)
        for no in new_nos:
            self._store(no, measured=measured)
            self.sized_by[no] = step.turn_no
        self._hold(prompt, new_copies, 1)
        self._place_remainder(step, prompt, new_nos)
        self.prompts[step.turn_no] = prompt

    def estimate_the_rest(self) -> None:
        """The messages that no call with a reported prompt was sent."""
        models = {turn.execution_no: turn.call.model for turn in self.graph.turns if turn.prompt_tokens}
        for no, message in enumerate(self.graph.messages):
            if no in self.sized_by:
                continue
            if is_blank(message):
                message.pieces = []
            else:
                self.estimates.set_sizes(no, self.pieces_of(no), models.get(message.execution_no))
                self._store(no, measured=False)

    def _was_left_an_estimate(self, no: int) -> bool:
        """Its text is gone. If the step did not fit it then, a second try with less to go on must not."""
        return self.messages[no].known_pieces is not None and not self.graph.messages[no].measured

    def _carried_over(self, step: Step) -> _Prompt:
        if step.previous is None or step.turn.previous_call_no is None:
            return _Prompt()
        prompt = self.prompts[step.turn.previous_call_no].handed_on()
        self._hold(prompt, step.dropped, -1)
        prompt.dropped_reasoning = min(prompt.dropped_reasoning, prompt.reasoning)
        if step.dropped and (self._adds(step, Category.SUMMARY) or self._was_compacted(step)):
            prompt.unexplained = 0  # It went with the history.
        return prompt

    def _hold(self, prompt: _Prompt, nos: list[int], sign: int) -> None:
        for no in nos:
            message = self.graph.messages[no]
            prompt.held += sign * (message.token_count + message.arrived_tokens)
            prompt.reasoning += sign * message.reasoning_tokens

    def _adds(self, step: Step, category: Category) -> bool:
        return any(self.graph.messages[no].category == category for no in step.added)

    def _has_searched(self, turn: TurnRecord) -> bool:
        """Whether the provider searched within the call. One that asks a tool to search only pays the fee."""
        asked = (subject.kind for no in turn.tool_call_nos() for subject in self.action_of(no).subjects)
        return turn.call.web_searches > 0 and subjects.SubjectKind.WEB not in asked

    def _was_compacted(self, step: Step) -> bool:
        between = self.graph.turns[step.turn.previous_call_no : step.turn_no] if step.dropped else ()
        return any(each.kind is TurnKind.COMPACTION and each.execution_no == step.turn.execution_no for each in between)

    def _dropped_reasoning(self, step: Step, prompt: _Prompt, new: list[Piece], growth: int) -> bool:
        """Whether the prompt grew so little that the provider must have left some reasoning out."""
        shortfall = (1 - _KNOWN_SIZE_ERROR) * size_of(new) - growth
        return shortfall > _FRAMING_TOKENS and self._droppable(step, prompt, _reasoning_in(new)) >= shortfall / 2

    def _droppable(self, step: Step, prompt: _Prompt, new_reasoning: float) -> float:
        """Some models drop all earlier reasoning at each prompt, and some are never sent any."""
        earlier = prompt.reasoning - prompt.dropped_reasoning if self._adds(step, Category.USER) else 0
        return earlier + new_reasoning

    def _store(self, no: int, *, measured: bool) -> None:
        by_subject: dict[int, int] = {}
        reasoning = 0
        for piece in self.pieces_of(no):
            subject_no, tokens = self.table.number(piece.subject), round(piece.tokens)
            by_subject[subject_no] = by_subject.get(subject_no, 0) + tokens
            if piece.subject == subjects.REASONING:
                reasoning += tokens
        message = self.graph.messages[no]
        message.pieces = list(map(list, by_subject.items()))
        message.token_count, message.reasoning_tokens, message.measured = sum(by_subject.values()), reasoning, measured
        message.arrived_tokens, message.arrivals = 0, None

    def _place_remainder(self, step: Step, prompt: _Prompt, new_nos: list[int]) -> None:
        """Say what the part of the prompt is that nothing accounts for yet."""
        turn = step.turn
        remainder = (turn.prompt_tokens or 0) - prompt.total
        lacks_history = turn.context_provenance == Provenance.PARTIAL and turn.call.purpose != CallPurpose.HOUSEKEEPING
        if remainder == 0:
            return
        if step.previous is None:
            if lacks_history:
                prompt.history = max(remainder, 0)
            else:
                prompt.startup = max(remainder, 0)
        elif step.previous.call.model != turn.call.model:
            pass  # Another model counts the same text differently.
        elif remainder > 0 and self._has_searched(turn):
            prompt.searched = remainder
        elif remainder > 0 and new_nos:
            owners = [subjects.EARLIER_HISTORY] if lacks_history else self._owners_of_arrival(step, new_nos)
            self._attach_arrival(new_nos[-1], owners, remainder)
            prompt.held += remainder
        elif remainder < 0:
            new_reasoning = sum(self.graph.messages[no].reasoning_tokens for no in new_nos)
            still_held = prompt.reasoning - prompt.dropped_reasoning
            dropped = min(-remainder, still_held, round(self._droppable(step, prompt, new_reasoning)))
            prompt.dropped_reasoning += dropped
            prompt.history = max(prompt.history + remainder + dropped, 0)
        prompt.unexplained += (turn.prompt_tokens or 0) - prompt.total

    def _owners_of_arrival(self, step: Step, new_nos: list[int]) -> list[Subject]:
        """The step's subject, if it has only one. What loads several schemas or servers shares it among them."""
        if self._was_compacted(step) and not self._adds(step, Category.SUMMARY):
            return [subjects.UNEXPLAINED]  # It may be the summary, which the log lacks.
        brought = [no for no in new_nos if self.graph.messages[no].category not in _SIZE_IS_KNOWN]
        found = list(dict.fromkeys(piece.subject for no in brought for piece in self.pieces_of(no)))
        loaded = [subject for subject in found if subjects.is_offer(subject)]
        named = [subject for subject in found if subject.kind != subjects.SubjectKind.CONVERSATION] or found
        return named if len(named) == 1 or (named and named == loaded) else [subjects.UNEXPLAINED]

    def _attach_arrival(self, no: int, owners: list[Subject], tokens: int) -> None:
        """Text that the log lacks stays in the context for as long as the message that it came with."""
        message, shares = self.graph.messages[no], whole_shares(tokens, [1] * len(owners))
        message.arrived_tokens = tokens
        message.arrivals = [[self.table.number(owner), share] for owner, share in zip(owners, shares, strict=True)]


def _reasoning_in(pieces: Sequence[Piece]) -> float:
    return sum([piece.tokens for piece in pieces if piece.subject == subjects.REASONING])


def _stretch(new: list[Piece], estimated: list[Piece], growth: int, message_count: int, *, is_net: bool) -> bool:
    """Make the new pieces add up to `growth`, if that is believable. Estimated sizes give way first."""
    if not new or growth <= 0:
        return False
    estimate = size_of(estimated)
    known = size_of(new) - estimate
    encrypted = [piece for piece in estimated if piece.is_encrypted]
    if encrypted and (left := growth - known - estimate + size_of(encrypted)) > 0:
        for piece, share in zip(encrypted, whole_shares(round(left), [each.tokens for each in encrypted]), strict=True):
            piece.tokens = share
        return True
    hidden = [piece for piece in estimated if piece.features is None and not piece.tokens]
    if hidden and not is_net and growth - known > (1 + _ESTIMATE_ERROR) * estimate:
        for piece in hidden:  # Such as reasoning that the log keeps only as a signature.
            piece.tokens = (growth - known - estimate) / len(hidden)
        return True

    least, most = (_LEAST_NET_GROWTH, _MOST_NET_GROWTH) if is_net else (_LEAST_GROWTH, _MOST_GROWTH)
    framing = _FRAMING_TOKENS * message_count
    if estimate and least * estimate <= growth - known <= most * estimate + framing:
        _scale(estimated, (growth - known) / estimate)
    elif known and abs(growth - known - estimate) <= (0 if is_net else _KNOWN_SIZE_ERROR * known) + framing:
        _scale(new, growth / (known + estimate))
    else:
        return False
    return True


def _round(pieces: list[Piece]) -> None:
    """Each piece passes its fraction on to the next, so that their sum stays."""
    carried = 0.0
    for piece in pieces:
        exact = piece.tokens + carried
        piece.tokens = round(exact)
        carried = exact - piece.tokens


def _scale(pieces: list[Piece], factor: float) -> None:
    for piece in pieces:
        piece.tokens *= factor


def _set_unlogged_parts(graph: SessionGraph, prompts: dict[int, _Prompt]) -> None:
    sums = [0, *accumulate([message.token_count for message in graph.messages])]
    # A log that opens in mid-conversation shows its start-up only once a compaction has dropped that history.
    startups: dict[int, int] = {}
    for turn_no, prompt in prompts.items():
        turn = graph.turns[turn_no]
        turn.startup_tokens, turn.history_tokens = prompt.startup, prompt.history
        turn.dropped_reasoning_tokens = prompt.dropped_reasoning
        if prompt.startup and turn.execution_no not in startups and turn.call.purpose == CallPurpose.CONVERSATION:
            startups[turn.execution_no] = prompt.startup
    for turn in graph.turns:
        if turn.prompt_tokens is None:
            continue
        turn.unlogged_tokens = turn.prompt_tokens - runs.tokens_in(runs.billed_runs(turn), sums)
        if turn.runs is None:
            turn.history_tokens = turn.unlogged_tokens
        elif not turn.startup_tokens and turn.history_tokens > (startup := startups.get(turn.execution_no, 0)):
            turn.startup_tokens, turn.history_tokens = startup, turn.history_tokens - startup
