"""Size every piece of every message, by how much it made the reported prompt grow."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from turnlens import subjects
from turnlens.analysis import runs
from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.profile.estimates import Estimates
from turnlens.analysis.profile.pieces import Piece, SubjectTable
from turnlens.analysis.profile.steps import Step, steps_of
from turnlens.subjects import Subject
from turnlens.transcript import CallPurpose, Category, Provenance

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

    def copy(self) -> _Prompt:
        unlogged = (self.startup, self.history, self.dropped_reasoning, self.unexplained)
        return _Prompt(self.held, self.reasoning, *unlogged)

    @property
    def total(self) -> int:
        return self.held + self.startup + self.history - self.dropped_reasoning + self.unexplained


def measure(graph: SessionGraph, pieces: list[list[Piece]], table: SubjectTable) -> None:
    """Give each message its size, its pieces and its first call, and each call the parts that its log lacks."""
    steps = list(steps_of(graph))
    sizer = _Sizer(graph, pieces, table, Estimates(graph, pieces, steps))
    for step in steps:
        for no in step.added:
            if graph.messages[no].first_call_no is None:
                graph.messages[no].first_call_no = step.turn_no
        if step.turn.prompt_tokens:
            sizer.measure(step)
    sizer.estimate_the_rest()
    _finish_unlogged_parts(graph)


def whole_shares(total: int, weights: Sequence[float]) -> list[int]:
    """Whole numbers in proportion to `weights`, which add up to `total` exactly."""
    reached = list(accumulate(weights if any(weights) else [1] * len(weights)))
    edges = [0, *(round(total * each / reached[-1]) for each in reached)]
    return [edges[at + 1] - edges[at] for at in range(len(weights))]


class _Sizer:
    def __init__(
        self, graph: SessionGraph, pieces: list[list[Piece]], table: SubjectTable, estimates: Estimates
    ) -> None:
        self.graph, self.pieces, self.table, self.estimates = graph, pieces, table, estimates
        self.prompts: dict[int | None, _Prompt] = {}  # By turn number.
        self.sized: set[int] = set()

    def measure(self, step: Step) -> None:
        """A message is sized once, by the first call that is sent it."""
        prompt = self._carried_over(step)
        new_nos = [no for no in dict.fromkeys(step.added) if no not in self.sized]
        self._hold(prompt, [no for no in step.added if no in self.sized], 1)
        new = [piece for no in new_nos for piece in self.pieces[no]]
        estimated = self.estimates.set_sizes(new, step.turn.model)

        growth = (step.turn.prompt_tokens or 0) - prompt.total
        can_measure = step.previous is not None or step.turn.context_provenance == Provenance.CAPTURED
        measured = can_measure and not self._dropped_reasoning(step, prompt, new, growth)
        measured = measured and _stretch(new, estimated, growth, len(new_nos), is_net=bool(step.dropped))
        _round(new)
        if measured:
            self.estimates.remember(new, step.turn.model)
        for no in new_nos:
            self._store(no, measured=measured)
        new_set = set(new_nos)
        self._hold(prompt, [no for no in step.added if no in new_set], 1)

        self._place_remainder(step, prompt, new_nos)
        self.prompts[step.turn_no] = prompt
        turn = step.turn
        turn.startup_tokens, turn.history_tokens = prompt.startup, prompt.history
        turn.dropped_reasoning_tokens = prompt.dropped_reasoning

    def estimate_the_rest(self) -> None:
        """The messages that no call with a reported prompt was sent."""
        models = {turn.execution_no: turn.model for turn in self.graph.turns if turn.prompt_tokens}
        for no, message in enumerate(self.graph.messages):
            if no not in self.sized:
                self.estimates.set_sizes(self.pieces[no], models.get(message.execution_no))
                self._store(no, measured=False)

    def _carried_over(self, step: Step) -> _Prompt:
        if step.previous is None:
            return _Prompt()
        prompt = self.prompts[step.turn.previous_call_no].copy()
        self._hold(prompt, step.dropped, -1)
        prompt.dropped_reasoning = min(prompt.dropped_reasoning, prompt.reasoning)
        if step.dropped and self._adds(step, Category.SUMMARY):
            prompt.unexplained = 0  # It went with the history.
        return prompt

    def _hold(self, prompt: _Prompt, nos: list[int], sign: int) -> None:
        for no in nos:
            message = self.graph.messages[no]
            prompt.held += sign * (message.token_count + message.arrived_tokens)
            prompt.reasoning += sign * message.reasoning_tokens

    def _adds(self, step: Step, category: Category) -> bool:
        return any(self.graph.messages[no].category == category for no in step.added)

    def _dropped_reasoning(self, step: Step, prompt: _Prompt, new: list[Piece], growth: int) -> bool:
        """Whether the prompt grew so little that the provider must have left some reasoning out."""
        shortfall = (1 - _KNOWN_SIZE_ERROR) * _size(new) - growth
        return shortfall > _FRAMING_TOKENS and self._droppable(step, prompt, _reasoning_in(new)) >= shortfall / 2

    def _droppable(self, step: Step, prompt: _Prompt, new_reasoning: float) -> float:
        """Some models drop all earlier reasoning at each prompt, and some are never sent any."""
        earlier = prompt.reasoning - prompt.dropped_reasoning if self._adds(step, Category.USER) else 0
        return earlier + new_reasoning

    def _store(self, no: int, *, measured: bool) -> None:
        by_subject: dict[int, int] = {}
        reasoning = 0
        for piece in self.pieces[no]:
            subject_no, tokens = self.table.number(piece.subject), round(piece.tokens)
            by_subject[subject_no] = by_subject.get(subject_no, 0) + tokens
            if piece.subject == subjects.REASONING:
                reasoning += tokens
        message = self.graph.messages[no]
        message.pieces = list(map(list, by_subject.items()))
        message.token_count, message.reasoning_tokens, message.measured = sum(by_subject.values()), reasoning, measured
        self.sized.add(no)

    def _place_remainder(self, step: Step, prompt: _Prompt, new_nos: list[int]) -> None:
        """Say what the part of the prompt is that nothing accounts for yet."""
        turn = step.turn
        remainder = (turn.prompt_tokens or 0) - prompt.total
        lacks_history = turn.context_provenance == Provenance.PARTIAL and turn.purpose != CallPurpose.HOUSEKEEPING
        if remainder == 0:
            return
        if step.previous is None:
            if lacks_history:
                prompt.history = max(remainder, 0)
            else:
                prompt.startup = max(remainder, 0)
        elif step.previous.model != turn.model:
            pass  # Another model counts the same text differently.
        elif remainder > 0 and new_nos:
            owners = [subjects.EARLIER_HISTORY] if lacks_history else self._owners_of_arrival(new_nos)
            self._attach_arrival(new_nos[-1], owners, remainder)
            prompt.held += remainder
        elif remainder < 0:
            new_reasoning = sum(self.graph.messages[no].reasoning_tokens for no in new_nos)
            still_held = prompt.reasoning - prompt.dropped_reasoning
            dropped = min(-remainder, still_held, round(self._droppable(step, prompt, new_reasoning)))
            prompt.dropped_reasoning += dropped
            prompt.history = max(prompt.history + remainder + dropped, 0)
        prompt.unexplained += (turn.prompt_tokens or 0) - prompt.total

    def _owners_of_arrival(self, new_nos: list[int]) -> list[Subject]:
        """The step's subject, if it has only one. What loads several schemas or servers shares it among them."""
        brought = [no for no in new_nos if self.graph.messages[no].category not in _SIZE_IS_KNOWN]
        found = list(dict.fromkeys(piece.subject for no in brought for piece in self.pieces[no]))
        loaded = [subject for subject in found if subjects.is_offer(subject)]
        named = [subject for subject in found if subject.kind != subjects.SubjectKind.CONVERSATION] or found
        return named if len(named) == 1 or (named and named == loaded) else [subjects.UNEXPLAINED]

    def _attach_arrival(self, no: int, owners: list[Subject], tokens: int) -> None:
        """Text that the log lacks stays in the context for as long as the message that it came with."""
        message, shares = self.graph.messages[no], whole_shares(tokens, [1] * len(owners))
        message.arrived_tokens = tokens
        message.arrivals = [[self.table.number(owner), share] for owner, share in zip(owners, shares, strict=True)]


