"""Read a session's main log for its status line, in a process of its own. Nothing is imported into the store."""

from __future__ import annotations

import sys
import time
from collections import Counter
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import msgspec
from msgspec.structs import replace

from turnlens import runs
from turnlens.analysis.analyse import analyse
from turnlens.analysis.graph import MILLION, SessionGraph, TurnRecord
from turnlens.analysis.ledger.subjects import pieces_with_evidence
from turnlens.analysis.pricing.book import PriceBook
from turnlens.analysis.pricing.calls import price_calls
from turnlens.analysis.privacy.masking import Masker
from turnlens.cli.status.findings import Findings
from turnlens.cli.status.given import Billing, Status
from turnlens.ingest.pricing.prices import load_prices
from turnlens.ingest.workers.job import read_log
from turnlens.settings import Settings
from turnlens.sources.adapter import SessionRef
from turnlens.sources.registry import vocabulary_of
from turnlens.status_inbox import remove_older
from turnlens.subjects import SubjectKind
from turnlens.transcript import CallPurpose, Source, Usage

_REST_FOR_EACH_SECOND = 10  # So that even a huge log takes a small part of one core.
_KEPT_FOR_S = 24 * 3600
_PROMPT_SIZES = range(1, 2_000_000, 1000)  # A price tier begins above a round number.
_NO_THINGS = (SubjectKind.STARTUP, SubjectKind.EARLIER_HISTORY, SubjectKind.UNEXPLAINED)


def study(status: Status) -> Findings:
    book, log = load_prices(Settings.from_environment()).book, Path(status.log or "")
    started, size = time.process_time(), log.stat().st_size
    session_id = status.session_id or ""
    session = SessionRef(Source.CLAUDE_JSONL, session_id, session_id, (log,), fingerprint="", size=size)
    transcript = read_log(session, Masker()).transcript
    graph, _ = analyse(transcript, vocabulary_of(transcript), PriceBook(load_lists=list))
    rests_until = time.time() + _REST_FOR_EACH_SECOND * (time.process_time() - started)
    findings = Findings(status.session_id, size, rests_until, status.billing)
    own = (turn for turn in reversed(graph.turns) if not turn.execution_no and turn.prompt_tokens)
    if last := next((turn for turn in own if turn.call.purpose is CallPurpose.CONVERSATION), None):
        findings.context_tokens, findings.cached_tokens = last.usage.prompt, last.usage.prompt - last.usage.input
        findings.largest_name, findings.largest_tokens = _largest(graph, last)
        findings.cold_rates = _cold_rates(graph, last, status.billing, book)
    return findings


def _largest(graph: SessionGraph, call: TurnRecord) -> tuple[str | None, int]:
    """The largest part of one message that it was sent, apart from the agent's own start-up."""
    sizes: Counter[tuple[int, int]] = Counter()
    for message_no in runs.numbers(runs.billed_runs(call)):
        for subject_no, _, tokens in pieces_with_evidence(graph.messages[message_no]):
            if graph.subjects[subject_no].kind not in _NO_THINGS:
                sizes[message_no, subject_no] += tokens
    return next(((graph.subjects[no].name, tokens) for (_, no), tokens in sizes.most_common(1)), (None, 0))


def _cold_rates(graph: SessionGraph, last: TurnRecord, billing: Billing, book: PriceBook) -> list[tuple[int, float]]:
    """Price calls like the last one, to the model that is chosen now, that find nothing in the cache."""
    call = replace(last.call, model=billing.model, speed="fast" if billing.is_fast else None)
    usages = (Usage(cache_write=size, cache_write_1h=size * billing.keeps_an_hour) for size in _PROMPT_SIZES)
    cold = [replace(last, call=replace(call, usage=usage), prompt_tokens=usage.prompt) for usage in usages]
    price_calls(graph, book, cold)
    rates = [(turn.usage.prompt, round(turn.rates.cache_write, 6) / MILLION) for turn in cold if turn.rates]
    return [next(tier) for _, tier in groupby(rates, key=itemgetter(1))]


def answer(request: Path) -> None:
    """If it fails, the request stays, which keeps the status line from asking again at once."""
    remove_older(request.parent, _KEPT_FOR_S)
    request.write_bytes(msgspec.json.encode(study(msgspec.json.decode(request.read_bytes(), type=Status))))
    request.replace(request.with_suffix(""))


if __name__ == "__main__":
    answer(Path(sys.argv[1]))
