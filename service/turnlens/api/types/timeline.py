"""A profile's bill over time, in layers that can be stacked."""

from collections.abc import Mapping, Sequence
from datetime import date
from types import SimpleNamespace
from typing import Annotated

import strawberry

from turnlens.analysis.measures import Amount
from turnlens.api.context import Info
from turnlens.api.fields import argument, describe_enum, field
from turnlens.api.profiles import ProfileRoot, Whole
from turnlens.api.scalars import BigInt
from turnlens.api.types.selection import TimeZone, zone_named
from turnlens.api.types.subject import SHARE
from turnlens.store.read import timeline as reads
from turnlens.store.read.calendar import Interval, first_days
from turnlens.store.read.timeline import Stacking

MAX_NAMED_LAYERS = 7  # Of models or repositories: more colours than this are hard to tell apart.

describe_enum(
    Stacking,
    "What the steps of a timeline can be divided by.",
    KIND="The kind of subject.",
    MODEL="The model that was called.",
    REPOSITORY="The repository. Its worktrees count as one.",
)


@strawberry.type(description="One kind, model or repository in a timeline, or all the smallest ones together.")
class TimelineLayer:
    key: str | None = field("A `SubjectKind`, a model or a folder. Null if it is not logged, or if there are several.")
    key_count: int = field(f"1, or more for a last layer that holds all but the {MAX_NAMED_LAYERS} largest.")
    cost: float = field("US dollars, of the calls that have a price.")
    tokens: BigInt = field("Tokens, counted once for each call that was sent them.")
    share: float | None = field(f"Of the profile. {SHARE}")


@strawberry.type(description="One day, week or month of a timeline.")
class TimelineStep:
    start: str = field("Its first day, as YYYY-MM-DD.")
    cost: float = field("US dollars, of the calls that have a price.")
    tokens: BigInt = field("Tokens, counted once for each call that was sent them.")
    layer_costs: list[float] = field("`cost` for each of the layers, in their order.")
    layer_tokens: list[BigInt] = field("`tokens` for each of the layers, in their order.")


@strawberry.type(description="A bill over time.")
class Timeline:
    every: Interval = field("The length of each step.")
    layers: list[TimelineLayer] = field("Largest share first.")
    steps: list[TimelineStep] = field("In order. Empty steps are left out.")
    undated_tokens: BigInt = field("The tokens of calls that have no logged time, and so are in no step.")


def _step(start: date, layers: Sequence[Sequence[Mapping[date, Amount]]]) -> SimpleNamespace:
    parts = [Amount.sum(steps[start] for steps in layer if start in steps) for layer in layers]
    whole = Amount.sum(parts)
    return SimpleNamespace(
        start=start.isoformat(),
        cost=whole.cost or 0,
        tokens=whole.tokens,
        layer_costs=[part.cost or 0 for part in parts],
        layer_tokens=[part.tokens for part in parts],
    )


async def timeline(
    root: ProfileRoot,
    info: Info,
    by: Annotated[Stacking, argument("What to divide each step by.")] = Stacking.KIND,
    every: Annotated[Interval | None, argument("The length of each step. By default, one that fits.")] = None,
    time_zone: TimeZone = "UTC",
) -> SimpleNamespace:
    interval = every or await root.read(reads.fitting_interval)
    first_day = first_days(interval, zone_named(time_zone))
    found = await info.context.loaders.read(lambda db: reads.layers(db, root.selection, by, first_day))
    whole = Whole.of(await root.totals())
    sums = {key: Amount.sum(steps.values()) for key, steps in found.items()}
    ranked = sorted(sums, key=lambda key: (*whole.rank(sums[key].cost, sums[key].tokens), key or ""))
    named = len(ranked) if by is Stacking.KIND else MAX_NAMED_LAYERS
    groups = [[key] for key in ranked[:named]] + ([ranked[named:]] if ranked[named:] else [])
    starts = sorted({start for steps in found.values() for start in steps})
    info.context.loaders.budget.take_rows(len(starts))

    def layer(keys: list[str | None]) -> SimpleNamespace:
        own = Amount.sum(sums[key] for key in keys)
        return SimpleNamespace(
            key=keys[0] if len(keys) == 1 else None,
            key_count=len(keys),
            cost=own.cost or 0,
            tokens=own.tokens,
            share=whole.share(own.cost, own.tokens),
        )

    stacked = [[found[key] for key in keys] for keys in groups]
    return SimpleNamespace(
        every=interval,
        layers=[layer(keys) for keys in groups],
        steps=[_step(start, stacked) for start in starts],
        undated_tokens=whole.tokens - Amount.sum(sums.values()).tokens,
    )
