"""Filters and orders."""

from enum import Enum
from typing import Annotated, Any

import strawberry

from turnlens.analysis.identity import parse_id
from turnlens.api.fields import argument, describe_enum, optional
from turnlens.api.scalars import DateTime
from turnlens.limits import MAX_FILTER_ITEMS, LimitExceeded, check_search_length
from turnlens.store.read import filters
from turnlens.store.read.listings import SessionOrder
from turnlens.transcript import Source, TurnKind, TurnRole


class SortDirection(Enum):
    ASC = "asc"
    DESC = "desc"


# The values of an order are the columns that it sorts by.
class TurnOrder(Enum):
    INDEX = ""
    COST = "cost"
    TOKENS = "total_tokens"
    LATENCY = "latency_ms"
    CACHE_REBUILD_COST = "rebuild_extra_cost"
    CACHE_REBUILD_TOKENS = "rebuild_tokens"


class ToolCallOrder(Enum):
    INDEX = ""
    DURATION = "duration_ms"
    TIME = "time_ms"
    CARRYING_COST = "carrying_cost"
    RESULT_TOKENS = "result_tokens"


class ContextItemOrder(Enum):
    CARRYING_COST = "carrying_cost"
    TOKENS = "token_count"
    CALLS = "call_count"


describe_enum(SortDirection, "Unknown values come last either way.", ASC="Smallest first.", DESC="Largest first.")
describe_enum(
    SessionOrder,
    "What sessions can be sorted by.",
    START_TIME="`startTime`.",
    END_TIME="`endTime`.",
    COST="`totals.cost`.",
    TOKENS="`totals.usage.total`.",
    DURATION="`durationMs`.",
    TURNS="`totals.turnCount`.",
    SUBAGENTS="`subagentCount`.",
    SKILLS="`totals.skillUseCount`.",
)
describe_enum(
    TurnOrder,
    "What turns can be sorted by.",
    INDEX="`turnIndex`, with the executions of a session merged in time order.",
    COST="`cost`.",
    TOKENS="`usage.total`.",
    LATENCY="`latencyMs`.",
    CACHE_REBUILD_COST="`cacheRebuild.extraCost`.",
    CACHE_REBUILD_TOKENS="`cacheRebuild.tokens`.",
)
describe_enum(
    ToolCallOrder,
    "What tool calls can be sorted by.",
    INDEX="The order of their turns.",
    DURATION="`durationMs`.",
    TIME="`runMs` and `runningOrWaitingMs` together.",
    CARRYING_COST="`carryingCost`.",
    RESULT_TOKENS="`resultTokens`.",
)
describe_enum(
    ContextItemOrder,
    "What context items can be sorted by.",
    CARRYING_COST="`carryingCost`.",
    TOKENS="`tokenCount`.",
    CALLS="`callCount`.",
)

Direction = Annotated[
    SortDirection | None, argument("By default, a list in its own order is ASC, and a sorted one DESC.")
]


def is_descending(order: Enum, direction: SortDirection | None) -> bool:
    return bool(order.value) if direction is None else direction is SortDirection.DESC


@strawberry.input(description="Chooses whole sessions. Every condition given must hold.")
class SessionFilter:
    task_ids: list[str] | None = optional("It is one of these. An empty list matches none.")
    text: str | None = optional("Each word is in its id, title, first prompt, project or branch, in any case.")
    user: str | None = optional("It was imported under this name.")
    model: str | None = optional("It paid for a call to this model.")
    project: str | None = optional("It worked in this folder.")
    repository: str | None = optional("Its repository has this path, name, folder or remote.")
    branch: str | None = optional("It worked on this branch. Totals then count only that work.")
    source: Source | None = optional("This agent wrote it.")
    subagent_type: str | None = optional("It ran a subagent of this type.")
    tool_name: str | None = optional("It called this tool.")
    mcp_server: str | None = optional("It called a tool of this MCP server.")
    skill_name: str | None = optional("It used this skill.")
    since: DateTime | None = optional("It ended at or after this.")
    until: DateTime | None = optional("It started before this.")
    has_subagents: bool | None = optional("Whether it has a subagent's trace.")
    has_skills: bool | None = optional("Whether it used a skill.")
    has_errors: bool | None = optional("Whether a model call or a tool call failed.")
    has_prompt: bool | None = optional("Whether its main agent was asked anything.")
    has_user: bool | None = optional("Whether it was imported under a name.")
    users: list[str] | None = optional("As `user`, for any of these. Here and below, an empty list matches none.")
    models: list[str] | None = optional("As `model`, for any of these.")
    projects: list[str] | None = optional("As `project`, for any of these. With `repositories`, either list will do.")
    repositories: list[str] | None = optional("As `repository`, for any of these.")
    branches: list[str] | None = optional("As `branch`, for any of these.")
    sources: list[Source] | None = optional("As `source`, for any of these.")
    pull_requests: list[str] | None = optional(
        "It worked on one of these, each given as a URL, `owner/name#12` or `12`. Totals then count only that work."
    )
    skills: list[str] | None = optional("It used one of these skills, each given as `name` or `name@version`.")
    without_skills: list[str] | None = optional("It used none of these.")


@strawberry.input(description="Narrows totals to what happened in a span of time.")
class Period:
    since: DateTime | None = optional("The start, which is included.")
    until: DateTime | None = optional("The end, which is not.")


@strawberry.input(description="Chooses turns. Every condition given must hold, and an empty list matches none.")
class TurnFilter:
    execution_ids: list[strawberry.ID] | None = optional("It belongs to one of these agents.")
    roles: list[TurnRole] | None = optional("It has one of these roles.")
    kinds: list[TurnKind] | None = optional("It is of one of these kinds.")
    model: str | None = optional("It called this model.")
    tool_name: str | None = optional("It called this tool.")
    skill_name: str | None = optional("It has an event of this skill.")
    has_errors: bool | None = optional("Whether it or one of its tool calls failed.")
    has_tool_calls: bool | None = optional("Whether it called a tool.")
    has_skills: bool | None = optional("Whether it used a skill.")
    has_cache_rebuild: bool | None = optional("Whether it paid again for something cached.")
    inherited: bool | None = optional("Whether another session paid for it.")
    from_index: int | None = optional("Its `turnIndex` is at least this.")
    to_index: int | None = optional("Its `turnIndex` is at most this.")
    call_number: int | None = optional("It is the model call with this `callNumber`. Each agent counts its own.")


def session_filter(given: SessionFilter | None) -> filters.SessionFilter:
    conditions = _conditions(given)
    check_search_length(conditions.get("text") or "")
    return filters.SessionFilter(**conditions)


def turn_filter(given: TurnFilter | None) -> filters.TurnFilter:
    conditions = _conditions(given)
    execution_ids = conditions.pop("execution_ids", None)
    return filters.TurnFilter(execution_ids and [parse_id(each) or 0 for each in execution_ids], **conditions)


def _conditions(given: object | None) -> dict[str, Any]:
    conditions = dict(vars(given)) if given else {}
    check_lists(*conditions.values())
    return conditions


def check_lists(*values: object) -> None:
    if any(isinstance(value, list) and len(value) > MAX_FILTER_ITEMS for value in values):
        raise LimitExceeded(f"The limit for a list in a filter is {MAX_FILTER_ITEMS} items.")
