"""The whole analysis of one transcript, in order."""

from __future__ import annotations

from turnlens.analysis.account import account
from turnlens.analysis.build import build
from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.messages import KeptFields
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.pricing.calls import price_calls
from turnlens.analysis.pricing.windows import assign_windows
from turnlens.analysis.profile.sizes import measure
from turnlens.analysis.skills import follow_skills
from turnlens.transcript import Part, Transcript

_INSTALLED_PRICES = PriceBook()


def analyse(
    transcript: Transcript, book: PriceBook = _INSTALLED_PRICES, kept: KeptFields | None = None
) -> tuple[SessionGraph, list[list[Part]]]:
    """The graph, as if it paid for every turn, and the body of each of its messages."""
    graph, bodies = build(transcript, kept)
    measure(graph)
    follow_skills(graph)
    price_calls(graph, book)
    assign_windows(graph, book)
    account(graph)
    return graph, bodies
