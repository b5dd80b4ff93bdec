"""Transcripts written directly, so that every size and every count is chosen by the test."""

from collections import defaultdict
from unittest.mock import patch

import msgspec

from turnlens.analysis.analyse import analyse
from turnlens.analysis.measures import SubjectFigures
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.pricing.price_file import parse_price_file
from turnlens.analysis.profile import estimates
from turnlens.analysis.profile.tokens import Features
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.transcript import (
    Category,
    Execution,
    Message,
    MessageRole,
    ModelCall,
    Part,
    PartKind,
    Provenance,
    Request,
    Source,
    ToolCall,
    ToolCallState,
    Transcript,
    Turn,
    TurnKind,
)

# In dollars per token: a cache read is 1, a cache write 12, fresh input 10 and output 50.
ROUND_PRICES = """
[models."round*"]
cache_read = 1e6
cache_write = 12e6
input = 10e6
output = 50e6
"""
THREE_LETTERS_A_TOKEN = Features(letters=1 / 3)
START = 1_780_000_000_000


def sized(tokens, letter="x"):
    """A text whose estimate in `Script.graph` is exactly this many tokens."""
    return letter * (3 * tokens)


class Script:
    """`context` is what the next call is sent. A test edits it to compact, rewind or prune."""

    def __init__(self, key="main"):
        self.execution, self.context, self.now = Execution(key), [], START

    def _turn(self, kind, message, **fields):
        self.now += 1000
        turn = Turn(
            f"{self.execution.key} {len(self.execution.turns)}", kind, message=message, created_at=self.now, **fields
        )
        self.execution.turns.append(turn)
        self.context.append(message)
        return turn

    def prompt(self, text, category=Category.USER):
        kind = TurnKind.PROMPT if category is Category.USER else TurnKind.CONTEXT
        return self._turn(kind, Message.of(MessageRole.USER, category, text))

    def call(self, text, usage, *results, model="round", parts=(), request=None, **fields):
        ranges = self.execution.pool.extend((), self.context)
        request = Request(ranges, **({"provenance": Provenance.RECONSTRUCTED} | (request or {})))
        uses = [Part(PartKind.TOOL_USE, "", "") for _ in results]
        answer = Message(MessageRole.ASSISTANT, Category.ASSISTANT, [*parts, Part(PartKind.TEXT, text), *uses])
        call = ModelCall(model, usage=usage, request=request, **fields)
        turn = self._turn(TurnKind.MODEL_CALL, answer, call=call, completed_at=self.now + 1500)
        for result in results:
            self.context.append(Message.of(MessageRole.TOOL_RESULT, Category.TOOL_RESULT, result, "Read"))
            turn.tool_calls.append(ToolCall("id", "Read", ToolCallState.OK, result=self.context[-1]))
        return turn

    def transcript(self):
        return Transcript(Source.CLAUDE_JSONL, "task", self.execution)

    def graph(self, prices=ROUND_PRICES):
        """Its sizes are estimated by the simplest rule, so that a test can work them out by hand."""
        book = PriceBook(parse_price_file(prices, "prices.toml"))
        with patch.multiple(
            estimates, USUAL_WEIGHTS=THREE_LETTERS_A_TOKEN, fit_weights=lambda _: THREE_LETTERS_A_TOKEN
        ):
            return analyse(self.transcript(), UsualVocabulary(), book)[0]


def calls(graph):
    return [turn for turn in graph.turns if turn.call.purpose]


def subject_figures(graph):
    """By each subject's kind and name."""
    parts = defaultdict(list)
    for _, subject_no, figures in graph.ledger.subject_entries:
        parts[graph.subjects[subject_no].kind, graph.subjects[subject_no].name].append(figures)
    return {subject: SubjectFigures.sum(own) for subject, own in parts.items()}


def plain(graph):
    """Records are equal only if they are one object. This compares by value."""
    return msgspec.to_builtins(graph)
