"""Figures for each group, tool and skill. The roots are the classes of `store.usage`."""

import strawberry

from turnlens.api.fields import field
from turnlens.api.scalars import BigInt
from turnlens.api.types.totals import Totals


@strawberry.type(description="The totals of one model, project, day, user, source or subagent type.")
class BreakdownRow:
    key: str | None = field("Null gathers whatever has no such value.")
    session_count: int = field("How many sessions contribute.")
    totals: Totals = field("The rows of one breakdown add up to `stats`.")


@strawberry.type(
    description="The use of one tool, or of all the tools of one MCP server. Inherited calls are not counted."
)
class ToolStats:
    name: str = field("The tool or the server.")
    mcp_server: str | None = field("Null for the agent's own tools.")
    call_count: int = field("How many calls there were.")
    failure_count: int = field("How many ended in ERROR.")
    failure_rate: float | None = field(
        "failureCount / callCount, from 0 to 1. Null with no calls.",
        lambda root: root.failure_count / root.call_count if root.call_count else None,
    )
    median_ms: float | None = field("Milliseconds. Null if no call has a duration.", name="medianDurationMs")
    p95_ms: BigInt | None = field(
        "Milliseconds, by nearest rank. Null if no call has a duration.", name="p95DurationMs"
    )
    total_duration_ms: BigInt | None = field(
        "Milliseconds, with parallel calls each counted. Null if no call has a duration.",
        lambda root: sum(root.durations) if root.durations else None,
    )
    result_tokens: BigInt = field("The size of all its results, each counted once.")
    carrying_cost: float | None = field(
        "US dollars that calls paid to carry these results, also after the `period`. Null if none has a price."
    )
    session_count: int = field("How many sessions used it.")


@strawberry.type(description="The use of one skill. Inherited uses are not counted.")
class SkillStats:
    name: str = field("The skill.")
    use_count: int = field("How often it was invoked, or loaded without being asked for.")
    failure_count: int = field("How many of those failed.")
    versions: list[str] = field("The versions that were logged.", lambda root: sorted(root.versions))
    token_count: BigInt | None = field("The size of its largest body. Null if no body is logged.")
    carrying_cost: float | None = field(
        "US dollars that calls paid to carry these bodies, also after the `period`. Null if none has a price."
    )
    session_count: int = field("How many sessions used it.", lambda root: len(root.session_ids))