def _size(pieces: Sequence[Piece]) -> float:
    return sum([piece.tokens for piece in pieces])


def _reasoning_in(pieces: Sequence[Piece]) -> float:
    return sum([piece.tokens for piece in pieces if piece.subject == subjects.REASONING])


def _stretch(new: list[Piece], estimated: list[Piece], growth: int, message_count: int, *, is_net: bool) -> bool:
    """Make the new pieces add up to `growth`, if that is believable. Estimated sizes give way first."""
    if not new or growth <= 0:
        return False
    estimate = _size(estimated)
    known = _size(new) - estimate
    encrypted = [piece for piece in estimated if piece.is_encrypted]
    if encrypted and (left := growth - known - estimate + _size(encrypted)) > 0:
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


def _finish_unlogged_parts(graph: SessionGraph) -> None:
    sums = [0, *accumulate(message.token_count for message in graph.messages)]
    for turn_nos in graph.turn_numbers():
        calls = [turn for no in turn_nos if (turn := graph.turns[no]).prompt_tokens is not None]
        # A log that opens in mid-conversation shows its start-up only once a compaction has dropped that history.
        conversation = (turn for turn in calls if turn.purpose == CallPurpose.CONVERSATION)
        startup = next((turn.startup_tokens for turn in conversation if turn.startup_tokens), 0)
        for turn in calls:
            turn.unlogged_tokens = (turn.prompt_tokens or 0) - runs.tokens_in(runs.billed_runs(turn), sums)
            if turn.runs is None:
                turn.history_tokens = turn.unlogged_tokens
            if turn.history_tokens > startup and not turn.startup_tokens and turn.runs is not None:
                turn.startup_tokens, turn.history_tokens = startup, turn.history_tokens - startup
