"""The few facts that explain most of a bill."""

from dataclasses import dataclass
from datetime import UTC
from enum import Enum, auto

import strawberry

from turnlens.analysis.graph import PROMPT_BANDS, Redundancy
from turnlens.analysis.measures import Amount
from turnlens.api.fields import describe_enum, field
from turnlens.api.profiles import ProfileRoot, Whole
from turnlens.api.scalars import BigInt
from turnlens.store.read import usage
from turnlens.subjects import SubjectKind

_LONG_PROMPT = 100_000
_LEAST_SHARE = 0.005
_NOT_IN_PROMPTS = (SubjectKind.OUTPUT, SubjectKind.FEES)


class BillFactKind(Enum):
    PROMPTS = auto()
    LONG_PROMPTS = auto()
    STARTUP = auto()
    REBUILDS = auto()
    CHANGED_SINCE = auto()
    SUPERSEDED = auto()
    DUPLICATE = auto()
    COMPACTIONS = auto()


describe_enum(
    BillFactKind,
    "Something that explains a part of a bill.",
    PROMPTS="The prompts of all the calls.",
    LONG_PROMPTS=f"The calls whose prompt is over {_LONG_PROMPT:,} tokens.",
    STARTUP="Start-up, as in `startupCost`.",
    REBUILDS="What cache rebuilds cost over the price of a hit.",
    CHANGED_SINCE="As in `redundancy`.",
    SUPERSEDED="As in `redundancy`.",
    DUPLICATE="As in `redundancy`.",
    COMPACTIONS="Only their number.",
)


@strawberry.type(description="A part of a bill. The facts overlap.")
class BillFact:
    kind: BillFactKind = field("Which it is.")
    count: int | None = field("The calls, rebuilds or compactions.")
    tokens_per_call: BigInt | None = field("The mean, for PROMPTS and STARTUP.")
    cost: float | None = field("US dollars. Null if unpriced.")
    share: float | None = field("Of the bill: by cost, or by tokens while any call is unpriced.")


@dataclass(frozen=True, slots=True)
class _Fact:
    kind: BillFactKind
    cost: float | None
    share: float | None
    count: int | None = None
    tokens_per_call: int | None = None


async def explanation(root: ProfileRoot) -> list[_Fact]:
    totals, subjects = await root.totals(), await root.subjects()
    if not (calls := totals.llm_call_count):
        return []
    whole = Whole.of(totals)

    def fact(kind: BillFactKind, cost: float | None, tokens: int, count: int | None = None) -> _Fact:
        has_mean = kind in (BillFactKind.PROMPTS, BillFactKind.STARTUP)
        cost = None if totals.cost is None else cost
        return _Fact(kind, cost, whole.share(cost, tokens), count, round(tokens / calls) if has_mean else None)

    prompts = Amount.sum(Amount(each.cost, each.tokens) for each in subjects if each.kind not in _NOT_IN_PROMPTS)
    bands = await root.loaders.read(lambda db: usage.grouped(db, root.selection, usage.Grouping.PROMPT_SIZE, UTC))
    long = [band.totals for band in bands if band.key and PROMPT_BANDS[band.key] > _LONG_PROMPT]
    in_long = Amount.sum(Amount(each.cost, each.total_tokens) for each in long)
    redundant = [
        fact(BillFactKind[reason.name], getattr(totals, f"{reason}_cost"), getattr(totals, f"{reason}_tokens"))
        for reason in Redundancy
    ]
    facts = [
        fact(BillFactKind.PROMPTS, prompts.cost, totals.prompt_tokens, calls),
        fact(BillFactKind.LONG_PROMPTS, in_long.cost, in_long.tokens, sum(each.model_call_count for each in long)),
        fact(BillFactKind.STARTUP, sum(each.startup_cost for each in subjects), totals.startup_tokens),
        fact(BillFactKind.REBUILDS, totals.rebuild_extra_cost, totals.rebuild_tokens, totals.rebuild_count),
        *sorted(redundant, key=lambda each: -(each.share or 0)),
    ]
    facts = [each for each in facts if (each.share or 0) >= _LEAST_SHARE]
    if totals.compaction_count:
        facts.append(_Fact(BillFactKind.COMPACTIONS, None, None, totals.compaction_count))
    return facts
