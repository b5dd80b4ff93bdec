"""The whole analysis of one transcript, in order."""

from __future__ import annotations

from collections.abc import Iterator

from turnlens.analysis.account import Accounts, account
from turnlens.analysis.build import Built, build
from turnlens.analysis.certainty import PriceSource
from turnlens.analysis.graph import SessionGraph, TurnRecord
from turnlens.analysis.messages import KeptFields
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.pricing.calls import price_calls
from turnlens.analysis.pricing.windows import assign_windows
from turnlens.analysis.profile.pieces import SubjectSplitter
from turnlens.analysis.profile.results import note_sizes
from turnlens.analysis.profile.sizes import Sizes
from turnlens.analysis.profile.startup import mark_startup
from turnlens.analysis.seen_remotes import seen_remote
from turnlens.analysis.skills import follow_skills
from turnlens.analysis.version import ANALYSIS_VERSION
from turnlens.subjects import Vocabulary
from turnlens.transcript import Part, Transcript

_INSTALLED_PRICES = PriceBook()


class Analysis:
    """Analyses one transcript, and again each time that it has grown, reusing what has not changed.

    Growing may replace the last turns of an execution, add to its pool, and change what describes the session, but
    for its project. Any other turn or message must stay as it is. Each run takes over the records of the one before.
    """

    def __init__(self, vocabulary: Vocabulary, book: PriceBook = _INSTALLED_PRICES) -> None:
        self._vocabulary, self._book = vocabulary, book
        self._built: Built | None = None
        self._sizes: Sizes | None = None
        self._accounts: Accounts | None = None

    def run(self, transcript: Transcript, kept: KeptFields | None = None) -> tuple[SessionGraph, list[list[Part]]]:
        """The graph, as if it paid for every turn, and the body of each of its messages."""
        self._built = build(transcript, kept, self._built)
        graph, messages = self._built.graph, self._built.messages.numbered
        graph.session.analysis_version = ANALYSIS_VERSION
        graph.session.seen_remote = seen_remote(graph, self._built.tool_calls) or transcript.seen_remote
        mark_startup(graph)
        self._sizes = self._sizes or Sizes(graph.session)
        unchanged_count = self._sizes.measure(
            SubjectSplitter(graph, messages, self._built.tool_calls, self._vocabulary)
        )
        note_sizes(graph)
        follow_skills(graph)
        price_calls(graph, self._book, only=_needing_prices(self._built, self._book))
        assign_windows(graph, self._book)
        self._accounts = account(graph, self._accounts, unchanged_count)
        return graph, [message.parts for message in messages]


def analyse(
    transcript: Transcript, vocabulary: Vocabulary, book: PriceBook = _INSTALLED_PRICES, kept: KeptFields | None = None
) -> tuple[SessionGraph, list[list[Part]]]:
    return Analysis(vocabulary, book).run(transcript, kept)


def _needing_prices(built: Built, book: PriceBook) -> Iterator[TurnRecord]:
    """The turns that have no price, or an estimate, since that follows the agent's latest total.

    A call from an export comes with its price. As in a store, its estimate gives way only to a real price.
    """
    estimate = PriceSource.ESTIMATE
    for turn, record in zip(built.turns, built.graph.turns, strict=True):
        if record.cost is None:
            yield record
        elif record.price_source == estimate:
            is_exported = turn.call is not None and turn.call.price is not None
            if not is_exported or book.look_up(record.call.model, record.call.provider).source:
                yield record
