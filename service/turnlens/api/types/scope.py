"""The fields that a session and an execution share. A session's cover all its executions; an execution's, itself."""

import asyncio
from operator import attrgetter
from typing import Annotated

from turnlens.analysis.graph import ExecutionRecord, MessageRecord, SkillEventRecord, ToolOutcome
from turnlens.api.connections import After, Before, First, Last, Paged, page_of_list, page_of_rows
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
from turnlens.api.types.totals import Amount, by_category
from turnlens.store.read import derived, listings, tool_figures
from turnlens.store.read.filters import tool_call_where
from turnlens.store.read.listings import Scope, session_id_of
from turnlens.store.read.lookups import MAX_RANGES
from turnlens.store.read.skills import SkillUse, skill_uses
from turnlens.transcript import Category, ToolCallState

_ORDER = argument("What to sort by.")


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
    state: Annotated[ToolCallState | None, argument("Only those in this state.")] = None,
    outcome: Annotated[ToolOutcome | None, argument("Only those that ended so.")] = None,
    inherited: Annotated[bool | None, argument("Only those that another session made, or only the rest.")] = None,
    order_by: Annotated[ToolCallOrder, _ORDER] = ToolCallOrder.INDEX,
    direction: Direction = None,
    include_nested: Annotated[bool, argument("Also the calls that scripts made. See `ToolCall.nested`.")] = False,
) -> Paged:
    descending = is_descending(order_by, direction)
    narrowed = tool_call_where(tool_name, state, outcome)
    listing = listings.tool_calls(root, narrowed, inherited, include_nested, order_by.value or None, descending)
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
    def is_chosen(message: MessageRecord) -> bool:
        return category in (None, message.category) and is_duplicate in (None, message.duplicate_of_no is not None)

    loaders, descending = info.context.loaders, is_descending(order_by, direction)
    sizes = await asyncio.gather(*map(loaders.sizes, await _executions(root, info)))
    carried = [message for each in sizes for message in each.messages if message.call_count and is_chosen(message)]
    value_of = attrgetter(order_by.value)
    carried.sort(key=lambda message: (value_of(message) or 0, message.id), reverse=descending)
    carried.sort(key=lambda message: value_of(message) is None)
    return page_of_list(info, carried, f"items {order_by.value} {descending}", first, after, last=last, before=before)


async def cost_breakdown(root: Scope, info: Info) -> list[Amount]:
    shares = by_category(share for execution in await _executions(root, info) for share in execution.costs)
    totals = root.totals if isinstance(root, ExecutionRecord) else derived.totals(root)
    for share in shares:
        is_output = share.name == Category.OUTPUT
        share.certainty = totals.coverage.cost if is_output else totals.coverage.prompt_cost
        if is_output and totals.uncounted_output_cost:
            share.estimate = share.amount + totals.uncounted_output_cost
    return sorted(shares, key=lambda share: -share.amount)


async def skill_events(root: Scope, info: Info) -> list[SkillEventRecord]:
    events = await info.context.loaders.of_session(SkillEventRecord, session_id_of(root))
    return [event for event in events if not isinstance(root, ExecutionRecord) or event.execution_no == root.no]


async def skills(root: Scope, info: Info) -> list[SkillUse]:
    return skill_uses(await skill_events(root, info))


async def tools(root: Scope, info: Info) -> list[tool_figures.ToolUse]:
    loaders = info.context.loaders
    if isinstance(root, ExecutionRecord):
        return await loaders.loader("execution tools", tool_figures.tool_uses_of_executions, MAX_RANGES).load(root)
    return await loaders.session_tools(root.id)


async def _executions(root: Scope, info: Info) -> list[ExecutionRecord]:
    if isinstance(root, ExecutionRecord):
        return [root]
    return await info.context.loaders.of_session(ExecutionRecord, root.id)
