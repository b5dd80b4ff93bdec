"""A first size for each piece: an answer's reported output, an earlier measure of the same text, or an estimate."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter, itemgetter

from turnlens.analysis.graph import TurnRecord
from turnlens.analysis.profile.pieces import Piece, SubjectSplitter
from turnlens.analysis.profile.steps import Step
from turnlens.analysis.profile.tokens import USUAL_WEIGHTS, Features, add_features, estimate, fit_weights
from turnlens.subjects import REASONING

# A size outside these multiples of its estimate holds more, or less, than the text that is logged.
_LEAST_RATIO, _MOST_RATIO = 0.3, 3.5
_FRAMING_TOKENS = 60
_SMALLEST_SAMPLE_TOKENS = 150
_MOST_SAMPLES, _MOST_CHINESE_SAMPLES = 24, 12
_tokens_of = attrgetter("tokens")

Sample = tuple[Features, int]
"""Some text, and the tokens that it was reported to take."""


class Estimates:
    """What a session teaches about its sizes. It is kept while the session grows."""

    def __init__(self) -> None:
        self._samples: defaultdict[str | None, list[tuple[int, Sample]]] = defaultdict(list)  # With turn numbers.
        self._weights: dict[str | None, Features] = {}
        self._measured: dict[tuple[str | None, str], tuple[int, float]] = {}  # The turn's number, and the tokens.
        self._answers: dict[int, TurnRecord] = {}  # By message number, those whose size is reported.

    def learn(self, splitter: SubjectSplitter, steps: Iterable[Step], first_turn_no: int) -> set[str | None]:
        """Fit the weights, with `steps` in place of those from that turn on. Returns the models with new weights."""
        self._answers = {turn.message_no: turn for turn in splitter.graph.turns if _final_output(turn)}
        for found in self._samples.values():
            del found[bisect_left(found, first_turn_no, key=itemgetter(0)) :]
        for step in steps:
            for sample in self._samples_in(splitter, step):
                self._samples[step.turn.call.model].append((step.turn_no, sample))
        before = self._weights
        self._weights = {
            model: fit_weights(_most_telling([sample for _, sample in found])) for model, found in self._samples.items()
        }
        return {model for model, weights in self._weights.items() if weights != before.get(model)}

    def set_sizes(self, message_no: int, pieces: list[Piece], model: str | None) -> list[Piece]:
        """Set the `tokens` of a message's pieces. Returns those for which that is only an estimate."""
        if turn := self._answers.get(message_no):
            self._size_answer(pieces, turn)
        estimated = []
        for piece in pieces:
            if piece.is_reported:
                continue
            if piece.text and (known := self._measured.get((model, piece.text))) and known[1]:
                piece.tokens = known[1]
            else:
                self._estimate(piece, model)
                estimated.append(piece)
        return estimated

    def remember(self, measured: Sequence[Piece], step: Step) -> None:
        for piece in measured:
            if piece.text:
                self._measured.setdefault((step.turn.call.model, piece.text), (step.turn_no, piece.tokens))

    def forget_from(self, turn_no: int) -> None:
        """Forget what that turn and the later ones measured."""
        while self._measured and next(reversed(self._measured.values()))[0] >= turn_no:
            self._measured.popitem()

    def _estimate(self, piece: Piece, model: str | None) -> None:
        if piece.features:
            piece.tokens = estimate(piece.features, self._weights.get(model, USUAL_WEIGHTS))

    def _size_answer(self, pieces: list[Piece], turn: TurnRecord) -> None:
        """An answer is sent back at the size at which it was generated."""
        said: list[Piece] = []
        reasoning: list[Piece] = []
        for piece in pieces:
            if piece.features is None and piece.tokens:
                return  # Its text is gone, and it keeps the size that it had.
            (reasoning if piece.subject == REASONING else said).append(piece)
        for piece in pieces:
            self._estimate(piece, turn.call.model)
        output = _final_output(turn)
        if turn.usage.reasoning is not None:
            _share_out(output, said)
            _share_out(turn.usage.reasoning, reasoning)
        elif reasoning and any(piece.features is None for piece in reasoning):
            visible = round(min(size_of(said), output))  # Hidden reasoning is the output that cannot be seen.
            _share_out(visible, said)
            _share_out(output - visible, reasoning)
        else:
            _share_out(output, pieces)

    def _samples_in(self, splitter: SubjectSplitter, step: Step) -> Iterator[Sample]:
        """From a step that only appends: its answer by itself, and the rest together."""
        if step.previous is None or step.dropped or not step.turn.prompt_tokens:
            return
        rest: list[Piece] = []
        tokens = step.turn.prompt_tokens - (step.previous.prompt_tokens or 0)
        for no in step.added:
            pieces = splitter.pieces_of(no)
            if turn := self._answers.get(no):
                output = _final_output(turn)
                if turn.usage.reasoning and any(piece.subject == REASONING for piece in pieces):
                    output += turn.usage.reasoning
                tokens -= output
                if sample := _sample(pieces, output):
                    yield sample
            else:
                rest += pieces
        if sample := _sample(rest, tokens):
            yield sample


def size_of(pieces: Sequence[Piece]) -> float:
    size: float = sum(map(_tokens_of, pieces))
    return size


def _share_out(tokens: int, pieces: list[Piece]) -> None:
    """Share some reported output among pieces that have an estimate, if that is believable."""
    size = size_of(pieces)
    hidden = [piece for piece in pieces if piece.features is None]
    if hidden and size < tokens:  # A summary stands beside reasoning that cannot be read.
        for piece in hidden:
            piece.tokens = (tokens - size) / len(hidden)
    elif size == 0 or _is_believable(tokens, size):
        for piece in pieces:
            piece.tokens = piece.tokens * tokens / size if size else tokens / len(pieces)
    else:
        return
    for piece in pieces:
        piece.is_reported = True


def _final_output(turn: TurnRecord) -> int:
    """0 where the log has only a placeholder."""
    return turn.call.corrected_output or (0 if turn.usage.output_is_lower_bound else turn.usage.output)


def _is_believable(tokens: float, estimated: float) -> bool:
    return _LEAST_RATIO * estimated <= tokens <= _MOST_RATIO * estimated + _FRAMING_TOKENS


def _sample(pieces: Sequence[Piece], tokens: int) -> Sample | None:
    if tokens < _SMALLEST_SAMPLE_TOKENS:
        return None
    counted = [piece.features for piece in pieces if piece.features]
    if not counted or len(counted) < len(pieces):
        return None
    features = add_features(counted)
    return (features, tokens) if _is_believable(tokens, estimate(features, USUAL_WEIGHTS)) else None


def _most_telling(samples: list[Sample]) -> list[Sample]:
    """The largest, and those with most Chinese.

    A long session uses its samples up to a power of two, so its sizes seldom change as it grows.
    """
    if len(samples) > 2 * _MOST_SAMPLES:
        samples = samples[: 2 ** (len(samples).bit_length() - 1)]
    largest = sorted(samples, key=lambda sample: -sample[1])
    # The largest are mostly code. Chinese would have no say in its own weight, which varies more than any other.
    chinese = sorted(filter(_wide_characters_in, largest[_MOST_SAMPLES:]), key=_wide_characters_in, reverse=True)
    return largest[:_MOST_SAMPLES] + chinese[:_MOST_CHINESE_SAMPLES]


def _wide_characters_in(sample: Sample) -> float:
    return sample[0].wide_characters
