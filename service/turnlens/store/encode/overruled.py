"""Where the store overrules an analysis: who pays for a turn, and at what price."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from turnlens.analysis.graph import SessionGraph
from turnlens.store.encode.codecs import decode_rates


class Price(NamedTuple):
    cost: float
    rates: str
    source: str
    long_context: bool


@dataclass(frozen=True, slots=True)
class Overruled:
    flipped_nos: list[int] = field(default_factory=list)  # The turns that become inherited, or cease to be.
    prices: dict[int, Price] = field(default_factory=dict)  # By turn number.

    def __bool__(self) -> bool:
        return bool(self.flipped_nos or self.prices)

    def apply(self, graph: SessionGraph) -> None:
        """The graph must then be accounted again."""
        for no in self.flipped_nos:
            graph.turns[no].inherited = not graph.turns[no].inherited
        for no, price in self.prices.items():
            turn = graph.turns[no]
            turn.cost, turn.rates, turn.price_source = price.cost, decode_rates(price.rates), price.source
            turn.long_context = bool(price.long_context)
