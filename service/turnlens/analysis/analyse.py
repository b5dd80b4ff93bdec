"""The whole analysis of one transcript, in order."""

from __future__ import annotations

from turnlens.analysis.account import account
from turnlens.analysis.build import build
from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.messages import KeptFields
from turnlens.analysis.pricing.calls import assign_windows, price_calls
from turnlens.analysis.pricing.price_file import PriceRules
from turnlens.analysis.sizes import measure
from turnlens.analysis.skills import follow_skills
from turnlens.transcript import Part, Transcript


def analyse(
    transcript: Transcript, user_rules: PriceRules = (), kept: KeptFields | None = None
) -> tuple[SessionGraph, list[list[Part]]]:
    """The graph, as if it paid for every turn, and the body of each of its messages."""
    graph, bodies = build(transcript, kept)
    measure(graph)
    follow_skills(graph)
    price_calls(graph, user_rules)
    assign_windows(graph, user_rules)
    account(graph)
    return graph, bodies
