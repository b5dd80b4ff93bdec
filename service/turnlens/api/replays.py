"""Run the replays that one request asks for, reading each session once for all of them."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from turnlens.analysis.measures import Totals
from turnlens.analysis.replay.changes import Changes
from turnlens.analysis.replay.guesses import range_of
from turnlens.analysis.replay.rates import RateCards
from turnlens.analysis.replay.recording import Call, Recording
from turnlens.analysis.replay.replay import Outcome, replay
from turnlens.api.context import RequestContext
from turnlens.ingest.pricing.prices import load_prices
from turnlens.store.db.sql import Db
from turnlens.store.read import replays, usage
from turnlens.store.read.ledger import Selection, add_up
from turnlens.store.tables.ledger import SESSION
from turnlens.transcript import Source, TurnKind, TurnlensError
from turnlens.wording import PLACE, Note


@dataclass(frozen=True, slots=True)
class ReplayedSession:
    session_id: int
    source: Source
    billed: float | None
    outcome: Outcome


class PromptCurve(NamedTuple):
    call_numbers: list[int]
    real: list[int]
    replayed: list[int]


@dataclass(slots=True)
class Replayed:
    changes: Changes
    totals: Totals
    outcome: Outcome = field(default_factory=Outcome)
    sessions: list[ReplayedSession] = field(default_factory=list)
    summaries: dict[Source, Note] = field(default_factory=dict)  # What each agent's added compactions assume.
    prompts: PromptCurve | None = None

    @property
    def billed(self) -> float | None:
        return self.totals.cost


def replayed(context: RequestContext, selection: Selection, changes: Changes) -> Awaitable[Replayed]:
    async def load(db: Db, wanted: list[Changes]) -> list[Replayed]:
        return await _replay_all(context, db, selection, wanted)

    return context.loaders.loader(("replays", repr(selection)), load).load(changes)


async def _replay_all(context: RequestContext, db: Db, selection: Selection, wanted: list[Changes]) -> list[Replayed]:
    cards, watch = RateCards(load_prices(context.service.store.settings).book), context.service.watch_replay
    for model in {change.to for changes in wanted for change in changes.models}:
        if not cards.knows(model):
            raise TurnlensError.of("BAD_ARGUMENT.model", name=model[:100])
    totals, billed = await usage.total(db, selection), await add_up(db, selection, replays.Billed, [SESSION])
    cells, real = await replays.chosen_cells(db, selection), await replays.real_compactions(db)
    if not watch:
        context.budget.take_replayed_calls(await replays.count_calls(db, cells) * len(wanted))
    results, done = [Replayed(changes, totals) for changes in wanted], 0
    guesses_for = cache(lambda source, summary: range_of(real[source], summary))
    async for session, recording in replays.recordings(db, selection, cells, cards):
        source = Source(session.source)
        for result in results:
            guesses = guesses_for(source, result.changes.summary_tokens)
            outcome, sizes = replay(recording, result.changes, guesses)
            result.outcome.add(outcome)
            result.sessions.append(ReplayedSession(session.id, source, billed[session.id].cost, outcome))
            if "replay.summary" in outcome.rules:
                note = guesses.note
                result.summaries[source] = Note(note.template, note.parameters | {PLACE: source.display_name})
            if len(cells) == 1:
                result.prompts = _curve(recording, sizes)
            await asyncio.sleep(0)  # A server answers others meanwhile.
        done += 1
        if watch:
            watch(done, len(cells))
    return results


def _curve(recording: Recording, sizes: dict[Call, float]) -> PromptCurve:
    steps = [call for call in recording.calls if call.is_step and not call.turn.execution_no]
    calls = (turn for turn in recording.graph.turns if turn.kind is TurnKind.MODEL_CALL and not turn.execution_no)
    numbers = {turn.turn_index: number for number, turn in enumerate(calls, 1)}
    return PromptCurve(
        [numbers[call.turn.turn_index] for call in steps],
        [call.turn.prompt_tokens or 0 for call in steps],
        [round(sizes.get(call, call.billed.size)) for call in steps],
    )
