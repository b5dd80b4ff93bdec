"""A session's calls as they were billed, with what every replay of them needs."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from turnlens.analysis.filing import Filing
from turnlens.analysis.graph import Rates, RebuildCause, SessionGraph, TurnRecord
from turnlens.analysis.profile.caches import HOUR_MS, cache_rules
from turnlens.analysis.profile.carrying import token_sums
from turnlens.analysis.profile.compactions import is_step
from turnlens.analysis.profile.steps import growth_of
from turnlens.analysis.replay.prompt import Prompt
from turnlens.analysis.replay.rates import RateCard, RateCards
from turnlens.transcript import CallPurpose

_CHINESE = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")  # With Japanese and Korean.
_LETTERS_PER_TOKEN = 4


@dataclass(slots=True, eq=False)
class Call:
    turn: TurnRecord
    is_counted: bool  # It is in the selection. Any other call only shapes those that follow it.
    is_step: bool
    is_sum: bool  # The log gives only the sum of several calls.
    card: RateCard
    billed: Prompt
    token_cost: float  # Its cost without fees.
    previous: TurnRecord | None = None  # The agent's last step.
    pause_ms: int | None = None  # Since that one began.
    lifetime_ms: int | None = None  # Of what that step cached, where a lifetime can be chosen.
    hour_share: float = 0  # The part of its cache writes that is kept for an hour.
    avoidable_miss: RebuildCause | None = None  # The cause of its rebuild, if the history was still the same.

    def rates(self, card: RateCard, size: float, hour_share: float) -> Rates:
        """On its own model it keeps the rates that it paid, which move only as the price list's would."""
        turn, paid = self.turn, self.turn.rates
        if card is not self.card or paid is None:
            return card.rates(turn.single_prompt_tokens if self.is_sum else size, hour_share)
        if not card.is_known:
            return paid
        before = card.rates(turn.single_prompt_tokens, self.hour_share)
        after = card.rates(turn.single_prompt_tokens if self.is_sum else size, hour_share)
        if after == before and (turn.usage.cache_write or not hour_share):
            return paid
        factor = paid.input / before.input if before.input else 1
        return after if factor == 1 else Rates(*(rate * factor for rate in after))


class Recording:
    def __init__(self, graph: SessionGraph, filing: Filing, counted_nos: Collection[int], cards: RateCards) -> None:
        self.graph, self.filing, self.cards = graph, filing, cards
        self.calls: list[Call] = []
        steps: dict[int, TurnRecord] = {}  # Each execution's last.
        writes: dict[int, TurnRecord] = {}
        for turn_no, turn in enumerate(graph.turns):
            if turn.prompt_tokens is None:
                continue
            is_sum = turn.call.purpose is CallPurpose.REMAINDER or turn.call.request_count > 1
            card, billed = cards.card_for(turn, turn.call.model), Prompt.as_billed(turn)
            call = Call(
                turn,
                turn_no in counted_nos,
                is_step(turn) and not is_sum,
                is_sum,
                card,
                billed,
                billed.cost(turn.rates) if turn.rates else 0,
            )
            last_write = writes.get(turn.execution_no)
            if card.sells_lifetimes:
                call.lifetime_ms = cache_rules(turn, last_write).usual_lifetime_ms
                written = turn.usage.cache_write
                call.hour_share = turn.usage.cache_write_1h / written if written else call.lifetime_ms == HOUR_MS
            if not is_sum and turn.call.purpose is not CallPurpose.HOUSEKEEPING:
                _follow(call, steps.get(turn.execution_no))
            if call.is_step:
                steps[turn.execution_no] = turn
                if turn.usage.cache_write:
                    writes[turn.execution_no] = turn
            self.calls.append(call)

    def tools_and_system(self, turn: TurnRecord) -> int | None:
        """Their tokens, if the log has both."""
        if turn.tools_no is None or turn.system_no is None:
            return None
        return self.graph.messages[turn.tools_no].token_count + self.graph.messages[turn.system_no].token_count

    @cached_property
    def sums(self) -> list[int]:
        return token_sums(self.graph)

    @cached_property
    def chinese_share(self) -> float:
        """Of the tokens that were sent, judged by the start of each message. 0 where no text is kept."""
        chinese = total = 0.0
        for message in self.graph.messages:
            sent = message.token_count * message.call_count
            total += sent
            if count := 0 if message.preview.isascii() else len(_CHINESE.findall(message.preview)):
                chinese += sent * count / (count + (len(message.preview) - count) / _LETTERS_PER_TOKEN)
        return chinese / total if total else 0


def _follow(call: Call, previous: TurnRecord | None) -> None:
    turn, call.previous = call.turn, previous
    if previous and previous.created_at and turn.created_at:
        call.pause_ms = turn.created_at - previous.created_at
    if previous and turn.rebuild_cause and (turn.runs is None or growth_of(previous, turn) is not None):
        call.avoidable_miss = turn.rebuild_cause
