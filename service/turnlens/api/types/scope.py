"""The fields that a session and an execution share. A session's cover all its executions; an execution's, itself."""

from types import SimpleNamespace
from typing import Annotated

from turnlens.analysis.totals import Totals
from turnlens.api.connections import After, Before, First, Last, Paged, page_of_rows
from turnlens.api.context import Info
from turnlens.api.fields import argument
from turnlens.api.types.inputs import (
    ContextItemOrder,
    Direction,
    ToolCallOrder,
    TurnFilter,
    TurnOrder,
    is_descending,
    turn_filter,
)
from turnlens.api.types.stored_totals import session_totals
from turnlens.api.types.totals import Amount, by_category
from turnlens.store.db.models import ExecutionRow, SkillEventRow
from turnlens.store.read import listings, tool_figures, usage
from turnlens.store.read.listings import Scope, session_id_of
from turnlens.transcript import Category, ToolCallState

_ABSENT_FROM_OLD_TIMES = {"unknown_ms": 0, "untimed_call_count": 0}
_ORDER = argument("What to sort by.")


def time_breakdown(root: ExecutionRow) -> SimpleNamespace | None:
    return SimpleNamespace(**_ABSENT_FROM_OLD_TIMES | root.time) if root.time else None


async def turns(
    root: Scope,
    info: Info,
    first: First = None,
    after: After = None,
    last: Last = None,
    before: Before = None,
    filter: Annotated[TurnFilter | None, argument("Which turns.")] = None,
    order_by: Annotated[TurnOrder, _ORDER] = TurnOrder.INDEX,
    direction: Direction = None,
) -> Paged:
    listing = listings.turns(root, turn_filter(filter), order_by.value or None, is_descending(order_by, direction))
    return await page_of_rows(info, listing, first, after, last, before)


async def tool_calls(
    root: Scope,
    info: Info,
    first: First = None,
    after: After = None,
    last: Last = None,
    before: Before = None,
    tool_name: Annotated[str | None, argument("Only this tool's.")] = None,
    state: Annotated[ToolCallState | None, argument("Only those that ended so.")] = None,
    inherited: Annotated[bool | None, argument("Only those that another session made, or only the rest.")] = None,
    order_by: Annotated[ToolCallOrder, _ORDER] = ToolCallOrder.INDEX,
    direction: Direction = None,
    include_nested: Annotated[bool, argument("Also the calls that scripts made. See `ToolCall.nested`.")] = False,
) -> Paged:
    descending = is_descending(order_by, direction)
    listing = listings.tool_calls(root, tool_name, state, inherited, include_nested, order_by.value or None, descending)
    return await page_of_rows(info, listing, first, after, last, before)


async def context_items(
    root: Scope,
    info: Info,
    first: First = None,
    after: After = None,
    last: Last = None,
    before: Before = None,
    category: Annotated[Category | None, argument("Only those of this category.")] = None,
    is_duplicate: Annotated[bool | None, argument("Only those that repeat an earlier one, or that do not.")] = None,
    order_by: Annotated[ContextItemOrder, _ORDER] = ContextItemOrder.CARRYING_COST,
    direction: Direction = None,
) -> Paged:
    listing = listings.context_items(root, category, is_duplicate, order_by.value, is_descending(order_by, direction))
    return await page_of_rows(info, listing, first, after, last, before)


async def cost_breakdown(root: Scope, info: Info) -> list[Amount]:
    own = [root] if isinstance(root, ExecutionRow) else await info.context.loaders.of_session(ExecutionRow, root.id)
    shares = by_category(share for execution in own for share in execution.costs)
    totals = Totals(**root.totals) if isinstance(root, ExecutionRow) else await session_totals(root, info)
    for share in shares:
        is_output = share.name == Category.OUTPUT
        share.certainty = totals.coverage.cost if is_output else totals.coverage.prompt_cost
        if is_output and totals.uncounted_output_cost:
            share.estimate = share.amount + totals.uncounted_output_cost
    return sorted(shares, key=lambda share: -share.amount)


async def skill_events(root: Scope, info: Info) -> list[SkillEventRow]:
    events = await info.context.loaders.of_session(SkillEventRow, session_id_of(root))
    return [event for event in events if _execution_no(root) in (None, event.execution_no)]


async def skills(root: Scope, info: Info) -> list[usage.SkillUse]:
    return usage.skill_uses([usage.skill_event_columns(event) for event in await skill_events(root, info)])


async def tools(root: Scope, info: Info) -> list[tool_figures.ToolUse]:
    loaders = info.context.loaders
    return await (loaders.execution_tools if isinstance(root, ExecutionRow) else loaders.session_tools)(root.id)


def _execution_no(scope: Scope) -> int | None:
    return scope.no if isinstance(scope, ExecutionRow) else None
