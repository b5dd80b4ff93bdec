"""An execution's prompts by category, as parallel lists that are cheap to send and to chart."""

from collections.abc import Sequence
from dataclasses import dataclass

import strawberry

from turnlens import runs
from turnlens.analysis.certainty import Certainty, call_coverage
from turnlens.analysis.identity import format_id
from turnlens.api.context import Info
from turnlens.api.fields import field
from turnlens.api.scalars import BigInt
from turnlens.store.db.models import ExecutionRow
from turnlens.store.read import series
from turnlens.store.read.lookups import MAX_RANGES
from turnlens.transcript import Category


@dataclass(slots=True)
class _Layer:
    category: Category
    tokens: list[int]


@dataclass(slots=True)
class _Series:
    calls: Sequence[series.ChartedCall]
    layers: list[_Layer]


async def context_series(root: ExecutionRow, info: Info) -> _Series:
    loaders = info.context.loaders
    calls = await loaders.loader("calls", series.conversation_calls, MAX_RANGES).load(root)
    info.context.take_objects(info, len(calls))
    sizes = await loaders.sizes(root)
    prompts = [sizes.by_category(runs.billed_runs(call)) | {Category.UNLOGGED: call.unlogged_tokens} for call in calls]
    layers = [_Layer(category, [prompt.get(category, 0) for prompt in prompts]) for category in Category]
    return _Series(calls, [layer for layer in layers if any(layer.tokens)])


def _cost_certainty(call: series.ChartedCall) -> Certainty:
    return call_coverage(
        has_usage=True,
        failed=False,
        has_cost=call.cost is not None,
        price_source=call.price_source,
        output_is_lower_bound=bool(call.output_is_lower_bound),
    ).cost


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
    call_numbers: list[int] = field("`callNumber`.", lambda root: [call.number for call in root.calls])
    prompt_tokens: list[BigInt] = field("`usage.prompt`.", lambda root: [call.prompt_tokens for call in root.calls])
    context_windows: list[BigInt | None] = field(
        "`contextWindow`.", lambda root: [call.context_window for call in root.calls]
    )
    costs: list[float | None] = field("`cost`.", lambda root: [call.cost for call in root.calls])
    cost_certainties: list[Certainty] = field("`certainty.cost`.", lambda root: list(map(_cost_certainty, root.calls)))
    cache_rebuild_tokens: list[BigInt | None] = field(
        "`cacheRebuild.tokens`.", lambda root: [call.rebuild_tokens for call in root.calls]
    )
    inherited: list[bool] = field("`inherited`.", lambda root: [call.inherited for call in root.calls])
    follows_compaction: list[bool] = field(
        "Whether the history was compacted since the call before.",
        lambda root: [call.follows_compaction for call in root.calls],
    )
    layers: list[ContextLayer] = field("`contextBreakdown`. The layers add up to `promptTokens`.")
