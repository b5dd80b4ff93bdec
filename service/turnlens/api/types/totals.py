"""Tokens, money and time, added up."""

from collections.abc import Iterable
from dataclasses import dataclass
from dataclasses import field as dataclass_field

import strawberry

from turnlens.analysis import measures
from turnlens.analysis.certainty import Certainty
from turnlens.api.fields import field
from turnlens.api.scalars import BigInt
from turnlens.api.types.certainty import Certainties
from turnlens.api.types.own_names import OwnName, of_label, own_name
from turnlens.transcript import Category
from turnlens.wording import Note


@strawberry.type(description="Tokens as the provider reported them, in five buckets that never overlap.")
class Usage:
    input_tokens: BigInt = field("Prompt tokens neither read from the cache nor written to it.", name="input")
    output_tokens: BigInt = field("Generated tokens, without reasoning where the source splits it out.", name="output")
    reasoning_tokens: BigInt | None = field("Reasoning tokens. Null where they are not split out.", name="reasoning")
    cache_read_tokens: BigInt = field("Prompt tokens read from the cache.", name="cacheRead")
    cache_write_tokens: BigInt = field("Prompt tokens written to the cache.", name="cacheWrite")
    cache_write_1h_tokens: BigInt = field(
        "The part of `cacheWrite` that the log says is kept for an hour.", name="cacheWrite1h"
    )
    prompt_tokens: BigInt = field("input + cacheRead + cacheWrite.", name="prompt")
    total_tokens: BigInt = field("All five buckets.", name="total")
    output_is_lower_bound: bool = field("The log never recorded a final output count, so the true one may be higher.")


def _cache_hit_rate(root: measures.Totals) -> float | None:
    return root.cache_read_tokens / root.prompt_tokens if root.prompt_tokens else None


def _mean_time_to_first_token(root: measures.Totals) -> float | None:
    return root.first_token_ms / root.first_token_count if root.first_token_count else None


def _output_speed(root: measures.Totals) -> float | None:
    return 1000 * root.generated_tokens / root.generating_ms if root.generating_ms else None


def _estimated_output(root: measures.Totals) -> int | None:
    return root.output_tokens + root.uncounted_output_tokens if root.uncounted_output_tokens else None


def _estimated_cost(root: measures.Totals) -> float | None:
    if not root.uncounted_output_cost or root.coverage.prompt_cost is Certainty.AT_LEAST:
        return None
    return (root.cost or 0) + root.uncounted_output_cost


@strawberry.type(description="Calls that paid again for a prefix that had been cached.")
class CacheRebuildTotals:
    rebuild_count: int = field("How many calls did.", name="count")
    rebuild_tokens: BigInt = field("The tokens paid for again.", name="tokens")
    rebuild_extra_cost: float | None = field(
        "US dollars over what reading them from the cache would have cost. Null if no rebuild has a price.",
        name="extraCost",
    )


