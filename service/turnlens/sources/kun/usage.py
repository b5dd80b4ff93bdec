"""Kun's token counts: per call in its request records, and as running totals in its events."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from turnlens.sources.common.fields import Json, count, dollars, mapping, timestamp
from turnlens.sources.kun.thread import Thread
from turnlens.transcript import CallPurpose, Problem, Usage


class Spend(NamedTuple):
    """Usage as Kun counts it: the prompt includes the cache, and the completion includes the reasoning."""

    prompt: int = 0
    completion: int = 0
    cache_read: int = 0
    cache_write: int = 0
    reasoning: int = 0
    calls: int = 0
    nanodollars: int = 0

    @classmethod
    def of(cls, usage: object) -> Spend:
        fields = mapping(usage)
        read = count(fields.get("cacheHitTokens"))
        cost = dollars(fields.get("costUsd")) or 0
        return cls(
            count(fields.get("promptTokens")) or 0,
            count(fields.get("completionTokens")) or 0,
            (count(fields.get("cachedTokens")) or 0) if read is None else read,
            count(fields.get("cacheWriteTokens")) or 0,
            count(fields.get("reasoningTokens")) or 0,
            count(fields.get("turns")) or 0,
            round(cost * 1e9),
        )

    @property
    def is_known(self) -> bool:
        return bool(self.prompt or self.completion)

    def minus(self, other: Spend) -> Spend:
        return Spend(*(max(0, mine - theirs) for mine, theirs in zip(self, other, strict=True)))

    def usage(self) -> Usage:
        reasoning = min(self.reasoning, self.completion)
        return Usage(
            input=max(0, self.prompt - self.cache_read - self.cache_write),
            output=self.completion - reasoning,
            reasoning=reasoning or None,  # Kun's HTTP client drops the count, so none is not zero.
            cache_read=self.cache_read,
            cache_write=self.cache_write,
        )


def spend_of(attempt: Json) -> Spend:
    return Spend.of(mapping(attempt.get("decoded")).get("usage"))


def unrecorded_spend(thread: Thread) -> Iterator[tuple[Json, Spend]]:
    """Each usage event that adds something which no request record accounts for, with what it adds."""
    recorded = []
    # Kun's own calls run beside the conversation and may have no event, so they are matched by size, not by time.
    asides: Counter[tuple[int, int]] = Counter()
    for attempt in thread.attempts.values():
        spend = spend_of(attempt)
        if thread.purpose_of(attempt) is not CallPurpose.CONVERSATION:
            asides[spend.prompt, spend.completion] += 1
        elif spend.is_known:
            recorded.append((timestamp(attempt.get("startedAt")) or 0, spend))
    recorded.sort()
    starts = [start for start, _ in recorded]
    before, accounted = Spend(), 0
    for event in thread.events:
        total = Spend.of(event.get("usage"))
        if event.get("kind") != "usage" or not total.is_known:
            continue
        restarted = total.prompt < before.prompt
        added, before = total if restarted else total.minus(before), total
        if asides[added.prompt, added.completion]:
            asides[added.prompt, added.completion] -= 1
            continue
        at = timestamp(event.get("timestamp"))
        reach = max(accounted, bisect_right(starts, at)) if at else min(accounted + 1, len(starts))
        records, accounted = recorded[accounted:reach], reach
        if records and added.calls <= len(records):
            continue
        for _, spend in records:
            added = added.minus(spend._replace(calls=1))
        if added.is_known:
            if added.calls > 1:
                thread.warn(Problem.of("USAGE_MERGED"))
            yield event, added
