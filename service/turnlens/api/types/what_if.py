"""What a selection would have cost under some changes. The root is a `Replayed`."""

import asyncio
from types import SimpleNamespace
from typing import Annotated, Any

import msgspec
import strawberry

from turnlens.analysis.certainty import Certainty
from turnlens.analysis.replay.standard import settings_for, standard_changes
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, attribute, field
from turnlens.api.replays import Replayed, ReplayedSession, replayed
from turnlens.api.scalars import JSON
from turnlens.api.types.changes import Changes, changes_of
from turnlens.api.types.inputs import check_lists
from turnlens.api.types.problem import ContextNote
from turnlens.api.types.refs import SessionRef
from turnlens.api.types.selection import SelectionInput
from turnlens.store.db.models import SessionRow
from turnlens.store.read import replays
from turnlens.transcript import Source
from turnlens.wording import REPLAY_NOTES, Note

Chosen = Annotated[SelectionInput, argument("Which calls.")]

_NO_DIFFERENCE = 1e-9


async def what_if(info: Info, selection: Chosen, changes: Annotated[Changes, argument("What to change.")]) -> Replayed:
    return await replayed(info.context, selection.chosen(), changes_of(changes))


async def what_ifs(
    info: Info, selection: Chosen, changes: Annotated[list[Changes], argument("What to change in each.")]
) -> list[Replayed]:
    check_lists(changes)
    return await asyncio.gather(*(what_if(info, selection, each) for each in changes))


async def standard_what_ifs(info: Info, selection: Chosen) -> list[Replayed]:
    chosen, read = selection.chosen(), info.context.loaders.read
    costs = await read(lambda db: replays.costs_by_model(db, chosen))
    wanted = standard_changes(costs, await read(lambda db: replays.standard_subjects(db, chosen)))
    found = await asyncio.gather(*(replayed(info.context, chosen, changes) for changes in wanted))
    moving = [each for each in found if abs(each.outcome.difference) > _NO_DIFFERENCE]
    return sorted(moving, key=lambda each: -abs(each.outcome.difference))


def _dollars(description: str, name: str, *, with_bill: bool) -> Any:
    def resolve(root: Replayed | ReplayedSession) -> float | None:
        return None if root.billed is None else getattr(root.outcome, name) + (root.billed if with_bill else 0)

    return field(f"{description} Null if no call has a price.", resolve)


def _as_input(root: Replayed) -> object:
    given = msgspec.to_builtins(root.changes)
    return given | (
        {"subjects": [each | {"kind": each["kind"].upper()} for each in given["subjects"]]}
        if "subjects" in given
        else {}
    )


def _sessions(root: Replayed, info: Info, first: First = None, after: After = None) -> Paged:
    moving = [each for each in root.sessions if abs(each.outcome.difference) > _NO_DIFFERENCE]
    moving.sort(key=lambda each: (-abs(each.outcome.difference), each.session_id))
    return page_of_list(info, moving, "replayed", first, after)


def _assumptions(root: Replayed) -> list[Note]:
    rules = set(root.outcome.rules)
    if root.changes.notes:
        rules.add("replay.same_work")
    if root.totals.coverage.cost is Certainty.AT_LEAST:
        rules.add("replay.lower_bound")
    if root.changes.compact_at and Source.CLAUDE_JSONL in root.summaries:
        rules.add("replay.setting")
    if root.changes.by_name - root.outcome.names_found:
        rules.add("replay.unmatched")
    return [*(Note(key) for key in REPLAY_NOTES if key in rules), *root.summaries.values()]


@strawberry.type(
    description="The calls to which some change could not be applied for one reason. The others still are."
)
class NotReplayed:
    reason: ContextNote = field("Why.")
    call_count: int = field("How many there are.")
    cost: float | None = field("US dollars that they were billed. Null if they have no price.")


def _not_replayed(root: Replayed) -> list[SimpleNamespace]:
    costs = root.outcome.skipped_costs
    return [
        SimpleNamespace(reason=Note(key), call_count=count, cost=None if key == "skipped.unpriced" else costs[key])
        for key, count in root.outcome.skipped_calls.most_common()
    ]


def _not_replayed_share(root: Replayed) -> float | None:
    return min(sum(root.outcome.skipped_costs.values()) / root.billed, 1) if root.billed else None


@strawberry.type(description="How a change is made in one agent.")
class AgentSetting:
    source: Source = field("The agent.")
    setting: str = field("As it is written, or its name alone where the value depends on more.")


def _settings(root: Replayed) -> list[AgentSetting]:
    moved = {each.source for each in root.sessions if abs(each.outcome.difference) > _NO_DIFFERENCE}
    return [
        AgentSetting(source=source, setting=setting)
        for source in Source
        if source in moved
        for setting in settings_for(root.changes, source)
    ]


async def _session(root: ReplayedSession, info: Info) -> SessionRow:
    return await info.context.loaders.session(root.session_id)


@strawberry.type(description="One session's part of a replay.")
class WhatIfSession:
    session: SessionRef = field("The session.", _session)
    billed: float | None = field("US dollars that its selected calls cost.")
    cost: float | None = _dollars("What they would have cost.", "difference", with_bill=True)
    difference: float | None = _dollars("`cost` less `billed`.", "difference", with_bill=False)


@strawberry.type(description="The size of each prompt of a session's main agent, in tokens.")
class PromptCurve:
    call_numbers: list[int] = field("The `callNumber` of each.")
    real: list[int] = field("As it was.")
    replayed: list[int] = field("Under the changes.")


@strawberry.type(description="A bill, replayed on the assumption that the agents did the same work.")
class WhatIf:
    description: list[ContextNote] = attribute("The changes, in a few words each.", "changes.notes")
    changes: JSON = field("The `Changes` that give this.", _as_input)
    billed: float | None = field("The same as `stats.cost` for the selection.")
    certainty: Certainty = attribute("Of `billed`.", "totals.coverage.cost")
    cost: float | None = _dollars("US dollars under the changes.", "difference", with_bill=True)
    difference: float | None = _dollars("`cost` less `billed`.", "difference", with_bill=False)
    low: float | None = _dollars("The least that `cost` can be, where rules are uncertain.", "least", with_bill=True)
    high: float | None = _dollars("The most that it can be.", "most", with_bill=True)
    added_compaction_count: int = attribute("Beyond those in the logs.", "outcome.compaction_count")
    assumptions: list[ContextNote] = field("Those that this result rests on.", _assumptions)
    not_replayed: list[NotReplayed] = field("Most calls first.", _not_replayed)
    not_replayed_share: float | None = field("Their part of `billed`, from 0 to 1.", _not_replayed_share)
    settings: list[AgentSetting] = field("For the agents whose cost moves, where they have one.", _settings)
    sessions: Connection[WhatIfSession] = field("Those whose cost moves, the largest difference first.", _sessions)
    prompts: PromptCurve | None = field("Null unless the selection lies in one session.")
