"""Figures for each group, tool and skill. The roots are the classes of `store.usage`."""

import math
from collections.abc import Awaitable, Sequence
from statistics import median
from typing import Annotated, Any

import strawberry

from turnlens.analysis.graph import ToolCallRecord
from turnlens.analysis.identity import format_id
from turnlens.analysis.measures import ToolSums
from turnlens.analysis.profile.subject_table import subject_key
from turnlens.api.connections import After, Connection, First, Paged, page_of_list
from turnlens.api.context import Info
from turnlens.api.fields import argument, attribute, field
from turnlens.api.profiles import ProfileRoot
from turnlens.api.scalars import BigInt
from turnlens.api.types.own_names import OwnName, of_subject, own_name
from turnlens.api.types.refs import ToolCallRef
from turnlens.api.types.totals import Totals
from turnlens.store.db.sql import Db
from turnlens.store.read.ledger import Selection
from turnlens.store.read.tool_figures import Failure, Named, ToolUse, commonest_first, selected_tool_uses
from turnlens.subjects import Subject, SubjectKind


@strawberry.type(description="The totals of one model, project, day, user, source or subagent type.")
class BreakdownRow:
    key: str | None = field("Null gathers whatever has no such value.")
    session_count: int = field("How many sessions contribute.")
    totals: Totals = field("The rows of one breakdown add up to `stats`.")


@strawberry.type(description="How some figures are spread. It is null where there are none.")
class Spread:
    count: int = field("How many there are.", lambda root: len(root))
    total: float = field("Their sum.", lambda root: sum(root))
    least: float = field("The smallest.", lambda root: min(root))
    median: float = field("The middle one, or the mean of the two.", lambda root: median(root))
    p95: float = field("The 95th percentile, by nearest rank.", lambda root: _p95(root))
    most: float = field("The largest.", lambda root: max(root))


def _p95(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def _failed_call(root: Failure, info: Info) -> Any:
    return root.tool_call_id and info.context.loaders.record(ToolCallRecord, root.tool_call_id)


@strawberry.type(description="The failures that had one message.")
class FailureMessage:
    message: str | None = field("As in `ToolCall.failure`. It is log text.")
    times: int = field("How many there were.", name="count")
    tool_call: ToolCallRef | None = field("One of them. Null for a skill's.", _failed_call)


def _failures(root: ToolUse, info: Info, first: First = None, after: After = None) -> Paged:
    return page_of_list(info, commonest_first(root.failures), "failures", first, after)


def _subject_id(root: ToolUse) -> str | None:
    kind = SubjectKind(root.kind)
    return format_id(subject_key(Subject(kind, root.name))) if kind in (SubjectKind.COMMAND, SubjectKind.HOOK) else None


def _sum(description: str, name: str) -> Any:
    return attribute(description, f"sums.{name}")


@strawberry.type(description="The sums over some tool calls or hooks. Inherited ones are not counted.")
class ToolTotals:
    call_count: int = _sum("How many calls there were.", "call_count")
    failure_count: int = _sum("How many have the outcome FAILED.", "failure_count")
    refusal_count: int = _sum("How many the person refused or stopped.", "refusal_count")
    failure_rate: float | None = field(
        "failureCount / callCount, from 0 to 1. Null with no calls.",
        lambda root: root.sums.failure_count / root.sums.call_count if root.sums.call_count else None,
    )
    failure_cost: float | None = _sum(
        "US dollars of the model calls that asked for the failed ones, shared equally among their tool calls. "
        "Null if none has a price.",
        "failure_cost",
    )
    failure_ms: BigInt = _sum("The same share of those calls' time, with the failed ones' own.", "failure_ms")
    run_ms: BigInt | None = _sum("The sum of `ToolCall.runMs`. Null if no call has one.", "run_ms")
    running_or_waiting_ms: BigInt = _sum("As in `ToolCall`, summed.", "running_or_waiting_ms")
    waiting_ms: BigInt = _sum("As in `ToolCall`, summed.", "waiting_ms")


@strawberry.type(description="The use of one tool, MCP server, command or hook. Inherited calls are not counted.")
class ToolStats(ToolTotals):
    name: str = field("A command's or a hook's is log text.")
    kind: SubjectKind = field("TOOL, MCP_SERVER, COMMAND or HOOK.")
    own_name: OwnName | None = own_name("name", lambda root: of_subject(root.kind, root.name))
    subject_id: strawberry.ID | None = field("For `Profile.subject`. Only of a COMMAND or HOOK.", _subject_id)
    mcp_server: str | None = field("Null for the agent's own tools.")
    failures: Connection[FailureMessage] = field("The commonest first.", _failures)
    run_times: Spread | None = field(
        "Milliseconds that each ran. They are upper bounds, unless `unclearCount` is 0.",
        lambda root: root.run_times or None,
    )
    unclear_count: int = _sum("How many calls have the timing UNCLEAR.", "unclear_count")
    median_duration_ms: float | None = field(
        "Of `ToolCall.durationMs`. Null if no call has one.",
        lambda root: median(root.durations) if root.durations else None,
    )
    p95_duration_ms: BigInt | None = field(
        "The same, by nearest rank.", lambda root: _p95(root.durations) if root.durations else None
    )
    total_duration_ms: BigInt | None = field(
        "The same, with parallel calls each counted.", lambda root: sum(root.durations) if root.durations else None
    )
    result_tokens: BigInt = _sum("The size of all its results, each counted once.", "result_tokens")
    carrying_cost: float | None = _sum(
        "US dollars that calls paid to carry these results, also after the `period`. Null if none has a price.",
        "carrying_cost",
    )
    session_count: int = field("How many sessions used it.", lambda root: len(root.session_ids))


def _rows(root: list[ToolUse], info: Info, first: First = None, after: After = None) -> Paged:
    return page_of_list(info, root, "actions", first, after)


@strawberry.type(description="Commands, hooks and the other tools. No call is in two rows, and a script is in none.")
class Actions:
    rows: Connection[ToolStats] = field("By time without waiting, or by what their failures cost.", _rows)
    total: ToolTotals = field(
        "Of all the rows.", lambda root: ToolUse("", "", sums=ToolSums.sum(each.sums for each in root))
    )


def _every_action(db: Db, selection: Selection) -> Awaitable[list[ToolUse]]:
    return selected_tool_uses(db, selection, Named.ACTION)


async def actions(
    root: ProfileRoot,
    kind: Annotated[SubjectKind | None, argument("Only COMMAND, HOOK or TOOL.")] = None,
    text: Annotated[str | None, argument("Only those whose name holds this, in any case.")] = None,
    failed: Annotated[bool, argument("Only those that failed or were refused, by `failureCost`.")] = False,
    name: Annotated[str | None, argument("Only those of this name.")] = None,
) -> list[ToolUse]:
    found = [each for each in await root.read(_every_action) if each.sums.call_count and kind in (None, each.kind)]
    found = [each for each in found if (text or "").casefold() in each.name.casefold() and name in (None, each.name)]
    if failed:
        found = [each for each in found if each.sums.failure_count or each.sums.refusal_count]
        return sorted(found, key=lambda each: (-(each.sums.failure_cost or 0), -each.sums.failure_count))
    return sorted(found, key=lambda each: -(each.sums.run_ms or 0) - each.sums.running_or_waiting_ms)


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
