"""What only the store can settle about a session: who pays for each turn, at what price, and which ids stay."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from turnlens.analysis.certainty import PriceSource
from turnlens.analysis.graph import Rates, SessionGraph


class Price(NamedTuple):
    cost: float | None
    rates: Rates | None
    source: PriceSource | None
    long_context: bool


@dataclass(frozen=True, slots=True)
class Settlement:
    """Each is by a record's number, and lists only what the analysis had otherwise."""

    inherited: dict[int, bool] = field(default_factory=dict)
    prices: dict[int, Price] = field(default_factory=dict)
    bridge_ids: dict[int, int] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.inherited or self.prices or self.bridge_ids)

    def apply(self, graph: SessionGraph) -> None:
        """The graph must then be accounted again."""
        for no, inherited in self.inherited.items():
            graph.turns[no].inherited = inherited
        for no, price in self.prices.items():
            turn = graph.turns[no]
            turn.cost, turn.rates, turn.price_source, turn.long_context = price
        for no, public_id in self.bridge_ids.items():
            graph.bridges[no].public_id = public_id
