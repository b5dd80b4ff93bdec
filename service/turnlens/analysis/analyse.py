"""The whole analysis of one transcript, in order."""

from __future__ import annotations

from turnlens.analysis.account import account
from turnlens.analysis.build import build
from turnlens.analysis.graph import PriceSource, SessionGraph, TurnRecord
from turnlens.analysis.messages import KeptFields
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.pricing.calls import price_calls
from turnlens.analysis.pricing.windows import assign_windows
from turnlens.analysis.profile.pieces import SubjectTable, cut_into_pieces
from turnlens.analysis.profile.results import note_sizes
from turnlens.analysis.profile.sizes import measure
from turnlens.analysis.skills import follow_skills
from turnlens.subjects import Vocabulary
from turnlens.transcript import Part, Transcript

ANALYSIS_VERSION = 2  # Raise it when the same transcript would now be stored differently.

_INSTALLED_PRICES = PriceBook()


def analyse(
    transcript: Transcript, vocabulary: Vocabulary, book: PriceBook = _INSTALLED_PRICES, kept: KeptFields | None = None
) -> tuple[SessionGraph, list[list[Part]]]:
    """The graph, as if it paid for every turn, and the body of each of its messages."""
    graph, messages, tool_calls = build(transcript, kept)
    graph.session.analysis_version = ANALYSIS_VERSION
    table = SubjectTable(graph)
    measure(graph, cut_into_pieces(graph, messages, tool_calls, vocabulary, table), table)
    note_sizes(graph)
    follow_skills(graph)
    price_calls(graph, book, only=[turn for turn in graph.turns if _needs_price(turn, book)])
    assign_windows(graph, book)
    account(graph)
    return graph, [message.parts for message in messages]


def _needs_price(turn: TurnRecord, book: PriceBook) -> bool:
    """A call from an export comes with its price. As in a store, only an estimate gives way, to a real price."""
    if turn.price_source == PriceSource.ESTIMATE:
        return book.look_up(turn.model, turn.provider).source is not None
    return turn.cost is None
