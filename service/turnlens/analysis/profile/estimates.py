"""A first size for each piece: an answer's reported output, an earlier measure of the same text, or an estimate."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from turnlens.analysis.graph import SessionGraph, TurnRecord
from turnlens.analysis.profile.pieces import Piece
from turnlens.analysis.profile.steps import Step
from turnlens.analysis.profile.tokens import USUAL_WEIGHTS, Features, add_features, estimate, fit_weights
from turnlens.subjects import REASONING

# A size outside these multiples of its estimate holds more, or less, than the text that is logged.
_LEAST_RATIO, _MOST_RATIO = 0.3, 3.5
_FRAMING_TOKENS = 60
_SMALLEST_SAMPLE_TOKENS = 150
_MOST_SAMPLES = 24

Sample = tuple[Features, int]
"""Some text, and the tokens that it was reported to take."""


class Estimates:
    def __init__(self, graph: SessionGraph, pieces: list[list[Piece]], steps: Sequence[Step]) -> None:
        self._pieces = pieces
        self._answers = {turn.message_no: turn for turn in graph.turns if _final_output(turn)}
        samples: defaultdict[str | None, list[Sample]] = defaultdict(list)
        for step in sorted(steps, key=lambda step: step.turn_no):
            samples[step.turn.model] += self._samples(step)
        self._weights = {model: fit_weights(_most_telling(found)) for model, found in samples.items()}
        self._measured: dict[tuple[str | None, str], float] = {}
        self._settled: set[Piece] = set()
        for no, turn in self._answers.items():
            self._size_answer(pieces[no], turn)

    def set_sizes(self, pieces: Sequence[Piece], model: str | None) -> list[Piece]:
        """Set each piece's `tokens`. Returns those for which that is only an estimate."""
        weights, estimated = self._weights.get(model, USUAL_WEIGHTS), []
        for piece in pieces:
            if piece in self._settled:
                continue
            if piece.text and (known := self._measured.get((model, piece.text))):
                piece.tokens = known
                continue
            if piece.features:
                piece.tokens = estimate(piece.features, weights)
            estimated.append(piece)
        return estimated

    def remember(self, measured: Sequence[Piece], model: str | None) -> None:
        for piece in measured:
            if piece.text:
                self._measured.setdefault((model, piece.text), piece.tokens)

    def _size_answer(self, pieces: list[Piece], turn: TurnRecord) -> None:
        """An answer is sent back at the size at which it was generated."""
        if any(piece.features is None and piece.tokens for piece in pieces):
            return  # Its text is gone, and it keeps the size that it had.
        self.set_sizes(pieces, turn.model)
        reasoning = [piece for piece in pieces if piece.subject == REASONING]
        said = [piece for piece in pieces if piece.subject != REASONING]
        output = _final_output(turn)
        if turn.reasoning_tokens is not None:
            groups = [(said, output), (reasoning, turn.reasoning_tokens)]
        elif any(piece.features is None for piece in reasoning):  # Hidden reasoning is the output that cannot be seen.
            visible = min(sum(piece.tokens for piece in said), output)
            groups = [(said, round(visible)), (reasoning, output - round(visible))]
        else:
            groups = [(pieces, output)]
        for group, tokens in groups:
            size = sum(piece.tokens for piece in group)
            hidden = [piece for piece in group if piece.features is None]
            if hidden and size < tokens:  # A summary stands beside reasoning that cannot be read.
                for piece in hidden:
                    piece.tokens = (tokens - size) / len(hidden)
                self._settled.update(group)
            elif size == 0 or _is_believable(tokens, size):
                for piece in group:
                    piece.tokens = piece.tokens * tokens / size if size else tokens / len(group)
                self._settled.update(group)

    def _samples(self, step: Step) -> Iterator[Sample]:
        """From a step that only appends: its answer by itself, and the rest together."""
        if step.previous is None or step.dropped or not step.turn.prompt_tokens:
            return
        rest: list[Piece] = []
        tokens = step.turn.prompt_tokens - (step.previous.prompt_tokens or 0)
        for no in step.added:
            if turn := self._answers.get(no):
                has_reasoning = any(piece.subject == REASONING for piece in self._pieces[no])
                output = _final_output(turn) + ((turn.reasoning_tokens or 0) if has_reasoning else 0)
                tokens -= output
                yield from _sample(self._pieces[no], output)
            else:
                rest += self._pieces[no]
        yield from _sample(rest, tokens)


def _final_output(turn: TurnRecord) -> int:
    """0 where the log has only a placeholder."""
    return turn.corrected_output_tokens or (0 if turn.output_is_lower_bound else turn.output_tokens)


def _is_believable(tokens: float, estimated: float) -> bool:
    return _LEAST_RATIO * estimated <= tokens <= _MOST_RATIO * estimated + _FRAMING_TOKENS


def _sample(pieces: Sequence[Piece], tokens: int) -> Iterator[Sample]:
    if tokens < _SMALLEST_SAMPLE_TOKENS:
        return
    counted = [piece.features for piece in pieces if piece.features]
    if counted and len(counted) == len(pieces):
        features = add_features(counted)
        if _is_believable(tokens, estimate(features, USUAL_WEIGHTS)):
            yield features, tokens


def _most_telling(samples: list[Sample]) -> list[Sample]:
    """The largest. A long session uses its samples up to a power of two, so its sizes seldom change as it grows."""
    if len(samples) > 2 * _MOST_SAMPLES:
        samples = samples[: 2 ** (len(samples).bit_length() - 1)]
    return sorted(samples, key=lambda sample: -sample[1])[:_MOST_SAMPLES]
