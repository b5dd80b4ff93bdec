"""An execution's prompts by category, as parallel lists that are cheap to send and to chart."""

from dataclasses import dataclass
from dataclasses import field as dataclass_field

import strawberry

from turnlens import runs
from turnlens.analysis.certainty import Certainty
from turnlens.analysis.graph import ExecutionRecord, TurnRecord
from turnlens.analysis.identity import format_id
from turnlens.analysis.profile.compactions import is_step
from turnlens.analysis.totals import coverage_of
from turnlens.api.context import Info
from turnlens.api.fields import field
from turnlens.api.scalars import BigInt
from turnlens.transcript import Category, TurnKind


@dataclass(slots=True)
class _Layer:
    category: Category
    tokens: list[int]


@dataclass(slots=True)
class _Series:
    calls: list[TurnRecord] = dataclass_field(default_factory=list)
    call_numbers: list[int] = dataclass_field(default_factory=list)
    layers: list[_Layer] = dataclass_field(default_factory=list)


async def context_series(root: ExecutionRecord, info: Info) -> _Series:
    loaders = info.context.loaders
    sizes = await loaders.sizes(root)  # First, since it charges for the execution's size.
    turns = await loaders.of_session(TurnRecord, root.session_id)
    series = _conversation(
        [turn for turn in turns[root.first_turn_no : root.end_turn_no] if turn.execution_no == root.no]
    )
    info.context.take_objects(info, len(series.calls))
    prompts = [
        sizes.by_category(runs.billed_runs(call)) | {Category.UNLOGGED: call.unlogged_tokens or 0}
        for call in series.calls
    ]
    layers = [_Layer(category, [prompt.get(category, 0) for prompt in prompts]) for category in Category]
    series.layers = [layer for layer in layers if any(layer.tokens)]
    return series


def _conversation(turns: list[TurnRecord]) -> _Series:
    series, call_number = _Series(), 0
    for turn in turns:
        call_number += turn.kind is TurnKind.MODEL_CALL
        if is_step(turn):
            series.calls.append(turn)
            series.call_numbers.append(call_number)
    return series


@strawberry.type(description="One category's tokens in each call.")
class ContextLayer:
    category: Category = field("The category.")
    tokens: list[BigInt] = field("One entry for each call. Only UNLOGGED can be negative.")


@strawberry.type(
    description="The conversation calls of an execution that logged usage. Each list has an entry for each."
)
class ContextSeries:
    turn_ids: list[strawberry.ID] = field("`id`.", lambda root: [format_id(call.public_id) for call in root.calls])
    turn_indexes: list[int] = field("`turnIndex`.", lambda root: [call.turn_index for call in root.calls])
    call_numbers: list[int] = field("`callNumber`.")
    prompt_tokens: list[BigInt] = field("`usage.prompt`.", lambda root: [call.prompt_tokens for call in root.calls])
    context_windows: list[BigInt | None] = field(
        "`contextWindow`.", lambda root: [call.context_window for call in root.calls]
    )
    costs: list[float | None] = field("`cost`.", lambda root: [call.cost for call in root.calls])
    cost_certainties: list[Certainty] = field(
        "`certainty.cost`.", lambda root: [coverage_of(call).cost for call in root.calls]
    )
    cache_rebuild_tokens: list[BigInt | None] = field(
        "`cacheRebuild.tokens`.", lambda root: [call.rebuild_tokens for call in root.calls]
    )
    inherited: list[bool] = field("`inherited`.", lambda root: [call.inherited for call in root.calls])
    follows_compaction: list[bool] = field(
        "Whether the history was compacted since the call before.",
        lambda root: [call.follows_compaction for call in root.calls],
    )
    layers: list[ContextLayer] = field("`contextBreakdown`. The layers add up to `promptTokens`.")
