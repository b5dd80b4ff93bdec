"""Replay one session. Each call starts as it was billed, and only what a change alters is altered."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from turnlens.analysis.graph import RebuildCause, TurnRecord
from turnlens.analysis.pricing.names import plain_name, same_model
from turnlens.analysis.profile.caches import FIVE_MINUTES_MS, HOUR_MS
from turnlens.analysis.replay.changes import CacheLifetime, Changes, ModelChange
from turnlens.analysis.replay.compacting import History
from turnlens.analysis.replay.guesses import Guesses, Range
from turnlens.analysis.replay.prompt import Prompt
from turnlens.analysis.replay.rates import RateCard
from turnlens.analysis.replay.recording import Call, Recording
from turnlens.analysis.replay.resizing import Resizing
from turnlens.analysis.replay.tokenizers import tokenizer_of

_LIFETIMES_MS = {None: None, CacheLifetime.FIVE_MINUTES: FIVE_MINUTES_MS, CacheLifetime.ONE_HOUR: HOUR_MS}
_START_ERROR_MS = 1000  # A logged time only approximates the start of a request.
_UNCERTAIN = {"replay.bridged", "replay.expired", "replay.tokenizer", "replay.summary"}


@dataclass(slots=True)
class Outcome:
    """Of the calls that are counted. Differences are in US dollars, and below 0 where the changes cost less."""

    difference: float = 0
    least: float = 0
    most: float = 0
    compaction_count: int = 0
    rules: set[str] = field(default_factory=set)  # The keys of the assumptions that were used.
    names_found: set[object] = field(default_factory=set)  # The changes that name something which is there.
    # By the key of a reason, the calls to which some change could not be applied, and what they cost.
    skipped_calls: Counter[str] = field(default_factory=Counter)
    skipped_costs: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def add(self, other: Outcome) -> None:
        self.difference += other.difference
        self.least += other.least
        self.most += other.most
        self.compaction_count += other.compaction_count
        self.rules |= other.rules
        self.names_found |= other.names_found
        self.skipped_calls += other.skipped_calls
        for reason, cost in other.skipped_costs.items():
            self.skipped_costs[reason] += cost


def replay(recording: Recording, changes: Changes, guesses: Range) -> tuple[Outcome, dict[Call, float]]:
    """With the replayed size of each prompt that may have changed."""
    resizing = Resizing(recording, changes)
    likely = _Replay(recording, changes, resizing, guesses.likely)
    calls = likely.calls_in_reach()
    outcome = likely.run(calls)
    outcome.names_found = resizing.names_found | {each for each in changes.models if _fits_a_call(each, recording)}
    differences = [outcome.difference]
    if outcome.rules & _UNCERTAIN:
        differences += [_Replay(recording, changes, resizing, each).run(calls).difference for each in guesses.others]
    outcome.least, outcome.most = min(differences), max(differences)
    return outcome, likely.sizes


def _fits_a_call(change: ModelChange, recording: Recording) -> bool:
    executions = recording.graph.executions
    return any(
        change.applies_to(model, is_subagent=no > 0, subagent_type=executions[no].subagent_type)
        for no, model in {(call.turn.execution_no, call.turn.call.model) for call in recording.calls}
    )


class _Replay:
    def __init__(self, recording: Recording, changes: Changes, resizing: Resizing, guesses: Guesses) -> None:
        self._recording, self._changes, self._resizing, self._guesses = recording, changes, resizing, guesses
        self._lifetime_ms = _LIFETIMES_MS[changes.cache_lifetime]
        self._histories: defaultdict[int, History] = defaultdict(lambda: History(guesses))  # By execution.
        self._models: dict[tuple[int, str | None], str | None] = {}
        self._last_steps: dict[str, list[TurnRecord]] = {}  # By the model that they are replayed on.
        self._outcome = Outcome()
        self.sizes: dict[Call, float] = {}
        self._rules: set[str] = set()  # Of the call at hand, like the next field.
        self._skipped_for: str | None = None

    def calls_in_reach(self) -> list[Call]:
        """Those of the agents that a change can touch, and any that may be impossible to replay."""
        calls, changes = self._recording.calls, self._changes
        if changes == Changes():
            return []
        if self._lifetime_ms or self._resizing.has_effect or self._resizing.lacks_names:
            return calls
        targets, limit = {plain_name(change.to) for change in changes.models}, changes.compact_at or math.inf
        agents = {
            call.turn.execution_no
            for call in calls
            if call.billed.size > limit or (targets and plain_name(self._model_of(call.turn)) in targets)
        }
        return [call for call in calls if call.turn.execution_no in agents or not (call.turn.rates and call.turn.runs)]

    def run(self, calls: list[Call]) -> Outcome:
        outcome = self._outcome
        for call in calls:
            self._rules, self._skipped_for = outcome.rules if call.is_counted else set(), None
            difference = self._difference(call)
            if call.is_counted:
                outcome.difference += difference
                if reason := self._skipped_for:
                    outcome.skipped_calls[reason] += 1
                    outcome.skipped_costs[reason] += call.turn.cost or 0
        return outcome

    def _difference(self, call: Call) -> float:
        turn, changes = call.turn, self._changes
        prompt = call.billed.copy()
        model = self._model_of(turn) if changes.models else turn.call.model
        card = call.card if model == turn.call.model else self._recording.cards.card_for(turn, model)
        if self._lifetime_ms or changes.models:
            self._recache(call, prompt, model, card)
        if changes.subjects or changes.caps:
            self._resize(call, prompt)
        if card is not call.card:
            self._count_again(turn, prompt, model)
        summary_call = self._compact(call, prompt, card) if changes.compact_at or changes.models else None
        self.sizes[call] = prompt.size

        if turn.rates is None:
            self._skipped_for = "skipped.unpriced"
            return 0
        hour_share = call.hour_share
        if self._lifetime_ms and card.sells_lifetimes:
            hour_share = float(self._lifetime_ms == HOUR_MS)
        fees = ((turn.cost or 0) - call.token_cost) * (self._resizing.fee_scale - 1)
        if card is call.card and hour_share == call.hour_share and prompt == call.billed:
            return fees
        cost = prompt.cost(call.rates(card, prompt.size, hour_share))
        if summary_call:
            cost += summary_call.cost(call.rates(card, summary_call.size, hour_share))
        return cost + fees - call.token_cost

    def _model_of(self, turn: TurnRecord) -> str | None:
        return self._model_in(turn.execution_no, turn.call.model)

    def _model_in(self, execution_no: int, model: str | None) -> str | None:
        """The first change that fits decides. Another name for the same model changes nothing."""
        key = (execution_no, model)
        if key not in self._models:
            agent_type = self._recording.graph.executions[execution_no].subagent_type
            fitting = (
                model if same_model(change.to, model) else change.to
                for change in self._changes.models
                if change.applies_to(model, is_subagent=execution_no > 0, subagent_type=agent_type)
            )
            self._models[key] = next(fitting, model)
        return self._models[key]

    def _leaves_parent(self, turn: TurnRecord, model: str | None) -> bool:
        """Whether it shared its parent's model, and no longer does. Whatever else it read from moves with it."""
        executions, billed = self._recording.graph.executions, turn.call.model
        parent_no = executions[turn.execution_no].parent_no
        return (
            parent_no is not None
            and same_model(executions[parent_no].model, billed)
            and not same_model(self._model_in(parent_no, billed), model)
        )

    def _recache(self, call: Call, prompt: Prompt, model: str | None, card: RateCard) -> None:
        turn, previous = call.turn, call.previous
        lifetime_ms = (self._lifetime_ms or call.lifetime_ms or FIVE_MINUTES_MS) if card.sells_lifetimes else None
        if self._lifetime_ms and not lifetime_ms:
            self._skipped_for = "skipped.no_lifetimes"
        if call.is_sum:
            if lifetime_ms != call.lifetime_ms or any(each.subagents_only for each in self._changes.models):
                self._skipped_for = "skipped.summed"
            return
        if card.charges_for_writes and not call.card.charges_for_writes and call.is_step:
            prompt.cached = prompt.size  # What the other provider cached by itself must be written.
        if previous is None:
            if prompt.read and self._leaves_parent(turn, model) and not self._is_warm(call, model):
                prompt.read = 0
                self._rules.add("replay.subagent_cache")
        elif call.avoidable_miss is RebuildCause.MODEL_SWITCH:
            is_in_time = (call.pause_ms or 0) <= (lifetime_ms or FIVE_MINUTES_MS)
            has_switched = not same_model(previous.call.model, turn.call.model)
            if has_switched and same_model(self._model_of(previous), model) and is_in_time:
                prompt.read += turn.rebuild_tokens or 0
        elif lifetime_ms and lifetime_ms != call.lifetime_ms:
            self._outlast(call, prompt, lifetime_ms)
        prompt.cached = max(prompt.cached, prompt.read)
        if call.is_step and self._changes.models:
            self._last_steps.setdefault(plain_name(model), []).append(turn)

    def _outlast(self, call: Call, prompt: Prompt, lifetime_ms: int) -> None:
        """Turn each hit or miss whose pause lies between the two lifetimes."""
        guesses, has_expired = self._guesses, call.turn.rebuild_cause is RebuildCause.IDLE
        if call.pause_ms is None:
            self._skipped_for = "skipped.no_times"
        elif call.pause_ms <= lifetime_ms:
            if call.lifetime_ms and call.avoidable_miss is RebuildCause.IDLE:
                prompt.read += (call.turn.rebuild_tokens or 0) * (1 - guesses.missed_share)
                self._rules.add("replay.bridged")
        elif lifetime_ms < (call.lifetime_ms or math.inf) and not (has_expired and call.lifetime_ms):
            if call.pause_ms > lifetime_ms + guesses.grace_ms:
                prompt.read = min(prompt.read, prompt.startup) if guesses.keeps_startup_warm else 0
            self._rules.add("replay.expired")

    def _is_warm(self, call: Call, model: str | None) -> bool:
        """Whether another agent has lately cached, on this model, the tools that a subagent's first call reads."""
        start, lifetime_ms = call.turn.created_at or 0, self._lifetime_ms or call.lifetime_ms or FIVE_MINUTES_MS
        answered = (
            each
            for each in reversed(self._last_steps.get(plain_name(model), ()))
            if (each.completed_at or 0) <= start + _START_ERROR_MS
        )
        return (latest := next(answered, None)) is not None and start - (latest.created_at or 0) <= lifetime_ms

    def _resize(self, call: Call, prompt: Prompt) -> None:
        if (call.turn.runs is None or self._resizing.lacks_names) and call.turn.prompt_tokens:
            self._skipped_for = "skipped.summed" if call.is_sum else "skipped.no_input"
        if self._resizing.has_effect:
            self._resizing.apply(call.turn, prompt)
            self._rules.add("replay.subjects")

    def _count_again(self, turn: TurnRecord, prompt: Prompt, model: str | None) -> None:
        """As the other model's tokenizer would."""
        before, after = tokenizer_of(turn.call.model), tokenizer_of(model)
        if before == after:
            return
        if before.maker != after.maker:
            self._rules.add("replay.other_maker")
            return
        factor = 1 + (self._guesses.tokenizer_factor - 1) * (1 - self._recording.chinese_share)
        factor = factor if after.is_newer else 1 / factor
        prompt.move(factor.__mul__)
        prompt.output *= factor
        self._rules.add("replay.tokenizer")

    def _compact(self, call: Call, prompt: Prompt, card: RateCard) -> Prompt | None:
        turn, history = call.turn, self._histories[call.turn.execution_no]
        history.shorten(call, prompt)
        window = None if card is call.card else card.window
        limit = min(self._changes.compact_at or math.inf, window or math.inf)
        if not (call.is_step and turn.whole_startup_tokens):
            if prompt.size > limit and (call.is_step or call.is_sum):
                self._skipped_for = "skipped.summed" if call.is_sum else "skipped.no_startup"
            return None
        summary_call = history.compact(
            prompt, limit, self._recording.tools_and_system(turn) if prompt.size > limit else None
        )
        if summary_call:
            self._outcome.compaction_count += call.is_counted
            # Also where it is not counted, since it shapes the calls that are.
            self._outcome.rules |= {"replay.summary", "replay.window"} if limit == window else {"replay.summary"}
            if prompt.size > limit:
                self._outcome.rules.add("replay.no_room")
        return summary_call
