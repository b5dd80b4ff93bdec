"""The lists that can be paged through."""

from __future__ import annotations

from enum import Enum

from turnlens.store.db.models import ExecutionRow, MessageRow, SessionRow, ToolCallRow, TurnRow
from turnlens.store.db.sql import Where, in_session
from turnlens.store.read.filters import SessionFilter, TurnFilter, context_item_where, tool_call_where
from turnlens.store.read.paging import Listing

Scope = SessionRow | ExecutionRow
"""A whole session, or one execution without its subagents."""


class SessionOrder(Enum):
    """Each value is the column to sort by."""

    START_TIME = "start_time"
    END_TIME = "end_time"
    COST = "cost"
    TOKENS = "total_tokens"
    DURATION = "duration_ms"
    TURNS = "turn_count"
    SUBAGENTS = "subagent_count"
    SKILLS = "skill_use_count"


def session_id_of(scope: Scope) -> int:
    return scope.id if isinstance(scope, SessionRow) else scope.session_id


def sessions(narrowed: SessionFilter, sort_column: str, descending: bool) -> Listing:
    return Listing(SessionRow, narrowed.where(), sort_column, descending)


def turns(scope: Scope, narrowed: TurnFilter, sort_column: str | None, descending: bool) -> Listing:
    where = _within(scope)
    if isinstance(scope, ExecutionRow):
        ids = (scope.id_of(scope.first_turn_no), scope.id_of(scope.end_turn_no), scope.no)
        where = Where("id >= ? AND id < ? AND execution_no = ?", ids)
    return Listing(TurnRow, where & narrowed.where(session_id_of(scope)), sort_column, descending)


def tool_calls(
    scope: Scope,
    tool_name: str | None,
    state: str | None,
    inherited: bool | None,
    include_nested: bool,
    sort_column: str | None,
    descending: bool,
) -> Listing:
    where = _within(scope) & tool_call_where(tool_name, state)
    if not include_nested:
        where &= Where("parent_no IS NULL")
    if inherited is not None:
        where &= Where("inherited" if inherited else "NOT inherited")
    return Listing(ToolCallRow, where, sort_column, descending)


def context_items(
    scope: Scope, category: str | None, repeated: bool | None, sort_column: str, descending: bool
) -> Listing:
    return Listing(MessageRow, _within(scope) & context_item_where(category, repeated), sort_column, descending)


def _within(scope: Scope) -> Where:
    where = in_session(session_id_of(scope))
    return where if isinstance(scope, SessionRow) else where & Where("execution_no = ?", (scope.no,))