@strawberry.type(description="Sums over the turns that are not inherited, and over their tool calls.")
class Totals:
    usage: Usage = field("Tokens.", lambda root: root)
    cost: float | None = field("US dollars at list prices, over the calls that have a price. Null if none has.")
    coverage: Certainties = field("How far `usage` and `cost` can be trusted.", name="certainty")
    ranks_by_tokens: bool = field(
        "Some call has no price, so rank what these totals cover by tokens, not by cost.",
        lambda root: root.coverage.ranks_by_tokens,
    )
    estimated_output_tokens: BigInt | None = field(
        "`usage.output`, with the measured size of each answer in place of a placeholder count. An estimate. "
        "Null if that adds nothing.",
        _estimated_output,
    )
    estimated_cost: float | None = field(
        "`cost`, with `estimatedOutputTokens` priced. An estimate. "
        "Null if that adds nothing, or if `cost` leaves out whole calls.",
        _estimated_cost,
    )
    uncounted_output_cost: float | None = field(
        "What `estimatedOutputTokens` would add to `cost`. An estimate. Null if nothing.",
        lambda root: root.uncounted_output_cost or None,
        name="estimatedExtraCost",
    )
    startup_tokens: BigInt = field("The part of `usage.prompt` that was start-up, where that can be told.")
    compaction_count: int = field("Calls that were the first after a compaction.")
    model_call_count: int = field("llmCallCount + noUsageCallCount.")
    no_usage_call_count: int = field("Calls that did not fail and logged no usage. Their tokens and cost are unknown.")
    estimated_call_count: int = field("Calls whose price is an estimate, or rests on an assumption.")
    long_context_call_count: int = field("Calls that paid the higher rates for a long prompt.")
    missing_trace_count: int = field("Dispatches whose subagent's log is absent. Always 0 in an agent's own totals.")
    has_gaps: bool = field(
        "Some of it is from a log that lacks calls. Its session's `warnings` say which.",
        lambda root: root.gap_count > 0,
    )
    unpriced_call_count: int = field("Calls with usage and no price.")
    lower_bound_call_count: int = field("Calls whose output count is a lower bound.")
    llm_call_count: int = field("ASSISTANT turns with usage.")
    failed_call_count: int = field("ASSISTANT turns with an error.")
    retry_count: int = field("Logged attempts after each call's first.")
    turn_count: int = field("Turns of every role.")
    prompt_count: int = field("USER turns, subagents' briefs included.")
    tool_call_count: int = field("Tool calls.")
    tool_error_count: int = field("Tool calls in the state ERROR. Agents differ in that: see `toolFailureCount`.")
    tool_failure_count: int = field("Tool calls with the outcome FAILED.")
    tool_refusal_count: int = field("Tool calls that the person refused or stopped.")
    skill_use_count: int = field("Skills invoked, or loaded without being asked for.")
    cache_hit_rate: float | None = field("cacheRead / prompt, from 0 to 1. Null with no prompt.", _cache_hit_rate)
    cache_rebuilds: CacheRebuildTotals = field("What lost caches cost.", lambda root: root)
    mean_time_to_first_token_ms: float | None = field(
        "Milliseconds, over the calls that log it. Null if none does.", _mean_time_to_first_token
    )
    output_tokens_per_second: float | None = field(
        "Output and reasoning tokens over the time from first token to last, for the calls that log both. "
        "Null if none does.",
        _output_speed,
    )


UNLABELLED = "other"


@dataclass(slots=True)
class Amount:
    """The root of a share of tokens or of money, and of each of its parts."""

    name: str
    amount: float = 0
    parts: list["Amount"] = dataclass_field(default_factory=list)
    certainty: Certainty = Certainty.EXACT
    estimate: float | None = None
    own_name: Note | None = None


def by_category(shares: Iterable[tuple[str, str | None, float]]) -> list[Amount]:
    """One entry for each category, in the order of the enum, with its labelled parts largest first."""
    labelled: dict[str, dict[str, float]] = {category: {} for category in Category}
    for category, label, amount in shares:
        parts, name = labelled[category], label or UNLABELLED
        parts[name] = parts.get(name, 0) + amount
    return [
        Amount(category, sum(parts.values()), _largest_first(category, parts))
        for category, parts in labelled.items()
        if any(parts.values())
    ]


def _largest_first(category: str, parts: dict[str, float]) -> list[Amount]:
    """Where only some of a category has a label, the rest is a part too."""
    if set(parts) == {UNLABELLED}:
        return []
    amounts = (Amount(label, amount, own_name=of_label(category, label)) for label, amount in parts.items())
    return sorted(amounts, key=lambda part: -part.amount)


_PARTS = (
    "Largest first: results by tool, skills by name, injected context by kind. They add up to it, with "
    '"other" for what has no label. Empty if none of it has one.'
)


@strawberry.type(description="One tool's, skill's or kind of context's part of a category's tokens.")
class TokenPart:
    name: str = field("The tool, skill or kind.", name="label")
    own_name: OwnName | None = own_name("label", lambda root: root.own_name)
    amount: BigInt = field("Tokens.", name="tokens")


@strawberry.type(description="One category's share of a prompt.")
class TokenShare:
    name: Category = field("The category.", name="category")
    amount: BigInt = field("Tokens. Only UNLOGGED can be negative.", name="tokens")
    parts: list[TokenPart] = field(_PARTS)


@strawberry.type(description="One tool's, skill's or kind of context's part of a category's cost.")
class CostPart:
    name: str = field("The tool, skill or kind.", name="label")
    own_name: OwnName | None = own_name("label", lambda root: root.own_name)
    amount: float = field("US dollars.", name="cost")


@strawberry.type(description="One category's share of a bill.")
class CostShare:
    name: Category = field("The category.", name="category")
    amount: float = field("US dollars. Only UNLOGGED can be negative.", name="cost")
    certainty: Certainty = field("Of `cost`, and of its parts.")
    estimate: float | None = field(
        "On OUTPUT: `cost` with `Totals.estimatedOutputTokens` priced. Null if that adds nothing.", name="estimatedCost"
    )
    parts: list[CostPart] = field(_PARTS)
