"""How import, size and queries grow, on made-up logs: `make bench-growth`."""

from __future__ import annotations

import argparse
import gc
import time
from statistics import median

from benchmarks import made_up
from benchmarks.compare import compare
from benchmarks.product import scratch
from tests.builders.opencode import write_database
from turnlens.analysis.analyse import analyse
from turnlens.sources import registry
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.transcript import Transcript


def attribution() -> None:
    """With no compaction, where every call carries all that came before: the worst case for a quadratic method."""
    transcripts = {calls: _uncompacted(calls) for calls in (1000, 10_000)}
    analyse(transcripts[1000], UsualVocabulary())  # Loads the prices.
    # The sizes take turns, so that a machine whose speed drifts treats them alike.
    rounds = [[_attribution_seconds(each) for each in transcripts.values()] for _ in range(11)]
    for calls, seconds in zip(transcripts, zip(*rounds, strict=True), strict=True):
        print(f"  {calls:,} calls: {1000 * median(seconds):.0f} ms")
    print(f"  ten times the calls take {median(long / short for short, long in rounds):.1f} times as long")


def _uncompacted(calls: int) -> Transcript:
    with scratch() as logs:
        [found] = registry.discover(made_up.session("long", calls, 0, 0, compacting=False).write(logs)).sessions
        return registry.adapter_for(found.source).read(found)


def _attribution_seconds(transcript: Transcript) -> float:
    gc.collect()
    gc.disable()
    started = time.process_time()
    analyse(transcript, UsualVocabulary())
    seconds = time.process_time() - started
    gc.enable()
    return seconds


def many_sessions() -> None:
    with scratch() as logs:
        for number in range(500):
            made_up.session(f"session {number}", 50, 2, 10).write(logs)
        compare(logs)


def long_session() -> None:
    for calls, subagents in ((1000, 5), (10_000, 50)):
        print(f"{calls:,} calls and {subagents} subagents")
        with scratch() as logs:
            made_up.session("long", calls, subagents, 10).write(logs)
            compare(logs)


def opencode_database() -> None:
    for megabytes in (100, 1000):
        with scratch() as logs:
            write_database(logs / "opencode.db", made_up.opencode_sessions(megabytes))
            compare(logs)


CASES = {case.__name__: case for case in (attribution, many_sessions, long_session, opencode_database)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=CASES, action="append")
    for name in parser.parse_args().only or CASES:
        print(f"== {name.replace('_', ' ')}")
        CASES[name]()
