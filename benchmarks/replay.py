"""How quick a replay is, and how well its rules predict real logs: python -m benchmarks.replay LOGS"""

from __future__ import annotations

import sys
from collections import Counter
from pathlib import Path
from statistics import median, quantiles

from benchmarks.product import Product, scratch
from turnlens.analysis.analyse import analyse
from turnlens.analysis.filing import Filing
from turnlens.analysis.graph import CompactionSizes, SessionGraph
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.profile.caches import FIVE_MINUTES_MS
from turnlens.analysis.profile.compactions import compactions_of, sizes_of
from turnlens.analysis.profile.steps import growth_of
from turnlens.analysis.replay.guesses import range_of
from turnlens.analysis.replay.rates import RateCards
from turnlens.analysis.replay.recording import Recording
from turnlens.sources import registry

_HIT_SHARE = 0.95  # Of what the call before had cached.


def graphs_of(logs: Path) -> list[SessionGraph]:
    adapters = ((session, registry.adapter_for(session.source)) for session in registry.discover(logs).sessions)
    return [analyse(adapter.read(session), adapter.vocabulary)[0] for session, adapter in adapters]


def report_lifetimes(graphs: list[SessionGraph]) -> None:
    """Of the steps that only add to the history, on the same model."""
    pairs: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    cards = RateCards(PriceBook())
    for call in (call for graph in graphs for call in Recording(graph, Filing(None, None, ""), (), cards).calls):
        turn, previous = call.turn, call.previous
        if not (call.is_step and previous and call.lifetime_ms and call.pause_ms is not None):
            continue
        if previous.call.model != turn.call.model or growth_of(previous, turn) is None:
            continue
        rule = "miss" if call.pause_ms > call.lifetime_ms else "hit" if call.pause_ms <= FIVE_MINUTES_MS else "bridged"
        pairs[rule] += 1
        hits[rule] += turn.usage.cache_read >= _HIT_SHARE * (previous.usage.cache_read + previous.usage.cache_write)
    for rule, count in pairs.items():
        print(f"Expected {rule}: {hits[rule]:,} of {count:,} hit")
    right = hits["hit"] + hits["bridged"] + pairs["miss"] - hits["miss"]
    print(f"The rule is right for {right:,} of {pairs.total():,}")


def report_compactions(graphs: list[SessionGraph]) -> None:
    """The prompt after each real compaction, predicted from those of the other sessions of its agent."""
    real = [
        (graph, each, sizes) for graph in graphs for each in compactions_of(graph) if (sizes := sizes_of(graph, each))
    ]
    for source in sorted({graph.session.source for graph, _, _ in real}):
        errors, in_range = [], 0
        for graph, compaction, _ in (each for each in real if each[0].session.source == source):
            others: list[CompactionSizes] = [s for g, _, s in real if g is not graph and g.session.source == source]
            guesses, after = range_of(others, None), compaction.after.prompt_tokens or 0
            startup = compaction.before.whole_startup_tokens
            likely, low, high = (
                startup + each.summary + each.brought_back for each in (guesses.likely, *guesses.others)
            )
            errors.append(abs(likely / after - 1))
            in_range += low <= after <= high
        worst = quantiles(errors, n=10, method="inclusive")[-1] if len(errors) > 1 else errors[0]
        print(
            f"{source}: {in_range} of {len(errors)} in range; error {median(errors):.0%}, 90th percentile {worst:.0%}"
        )


def main() -> None:
    logs = Path(sys.argv[1])
    with scratch() as home:
        product = Product(home)
        product.run("import", logs)
        for _ in range(3):
            print("turnlens what-if:", product.run("what-if"))
            print("With nothing to replay:", product.run("what-if", "--since", "2100-01-01"))
    graphs = graphs_of(logs)
    report_lifetimes(graphs)
    report_compactions(graphs)


if __name__ == "__main__":
    main()
